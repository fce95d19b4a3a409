package dev.assay.suggest.fill;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Offers the parts of a moment that the outputs hold, also after rounding or shifting it. */
final class DateParts {
  static final List<String> DAY_PARTS =
      List.of("%Y", "%m", "%d", "%B", "%b", "%A", "%a", "%y", "%Q", "%j", "%V", "%U", "%u", "%G");
  static final List<String> CLOCK_PARTS = List.of("%H", "%M", "%S", "%I", "%p", "%P");
  private static final JavaCall FORMAT = JavaCall.safe("FORMAT_MOMENT", Type.STRING, Type.DATETIME);

  private final Goal goal;
  private final List<Piece> found;

  DateParts(Goal goal, List<Piece> found) {
    this.goal = goal;
    this.found = found;
  }

  void roundedTimes(Moment moment, boolean hasDay) {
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
                micros -> Math.floorDiv(micros / Moment.SECOND + lead, step) * step * Moment.SECOND,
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
              Moment end =
                  rounded.plusMinutes(minutes, minutes != steps[i] ? 0.15 : ranges ? 0.04 : 0.1);
              parts(end, ranges ? rounded : end, parts);
            }
          }
        }
      }
    }
    for (int minutes : ranges ? new int[] {60, 30, 120, 240, 360, 480, 720} : new int[0]) {
      offsetWindows(moment, minutes, parts);
    }
    for (long hours = -12; hours <= 12; hours++) {
      if (hours != 0) {
        parts(moment.plusMinutes(hours * 60, 1.5), parts);
      }
    }
  }

  /** Ranges that do not start at a multiple of their length, such as the shift from 6 to 14. */
  private void offsetWindows(Moment moment, int minutes, List<String> parts) {
    long length = minutes * 60L;
    long unit = minutes > 60 ? 3600 : 900;
    for (long start = unit; start < length; start += unit) {
      long offset = start;
      Moment window =
          moment.then(
              1.3,
              micros ->
                  (Math.floorDiv(micros / Moment.SECOND - offset, length) * length + offset)
                      * Moment.SECOND,
              "DATETIME(TIMESTAMP_SECONDS(CAST(FLOOR((UNIX_SECONDS(TIMESTAMP({0})) - {2}) / {1}) AS INT64) * {1} + {2}))",
              length,
              offset);
      parts(window, parts);
      parts(window.plusMinutes(minutes, 0.04), window, parts);
      parts(window.plusMinutes(minutes - 1L, 0.15), window, parts);
    }
  }

  void roundedDays(Moment moment) {
    List<String> parts = DAY_PARTS.subList(0, 8);
    for (String period : List.of("MONTH", "ISOWEEK", "WEEK", "QUARTER", "YEAR")) {
      double cost = period.equals("MONTH") ? 0.4 : 0.9;
      parts(moment.startOf(period, cost), parts);
      parts(moment.endOf(period, cost), parts);
    }
    parts(moment.endOf("MONTH", 0.4).plusDays(1, 0.7), parts);
    parts(moment.startOf("MONTH", 0.4).plusDays(-1, 0.7), parts);
    // A financial year starts in October, July or April.
    for (long months : new long[] {3, 6, 9, -3, -6}) {
      parts(moment.plusMonths(months, 1.1), List.of("%Y", "%y", "%Q"));
    }
    for (long days : new long[] {1, -1, 7, 14, 30}) {
      parts(moment.plusDays(days, 1.5), parts);
    }
  }

  void parts(Moment moment, List<String> elements) {
    parts(moment, moment, elements);
  }

  private void parts(Moment moment, Moment family, List<String> elements) {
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
                  Optional.of(new Piece.MomentPart(moment.sql(), family.sql(), element)),
                  Optional.empty(),
                  "")
              .remembered();
      // A part that is changed afterwards is still of the same date, but no longer fits a format
      // string.
      for (Piece form : forms(part, element)) {
        if (goal.admits(form, false)) {
          found.add(
              form.moment().isPresent()
                  ? form
                  : new Piece(
                      form.sql(),
                      form.value(),
                      form.cost(),
                      Optional.of(new Piece.MomentPart(moment.sql(), family.sql(), "")),
                      Optional.empty(),
                      ""));
        }
      }
    }
  }

  /** A part as it is, and as people shorten or adorn it. */
  private static List<Piece> forms(Piece part, String element) {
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
    return forms;
  }
}
