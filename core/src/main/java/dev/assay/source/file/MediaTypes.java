package dev.assay.source.file;

import dev.assay.error.AssayException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MimeTypeException;
import org.apache.tika.mime.MimeTypes;

/**
 * Names what a file is from its bytes and name, with Tika. That takes a quarter of a second to
 * start, so it is asked only about files that no format has claimed outright.
 */
public final class MediaTypes {
  private static final int BYTES_SEEN = 1 << 16;
  private static final Set<String> UNTOLD =
      Set.of("text/plain", "text/csv", "text/tab-separated-values", "application/octet-stream");
  private static final Map<String, String> KINDS =
      Map.of(
          "image", "a picture", "audio", "a sound recording", "video", "a video", "font", "a font");
  private static final Map<String, String> NAMES =
      Map.of(
          "application/pdf", "a PDF document",
          "application/xml", "an XML document",
          "application/x-sqlite3", "a SQLite database",
          "application/x-tika-ooxml", "an Office document",
          "application/x-tika-msoffice", "an Office document");

  private MediaTypes() {}

  /** Such as {@code a picture (image/png)}; empty for plain text and for unknown bytes. */
  public static Optional<String> describe(InputFile file) throws IOException {
    return describe(file, file.ending());
  }

  /** The same, without believing an ending that promises a table. */
  public static Optional<String> describeBytes(InputFile file) throws IOException {
    return describe(file, FileChoice.hasTableEnding(file.name()) ? "" : file.ending());
  }

  private static Optional<String> describe(InputFile file, String ending) throws IOException {
    MimeTypes types = MimeTypes.getDefaultMimeTypes();
    Metadata facts = new Metadata();
    facts.set(TikaCoreProperties.RESOURCE_NAME_KEY, "file." + ending);
    MediaType type = types.detect(new ByteArrayInputStream(file.read(0, BYTES_SEEN)), facts);
    String name = type.getBaseType().toString();
    if (UNTOLD.contains(name)) {
      return Optional.empty();
    }
    String words = NAMES.getOrDefault(name, KINDS.get(type.getType()));
    return Optional.of((words == null ? ownWords(types, name) : words) + " (" + name + ")");
  }

  private static String ownWords(MimeTypes types, String name) {
    try {
      String description = types.forName(name).getDescription();
      return description.isEmpty() ? "another kind of file" : "a file of the kind " + description;
    } catch (MimeTypeException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The error for a file that is {@code what}, and no table. */
  public static AssayException refusal(InputFile file, String what) {
    return new AssayException(
        file.name()
            + " is "
            + what
            + ", not a table that Assay reads. Export the table as CSV, JSON, Parquet or a workbook.");
  }
}
