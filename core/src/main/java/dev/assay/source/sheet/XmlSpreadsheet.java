package dev.assay.source.sheet;

import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A SpreadsheetML file, read as a stream. */
final class XmlSpreadsheet extends Spreadsheet {
  private static final int MOST_COLUMNS = 16_384;

  /** A time of day is stored on this day. */
  private static final String NO_DAY = "1899-12-31T";

  private final InputFile file;

  XmlSpreadsheet(InputFile file) {
    this.file = file;
  }

  /** Templates often leave blank lines before the XML, which Excel forgives. */
  private XmlPart open() throws IOException {
    byte[] start = file.read(0, 256);
    int blanks = 0;
    while (blanks < start.length && Character.isWhitespace(start[blanks])) {
      blanks++;
    }
    InputStream in = Files.newInputStream(file.path());
    in.skipNBytes(blanks);
    return new XmlPart(in);
  }

  @Override
  public List<Tab> tabs() throws IOException {
    List<Tab> tabs = new ArrayList<>();
    try (XmlPart xml = open()) {
      while (xml.find("Worksheet")) {
        String name = xml.attribute("Name", "");
        boolean visible = true;
        for (int sheet = xml.depth(); xml.nextWithin(sheet); ) {
          visible &= !(xml.is("Visible") && xml.text().contains("Hidden"));
        }
        tabs.add(new Tab(name, visible));
      }
    }
    return tabs;
  }

  @Override
  public SheetRows rows(int tab) throws IOException {
    return new XmlRows(open().at("Worksheet", tab));
  }

  private final class XmlRows extends XmlSheetRows {
    private final int sheet;
    private int number;

    XmlRows(XmlPart xml) {
      super(xml);
      sheet = xml.depth();
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
      while (xml.nextWithin(sheet)) {
        if (xml.is("Row")) {
          number = xml.number("Index", number + 1);
          int copies = xml.number("Span", 0);
          SheetRow row = row();
          number += copies;
          return row;
        }
        // The options of a sheet have elements of the same names.
        if (!xml.is("Table")) {
          xml.skip();
        }
      }
      return null;
    }

    private SheetRow row() throws IOException {
      List<String> cells = new ArrayList<>();
      List<MergedCell> merges = new ArrayList<>();
      int next = 0;
      for (int row = xml.depth(); xml.nextWithin(row); ) {
        int column = Objects.checkIndex(xml.number("Index", next + 1) - 1, MOST_COLUMNS);
        int across = xml.number("MergeAcross", 0);
        int down = xml.number("MergeDown", 0);
        if (across > 0 || down > 0) {
          merges.add(new MergedCell(column, column + across, (long) number + down));
        }
        cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
        cells.set(column, cell());
        next = column + across + 1;
      }
      return new SheetRow(number, cells, merges);
    }

    private String cell() throws IOException {
      boolean formula = xml.attribute("Formula") != null;
      String value = null;
      for (int cell = xml.depth(); xml.nextWithin(cell); ) {
        if (xml.is("Data")) {
          value = value(xml.attribute("Type", ""), xml.text());
        } else {
          xml.skip();
        }
      }
      uncalculated += formula && value == null ? 1 : 0;
      return value == null ? "" : value;
    }

    private String value(String type, String text) {
      String stored = text.strip();
      return switch (type) {
        case "Number" -> ExcelNumbers.isNumber(stored) ? numbers.text(stored, 0, null) : text;
        case "Boolean" -> String.valueOf(stored.matches("(?i)1|true"));
        case "DateTime" ->
            stored.startsWith(NO_DAY)
                ? stored.substring(NO_DAY.length()).replaceFirst("\\.0+$", "")
                : ExcelNumbers.iso(stored);
        default -> text;
      };
    }
  }
}
