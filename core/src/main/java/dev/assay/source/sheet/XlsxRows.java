package dev.assay.source.sheet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.source.sheet.Workbook.MergedCell;
import dev.assay.source.sheet.Workbook.SheetRow;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The rows of one xlsx sheet, as a stream, so that its size takes no memory. */
final class XlsxRows extends XmlSheetRows {
  private static final int MOST_COLUMNS = 16_384;
  private static final int CHUNK = 1 << 16;
  private static final String MERGE = "mergeCell";

  private final XlsxWorkbook workbook;
  private final Map<Long, List<MergedCell>> merges;
  private long number;

  XlsxRows(XlsxWorkbook workbook, XmlPart xml, Map<Long, List<MergedCell>> merges) {
    super(xml);
    this.workbook = workbook;
    this.merges = merges;
  }

  /** The merged cells by their first row. A sheet lists them after its rows. */
  static Map<Long, List<MergedCell>> merges(ZipFile zip, String part) throws IOException {
    Map<Long, List<MergedCell>> merges = new HashMap<>();
    if (mayHaveMerges(zip, part)) {
      try (XmlPart xml = new XmlPart(zip, part)) {
        while (xml.find(MERGE)) {
          String[] corners = xml.attribute("ref", "").split(":");
          if (corners.length == 2) {
            merges
                .computeIfAbsent(row(corners[0]), row -> new ArrayList<>())
                .add(new MergedCell(column(corners[0]), column(corners[1]), row(corners[1])));
          }
        }
      }
    }
    return merges;
  }

  /** Looking for the word costs a tenth of parsing the sheet. */
  private static boolean mayHaveMerges(ZipFile zip, String part) throws IOException {
    try (InputStream in = XmlPart.open(zip, part)) {
      String text = "";
      for (byte[] bytes = in.readNBytes(CHUNK); bytes.length > 0; bytes = in.readNBytes(CHUNK)) {
        text =
            text.substring(Math.max(0, text.length() - MERGE.length()))
                + new String(bytes, ISO_8859_1);
        if (text.contains(MERGE)) {
          return true;
        }
      }
      return false;
    }
  }

  private static int column(String reference) {
    return Objects.checkIndex(uncheckedColumn(reference), MOST_COLUMNS);
  }

  /** Some writers give an empty cell a place that no sheet has. */
  private static int uncheckedColumn(String reference) {
    int column = 0;
    for (int i = 0; i < reference.length() && reference.charAt(i) >= 'A'; i++) {
      column = column * 26 + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
    }
    return column - 1;
  }

  private static long row(String reference) {
    return Long.parseLong(reference.replaceFirst("^\\D+", ""));
  }

  @Override
  public @Nullable SheetRow next() throws IOException {
    if (!xml.find("row")) {
      return null;
    }
    number = xml.number("r", (int) number + 1);
    List<String> cells = new ArrayList<>();
    int column = -1;
    for (int row = xml.depth(); xml.nextWithin(row); ) {
      if (xml.is("c")) {
        String reference = xml.attribute("r");
        column = reference == null ? column + 1 : uncheckedColumn(reference);
        String text = cell();
        if (!text.isEmpty()) {
          Objects.checkIndex(column, MOST_COLUMNS);
          while (cells.size() <= column) {
            cells.add("");
          }
          cells.set(column, text);
        }
      }
    }
    return new SheetRow(number, cells, merges.getOrDefault(number, List.of()));
  }

  private String cell() throws IOException {
    String type = xml.attribute("t", "n");
    int style = xml.number("s", 0);
    String value = null;
    boolean formula = false;
    for (int cell = xml.depth(); xml.nextWithin(cell); ) {
      if (xml.is("v")) {
        value = xml.text();
      } else if (xml.is("is")) {
        value = XlsxWorkbook.richText(xml);
        type = "inlineStr";
      }
      formula |= xml.is("f");
    }
    if (value == null || value.isEmpty()) {
      uncalculated += formula && (value == null || !type.equals("str")) ? 1 : 0;
      return "";
    }
    return switch (type) {
      case "s" -> workbook.string(Integer.parseInt(value.strip()));
      case "n" -> ExcelNumbers.isNumber(value) ? workbook.number(value.strip(), style) : value;
      case "b" -> String.valueOf(value.strip().matches("1|true"));
      case "d" -> ExcelNumbers.iso(value.strip());
      case "str" -> XlsxEscapes.unescaped(value);
      default -> value;
    };
  }
}
