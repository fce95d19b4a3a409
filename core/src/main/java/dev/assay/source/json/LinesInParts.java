package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import dev.assay.engine.Parallel;
import dev.assay.error.AssayException;
import dev.assay.source.Scratch;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a large file of sound UTF-8 on every core, if each line has just one record. */
final class LinesInParts {
  /**
   * Enough lines to meet most keys. They are read first, so that the parts agree on their order.
   */
  private static final int FIRST_BYTES = 1 << 18;

  static final long LEAST_BYTES = 4L * FIRST_BYTES;

  private static final int LONGEST_LINE_SOUGHT = 1 << 16;

  private final InputFile file;
  private final Scratch scratch;

  LinesInParts(InputFile file, Scratch scratch) {
    this.file = file;
    this.scratch = scratch;
  }

  /** Writes all the records, or else none, and says which. */
  boolean copy(RecordWriter out) throws IOException {
    List<Long> starts = starts();
    RecordWriter first = out.forPart(scratch.file("csv"));
    if (!read(first, 0, starts.get(0))) {
      return false;
    }
    List<RecordWriter> parts = new ArrayList<>();
    for (int i = 1; i < starts.size(); i++) {
      parts.add(first.forPart(scratch.file("csv")));
    }
    List<Boolean> plain =
        Parallel.map(
            IntStream.range(0, parts.size()).boxed().toList(),
            i -> read(parts.get(i), starts.get(i), starts.get(i + 1)));
    if (plain.contains(false)) {
      return false;
    }
    out.append(first);
    for (RecordWriter part : parts) {
      out.append(part);
    }
    return true;
  }

  /** Where each part after the first starts, and then the file's end. */
  private List<Long> starts() throws IOException {
    long parts = Math.min(Runtime.getRuntime().availableProcessors(), file.bytes() / FIRST_BYTES);
    List<Long> starts = new ArrayList<>();
    for (long part = 0; part < parts; part++) {
      long near = FIRST_BYTES + (file.bytes() - FIRST_BYTES) / parts * part;
      int end = Bytes.indexOf(file.read(near, LONGEST_LINE_SOUGHT), (byte) '\n');
      if (end >= 0) {
        starts.add(near + end + 1);
      }
    }
    starts.add(file.bytes());
    return starts;
  }

  private boolean read(RecordWriter out, long from, long to) {
    try (out;
        InputStream in = Files.newInputStream(file.path())) {
      in.skipNBytes(from);
      JsonParser parser = JsonSyntax.PARSERS.createParser(ByteStreams.limit(in, to - from));
      long line = 1;
      for (; parser.nextToken() == JsonToken.START_OBJECT; line++) {
        boolean opensLine = parser.currentLocation().getLineNr() == line;
        out.record(parser, line);
        if (!opensLine || parser.currentLocation().getLineNr() != line) {
          return false;
        }
      }
      return parser.currentToken() == null && parser.currentLocation().getLineNr() <= line;
    } catch (IOException | AssayException e) {
      // Reading line by line says what is wrong, and where.
      return false;
    }
  }
}
