package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.spelling.SerialDates;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the dates and times in a row, and the pieces that can be made of them. */
final class DatePieces {
  private static final JavaCall PARSE = JavaCall.safe("PARSE_DATETIME", Type.STRING, Type.STRING);
  private static final List<List<String>> HABITS =
      List.of(
          List.of("(\\d)(?:st|nd|rd|th)\\b", "\\1"),
          List.of("\\b(Sep)t\\b", "\\1"),
          List.of("\\b([A-Z][a-z]{2})\\.", "\\1"),
          List.of("([AaPp])\\.([Mm])\\.?", "\\1\\2"),
          List.of("\\b(\\d\\d?)h(\\d\\d)\\b", "\\1:\\2"));
  private static final int MOST_JOINED = 5;

  private final Goal goal;
  private final List<Piece> found = new ArrayList<>();
  private final DateParts offered;
  private final List<Moment> days = new ArrayList<>();

  private DatePieces(Goal goal) {
    this.goal = goal;
    offered = new DateParts(goal, found);
  }

  static List<Piece> of(Goal goal, List<Piece> columns) {
    DatePieces pieces = new DatePieces(goal);
    for (Piece column : columns) {
      if (!pieces.read(pieces.tidied(column))) {
        pieces.read(
            column.extract(
                "\\d{1,4}[-/.]\\d\\d?[-/.]\\d{1,4}(?:[ T]\\d\\d?:\\d\\d(?::\\d\\d)?)?|\\d\\d?[ /-]\\pL{3,9}[ /-]\\d{4}|\\pL{3,9} \\d\\d?, \\d{4}|\\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[AaPp][Mm])?",
                0.6));
      }
    }
    pieces.timesBetween();
    columns.forEach(pieces::readNumber);
    columns.forEach(pieces::readSerial);
    for (int width = 2; width <= 3; width++) {
      for (int first = 0; first + width <= Math.min(columns.size(), MOST_JOINED); first++) {
        pieces.read(joined(columns.subList(first, first + width)));
      }
    }
    return pieces.found;
  }

  /** Rewrites what people type and no format element reads: 1st, Sept., p.m. and 18h07. */
  private Piece tidied(Piece column) {
    Piece tidy = column;
    for (List<String> habit : HABITS) {
      if (texts(column).stream()
          .anyMatch(text -> Regexes.compile(habit.get(0)).matcher(text).find())) {
        tidy = tidy.replace(habit.get(0), habit.get(1), 0.1);
      }
    }
    return tidy;
  }

  /** The days, hours and minutes from each moment of the row to each other one. */
  private void timesBetween() {
    for (Moment from : days) {
      for (Moment to : days) {
        if (!from.equals(to)) {
          between(
              from,
              to,
              "DATE_DIFF(DATE({0}), DATE({1}), DAY)",
              (end, start) -> Math.floorDiv(end, Moment.DAY) - Math.floorDiv(start, Moment.DAY));
          for (long seconds : new long[] {3600, 60}) {
            between(
                from,
                to,
                "DIV(DATETIME_DIFF({0}, {1}, SECOND), " + seconds + ")",
                (end, start) ->
                    (Math.floorDiv(end, Moment.SECOND) - Math.floorDiv(start, Moment.SECOND))
                        / seconds);
          }
        }
      }
    }
  }

  private void between(Moment from, Moment to, String template, BinaryOperator<Long> java) {
    Piece count =
        new Piece(
            () -> Sql.expr("CAST(" + template + " AS STRING)", to.sql().get(), from.sql().get()),
            row -> {
              Long start = from.value().apply(row);
              Long end = to.value().apply(row);
              return start == null || end == null ? null : String.valueOf(java.apply(end, start));
            },
            from.cost() + to.cost() + 1);
    if (goal.admits(count, false)
        && requireNonNull(goal.values(count)).stream().anyMatch(text -> !text.equals("0"))) {
      found.add(count);
    }
  }

  /** A date whose parts stand in neighbouring columns. */
  private static Piece joined(List<Piece> parts) {
    return new Piece(
        () ->
            Sql.expr(
                "ARRAY_TO_STRING([{0}], ' ')",
                parts.stream().map(part -> part.sql().get()).toList()),
        row ->
            parts.stream().map(part -> part.of(row)).filter(Objects::nonNull).collect(joining(" ")),
        0.5);
  }

