package dev.assay.series;

import dev.assay.error.AssayException;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.source.Sample;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The time of each row: a DATE, DATETIME or TIMESTAMP. */
public record TimeAxis(Expr time, Type type, Optional<ZoneId> zone) {
  static final long DAY = 86_400_000_000L;

  public TimeAxis(Expr time, Type type) {
    this(time, type, Optional.empty());
  }

  public static TimeAxis of(Expr time, Schema schema) {
    // Only dates and moments cast to TIMESTAMP without text, so any other column is named in the
    // error.
    Analysis analysis = Sql.analyse(time, schema);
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
    Text doubt = Text.EMPTY;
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
        doubt = typing.notes().ambiguousDates().orElse(doubt);
      }
    }
    if (!doubt.isEmpty() && find(values).isEmpty()) {
      throw new CellException(doubt);
    }
    return find(values)
        .or(() -> months(source, schema))
        .orElseThrow(
            () ->
                new AssayException(
                    source.source().name()
                        + " has no column of dates or times. Give the time as an expression, such as PARSE_DATETIME('%d.%m.%y %H%M', stamp)."));
  }

  /** A column written as 2026-01, which no type holds. */
  private static Optional<TimeAxis> months(TypedSource source, Schema schema) {
    Sample sample = source.source().sample();
    return schema.names().stream()
        .filter(sample.columns()::contains)
        .filter(
            name -> {
              List<String> cells = sample.cells(name).stream().filter(Objects::nonNull).toList();
              return cells.stream().filter(WrittenDate::isMonth).count() * 2 > cells.size();
            })
        .findFirst()
        .map(name -> new TimeAxis(WrittenDate.startOfMonth(Sql.column(name)), Type.DATE));
  }

  /** The same, with days that begin in this zone. Only a TIMESTAMP needs one. */
  public TimeAxis in(Optional<ZoneId> given) {
    return new TimeAxis(
        time,
        type,
        given.filter(found -> type.is(Kind.TIMESTAMP) && !found.equals(ZoneOffset.UTC)));
  }

  /** The time as clocks show it. */
  public Expr civil() {
    return zone.map(found -> Sql.expr("DATETIME({0}, {1})", time, found.getId())).orElse(time);
  }

  /** The same for microseconds. */
  long civil(long micros) {
    return micros
        + zone.map(
                found ->
                    found.getRules().getOffset((Instant) valueOf(micros)).getTotalSeconds()
                        * 1_000_000L)
            .orElse(0L);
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
