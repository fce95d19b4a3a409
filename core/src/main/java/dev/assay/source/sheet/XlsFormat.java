package dev.assay.source.sheet;

import dev.assay.source.GridFormat;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import java.io.IOException;

/** Excel's workbooks from 1993 to 2003. */
public final class XlsFormat implements GridFormat {
  @Override
  public boolean recognises(InputFile file) throws IOException {
    return file.startsWith("\u00d0\u00cf\u0011\u00e0") && XlsWorkbook.isOne(file);
  }

  @Override
  public TextPart read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    try (Workbook workbook = XlsWorkbook.open(file)) {
      return Sheets.read(file, "xls", workbook, options, scratch);
    } catch (IllegalStateException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw Sheets.unsound(file, "xls", e);
    }
  }
}
