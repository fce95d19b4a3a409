package dev.assay.connector.database;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One way in which a database would cut, round or retype a value without an error.
 *
 * @param suspects a template for the condition that a value, {0}, may be changed
 * @param changes says of a suspect whether it would be
 */
record ColumnLimit(String suspects, Predicate<Object> changes) {
  private static final int MICROSECOND_DIGITS = 6;

  /** Where the spaces that end a text are taken for padding. */
  static final ColumnLimit NO_TRAILING_SPACE = where("ENDS_WITH({0}, ' ')");

  /** A number is kept if a four-byte float is it, or is written as it. */
  static final ColumnLimit SINGLE_PRECISION =
      new ColumnLimit(
          "NOT IS_NAN({0})",
          value -> {
            double number = (Double) value;
            float single = (float) number;
            return single != number && Double.parseDouble(Float.toString(single)) != number;
          });

  static ColumnLimit where(String condition) {
    return new ColumnLimit(condition, value -> true);
  }

  static ColumnLimit length(int most) {
    return where("LENGTH({0}) > " + most);
  }

  /** For a time that keeps so many digits of a second. */
  static List<ColumnLimit> secondDigits(int digits) {
    return digits >= MICROSECOND_DIGITS
        ? List.of()
        : List.of(
            where(
                "MOD(EXTRACT(MICROSECOND FROM {0}), 1"
                    + "0".repeat(MICROSECOND_DIGITS - digits)
                    + ") != 0"));
  }

  /** A value of this column of the rows that would be changed. */
  Optional<Object> firstChanged(Query rows, String column, Engine engine) {
    Expr value = Sql.column(column);
    List<Object> changed = new ArrayList<>();
    engine.stream(
        Sql.query("SELECT DISTINCT {0} FROM {1} WHERE {2}", value, rows, Sql.expr(suspects, value)),
        row -> {
          Object suspect = requireNonNull(row.get(0));
          if (changed.isEmpty() && changes.test(suspect)) {
            changed.add(suspect);
          }
        });
    return changed.stream().findFirst();
  }
}
