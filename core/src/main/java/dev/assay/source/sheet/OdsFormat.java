package dev.assay.source.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.source.GridFormat;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** OpenDocument's spreadsheets, as LibreOffice saves them. */
public final class OdsFormat implements GridFormat {
  @Override
  public boolean recognises(InputFile file) throws IOException {
    if (!file.zipHas("mimetype")) {
      return false;
    }
    try (ZipFile zip = file.openZip();
        InputStream type = zip.getInputStream(zip.getEntry("mimetype"))) {
      return new String(type.readNBytes(100), UTF_8)
          .startsWith("application/vnd.oasis.opendocument.spreadsheet");
    }
  }

  @Override
  public TextPart read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    try (ZipFile zip = file.openZip()) {
      return Sheets.read(file, "ods", new OdsWorkbook(zip), options, scratch);
    } catch (ZipException | NumberFormatException | DateTimeException e) {
      throw Sheets.unsound(file, "ods", e);
    }
  }
}
