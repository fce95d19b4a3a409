package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.series.Placeholder;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers and dates that stand in for a missing one: a price of 1, -200, 9999, 1970-01-01. */
final class PlaceholderNumbers implements Detector.OfColumn {
  private static final Set<LocalDate> DATES =
      Stream.of(
              "0001-01-01",
              "1753-01-01",
              "1899-12-30",
              "1899-12-31",
              "1900-01-01",
              "1901-01-01",
              "1969-12-31",
              "1970-01-01",
              "2099-12-31",
              "2999-12-31",
              "9999-01-01",
              "9999-12-31")
          .map(LocalDate::parse)
          .collect(Collectors.toSet());

  private static final int TRIED_AT_EACH_END = 3;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    find(column)
        .map(
            odd -> {
              Distribution rest =
                  new Distribution(
                      column.sound().without(odd.known().values()), List.of(), column.scale()::of);
              return Candidate.of(FindingKind.PLACEHOLDER, odd)
                  .inRows(
                      "{} is {}, which looks like a placeholder: a usual value is {}",
                      column.name(),
                      Wording.list(odd.known().values(), value -> Wording.cell(column, value)),
                      rest.size() == 0
                          ? "not known"
                          : Wording.cell(column, rest.written(rest.quantile(0.5))));
            })
        .ifPresent(table::report);
  }

  static Optional<OddValues> find(InspectedColumn column) {
    Scale scale = column.scale();
    if ((!scale.isAmount() && !scale.isDate()) || column.distribution().size() < 3) {
      return Optional.empty();
    }
    Distribution all = column.distribution();
    Set<Double> found = new TreeSet<>();
    for (int step : new int[] {1, -1}) {
      int index = step > 0 ? 0 : all.size() - 1;
      for (int tried = 0;
          tried < Math.min(TRIED_AT_EACH_END, all.size() - 2);
          tried++, index += step) {
        if (scale.isDate()
            ? isStandInDate(all, index, step)
            : isStandIn(column, all, index, step)) {
          found.add(all.at(index));
        } else if (Math.abs(all.at(index)) < 10) {
          // A small code lies at the very end of the column, or beside another.
          break;
        }
      }
    }
    return found.isEmpty()
        ? Optional.empty()
        : column.selectPlaces(
            found::contains,
            () ->
                Conditions.oneOf(
                    scale.expr(),
                    found.stream().map(place -> scale.literal(all.written(place))).toList()));
  }

  /** Whether the value at one end stands apart from those that follow it inwards. */
  private static boolean isStandIn(InspectedColumn column, Distribution all, int index, int step) {
    double value = all.at(index);
    double next = all.at(index + step);
    long rows = all.rowsAt(index);
    double share = (double) rows / all.rows();
    int reach = Math.min(10, all.size() - 2 - (step > 0 ? index : all.size() - 1 - index));
    double spacing = Math.abs(all.at(index + step * (1 + reach)) - next) / Math.max(1, reach);
    double gap = Math.abs(next - value);
    if (Placeholder.isNines(value)) {
      // A placeholder with a fraction is rare, and 99.99 is a price like any other.
      boolean price = value > 0 && ColumnNames.isMoney(column.name()) && next % 10 >= 9;
      if (price
          || (value % 1 != 0
              && value > 0
              && value < 999
              && (share > 0.05 || Math.abs(gap - Math.rint(gap)) < 1e-6))) {
        return false;
      }
      boolean far = value < 0 ? next > value / 2 : step < 0 && next < value * 0.75;
      return gap > 2 * spacing
          && (far || (gap > 8 * spacing && rows >= 5))
          && (rows >= 2 || Math.abs(value) >= 999 || value < 0);
    }
    // Surveys code their reasons for no answer as -2, -3 and so on, and a count has none of those.
    if (step > 0
        && value <= -2
        && value >= -9
        && value % 1 == 0
        && rows >= 5
        && (next >= 0 || (next == -1 && value < -2))) {
      return !ColumnNames.isMoney(column.name()) && share < 0.1;
    }
    if (step < 0 || all.size() < 15 || rows < 2) {
      return false;
    }
    if (value == 1 || value == 0.01) {
      return ColumnNames.isMoney(column.name())
          && share <= 0.1
          && ((next >= 5 * value && gap > 8 * spacing)
              || (next >= 10 * value && all.quantile(0.5) >= 100 * value));
    }
    // One negative value, again and again, under a column that is otherwise positive.
    return value < 0
        && (value == -1 || value == -9 || value % 100 == 0)
        && (next >= 0 || (gap > 20 * spacing && value < 3 * next))
        && (value != -1 || next > 0 || rows > all.rowsAt(index + 1));
  }

  private static boolean isStandInDate(Distribution all, int index, int step) {
    double gap = Math.abs(all.at(index + step) - all.at(index));
    return DATES.contains(Scale.date(all.at(index)))
        && (gap > 1000 || all.rowsAt(index) > 10 * all.rowsAt(index + step));
  }
}
