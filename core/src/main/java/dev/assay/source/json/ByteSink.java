package dev.assay.source.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A buffer of bytes for one thread. The JDK's takes a lock for every byte. */
final class ByteSink implements Closeable {
  private final OutputStream out;
  private final byte[] buffer = new byte[1 << 16];
  private int length;

  ByteSink(OutputStream out) {
    this.out = out;
  }

  void write(char ascii) throws IOException {
    if (length == buffer.length) {
      flush();
    }
    buffer[length++] = (byte) ascii;
  }

  /** Writes a cell of comma-separated text. Quotes tell an empty one from NULL. */
  void writeCell(String cell) throws IOException {
    if (cell.length() < buffer.length - length && copiesPlain(cell)) {
      return;
    }
    write('"');
    write((cell.indexOf('"') < 0 ? cell : cell.replace("\"", "\"\"")).getBytes(UTF_8));
    write('"');
  }

  /** Most cells are ASCII that needs no quotes. */
  private boolean copiesPlain(String cell) {
    int count = cell.length();
    for (int i = 0; i < count; i++) {
      char each = cell.charAt(i);
      if (each >= 0x80 || (each <= ',' && (each != ' ' || i == 0))) {
        return false;
      }
      buffer[length + i] = (byte) each;
    }
    length += count;
    return count > 0;
  }

  void write(Path file) throws IOException {
    flush();
    try (InputStream in = Files.newInputStream(file)) {
      while ((length = in.readNBytes(buffer, 0, buffer.length)) > 0) {
        flush();
      }
    }
  }

  private void write(byte[] bytes) throws IOException {
    if (bytes.length > buffer.length - length) {
      flush();
    }
    if (bytes.length > buffer.length) {
      out.write(bytes);
    } else {
      System.arraycopy(bytes, 0, buffer, length, bytes.length);
      length += bytes.length;
    }
  }

  private void flush() throws IOException {
    out.write(buffer, 0, length);
    length = 0;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
