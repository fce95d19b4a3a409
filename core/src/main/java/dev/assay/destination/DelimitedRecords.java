package dev.assay.destination;

import dev.assay.report.Figures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.MalformedInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The records of CSV or TSV, header included, found without decoding a cell. Each gets a hash that
 * is the same for records with equal values, however those are quoted and padded.
 */
final class DelimitedRecords implements RecordSpans {
  /** The bytes of a column that go into the hash. */
  enum Hashed {
    NOTHING,
    TEXT,
    /** The digits before the point. */
    NUMBER,
    /** The same, but for zeros, which a time may leave out. */
    MOMENT
  }

  /** A record that is not sound. */
  static final class Damaged extends IOException {
    private static final long serialVersionUID = 1;

    Damaged(String problem) {
      super(problem);
    }
  }

  private static final int END = -1;
  private static final long FACTOR = 0x9E3779B97F4A7C15L;
  private static final byte IGNORED = 0;
  private static final byte HASHED = 1;
  private static final byte SPECIAL = 2;

  private final InputStream in;
  private final char delimiter;
  private final byte[][] roles;
  private final byte[] unhashed;
  private final byte[] text;
  private final byte[] number;
  private final byte[] fraction;
  private final byte[] buffer = new byte[1 << 16];
  private long bufferStart;
  private int at;
  private int limit;
  private long records;
  private long start;
  private long end;
  private long hash;
  private String lineEnd = "\n";
  private boolean sawExponent;

  DelimitedRecords(Path file, char delimiter, List<Hashed> columns) throws IOException {
    this.delimiter = delimiter;
    unhashed = roles(next -> false, "");
    text = roles(next -> true, "");
    number = roles(Character::isDigit, ".eE");
    fraction = roles(next -> false, "eE");
    byte[] moment = roles(next -> next >= '1' && next <= '9', ".");
    roles =
        columns.stream()
            .map(
                hashed ->
                    switch (hashed) {
                      case NOTHING -> unhashed;
                      case TEXT -> text;
                      case NUMBER -> number;
                      case MOMENT -> moment;
                    })
            .toArray(byte[][]::new);
    in = Files.newInputStream(file);
    // A byte order mark would hide a quote that opens the first name.
    if (peek() == 0xEF && limit >= 3 && buffer[1] == (byte) 0xBB && buffer[2] == (byte) 0xBF) {
      at = 3;
    }
  }

  @Override
  public boolean next() throws IOException {
    // An empty line is a row only where it can be one cell.
    while (roles.length > 1 && (peek() == '\n' || peek() == '\r')) {
      at++;
    }
    if (peek() == END) {
      return false;
    }
    start = offset();
    if (!readPlain()) {
      readAny();
    }
    records++;
    return true;
  }

  /**
   * Reads a record that lies within the buffer, ends in LF and has no quotes or other surprises, or
   * else nothing. It gives the hash that {@link #readAny} would, in half the time.
   */
  private boolean readPlain() {
    byte[] bytes = buffer;
    byte[][] columns = roles;
    byte[] role = columns[0];
    int column = 0;
    long sum = 0;
    for (int i = at, last = limit, separator = delimiter; i < last; i++) {
      int next = bytes[i] & 0xFF;
      byte kind = role[next];
      if (kind != SPECIAL) {
        sum = kind == HASHED ? (sum << 5) - sum + next : sum;
      } else if (next == separator && ++column < columns.length) {
        sum = (sum + 1) * FACTOR;
        role = columns[column];
      } else if (next == '.') {
        role = role == number ? fraction : unhashed;
      } else if (next == '\n' && column == columns.length - 1) {
        hash = (sum + 1) * FACTOR;
        end = bufferStart + i;
        lineEnd = "\n";
        at = i + 1;
        return true;
      } else {
        return false;
      }
    }
    return false;
  }

  private void readAny() throws IOException {
    hash = 0;
    int column = 0;
    int after;
    do {
      after = cell(column < roles.length ? roles[column] : unhashed);
      hash = (hash + 1) * FACTOR;
      column++;
    } while (after == delimiter);
    end = after == END ? offset() : offset() - 1;
    lineEnd = after != '\r' ? "\n" : peek() == '\n' ? "\r\n" : "\r";
    at += lineEnd.length() - 1;
    if (column != roles.length) {
      throw new Damaged(
          "its row "
              + records
              + " has "
              + Figures.count(column, "cell")
              + ", and its header "
              + roles.length);
    }
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long end() {
    return end;
  }

  /** The one after this record, or LF if it is the last and has none. */
  String lineEnd() {
    return lineEnd;
  }

  long hash() {
    return hash;
  }

  /** Whether a number has had an exponent, whose other spellings hash differently. */
  boolean sawExponent() {
    return sawExponent;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Reads a cell, and gives the byte that ended it. */
  private int cell(byte[] own) throws IOException {
    byte[] role = own;
    boolean quoted = peek() == '"';
    at += quoted ? 1 : 0;
    while (true) {
      int next = nextSpecial(role);
      if (next == delimiter || next == '\n' || next == '\r') {
        if (!quoted) {
          return next;
        }
      } else if (next == END) {
        if (quoted) {
          throw new Damaged("a quote in its row " + records + " is never closed");
        }
        return END;
      } else if (next == '"') {
        quoted = quoted && peek() == '"';
        at += quoted ? 1 : 0;
      } else if (next == '.') {
        role = own == number ? fraction : unhashed;
      } else if (next < 0x80) {
        sawExponent |= records > 0;
      } else {
        readContinuation(next, role == text);
      }
    }
  }

  private int nextSpecial(byte[] role) throws IOException {
    do {
      byte[] bytes = buffer;
      long sum = hash;
      for (int i = at, last = limit; i < last; i++) {
        int next = bytes[i] & 0xFF;
        byte kind = role[next];
        if (kind == HASHED) {
          sum = sum * 31 + next;
        } else if (kind == SPECIAL) {
          hash = sum;
          at = i + 1;
          return next;
        }
      }
      hash = sum;
      at = limit;
    } while (peek() != END);
    return END;
  }

  private byte[] roles(IntPredicate hashed, String special) {
    byte[] role = new byte[256];
    String marks = "\"\r\n".concat(special);
    for (int next = 0; next < role.length; next++) {
      boolean stops = next >= 0x80 || next == delimiter || marks.indexOf(next) >= 0;
      role[next] = stops ? SPECIAL : hashed.test(next) ? HASHED : IGNORED;
    }
    return role;
  }

  private void readContinuation(int lead, boolean hashed) throws IOException {
    if (lead < 0xC2 || lead > 0xF4) {
      throw new MalformedInputException(1);
    }
    for (int left = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1; left > 0; left--) {
      int next = peek();
      if ((next & 0xC0) != 0x80) {
        throw new MalformedInputException(1);
      }
      hash = hashed ? hash * 31 + next : hash;
      at++;
    }
  }

  private int peek() throws IOException {
    if (at == limit) {
      bufferStart += limit;
      at = 0;
      limit = in.readNBytes(buffer, 0, buffer.length);
    }
    return at < limit ? buffer[at] & 0xFF : END;
  }

  private long offset() {
    return bufferStart + at;
  }
}
