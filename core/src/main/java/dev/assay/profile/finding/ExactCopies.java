package dev.assay.profile.finding;

import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.Optional;

/**
 * The rows that equal another in every column.
 *
 * @param surplus the rows after the first of each set
 * @param rows the compared columns of one row of each set, laid out as the loaded rows are, with
 *     the set's {@link #SIZE}
 */
public record ExactCopies(long surplus, long sets, Optional<Table> rows) {
  public static final ExactCopies NONE = new ExactCopies(0, 0, Optional.empty());
  public static final Symbol SIZE = Symbol.of("copies");
}
