package dev.assay.source.sheet;

import dev.assay.source.GridFormat;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.util.zip.ZipException;

/** SpreadsheetML, the XML of Excel 2003, which many systems export under the ending .xls. */
public final class XmlSpreadsheetFormat implements GridFormat {
  @Override
  public boolean recognises(InputFile file) {
    String opening = file.opening();
    return opening.startsWith("<")
        && opening.contains("urn:schemas-microsoft-com:office:spreadsheet")
        && opening.matches("(?s).*<(\\w+:)?Workbook\\s.*");
  }

  @Override
  public TextPart read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    try {
      return Sheets.read(file, "SpreadsheetML", new XmlSpreadsheet(file), options, scratch);
    } catch (ZipException | NumberFormatException | IndexOutOfBoundsException e) {
      throw Sheets.unsound(file, "SpreadsheetML", e);
    }
  }
}
