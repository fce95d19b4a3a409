package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a date or time in a row, also after rounding or shifting it. */
final class DatePieces {
  /** A moment of each row, as microseconds. */
  private record Moment(Supplier<Expr> sql, Function<Inputs, @Nullable Long> value, double cost) {
    Moment then(
        double more,
        java.util.function.LongUnaryOperator change,
        String template,
        Object... arguments) {
      return new Moment(
          () ->
              Sql.expr(
                  template, Stream.concat(Stream.of(sql.get()), Stream.of(arguments)).toArray()),
          row -> {
            Long micros = value.apply(row);
            return micros == null ? null : change.applyAsLong(micros);
          },
          cost + more);
    }
  }

  private static final JavaCall PARSE = JavaCall.of("PARSE_DATETIME safe STRING STRING");
  private static final JavaCall FORMAT = JavaCall.of("FORMAT_MOMENT safe STRING DATETIME");
  private static final List<String> DAY_PARTS =
      List.of("%Y", "%m", "%d", "%B", "%b", "%A", "%a", "%y", "%Q", "%j", "%V", "%U", "%u", "%G");
  private static final List<List<String>> HABITS =
      List.of(
          List.of("(\\d)(?:st|nd|rd|th)\\b", "\\1"),
          List.of("\\b(Sep)t\\b", "\\1"),
          List.of("\\b([A-Z][a-z]{2})\\.", "\\1"),
          List.of("([AaPp])\\.([Mm])\\.?", "\\1\\2"),
          List.of("\\b(\\d\\d?)h(\\d\\d)\\b", "\\1:\\2"));
  private static final List<String> CLOCK_PARTS = List.of("%H", "%M", "%S", "%I", "%p", "%P");
  private static final int MOST_JOINED = 5;
  private static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;
  private final Goal goal;
  private final List<Piece> found = new ArrayList<>();
  private final List<Moment> days = new ArrayList<>();

