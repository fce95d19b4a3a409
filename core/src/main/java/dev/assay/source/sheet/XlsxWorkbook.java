package dev.assay.source.sheet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipFile;

/** The parts of an xlsx file that all its sheets share: their names, strings and formats. */
final class XlsxWorkbook extends Spreadsheet {

  private final ZipFile zip;
  private final List<Tab> tabs = new ArrayList<>();
  private final List<String> sheetParts = new ArrayList<>();
  private final List<String> strings = new ArrayList<>();
  private final List<Integer> formatOfStyle = new ArrayList<>();
  private final Map<Integer, String> formatCodes = new HashMap<>();
  private final Map<Integer, Map<Long, List<MergedCell>>> mergesOfTab = new HashMap<>();

  XlsxWorkbook(ZipFile zip) throws IOException {
    this.zip = zip;
    String main = mainPart(zip).orElseThrow();
    String folder = main.substring(0, main.lastIndexOf('/') + 1);
    Map<String, String> sheetsById = new HashMap<>();
    try (XmlPart links =
        new XmlPart(zip, folder + "_rels/" + main.substring(folder.length()) + ".rels")) {
      while (links.find("Relationship")) {
        String target = links.attribute("Target", "");
        String part = target.startsWith("/") ? target.substring(1) : folder + target;
        String type = links.attribute("Type", "");
        if (type.endsWith("/worksheet")) {
          sheetsById.put(links.attribute("Id", ""), part);
        } else if (type.endsWith("/sharedStrings") && XmlPart.entry(zip, part).isPresent()) {
          readStrings(part);
        } else if (type.endsWith("/styles") && XmlPart.entry(zip, part).isPresent()) {
          readFormats(part);
        }
      }
    }
    numbers = new ExcelNumbers(readTabs(main, sheetsById));
  }

  /** The name of the part that lists the sheets, if the file is a workbook. */
  static Optional<String> mainPart(ZipFile zip) {
    return zip.stream()
        .map(entry -> entry.getName().replace('\\', '/'))
        .filter(name -> name.matches("(?i)(xl/)?workbook\\d*\\.xml"))
        .findFirst();
  }

  /** Lists the sheets that have cells, and says whether days count from 1904. */
  private boolean readTabs(String part, Map<String, String> sheetsById) throws IOException {
    boolean from1904 = false;
    try (XmlPart xml = new XmlPart(zip, part)) {
      while (xml.nextWithin(0)) {
        if (xml.is("workbookPr")) {
          from1904 |= xml.attribute("date1904", "").matches("1|true");
        } else if (xml.is("sheet") && sheetsById.containsKey(xml.attribute("id", ""))) {
          tabs.add(
              new Tab(
                  xml.attribute("name", ""), xml.attribute("state", "visible").equals("visible")));
          sheetParts.add(requireNonNull(sheetsById.get(xml.attribute("id", ""))));
        }
      }
    }
    return from1904;
  }

  private void readStrings(String part) throws IOException {
    try (XmlPart xml = new XmlPart(zip, part)) {
      while (xml.find("si")) {
        strings.add(richText(xml));
      }
    }
  }

  private void readFormats(String part) throws IOException {
    try (XmlPart xml = new XmlPart(zip, part)) {
      while (xml.nextWithin(0)) {
        if (xml.is("dxfs")) {
          xml.skip();
        } else if (xml.is("numFmt")) {
          formatCodes.put(xml.number("numFmtId", 0), xml.attribute("formatCode", ""));
        } else if (xml.is("cellXfs")) {
          for (int styles = xml.depth(); xml.nextWithin(styles); ) {
            if (xml.is("xf")) {
              formatOfStyle.add(xml.number("numFmtId", 0));
            }
          }
        }
      }
    }
  }

  /** The text of a string and its runs, without the hints on pronunciation. */
  static String richText(XmlPart xml) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int own = xml.depth(); xml.nextWithin(own); ) {
      if (xml.is("t")) {
        text.append(xml.text());
      } else if (xml.is("rPh")) {
        xml.skip();
      }
    }
    return XlsxEscapes.unescaped(text.toString());
  }

  String string(int index) {
    return strings.get(index);
  }

  String number(String stored, int style) {
    int format = style < formatOfStyle.size() ? formatOfStyle.get(style) : 0;
    return numbers.text(stored, format, formatCodes.get(format));
  }

  @Override
  public List<Tab> tabs() {
    return tabs;
  }

  @Override
  public SheetRows rows(int tab) throws IOException {
    String part = sheetParts.get(tab);
    if (!mergesOfTab.containsKey(tab)) {
      mergesOfTab.put(tab, XlsxRows.merges(zip, part));
    }
    return new XlsxRows(this, new XmlPart(zip, part), requireNonNull(mergesOfTab.get(tab)));
  }
}
