package dev.assay.source;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * One file to read.
 *
 * @param name what messages call it
 * @param path where its plain bytes are, which for a compressed file is a scratch copy
 * @param original the file that the user has
 */
record InputFile(String name, Path path, Path original, long bytes) {
  enum Format {
    DELIMITED,
    JSON,
    PARQUET,
    XLSX
  }

  static String ending(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return plain.substring(plain.lastIndexOf('.') + 1);
  }

  /** What the first bytes show it to be, since endings are often wrong. */
  Format format() throws IOException {
    String ending = ending(name);
    String start = new String(read(0, 256), StandardCharsets.ISO_8859_1);
    if (start.startsWith("PAR1")) {
      return Format.PARQUET;
    }
    if (start.startsWith("PK\3\4")) {
      return Format.XLSX;
    }
    if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      throw new AssayException(
          name
              + " is an old or password-protected Excel file. Save it as .xlsx or .csv, with no password.");
    }
    if (start.startsWith("%PDF")
        || start.startsWith("\u0089PNG")
        || start.startsWith("SQLite format")
        || (bytes > 0 && (ending.equals("parquet") || ending.equals("xlsx")))) {
      throw new AssayException(
          name
              + " is not a table that Assay reads, or is damaged. Use delimited text, JSON, Parquet or xlsx.");
    }
    boolean json =
        ending.contains("json")
            || start
                .replace("\0", "")
                .matches("(?s)[\u00ef\u00bb\u00bf\u00ff\u00fe\\s]*(\\[\\s*)?\\{\\s*\".*");
    return json ? Format.JSON : Format.DELIMITED;
  }

  byte[] read(long from, int length) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      in.skipNBytes(Math.min(from, bytes));
      return in.readNBytes(length);
    }
  }
}
