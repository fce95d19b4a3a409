package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Numbers and dates that stand in for a missing one: a price of 1, -200, 9999, 1970-01-01. */
final class PlaceholderNumbers implements Detector.OfColumn {
  private static final Set<LocalDate> DATES =
      Set.of(
          LocalDate.of(1, 1, 1),
          LocalDate.of(1753, 1, 1),
          LocalDate.of(1899, 12, 30),
          LocalDate.of(1899, 12, 31),
          LocalDate.of(1900, 1, 1),
          LocalDate.of(1901, 1, 1),
          LocalDate.of(1969, 12, 31),
          LocalDate.of(1970, 1, 1),
          LocalDate.of(2099, 12, 31),
          LocalDate.of(2999, 12, 31),
          LocalDate.of(9999, 1, 1),
          LocalDate.of(9999, 12, 31));
  private static final Pattern NINES = Pattern.compile("-?9{2,}(\\.9+)?|-?2147483647|65535|-32768");

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    Scale scale = column.scale();
    if ((!scale.isAmount() && !scale.isDate()) || column.distribution().size() < 3) {
      return;
    }
    Distribution all = column.distribution();
    Set<Double> found = new TreeSet<>();
    for (int step : new int[] {1, -1}) {
      int index = step > 0 ? 0 : all.size() - 1;
      for (int tried = 0; tried < Math.min(3, all.size() - 2); tried++, index += step) {
        if (scale.isDate()
            ? isStandInDate(all, index, step)
            : isStandIn(column, all, index, step)) {
          found.add(all.at(index));
        }
      }
    }
    if (found.isEmpty()) {
      return;
    }
    String rest = rest(all, found);
    boolean several = found.size() > 1;
    for (double place : found) {
      List<String> written = all.written(other -> other == place);
      String meaning =
          place == 0 && scale.isNumber()
              ? "which is either a real zero or a placeholder"
              : "which looks like a placeholder";
      table.report(
          new Candidate(FindingKind.PLACEHOLDER, column, column.isOneOf(written))
              .about(
                  several || !column.sound().equals(column.values())
                      ? column.name() + "=" + written.get(0)
                      : column.name())
              .counted(column.rowsOf(written))
              .oddValues(InspectedTable.unexplained(written))
              .inRows(column.name() + " is " + written.get(0) + ", " + meaning + ": " + rest));
    }
    column.claim(new HashSet<>(all.written(found::contains)));
  }

  private static String rest(Distribution all, Set<Double> found) {
    double low = all.quantile(0.25);
    for (int i = 0; found.contains(low); i++) {
      low = all.at(i);
    }
    double middle = all.quantile(0.5);
    return "a usual value is " + all.written(found.contains(middle) ? low : middle);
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
    String text = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    if (NINES.matcher(text).matches()) {
      // A placeholder with a fraction is rare, and 99.99 is a price like any other.
      if (value % 1 != 0
          && value > 0
          && value < 999
          && (share > 0.05 || Math.abs((value - next) - Math.rint(value - next)) < 1e-6)) {
        return false;
      }
      boolean far = value < 0 ? next > value / 2 : step < 0 && next < value * 0.75;
      return gap > 2 * spacing
          && (far || (gap > 8 * spacing && rows >= 5))
          && (rows >= 2 || Math.abs(value) >= 999 || value < 0);
    }
    if (step < 0) {
      return false;
    }
    if (value == 0 || value == 1 || value == 0.01) {
      boolean money = ColumnNames.isMoney(column.name());
      boolean apart = next >= 5 * value && gap > 8 * spacing && all.size() >= 15;
      return share <= 0.1
          && (value == 0
              ? (money && share <= 0.05 && gap > spacing) || (apart && next > all.quantile(0.5) / 8)
              : money
                  && rows >= 2
                  && (apart
                      || (next >= 10 * value
                          && all.quantile(0.5) >= 100 * value
                          && all.size() >= 15)));
    }
    // One negative value, again and again, under a column that is otherwise positive.
    boolean round = value == -1 || value == -9 || value % 100 == 0;
    return value < 0
        && round
        && all.size() >= 15
        && rows >= 2
        && (next >= 0 || (gap > 20 * spacing && value < 3 * next))
        && (value != -1 || next > 0 || rows > all.rowsAt(index + 1));
  }

  private static boolean isStandInDate(Distribution all, int index, int step) {
    double gap = Math.abs(all.at(index + step) - all.at(index));
    long neighbour = all.rowsAt(index + step);
    return DATES.contains(Scale.date(all.at(index)))
        && (gap > 1000 || all.rowsAt(index) > 10 * neighbour);
  }
}
