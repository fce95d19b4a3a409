package dev.assay.source;

import dev.assay.error.AssayException;
import dev.assay.source.columnar.ArrowFormat;
import dev.assay.source.columnar.ParquetFormat;
import dev.assay.source.file.FileChoice;
import dev.assay.source.file.InputFile;
import dev.assay.source.file.MediaTypes;
import dev.assay.source.json.JsonFormat;
import dev.assay.source.sheet.HtmlFormat;
import dev.assay.source.sheet.OdsFormat;
import dev.assay.source.sheet.XlsFormat;
import dev.assay.source.sheet.XlsxFormat;
import dev.assay.source.sheet.XmlSpreadsheetFormat;
import dev.assay.source.text.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Names the format of a file. */
public final class Formats {
  private static final List<Format> ALL =
      List.of(
          new ParquetFormat(),
          new ArrowFormat(),
          new XlsxFormat(),
          new OdsFormat(),
          new XlsFormat(),
          new XmlSpreadsheetFormat(),
          new JsonFormat(),
          new HtmlFormat(),
          new TextFormat());

  private Formats() {}

  /** The file's format, or an error that says what it is instead. */
  public static Format of(InputFile file) throws IOException {
    for (Format format : ALL) {
      if (format.recognises(file)) {
        return format;
      }
    }
    Optional<String> known = MediaTypes.describeBytes(file);
    if (known.isEmpty() && FileChoice.hasTableEnding(file.name()) && !file.isText()) {
      throw new AssayException(
          file.name()
              + " is not text, nor any format that Assay knows. It may be damaged: fetch or save it again.");
    }
    throw MediaTypes.refusal(
        file, known.orElse(file.isText() ? "markup" : "binary data of an unknown kind"));
  }
}
