package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What became of each record of one file, with a sample of its rows. */
final class Account {
  private static final int MOST_DAMAGED = 100_000;
  final List<SetAside> setAside = new ArrayList<>();
  final List<String> notices = new ArrayList<>();
  final List<FieldCount> fields = new ArrayList<>();
  final List<List<@Nullable String>> sample = new ArrayList<>();
  long rows;
  long blank;
  long padded;

  private final String file;

  /** The rows at which lines stop following one another, and their lines. */
  private final NavigableMap<Long, Long> jumps = new TreeMap<>();

  private long lastLine = -1;
  private long stride = 1;

  Account(String file) {
    this.file = file;
  }

  /** The rows of a sample. A wide table gets fewer. */
  static int sampleSize(int width) {
    return Math.max(100, Math.min(2500, 60_000 / Math.max(1, width)));
  }

  /** Counts a row, and keeps its cells if it falls in the sample. */
  void row(long line, int width, Supplier<List<@Nullable String>> cells) {
    if (line != lastLine + 1) {
      jumps.put(rows, line);
    }
    lastLine = line;
    if (rows++ % stride != 0) {
      return;
    }
    sample.add(cells.get());
    if (sample.size() <= sampleSize(width) || sample.size() % 2 == 0) {
      return;
    }
    List<List<@Nullable String>> all = List.copyOf(sample);
    sample.clear();
    for (int i = 0; i < all.size(); i += 2) {
      sample.add(all.get(i));
    }
    stride *= 2;
  }

  long lineOf(long row) {
    Map.Entry<Long, Long> jump = requireNonNull(jumps.floorEntry(row));
    return jump.getValue() + row - jump.getKey();
  }

  void decoration(long line, String reason, String text) {
    setAside.add(new SetAside(file, line, reason, false, text));
  }

  void damaged(long line, String reason, String text) {
    setAside.add(new SetAside(file, line, reason, true, text));
    if (setAside.size() > MOST_DAMAGED) {
      throw new AssayException(
          new Place(file, (int) line, 0),
          "More than 100,000 lines are not rows of the table ("
              + reason
              + "). Set the delimiter, quote, skip or records option to say how the file is laid out.");
    }
  }
}
