package dev.assay.connector.database;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the type of each column from its spooled values. A database's types hold more than
 * GoogleSQL's do: NaN among decimals, infinite and zero dates, and any number of digits.
 */
final class TypeChoice {
  private static final int NARROW_DIGITS = 18;

  private TypeChoice() {}

  /** What the spool calls the column at this position of the table. */
  static String cell(int position) {
    return "c" + position;
  }

  /**
   * For each column, the first of its types that holds every value of the scan, or else as misfits
   * say.
   */
  static List<Type> of(
      List<DatabaseColumn> columns, String scan, DuckDbEngine engine, Misfits misfits) {
    List<String> measures = new ArrayList<>(List.of("count(*)"));
    for (int i = 0; i < columns.size(); i++) {
      for (Type type : columns.get(i).types()) {
        measures.addAll(measures(cell(i), type));
      }
    }
    Iterator<@Nullable Object> measured =
        engine
            .nativeQuery("SELECT " + String.join(", ", measures) + " FROM " + scan)
            .get(0)
            .listIterator(1);
    List<Type> chosen = new ArrayList<>();
    for (DatabaseColumn column : columns) {
      List<Type> fitting = new ArrayList<>();
      column.types().forEach(type -> judge(type, measured, misfits).ifPresent(fitting::add));
      chosen.add(
          !fitting.isEmpty()
              ? fitting.get(0)
              : misfits == Misfits.STOP ? Type.STRING : column.type());
    }
    return chosen;
  }

  /** First the number of values that do not fit, and for a decimal then its digits. */
  private static List<String> measures(String text, Type type) {
    if (!type.equals(DatabaseColumn.ANY_DECIMAL)) {
      return List.of(misfits(text, TextForms.fits(text, type).orElse("true")));
    }
    return List.of(
        misfits(text, TextForms.isDecimal(text)),
        "max(" + TextForms.whole(text) + ")",
        "max(" + TextForms.fraction(text) + ")");
  }

  private static String misfits(String text, String fits) {
    return "count(CASE WHEN " + text + " IS NOT NULL AND NOT (" + fits + ") THEN 1 END)";
  }

  private static Optional<Type> judge(
      Type type, Iterator<@Nullable Object> measured, Misfits misfits) {
    boolean fits = number(measured.next()) == 0;
    if (!type.equals(DatabaseColumn.ANY_DECIMAL)) {
      return Optional.of(type).filter(unused -> fits);
    }
    Optional<Type> held = decimal((int) number(measured.next()), (int) number(measured.next()));
    // A batch may bring more digits than NUMERIC has, and such a column can take them.
    return misfits == Misfits.STOP
        ? held.filter(unused -> fits)
        : held.or(() -> decimal(0, NARROW_DIGITS))
            .map(found -> Type.bigNumeric(found.precision(), found.scale()));
  }

  /** Digits come in steps, so that the first rows seldom propose too few for the rest. */
  private static Optional<Type> decimal(int whole, int scale) {
    return IntStream.of(NARROW_DIGITS, Type.NUMERIC_WHOLE_DIGITS + scale, DecimalTypes.WIDEST)
        .filter(digits -> digits >= whole + scale && digits <= DecimalTypes.WIDEST)
        .mapToObj(digits -> Type.numeric(digits, scale))
        .findFirst();
  }

  private static long number(@Nullable Object value) {
    return value instanceof Number number ? number.longValue() : 0;
  }
}
