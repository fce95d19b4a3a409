package dev.assay.destination;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;

/** Puts new records among those of a text file, and copies every other byte as it is. */
final class RecordSplicer implements Closeable {
  private static final int BUFFER = 1 << 16;

  private final Bytes old;
  private final Bytes fresh;
  private final RecordSpans freshRecords;
  private final OutputStream out;
  private final byte[] buffer = new byte[BUFFER];

  /** A file that is read once, from front to back. */
  private final class Bytes {
    private final InputStream in;
    private long at;

    Bytes(Path file) throws IOException {
      in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    }

    void skipTo(long offset) throws IOException {
      in.skipNBytes(offset - at);
      at = offset;
    }

    void copyTo(long offset) throws IOException {
      while (at < offset) {
        int read = in.read(buffer, 0, (int) Math.min(BUFFER, offset - at));
        if (read < 0) {
          throw new EOFException("it was cut short while this run read it");
        }
        out.write(buffer, 0, read);
        at += read;
      }
    }
  }

  /**
   * {@code freshRecords} are those of the file {@code fresh}: the updates, and then the inserts.
   */
  RecordSplicer(Path old, Path fresh, RecordSpans freshRecords, OutputStream out)
      throws IOException {
    this.old = new Bytes(old);
    this.fresh = new Bytes(fresh);
    this.freshRecords = freshRecords;
    this.out = new BufferedOutputStream(out, BUFFER);
  }

  /** Goes on from an offset of the old file, up to which the output has it already. */
  void resumeAt(long offset) throws IOException {
    old.skipTo(offset);
  }

  /** Copies the old file up to an offset, and adds some bytes there. */
  void keep(long end, byte[] more) throws IOException {
    old.copyTo(end);
    out.write(more);
  }

  /** Takes each old record, with its padding, or the next fresh one in its place. */
  void splice(RecordSpans records, BitSet replaced, byte[] padding) throws IOException {
    for (long position = 0; records.next(); position++) {
      if (position < replaced.length() && replaced.get((int) position)) {
        old.copyTo(records.start());
        old.skipTo(records.end());
        if (!freshRecords.next()) {
          throw new IllegalStateException("An edit has fewer updates than positions.");
        }
        copyFresh();
      } else {
        keep(records.end(), padding);
      }
    }
  }

  /** Adds the fresh records that are left, before whatever closes the old file. */
  void insertRest(byte[] separator) throws IOException {
    while (freshRecords.next()) {
      out.write(separator);
      copyFresh();
    }
    old.in.transferTo(out);
  }

  /** Adds the fresh records that are left as lines, after the old file's last byte. */
  void appendRest(byte[] lineEnd) throws IOException {
    byte[] tail = old.in.readAllBytes();
    out.write(tail);
    boolean ended =
        tail.length > 0 && (tail[tail.length - 1] == '\n' || tail[tail.length - 1] == '\r');
    if (!ended) {
      out.write(lineEnd);
    }
    while (freshRecords.next()) {
      copyFresh();
      out.write(lineEnd);
    }
  }

  private void copyFresh() throws IOException {
    fresh.skipTo(freshRecords.start());
    fresh.copyTo(freshRecords.end());
  }

  @Override
  public void close() throws IOException {
    try (old.in;
        fresh.in;
        freshRecords) {
      out.close();
    }
  }
}
