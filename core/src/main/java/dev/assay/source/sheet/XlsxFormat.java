package dev.assay.source.sheet;

import dev.assay.source.GridFormat;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Excel's workbooks since 2007. */
public final class XlsxFormat implements GridFormat {
  @Override
  public boolean recognises(InputFile file) throws IOException {
    if (!file.zipHas("[Content_Types].xml")) {
      return false;
    }
    try (ZipFile zip = file.openZip()) {
      return XlsxWorkbook.mainPart(zip).isPresent();
    }
  }

  @Override
  public TextPart read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    try (ZipFile zip = file.openZip()) {
      return Sheets.read(file, "xlsx", new XlsxWorkbook(zip), options, scratch);
    } catch (ZipException | NumberFormatException | IndexOutOfBoundsException e) {
      throw Sheets.unsound(file, "xlsx", e);
    }
  }
}
