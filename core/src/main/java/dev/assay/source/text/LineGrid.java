package dev.assay.source.text;

import dev.assay.source.ReadOptions;
import dev.assay.source.file.Encodings;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.RawRow;
import dev.assay.source.layout.RawRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Text that has one row a line, and no quotes. */
record LineGrid(DecodedFile text, String kind, Splitter splitter) implements Grid {
  /** Splits one line. */
  interface Splitter {
    /** The line's cells; null for a line that is only decoration, such as a rule. */
    @Nullable LineCells split(String line);
  }

  /** {@code aligned} is false where the cells are only a guess, as they are for a title. */
  record LineCells(List<String> cells, boolean aligned) {
    static LineCells loosely(String line) {
      return new LineCells(List.of(line.strip().split("\\s{2,}")), false);
    }
  }

  private record SplitLine(long line, String text, List<String> cells, @Nullable Flaw flaw)
      implements RawRow {
    @Override
    public int width() {
      return cells.size();
    }

    @Override
    public boolean isBlank() {
      return cells.stream().allMatch(String::isBlank);
    }
  }

  @Override
  public RawRows rows() throws IOException {
    TextLines lines = text.lines();
    return new RawRows() {
      @Override
      public @Nullable RawRow next() throws IOException {
        for (TextLines.PhysicalLine line = lines.next(); line != null; line = lines.next()) {
          LineCells split = splitter.split(TextLines.withoutColours(line.text()));
          if (split != null) {
            boolean badBytes = line.text().indexOf(Encodings.BAD_BYTES) >= 0;
            RawRow.Flaw flaw =
                badBytes ? RawRow.Flaw.BAD_BYTES : split.aligned() ? null : RawRow.Flaw.MISALIGNED;
            return new SplitLine(line.number(), line.text(), split.cells(), flaw);
          }
        }
        return null;
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }

  @Override
  public Medium medium() {
    return Medium.ALIGNED;
  }

  @Override
  public String description() {
    return kind + ", " + text.charset();
  }

  @Override
  public ReadOptions options() {
    return ReadOptions.of(Map.of("encoding", text.charset()));
  }

  @Override
  public List<String> notices() {
    return text.notices();
  }
}
