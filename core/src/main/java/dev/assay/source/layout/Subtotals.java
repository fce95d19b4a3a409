package dev.assay.source.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The labels that have a row in the middle of a table added up. Every row of a large file is tested
 * for them, so the test is narrower than {@link TotalLabel}, and has a quick form for bytes.
 */
public final class Subtotals {
  /** The label is the first cell among so many that starts with a letter or a space. */
  public static final int LABEL_COLUMNS = 4;

  private static final List<String> WORDS =
      List.of(
          ("total,totals,totale,totaal,totalt,subtotal,subtotals,sub-total,sub total,sous-total,sum,summe,summa,"
                  + "zwischensumme,gesamt,insgesamt,razem,celkem,toplam,yhteensä,итого,всего,合计,合計")
              .split(","));

  private static final Pattern LABEL =
      Pattern.compile("(?iu)^(%1$s)[ :]|(^| )(%1$s):?\\z".formatted(String.join("|", WORDS)));
  private static final int KEY_BYTES = 3;
  private static final boolean[] STARTS = new boolean[1 << 15];
  private static final boolean[] ENDS = new boolean[1 << 15];

  static {
    for (String word : WORDS) {
      String upper = word.toUpperCase(Locale.ROOT);
      for (String form : List.of(word, upper, upper.charAt(0) + word.substring(1))) {
        byte[] bytes = form.getBytes(UTF_8);
        STARTS[key(bytes, 0)] = true;
        ENDS[key(bytes, bytes.length - KEY_BYTES)] = true;
      }
    }
  }

  private Subtotals() {}

  /** Whether a row has such a label. */
  static boolean labels(RawRow row) {
    String text = row.standardText();
    if (text != null && !mayHoldWord(text.getBytes(UTF_8))) {
      return false;
    }
    List<String> cells = row.cells();
    for (int i = 0; i < Math.min(LABEL_COLUMNS, cells.size()); i++) {
      if (!cells.get(i).isEmpty() && startsLabel(cells.get(i).charAt(0))) {
        return isLabel(cells.get(i));
      }
    }
    return false;
  }

  static boolean isLabel(String cell) {
    byte[] bytes = cell.getBytes(UTF_8);
    return isLabel(bytes, 0, bytes.length);
  }

  /** Spares most lines from being split. */
  private static boolean mayHoldWord(byte[] line) {
    for (int at = 0; at <= line.length - KEY_BYTES; at++) {
      if (STARTS[key(line, at)]) {
        return true;
      }
    }
    return false;
  }

  public static boolean startsLabel(int first) {
    return first >= 'A' || first == ' ';
  }

  /** Whether a cell in UTF-8 is such a label. Three bytes at each end rule out nearly all. */
  public static boolean isLabel(byte[] bytes, int start, int length) {
    if (length < KEY_BYTES) {
      return false;
    }
    int end = start + length - (length > KEY_BYTES && bytes[start + length - 1] == ':' ? 1 : 0);
    return (STARTS[key(bytes, start)] || ENDS[key(bytes, end - KEY_BYTES)])
        && LABEL.matcher(new String(bytes, start, length, UTF_8)).find();
  }

  /** The low five bits of a Latin letter are the same in either case. */
  private static int key(byte[] bytes, int at) {
    return (bytes[at] & 31) << 10 | (bytes[at + 1] & 31) << 5 | (bytes[at + 2] & 31);
  }
}
