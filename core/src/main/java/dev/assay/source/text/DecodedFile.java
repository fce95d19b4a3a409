package dev.assay.source.text;

import dev.assay.source.ReadOptions;
import dev.assay.source.file.Encodings;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.List;

/**
 * A file of text in a known encoding.
 *
 * @param head its first lines, without those to be skipped and without comments
 */
record DecodedFile(InputFile file, Charset charset, String head, List<String> notices) {
  static final int HEAD_CHARACTERS = 1 << 18;
  private static final int HEAD_LINES = 400;

  static DecodedFile of(InputFile file, ReadOptions options) throws IOException {
    Charset charset = Encodings.of(file, options);
    return new DecodedFile(
        file,
        charset,
        head(Encodings.open(file, charset), file.name(), options),
        Encodings.notice(file, charset, options).stream().toList());
  }

  static String head(Reader in, String name, ReadOptions options) throws IOException {
    StringBuilder head = new StringBuilder();
    StringBuilder comments = new StringBuilder();
    try (TextLines lines = new TextLines(in, name)) {
      int count = 0;
      for (TextLines.PhysicalLine line;
          count < HEAD_LINES
              && (head.length() < HEAD_CHARACTERS || count < 3)
              && (line = lines.next()) != null; ) {
        if (line.number() > options.skip().orElse(0)) {
          boolean comment = line.text().startsWith("# ") || line.text().startsWith("##");
          (comment ? comments : head)
              .append(comment && comments.length() > HEAD_CHARACTERS ? "" : line.text() + "\n");
          count += comment ? 0 : 1;
        }
      }
    }
    return TextLines.withoutColours((head.length() == 0 ? comments : head).toString());
  }

  Reader open() throws IOException {
    return Encodings.open(file, charset);
  }

  TextLines lines() throws IOException {
    return new TextLines(open(), file.name());
  }
}
