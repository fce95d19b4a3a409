package dev.assay.source.sheet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.util.RKUtil;
import org.apache.poi.util.CodePageUtil;

/** The records of an Excel 5 or 95 file (BIFF5), of which POI gives only the text. */
final class Excel95Workbook extends Spreadsheet {
  private static final int BEGIN = 0x809;
  private static final int END = 0x0a;
  private static final int PASSWORD = 0x2f;
  private static final int CODE_PAGE = 0x42;
  private static final int FROM_1904 = 0x22;
  private static final int FORMAT = 0x41e;
  private static final int STYLE = 0xe0;
  private static final int SHEET = 0x85;
  private static final int TEXT = 0x204;
  private static final int RICH_TEXT = 0xd6;
  private static final int NUMBER = 0x203;
  private static final int SHORT_NUMBER = 0x27e;
  private static final int SHORT_NUMBERS = 0xbd;
  private static final int TRUTH_OR_ERROR = 0x205;
  private static final int FORMULA = 0x06;
  private static final int FORMULA_TEXT = 0x207;

  private record Entry(int kind, ByteBuffer data) {}

  private final ByteBuffer stream;
  private final List<Tab> tabs = new ArrayList<>();
  private final List<Integer> starts = new ArrayList<>();
  private final List<Integer> formatOfStyle = new ArrayList<>();
  private final Map<Integer, String> formatCodes = new HashMap<>();
  private Charset charset = Charset.forName("windows-1252");

  Excel95Workbook(byte[] bytes) throws IOException {
    stream = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (Entry entry : entries(0)) {
      ByteBuffer data = entry.data();
      switch (entry.kind()) {
        case PASSWORD -> throw new EncryptedDocumentException("");
        case CODE_PAGE ->
            charset = Charset.forName(CodePageUtil.codepageToEncoding(data.getChar(0), true));
        case FROM_1904 -> numbers = new ExcelNumbers(data.get(0) == 1);
        case FORMAT -> formatCodes.put((int) data.getChar(0), shortText(data, 2));
        case STYLE -> formatOfStyle.add((int) data.getChar(2));
        case SHEET -> {
          // Charts and macros are listed too.
          if (data.get(5) == 0) {
            tabs.add(new Tab(shortText(data, 6), data.get(4) == 0));
            starts.add(data.getInt(0));
          }
        }
        default -> {}
      }
    }
  }

  /** The records of the part that begins here, without those of the charts inside it. */
  private List<Entry> entries(int start) {
    List<Entry> entries = new ArrayList<>();
    int depth = 0;
    int at = start;
    do {
      int kind = stream.getChar(at);
      int length = stream.getChar(at + 2);
      depth += kind == BEGIN ? 1 : kind == END ? -1 : 0;
      if (depth == 1) {
        entries.add(new Entry(kind, stream.slice(at + 4, length).order(ByteOrder.LITTLE_ENDIAN)));
      }
      at += 4 + length;
    } while (depth > 0);
    return entries;
  }

  @Override
  public List<Tab> tabs() {
    return tabs;
  }

  @Override
  public SheetRows rows(int tab) {
    PlacedCells cells = new PlacedCells();
    int row = 0;
    int column = 0;
    for (Entry entry : entries(starts.get(tab))) {
      List<String> values = values(entry);
      // The text that a formula gave follows it, and has no place of its own.
      if (!values.isEmpty() && entry.kind() != FORMULA_TEXT) {
        row = entry.data().getChar(0);
        column = entry.data().getChar(2);
      }
      for (int i = 0; i < values.size(); i++) {
        cells.put(row, column + i, values.get(i));
      }
    }
    return cells.rows();
  }

  /** A cell's record has its row, its column and its style, and then its value. */
  private List<String> values(Entry entry) {
    ByteBuffer data = entry.data();
    return switch (entry.kind()) {
      case TEXT, RICH_TEXT -> List.of(text(data, 8, data.getChar(6)));
      case NUMBER -> List.of(number(data.getDouble(6), data.getChar(4)));
      case SHORT_NUMBER, SHORT_NUMBERS -> shortNumbers(data);
      case TRUTH_OR_ERROR -> List.of(truthOrError(data.get(6), data.get(7) == 1));
      case FORMULA -> List.of(result(data));
      case FORMULA_TEXT -> List.of(text(data, 2, data.getChar(0)));
      default -> List.of();
    };
  }

  private List<String> shortNumbers(ByteBuffer data) {
    List<String> values = new ArrayList<>();
    for (int at = 4; at + 6 <= data.limit(); at += 6) {
      values.add(number(RKUtil.decodeNumber(data.getInt(at + 2)), data.getChar(at)));
    }
    return values;
  }

  /** A result that is no number is marked as NaN is, and its first byte gives its kind. */
  private String result(ByteBuffer data) {
    if (data.getChar(12) != 0xffff) {
      return number(data.getDouble(6), data.getChar(4));
    }
    int kind = data.get(6);
    return kind == 1 || kind == 2 ? truthOrError(data.get(8), kind == 2) : "";
  }

  private static String truthOrError(byte code, boolean error) {
    return error ? XlsWorkbook.error(code) : String.valueOf(code != 0);
  }

  private String number(double value, int style) {
    int format = style < formatOfStyle.size() ? formatOfStyle.get(style) : 0;
    return numbers.text(value, format, formatCodes.get(format));
  }

  private String shortText(ByteBuffer data, int at) {
    return text(data, at + 1, Byte.toUnsignedInt(data.get(at)));
  }

  private String text(ByteBuffer data, int at, int length) {
    return charset.decode(data.slice(at, length)).toString();
  }
}
