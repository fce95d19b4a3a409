package dev.assay.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.assay.error.AssayException;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.Encodings;
import dev.assay.source.file.InputFile;
import dev.assay.source.file.ReadAhead;
import dev.assay.source.layout.LineTally;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A large file whose table is tidy but for a title above it, or its encoding. Only its head is read
 * line by line. The table is copied in bulk as UTF-8, and scanned as a tidy file is.
 */
public final class TidyBody {
  private static final long LEAST_BYTES = 4 << 20;
  private static final int HEAD_BYTES = 1 << 16;

  private TidyBody() {}

  /** Null if the file is not such a one. */
  public static @Nullable TextPart part(
      InputFile file, ReadOptions options, Scratch scratch, double shareOfSample)
      throws IOException {
    if (file.bytes() < LEAST_BYTES || file.isWideText()) {
      return null;
    }
    Charset charset = Encodings.of(file, options);
    byte[] start = file.read(0, HEAD_BYTES);
    TextPart head = head(file, start, options.with(Map.of("encoding", charset)), scratch);
    if (head == null) {
      return null;
    }
    LineTally above = head.tally();
    int title = head.form().layout().skip().orElse(0);
    Path copy = scratch.file("csv");
    if ((title == 0 && charset.equals(UTF_8))
        || !above.doubts().isEmpty()
        || above.paddedRows() > 0
        || above.setAside().stream().anyMatch(line -> line.line() > title)
        || !copyBelow(title, file, start, charset, copy)) {
      return null;
    }
    TextPart body =
        new TidyFiles(options.without("skip").without("encoding"))
            .parts(List.of(file.copiedTo(copy, file.name())), i -> true, i -> shareOfSample)
            .get(0)
            .orElse(null);
    if (body == null
        || !body.columns().equals(head.columns())
        || !body.scan().punctuation().equals(head.scan().punctuation())) {
      Files.delete(copy);
      return null;
    }
    above.blank(body.tally().blankLines());
    Encodings.notice(file, charset, options).ifPresent(above::notice);
    return new TextPart(
        file,
        head.form(),
        body.scan(),
        null,
        body.columns(),
        body.positions(),
        body.sample(),
        body.rows(),
        above);
  }

  /** The reading of the first whole lines, as if they were all. */
  private static @Nullable TextPart head(
      InputFile file, byte[] start, ReadOptions options, Scratch scratch) throws IOException {
    Path lines =
        Files.write(
            scratch.file("csv"), Arrays.copyOf(start, Bytes.lastIndexOf(start, (byte) '\n') + 1));
    try {
      return new TextFormat().read(file.copiedTo(lines, file.name()), options, scratch);
    } catch (AssayException onlyTheHead) {
      return null;
    }
  }

  /** Says whether the lines below the title were all in the file's encoding. */
  private static boolean copyBelow(
      int title, InputFile file, byte[] start, Charset charset, Path copy) throws IOException {
    int from = 0;
    for (int lines = 0; lines < title; from++) {
      if (from + 1 == start.length || (start[from] == '\r' && start[from + 1] != '\n')) {
        return false;
      }
      lines += start[from] == '\n' ? 1 : 0;
    }
    if (charset.equals(UTF_8)) {
      try (FileChannel in = FileChannel.open(file.path());
          FileChannel out =
              FileChannel.open(copy, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        for (long at = from, moved = 1; moved > 0; at += moved) {
          moved = in.transferTo(at, Long.MAX_VALUE, out);
        }
      }
      return true;
    }
    try (BufferedReader in = Encodings.open(file, charset);
        OutputStream out = Files.newOutputStream(copy);
        ReadAhead<String> pieces = new ReadAhead<>(() -> piece(in), String::length)) {
      for (int line = 0; line < title; line++) {
        in.readLine();
      }
      for (String piece; (piece = pieces.next()) != null; ) {
        if (piece.indexOf(Encodings.BAD_BYTES) >= 0) {
          return false;
        }
        out.write(piece.getBytes(UTF_8));
      }
    }
    return true;
  }

  /** Some text that ends with a whole character; null at the end. */
  private static @Nullable String piece(Reader in) throws IOException {
    char[] text = new char[HEAD_BYTES + 1];
    int length = in.read(text, 0, HEAD_BYTES);
    if (length > 0 && Character.isHighSurrogate(text[length - 1])) {
      length += in.read(text, length, 1);
    }
    return length < 0 ? null : new String(text, 0, length);
  }
}
