package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.error.AssayException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Files;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * Turns a file's bytes into text. Sound UTF-8 is taken as it is, and a library names any other
 * encoding.
 */
final class Encodings {
  private static final int WINDOW = 1 << 16;

  private Encodings() {}

  static Charset of(InputFile file, ReadOptions options) throws IOException {
    if (options.encoding().isPresent()) {
      return options.encoding().get();
    }
    long flaw = firstFlaw(file);
    if (flaw < 0) {
      return UTF_8;
    }
    String name =
        UniversalDetector.detectCharset(
            new ByteArrayInputStream(file.read(Math.max(0, flaw - 1000) & ~3, WINDOW)));
    if (name == null || name.equals("US-ASCII")) {
      throw new AssayException(
          file.name()
              + " is not UTF-8, and its encoding does not show. Name it with the encoding option, such as windows-1250 or UTF-16LE.");
    }
    return Charset.forName(name);
  }

  /** A reader that fails on bytes which the charset lacks, instead of replacing them. */
  static BufferedReader open(InputFile file, Charset charset) throws IOException {
    BufferedReader reader =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file.path()), charset.newDecoder()), WINDOW);
    reader.mark(1);
    if (reader.read() != '\ufeff') {
      reader.reset();
    }
    return reader;
  }

  /** The offset of the first byte that keeps a file from being UTF-8 text, or -1. */
  private static long firstFlaw(InputFile file) throws IOException {
    for (byte each : file.read(0, 4)) {
      if (each == 0) {
        return 0;
      }
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer bytes = ByteBuffer.allocate(WINDOW);
    CharBuffer text = CharBuffer.allocate(WINDOW);
    try (FileChannel channel = FileChannel.open(file.path())) {
      while (channel.read(bytes) >= 0) {
        if (decoder.decode(bytes.flip(), text.clear(), false).isError()) {
          return channel.position() - bytes.remaining();
        }
        bytes.compact();
      }
      return bytes.position() > 0 ? file.bytes() - 1 : -1;
    }
  }
}
