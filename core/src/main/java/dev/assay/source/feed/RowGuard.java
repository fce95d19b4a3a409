package dev.assay.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.source.layout.Subtotals;
import dev.assay.spelling.NullText;
import java.util.List;

/**
 * Stops the scan of an unchecked file at a row that may be no data: a blank row, a repeated header,
 * a comment, a subtotal, or the header of another table. Its two forms, with the byte check, stop
 * at the same rows.
 *
 * @param telling the places of a few cells that are all empty in a blank row
 * @param numbers the places at which rows have no words
 * @param named the place at which a repeated header shows its {@code name}
 * @param width the number of cells in a row
 */
public record RowGuard(
    List<Integer> telling, List<Integer> numbers, int named, String name, int width) {
  private static final List<String> MISSING = NullText.amongValues();

  /**
   * The test in DuckDB's SQL, over cells named f0, f1 and so on. It leaves subtotals to the byte
   * check beside the scan, which finds them in a quarter of the time.
   */
  public String sql() {
    String blank = telling.stream().map(i -> "f" + i + " IS NULL").collect(joining(" AND "));
    String header = "f" + named + " = " + DuckDbEngine.string(name);
    String note =
        numbers.isEmpty()
            ? "starts_with(f0, '# ')"
            : numbers.stream()
                    .map(i -> "(f" + i + " >= 'A' OR starts_with(f" + i + ", '# ')) AND ")
                    .collect(joining())
                + MISSING.stream()
                    .map(DuckDbEngine::string)
                    .collect(joining(", ", "f" + numbers.get(0) + " NOT IN (", ")"));
    return String.join(" OR ", blank, header, note);
  }

  boolean stops(CellBlock block) {
    int[] lengths = block.lengths;
    int blank = telling.get(0);
    int worded = numbers.isEmpty() ? 0 : numbers.get(0);
    byte[] header = name.getBytes(UTF_8);
    for (int row = 0; row < block.rows * block.width; row += block.width) {
      int start = block.starts[row + named];
      if ((lengths[row + blank] == CellBlock.NULL && isBlank(block, row))
          || (lengths[row + named] == header.length
              && block.bytes[start] == header[0]
              && name.equals(block.text(row + named)))
          || (isWordy(block, row + worded) && isNote(block, row))
          || isSubtotal(block, row)) {
        return true;
      }
    }
    return false;
  }

  private boolean isSubtotal(CellBlock block, int row) {
    for (int cell = row; cell < row + Math.min(width, Subtotals.LABEL_COLUMNS); cell++) {
      if (block.lengths[cell] > 0
          && Subtotals.startsLabel(block.bytes[block.starts[cell]] & 0xff)) {
        return Subtotals.isLabel(block.bytes, block.starts[cell], block.lengths[cell]);
      }
    }
    return false;
  }

  private boolean isBlank(CellBlock block, int row) {
    return telling.stream().allMatch(place -> block.lengths[row + place] == CellBlock.NULL);
  }

  private boolean isNote(CellBlock block, int row) {
    for (int place : numbers) {
      if (!isWordy(block, row + place)) {
        return false;
      }
    }
    return numbers.isEmpty() || !MISSING.contains(block.text(row + numbers.get(0)));
  }

  private boolean isWordy(CellBlock block, int cell) {
    int start = block.starts[cell];
    int first = block.bytes[start] & 0xff;
    return first == '#'
        ? block.lengths[cell] > 1 && block.bytes[start + 1] == ' '
        : first >= 'A' && block.lengths[cell] > 0 && !numbers.isEmpty();
  }
}
