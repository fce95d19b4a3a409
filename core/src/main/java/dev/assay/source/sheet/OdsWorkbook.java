package dev.assay.source.sheet;

import dev.assay.sql.type.Values;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** An ods file, read as a stream. All its sheets are in one XML file. */
final class OdsWorkbook extends Spreadsheet {
  private static final String CONTENT = "content.xml";
  private static final int MOST_COLUMNS = 16_384;
  private static final int MOST_ROWS = 1 << 24;

  private final ZipFile zip;

  OdsWorkbook(ZipFile zip) {
    this.zip = zip;
  }

  @Override
  public List<Tab> tabs() throws IOException {
    List<Tab> tabs = new ArrayList<>();
    Set<String> hiddenStyles = new HashSet<>();
    try (XmlPart xml = new XmlPart(zip, CONTENT)) {
      for (String style = ""; xml.nextWithin(0); ) {
        if (xml.is("style")) {
          style = xml.attribute("name", "");
        } else if (xml.is("table-properties") && xml.attribute("display", "").equals("false")) {
          hiddenStyles.add(style);
        } else if (xml.is("table")) {
          tabs.add(
              new Tab(
                  xml.attribute("name", ""),
                  !hiddenStyles.contains(xml.attribute("style-name", ""))));
          xml.skip();
        }
      }
    }
    return tabs;
  }

  @Override
  public SheetRows rows(int tab) throws IOException {
    return new OdsRows(new XmlPart(zip, CONTENT).at("table", tab));
  }

  private final class OdsRows extends XmlSheetRows {
    private final int table;
    private List<String> cells = List.of();
    private long number;
    private int repeats;

    OdsRows(XmlPart xml) {
      super(xml);
      table = xml.depth();
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
      if (repeats > 0) {
        repeats--;
        return new SheetRow(++number, cells, List.of());
      }
      while (xml.nextWithin(table)) {
        if (xml.is("table-row")) {
          int copies = Math.min(MOST_ROWS, xml.number("number-rows-repeated", 1));
          List<MergedCell> merges = new ArrayList<>();
          cells = cells(merges);
          if (!cells.isEmpty()) {
            repeats = copies - 1;
            return new SheetRow(++number, cells, merges);
          }
          number += copies;
        }
      }
      return null;
    }

    private List<String> cells(List<MergedCell> merges) throws IOException {
      List<String> row = new ArrayList<>();
      int column = 0;
      for (int own = xml.depth(); xml.nextWithin(own); ) {
        int copies = Math.min(MOST_COLUMNS, xml.number("number-columns-repeated", 1));
        int across = xml.number("number-columns-spanned", 1);
        int down = xml.number("number-rows-spanned", 1);
        if (across > 1 || down > 1) {
          merges.add(new MergedCell(column, column + across - 1, number + down));
        }
        // What a merged cell covers is not shown, and does not count.
        String text = xml.is("table-cell") ? cell() : skipped();
        if (!text.isEmpty() && column < MOST_COLUMNS) {
          row.addAll(Collections.nCopies(column - row.size(), ""));
          row.addAll(Collections.nCopies(copies, text));
        }
        column += copies;
      }
      return row;
    }

    private String skipped() throws IOException {
      xml.skip();
      return "";
    }

    private String cell() throws IOException {
      String stored =
          switch (xml.attribute("value-type", "")) {
            case "float", "currency", "percentage" ->
                Optional.ofNullable(xml.attribute("value"))
                    .map(value -> numbers.text(value, 0, null))
                    .orElse(null);
            case "date" -> ExcelNumbers.iso(xml.attribute("date-value", ""));
            case "time" -> time(xml.attribute("time-value", ""));
            case "boolean" -> xml.attribute("boolean-value");
            default -> null;
          };
      StringJoiner paragraphs = new StringJoiner("\n");
      for (int own = xml.depth(); xml.nextWithin(own); ) {
        if (xml.is("p")) {
          paragraphs.add(xml.text(OdsRows::spacing));
        } else {
          xml.skip();
        }
      }
      // A formula that failed is stored as the number 0, and shown as its error.
      String shown = paragraphs.toString();
      return stored == null || shown.matches("#[A-Z/0]+[!?]?|Err:\\d+") ? shown : stored;
    }

    private static String spacing(XmlPart element) {
      return switch (element.name()) {
        case "s" -> " ".repeat(Math.min(MOST_COLUMNS, element.number("c", 1)));
        case "tab" -> "\t";
        case "line-break" -> "\n";
        default -> "";
      };
    }

    /** A time of day, or else a number of days, as Excel stores it. */
    private static String time(String stored) {
      // Some programs store a time as it is shown.
      if (!stored.contains("P")) {
        return stored;
      }
      Duration time = Duration.parse(stored);
      return time.isNegative() || time.toDays() > 0
          ? Values.text(time.toMillis() / (double) Duration.ofDays(1).toMillis())
          : Values.text(LocalTime.MIDNIGHT.plus(time));
    }
  }
}