  /** A month by its number, or a moment as seconds or milliseconds since 1970. */
  private void readNumber(Piece column) {
    List<String> texts = texts(column);
    for (String shape : List.of("0?[1-9]|1[0-2]", "\\d{9,10}", "\\d{12,13}")) {
      if (texts.isEmpty() || !texts.stream().allMatch(text -> text.matches(shape))) {
        continue;
      }
      boolean month = shape.startsWith("0");
      long unit = shape.contains("13") ? 1000 : Moment.SECOND;
      Moment moment =
          new Moment(
              () ->
                  Sql.expr(
                      month
                          ? "SAFE.PARSE_DATETIME('%m', {0})"
                          : "DATETIME(TIMESTAMP_"
                              + (unit == Moment.SECOND ? "SECONDS" : "MILLIS")
                              + "(SAFE_CAST({0} AS INT64)))",
                      column.sql().get()),
              row ->
                  Optional.ofNullable(column.of(row))
                      .filter(text -> text.matches(shape))
                      .map(Long::valueOf)
                      .map(
                          number ->
                              month
                                  ? Moments.micros(LocalDate.of(1970, number.intValue(), 1))
                                  : number * unit)
                      .orElse(null),
              0.8);
      offered.parts(
          moment,
          month
              ? List.of("%B", "%b", "%Q")
              : Stream.concat(DateParts.DAY_PARTS.stream(), DateParts.CLOCK_PARTS.stream())
                  .toList());
    }
  }

  /** A spreadsheet's count of days. */
  private void readSerial(Piece column) {
    String shape = "[2-6]\\d{4}";
    if (texts(column).isEmpty() || !texts(column).stream().allMatch(text -> text.matches(shape))) {
      return;
    }
    offered.parts(
        new Moment(
            () ->
                Sql.expr(
                    "DATETIME({1} + SAFE_CAST({0} AS INT64))",
                    column.sql().get(), SerialDates.DAY_ZERO),
            row ->
                Optional.ofNullable(column.of(row))
                    .filter(text -> text.matches(shape))
                    .map(
                        text -> Moments.micros(SerialDates.DAY_ZERO.plusDays(Long.parseLong(text))))
                    .orElse(null),
            1.5),
        DateParts.DAY_PARTS.subList(0, 8));
  }

  private List<String> texts(Piece column) {
    return Stream.concat(goal.examples().stream().map(Example::inputs), goal.others().stream())
        .map(column::of)
        .filter(Objects::nonNull)
        .map(String::strip)
        .filter(text -> text.length() <= 50)
        .distinct()
        .toList();
  }

  /** An id such as INV-7001 has four digits too, but nobody's data is of that year. */
  private static boolean reads(String format, String text) {
    String micros = PARSE.apply(new String[] {format, text});
    int year =
        micros == null
            ? 0
            : LocalDate.ofEpochDay(Math.floorDiv(Long.parseLong(micros), Moment.DAY)).getYear();
    return year >= 1000 && year <= 2200;
  }

  private boolean read(Piece column) {
    List<String> own = goal.values(column);
    BiPredicate<String, String> reads = DatePieces::reads;
    if (own == null
        || own.stream().anyMatch(text -> text.length() > 50)
        || DateLayouts.of(own.stream().map(String::strip).toList(), reads).isEmpty()) {
      return false;
    }
    for (List<String> formats : DateLayouts.of(texts(column), reads)) {
      IdentityHashMap<Inputs, Optional<Long>> known = new IdentityHashMap<>();
      Moment moment =
          new Moment(
              () -> {
                List<Expr> tries =
                    formats.stream()
                        .map(
                            format ->
                                Sql.expr(
                                    "SAFE.PARSE_DATETIME({0}, {1})", format, column.sql().get()))
                        .toList();
                return tries.size() == 1 ? tries.get(0) : Sql.expr("COALESCE({0})", tries);
              },
              row ->
                  known
                      .computeIfAbsent(
                          row,
                          key ->
                              formats.stream()
                                  .map(
                                      format ->
                                          PARSE.apply(
                                              new @Nullable String[] {format, column.of(key)}))
                                  .filter(Objects::nonNull)
                                  .findFirst()
                                  .map(Long::valueOf))
                      .orElse(null),
              column.cost() + 0.04 * formats.size());
      boolean hasDay = formats.stream().anyMatch(format -> format.matches(".*%[dmbYy].*"));
      boolean hasClock = formats.stream().anyMatch(format -> format.matches(".*%[HI].*"));
      offered.parts(
          moment,
          Stream.concat(
                  hasDay ? DateParts.DAY_PARTS.stream() : Stream.empty(),
                  hasClock ? DateParts.CLOCK_PARTS.stream() : Stream.empty())
              .toList());
      if (hasClock) {
        offered.roundedTimes(moment, hasDay);
      }
      if (hasDay) {
        offered.roundedDays(moment);
        days.add(moment);
      }
    }
    return true;
  }
}