  private DatePieces(Goal goal) {
    this.goal = goal;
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
    pieces.daysBetween();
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

  /** The days from each date of the row to each later one. */
  private void daysBetween() {
    for (Moment from : days) {
      for (Moment to : days) {
        Piece count =
            new Piece(
                () ->
                    Sql.expr(
                        "CAST(DATE_DIFF(DATE({0}), DATE({1}), DAY) AS STRING)",
                        to.sql().get(), from.sql().get()),
                row -> {
                  Long start = from.value().apply(row);
                  Long end = to.value().apply(row);
                  return start == null || end == null
                      ? null
                      : String.valueOf(Math.floorDiv(end, DAY) - Math.floorDiv(start, DAY));
                },
                from.cost() + to.cost() + 1);
        if (!from.equals(to)
            && goal.admits(count, false)
            && requireNonNull(goal.values(count)).stream().anyMatch(text -> !text.equals("0"))) {
          found.add(count);
        }
      }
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
      long unit = shape.contains("13") ? 1000 : SECOND;
      Moment moment =
          new Moment(
              () ->
                  Sql.expr(
                      month
                          ? "SAFE.PARSE_DATETIME('%m', {0})"
                          : "DATETIME(TIMESTAMP_"
                              + (unit == SECOND ? "SECONDS" : "MILLIS")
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
      parts(
          moment,
          month
              ? List.of("%B", "%b", "%Q")
              : Stream.concat(DAY_PARTS.stream(), CLOCK_PARTS.stream()).toList());
    }
  }

  /** A spreadsheet's count of days. */
  private void readSerial(Piece column) {
    String shape = "[2-6]\\d{4}";
    if (texts(column).isEmpty() || !texts(column).stream().allMatch(text -> text.matches(shape))) {
      return;
    }
    parts(
        new Moment(
            () ->
                Sql.expr(
                    "DATETIME(DATE '1899-12-30' + SAFE_CAST({0} AS INT64))", column.sql().get()),
            row ->
                Optional.ofNullable(column.of(row))
                    .filter(text -> text.matches(shape))
                    .map(
                        text ->
                            Moments.micros(
                                LocalDate.of(1899, 12, 30).plusDays(Long.parseLong(text))))
                    .orElse(null),
            1.5),
        DAY_PARTS.subList(0, 8));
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

  private boolean read(Piece column) {
    List<String> own = goal.values(column);
    BiPredicate<String, String> reads =
        (format, text) -> PARSE.apply(new String[] {format, text}) != null;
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
      parts(
          moment,
          Stream.concat(
                  hasDay ? DAY_PARTS.stream() : Stream.empty(),
                  hasClock ? CLOCK_PARTS.stream() : Stream.empty())
              .toList());
      if (hasClock) {
        roundedTimes(moment, hasDay);
      }
      if (hasDay) {
        roundedDays(moment);
        days.add(moment);
      }
    }
    return true;
  }

  private void roundedTimes(Moment moment, boolean hasDay) {
    List<String> parts =
        Stream.concat(hasDay ? DAY_PARTS.stream().limit(8) : Stream.empty(), CLOCK_PARTS.stream())
            .toList();
    // A range's end follows from its start, also for a time that lies on the edge.
    boolean ranges =
        goal.examples().stream()
            .allMatch(
                example ->
                    example.output().matches(".*[\\dMm] ?(-|–|to) ?\\d\\d?(:| ?[AaPp][Mm]).*"));
    int[] steps = {60, 30, 15, 10, 5, 1, 20, 45, 120, 180, 240, 360};
    for (int i = 0; i < steps.length; i++) {
      long step = steps[i] * 60L;
      for (long lead : new long[] {0, step / 2, step - 1}) {
        Moment rounded =
            moment.then(
                0.6 + 0.02 * i + (lead == 0 ? 0 : 0.08),
                micros -> Math.floorDiv(micros / SECOND + lead, step) * step * SECOND,
                "DATETIME(TIMESTAMP_SECONDS(DIV(UNIX_SECONDS(TIMESTAMP({0}))"
                    + (lead == 0 ? "" : " + {2}")
                    + ", {1}) * {1}))",
                step,
                lead);
        parts(rounded, parts);
        if (lead < step - 1) {
          for (long minutes :
              lead == 0
                  ? new long[] {steps[i], steps[i] - 1L}
                  : new long[] {-steps[i], steps[i], -steps[i] / 2, steps[i] / 2}) {
            if (minutes != 0) {
              parts(
                  shifted(rounded, minutes != steps[i] ? 0.15 : ranges ? 0.04 : 0.1, minutes),
                  parts);
            }
          }
        }
      }
    }
    for (long hours = -12; hours <= 12; hours++) {
      if (hours != 0) {
        parts(shifted(moment, 1.5, hours * 60), parts);
      }
    }
  }

  private static Moment shifted(Moment moment, double cost, long minutes) {
    return moment.then(
        cost,
        micros -> micros + minutes * 60 * SECOND,
        "DATETIME_ADD({0}, INTERVAL {1} MINUTE)",
        minutes);
  }

  private void roundedDays(Moment moment) {
    List<String> parts = DAY_PARTS.subList(0, 8);
    for (String period : List.of("MONTH", "ISOWEEK", "WEEK", "QUARTER")) {
      for (boolean last : List.of(false, true)) {
        JavaCall call = JavaCall.of((last ? "LAST_DAY" : "TRUNC_MOMENT") + " safe DATETIME STRING");
        parts(
            moment.then(
                0.9,
                micros ->
                    Long.parseLong(
                        requireNonNullElse(
                            call.apply(new String[] {String.valueOf(micros), period}), "0")),
                last
                    ? "DATETIME(LAST_DAY({0}, " + period + "))"
                    : "DATETIME_TRUNC({0}, " + period + ")"),
            parts);
      }
    }
    for (long days : new long[] {1, -1, 7, 14, 30}) {
      parts(
          moment.then(
              1.5, micros -> micros + days * DAY, "DATETIME_ADD({0}, INTERVAL {1} DAY)", days),
          parts);
    }
  }

  private void parts(Moment moment, List<String> elements) {
    for (String element : elements) {
      Piece part =
          new Piece(
                  () -> Sql.expr("FORMAT_DATETIME({0}, {1})", element, moment.sql().get()),
                  row -> {
                    Long micros = moment.value().apply(row);
                    return micros == null
                        ? null
                        : FORMAT.apply(new String[] {element, micros.toString()});
                  },
                  moment.cost() + ("%j%V%U%u%Q%G".contains(element) ? 0.5 : 0),
                  Optional.of(new Piece.MomentPart(moment.sql(), element)),
                  Optional.empty(),
                  "")
              .remembered();
      List<Piece> forms = new ArrayList<>(List.of(part));
      if ("%m%d%H%I%j%V%U".contains(element)) {
        forms.add(
            part.then(
                0.03,
                text -> text.replaceFirst("^0+(?=.)", ""),
                "CAST(CAST({0} AS INT64) AS STRING)"));
      }
      if ("%B%b%A%a".contains(element)) {
        forms.addAll(
            List.of(
                part.then(0.2, text -> text.toUpperCase(Locale.ROOT), "UPPER({0})"),
                part.then(0.2, Schema::key, "LOWER({0})"),
                part.then(0.6, text -> text.substring(0, 1), "LEFT({0}, 1)"),
                part.then(0.6, text -> text.substring(0, 2), "LEFT({0}, 2)")));
      }
      if (element.equals("%d")) {
        forms.add(part.then(0.1, Piece::ordinalEnding, Piece.ORDINAL_ENDING));
      }
      if (element.equals("%m")) {
        forms.add(
            part.then(
                0.9, text -> text.compareTo("06") <= 0 ? "1" : "2", "IF({0} <= '06', '1', '2')"));
      }
      if (element.equals("%Y")) {
        forms.add(part.then(0.8, text -> text.substring(0, text.length() - 1), "LEFT({0}, 3)"));
      }
      // A part that is changed afterwards is still of the same date, but no longer fits a format
      // string.
      for (Piece form : forms) {
        if (goal.admits(form, false)) {
          found.add(
              form.moment().isPresent()
                  ? form
                  : new Piece(
                      form.sql(),
                      form.value(),
                      form.cost(),
                      Optional.of(new Piece.MomentPart(moment.sql(), "")),
                      Optional.empty(),
                      ""));
        }
      }
    }
  }
}
