package dev.assay.series;

import dev.assay.error.AssayException;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.compile.Compiled;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The time of each row: a DATE, DATETIME or TIMESTAMP. */
public record TimeAxis(Expr time, Type type) {
  static final long DAY = 86_400_000_000L;

  public static TimeAxis of(Expr time, Schema schema) {
    // Only dates and moments cast to TIMESTAMP without text, so any other column is named in the
    // error.
    Compiled.Analysis analysis = Sql.analyse(time, schema);
    if (!isMoment(analysis.type())) {
      throw new SqlException(
          time.spot(),
          "The time must be a DATE, DATETIME or TIMESTAMP, and "
              + Sql.text(time)
              + " is "
              + analysis.type()
              + ".",
          analysis.columns());
    }
    return new TimeAxis(time, analysis.type());
  }

  /** Finds the time among some columns' values: a moment, a date with a time of day, or a date. */
  public static Optional<TimeAxis> find(List<TimeAxis> values) {
    Optional<TimeAxis> date = first(values, Kind.DATE);
    Optional<TimeAxis> clock = first(values, Kind.TIME);
    if (date.isPresent() && clock.isPresent()) {
      return Optional.of(
          new TimeAxis(
              Sql.expr("DATETIME({0}, {1})", date.get().time(), clock.get().time()),
              Type.DATETIME));
    }
    return values.stream()
        .filter(value -> value.type().is(Kind.DATETIME) || value.type().is(Kind.TIMESTAMP))
        .findFirst()
        .or(() -> date);
  }

  /** The same, among the columns of a source, of which a few cells may be unreadable. */
  public static TimeAxis find(TypedSource source, Schema schema) {
    List<TimeAxis> values = new ArrayList<>();
    String doubt = "";
    for (Column column : schema.columns()) {
      if (column.type().isTemporal()) {
        values.add(new TimeAxis(Sql.column(column.name()), column.type()));
      } else if (column.type().is(Kind.STRING)) {
        ColumnTyping typing = source.proposal(column.name());
        typing
            .mainSpelling()
            .filter(spelling -> spelling.type().isTemporal())
            .ifPresent(
                spelling ->
                    values.add(
                        new TimeAxis(
                            typing.spellingFor(spelling.type()).convert(Sql.column(column.name())),
                            spelling.type())));
        doubt = typing.notice().filter(notice -> notice.contains("date-order")).orElse(doubt);
      }
    }
    if (!doubt.isEmpty() && find(values).isEmpty()) {
      throw new AssayException(doubt);
    }
    return find(values)
        .orElseThrow(
            () ->
                new AssayException(
                    source.source().name()
                        + " has no column of dates or times. Give the time as an expression, such as PARSE_DATETIME('%d.%m.%y %H%M', stamp)."));
  }

  public Expr micros() {
    return Sql.expr("UNIX_MICROS(TIMESTAMP({0}))", time);
  }

  public Object valueOf(long micros) {
    return Moments.ofMicros(micros, type.kind());
  }

  private static boolean isMoment(Type type) {
    return type.isTemporal() && !type.is(Kind.TIME);
  }

  private static Optional<TimeAxis> first(List<TimeAxis> values, Kind kind) {
    return values.stream().filter(value -> value.type().is(kind)).findFirst();
  }
}
