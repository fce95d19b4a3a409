package dev.assay.source.feed;

import dev.assay.engine.Activity;
import dev.assay.engine.EngineException;
import dev.assay.engine.Parallel;
import dev.assay.source.ReadOptions;
import dev.assay.source.feed.ChunkCutter.Chunk;
import dev.assay.source.text.ByteChecks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One reading of a text source's cells, which are those of its table, chunk by chunk. */
public final class CellFeed implements Activity {
  /** Small enough to stay in a core's cache while each column is walked. */
  private static final int CHUNK_BYTES = 256 << 10;

  private static final int BYTES_A_COLUMN = 2 << 10;
  private static final int MOST_CHUNK_BYTES = 4 << 20;

  /** The text has something that is not plainly a row. */
  static final class Flaw extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Takes blocks on one thread, in no promised order. */
  public interface Receiver {
    /** Says whether the reading is to go on. */
    boolean accept(CellBlock block);
  }

  private final List<FeedFile> files;
  private final ByteChecks checks;
  private final int chunkBytes;
  private final ChunkCutter cutter;
  private volatile boolean stopped;
  private volatile boolean cancelled;
  private int numberedChunks;
  private long numberedRows;

  private CellFeed(List<FeedFile> files, ByteChecks checks, int chunkBytes) {
    this.checks = checks;
    this.files = files;
    this.chunkBytes = chunkBytes;
    cutter = new ChunkCutter(files, chunkBytes);
  }

  /**
   * The feed of some files, unless their punctuation takes more than a byte. A whole reading takes
   * the place of their checks.
   */
  public static Optional<CellFeed> of(List<FeedFile> files, ByteChecks checks) {
    int forWidth = Math.min(MOST_CHUNK_BYTES, files.get(0).places().size() * BYTES_A_COLUMN);
    return files.stream()
            .map(file -> file.scan().punctuation())
            .allMatch(
                marks ->
                    marks.delimiter() < 0x80
                        && (marks.quote() < 0x80 || marks.quote() == ReadOptions.NO_QUOTE))
        ? Optional.of(new CellFeed(files, checks, Math.max(CHUNK_BYTES, forWidth)))
        : Optional.empty();
  }

  /** The same cells, cut in other places. */
  public CellFeed inChunksOf(int bytes) {
    return new CellFeed(files, checks, bytes);
  }

  /** How many receivers are worth their while. */
  public int threads() {
    return (int)
        Math.min(Runtime.getRuntime().availableProcessors(), 1 + cutter.total() / chunkBytes / 4);
  }

  /**
   * Gives each block to one of the receivers, and says whether all rows were given. An unchecked
   * file that proves untidy fails as it would in the engine, so that the job has it checked.
   */
  public boolean read(List<? extends Receiver> receivers) {

    boolean whole = give(receivers);
    if (whole) {
      checks.waive();
    }
    return whole;
  }

  private boolean give(List<? extends Receiver> receivers) {
    try (cutter) {
      Parallel.each(receivers, this::serve);
    } catch (IOException | UncheckedIOException e) {
      // The engine meets the same trouble, and explains it.
      return false;
    } catch (Flaw e) {
      if (files.stream().anyMatch(file -> file.guard().isPresent())) {
        throw EngineException.untidy(null);
      }
    }
    if (cancelled) {
      throw EngineException.cancelled();
    }
    return !stopped;
  }

  /** The first rows, as text; empty if the feed cannot tell. */
  public Optional<List<List<@Nullable String>>> firstRows(int wanted) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    Receiver taker =
        block -> {
          for (int row = 0; row < block.rows && rows.size() < wanted; row++) {
            List<@Nullable String> cells = new ArrayList<>();
            for (int place : block.places) {
              cells.add(place < 0 ? null : block.text(row * block.width + place));
            }
            rows.add(cells);
          }
          return rows.size() < wanted;
        };
    return give(List.of(taker)) || rows.size() == wanted ? Optional.of(rows) : Optional.empty();
  }

  private void serve(Receiver receiver) {
    ChunkSplitter splitter = new ChunkSplitter();
    boolean finished = false;
    try {
      Chunk chunk = cutter.next(new byte[0]);
      while (chunk != null && !stopped && give(splitter.split(chunk), chunk.sequence(), receiver)) {
        chunk = cutter.next(chunk.bytes());
      }
      finished = chunk == null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (!finished) {
        stop();
      }
    }
  }

  private boolean give(CellBlock block, int turn, Receiver receiver) {
    number(block, turn);
    return !stopped && receiver.accept(block);
  }

  /** Waits until the chunks before a block's are split, which they nearly always are. */
  private synchronized void number(CellBlock block, int turn) {
    try {
      while (numberedChunks < turn && !stopped) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancel();
    }
    block.firstRow = numberedRows;
    numberedRows += block.rows;
    numberedChunks++;
    notifyAll();
  }

  private synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.of(cutter.progress());
  }

  @Override
  public void cancel() {
    cancelled = true;
    stop();
  }
}
