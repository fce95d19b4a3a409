package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Says where the rows of a finding gather: in one store, or on three days. */
final class Concentration {
  static final int FEWEST_ROWS = 8;
  private static final int MOST_GROUPS = 500;
  private static final int MOST_COLUMNS = 40;
  private static final int MOST_DAYS = 7;

  private Concentration() {}

  /** The columns that put rows in groups. */
  static List<InspectedColumn> groups(InspectedTable table) {
    return table
        .compared(
            column ->
                column.isPlain()
                    && column.isCategory(MOST_GROUPS)
                    && !column.scale().isAmount()
                    && !column.scale().isDate())
        .stream()
        .filter(column -> !column.isPersonal())
        .limit(MOST_COLUMNS)
        .toList();
  }

  /**
   * A clause for the group, or the few days, with far more than their share of some rows; or
   * nothing.
   *
   * @param gathered those rows by their value, or by their ISO day
   */
  static Text describe(InspectedColumn column, ValueCounts gathered) {
    if (gathered.total() < FEWEST_ROWS) {
      return Text.EMPTY;
    }
    return column.scale().isDate() ? onDays(column, gathered) : inGroup(column, gathered);
  }

  private static Text inGroup(InspectedColumn column, ValueCounts gathered) {
    String group = gathered.top();
    double share = gathered.share(group);
    double usual = column.values().share(group);
    return share >= 0.4 && share >= Math.min(0.95, 3 * usual) && usual > 0 && usual <= 0.5
        ? Text.format("{} have {} {}", portion(share), column.name(), Wording.quoted(column, group))
        : Text.EMPTY;
  }

  private static Text onDays(InspectedColumn column, ValueCounts gathered) {
    NavigableMap<LocalDate, Long> byDay = new TreeMap<>();
    gathered.values().forEach(day -> byDay.put(LocalDate.parse(day), gathered.count(day)));
    Distribution all = column.distribution();
    Text clause = Text.EMPTY;
    double best = 0;
    for (int days = 1; days <= MOST_DAYS; days++) {
      for (LocalDate first : byDay.keySet()) {
        NavigableMap<LocalDate, Long> run = byDay.subMap(first, true, first.plusDays(days), false);
        double share =
            run.values().stream().mapToDouble(Long::doubleValue).sum() / gathered.total();
        double start = Scale.place(first);
        double usual = (double) (all.rowsBelow(start + days) - all.rowsBelow(start)) / all.rows();
        if (share >= 0.4 && share >= 3 * usual && share - 2 * usual > best + 0.01) {
          best = share - 2 * usual;
          clause =
              Text.format(
                  "{} have {} {}",
                  portion(share),
                  column.name(),
                  run.size() == 1
                      ? Text.format("on {}", Wording.cell(column, first))
                      : Text.format(
                          "from {} to {}",
                          Wording.cell(column, first),
                          Wording.cell(column, run.lastKey())));
        }
      }
    }
    return clause;
  }

  private static String portion(double share) {
    return share == 1 ? "all" : Figures.percent(share);
  }
}
