package dev.assay.source.json;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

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

  void write(byte[] bytes) throws IOException {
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
