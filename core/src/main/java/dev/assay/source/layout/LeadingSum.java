package dev.assay.source.layout;

import dev.assay.spelling.NumberText;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows a first row that outweighs the next ones, to see whether it is the sum of all the rest.
 */
final class LeadingSum {
  private static final int FEWEST_OTHERS = 3;

  /** A shorter number may equal the sum by chance. */
  private static final int FEWEST_DIGITS = 5;

  private final LayoutRow first;
  private final int column;
  private final char mark;
  private BigDecimal rest;

  private LeadingSum(LayoutRow first, int column) {
    this.first = first;
    this.column = column;
    mark = CellKind.number(first.cell(column), '.') == null ? ',' : '.';
    rest = number(first);
  }

  /** Null unless a table's first rows leave that open. */
  static @Nullable LeadingSum of(List<LayoutRow> rows, ColumnKinds kinds) {
    if (rows.size() <= FEWEST_OTHERS || TotalLabel.of(rows.get(0)) == TotalLabel.TOTAL) {
      return null;
    }
    for (int column : kinds.valueColumns().filter(kinds::holdsNumbers).toArray()) {
      LeadingSum trial = new LeadingSum(rows.get(0), column);
      if (trial.rest.stripTrailingZeros().precision() >= FEWEST_DIGITS
          && rows.stream().allMatch(trial::add)
          && rows.stream().filter(row -> trial.number(row).signum() > 0).count() > FEWEST_OTHERS) {
        return new LeadingSum(rows.get(0), column);
      }
    }
    return null;
  }

  /** False once the rows exceed the first, after which none is split. */
  boolean add(LayoutRow row) {
    if (row != first && rest.signum() >= 0) {
      rest = rest.subtract(number(row).abs());
    }
    return rest.signum() >= 0;
  }

  /** The first row, if the others have added up to it. */
  @Nullable LayoutRow proved() {
    return rest.signum() == 0 ? first : null;
  }

  private BigDecimal number(LayoutRow row) {
    NumberText number = CellKind.number(row.cell(column), mark);
    return number == null ? BigDecimal.ZERO : new BigDecimal(number.plain());
  }
}
