package dev.assay.profile.count.held;

import com.google.common.collect.Lists;
import dev.assay.engine.Parallel;
import dev.assay.profile.count.held.ColumnCoder.Span;
import dev.assay.source.feed.CellBlock;
import dev.assay.source.feed.CellFeed;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;

/** Reads a feed into held columns, unless they would take more memory than is allowed. */
final class TableCoder {
  /** Until so much is held, the dictionaries' first growth says little of the whole. */
  private static final long LEAST_JUDGED = 16 << 20;

  private static final long MOST_ROWS = 1 << 28;

  private final CellFeed feed;
  private final List<ColumnCoder> columns;
  private final long expectedRows;
  private final long allowed;
  private final long bytesARow;

  /** Threads share it to fill in their own rows, and one takes it to make more room. */
  private final ReadWriteLock arrays = new ReentrantReadWriteLock();

  private volatile int room;
  private final Queue<Span> spans = new ConcurrentLinkedQueue<>();
  private final AtomicInteger rows = new AtomicInteger();
  private final AtomicLong bytesOfTexts = new AtomicLong();

  TableCoder(CellFeed feed, List<ColumnCoder> columns, long expectedRows, long allowedBytes) {
    this.feed = feed;
    this.columns = columns;
    this.expectedRows = expectedRows;
    allowed = allowedBytes;
    bytesARow = columns.stream().mapToLong(ColumnCoder::bytesARow).sum();
  }

  /** Says whether all rows were read. */
  boolean read() {
    if (!fits(expectedRows, 0)) {
      return false;
    }
    // A little more, since the expected rows may be an estimate.
    room = (int) (expectedRows + expectedRows / 16);
    Parallel.each(
        Lists.partition(columns, columns.size() / feed.threads() + 1),
        some -> some.forEach(column -> column.makeRoomFor(room)));
    return feed.read(IntStream.range(0, feed.threads()).mapToObj(Worker::new).toList());
  }

  int rows() {
    return rows.get();
  }

  boolean hasMany(int index) {
    return columns.get(index).hasMany();
  }

  /** A guess at the work of counting a column, beside that of the others. */
  long weight(int index) {
    ColumnCoder column = columns.get(index);
    return column.bytesOfTexts(0) * feed.threads() + (long) rows() * column.bytesARow();
  }

  /** Puts one column together, once. Any thread may ask for any other meanwhile. */
  HeldColumn take(int index) {
    return columns.get(index).merge(spans, rows());
  }

  private boolean fits(long rowCount, long textBytes) {
    return rowCount <= MOST_ROWS && rowCount * bytesARow + textBytes <= allowed;
  }

  private boolean makeRoomFor(long needed) {
    arrays.writeLock().lock();
    try {
      long more = Math.max(needed, (long) (needed / share())) + needed / 4;
      if (needed > room && fits(more, bytesOfTexts.get())) {
        columns.forEach(column -> column.makeRoomFor((int) more));
        room = (int) more;
      }
      return needed <= room;
    } finally {
      arrays.writeLock().unlock();
    }
  }

  private double share() {
    return feed.progress().orElse(1);
  }

  private final class Worker implements CellFeed.Receiver {
    private final int thread;
    private long ownBytes;

    Worker(int thread) {
      this.thread = thread;
    }

    @Override
    public boolean accept(CellBlock block) {
      long end = block.firstRow() + block.rows();
      if (end > room && !makeRoomFor(end)) {
        return false;
      }
      Span span = new Span(thread, (int) block.firstRow(), block.rows());
      long bytes = 0;
      arrays.readLock().lock();
      try {
        for (ColumnCoder column : columns) {
          column.code(block, span);
          bytes += column.bytesOfTexts(thread);
        }
      } finally {
        arrays.readLock().unlock();
      }
      spans.add(span);
      rows.addAndGet(block.rows());
      long all = bytesOfTexts.addAndGet(bytes - ownBytes);
      ownBytes = bytes;
      // Giving up early leaves the memory to the engine.
      return fits(room, all < LEAST_JUDGED ? all : (long) (all / share()));
    }
  }
}
