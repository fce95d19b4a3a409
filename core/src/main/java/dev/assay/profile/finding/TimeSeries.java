package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.series.TimeAxis;
import dev.assay.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a table's time and its senders, and then seeks holes, or days of odd volume. */
final class TimeSeries implements Detector {
  private static final Set<String> SENDERS =
      Set.of(
          "store",
          "shop",
          "site",
          "branch",
          "sensor",
          "device",
          "meter",
          "station",
          "host",
          "server",
          "machine",
          "source",
          "till",
          "location",
          "feed",
          "symbol",
          "ticker");
  private static final int FEWEST_ROWS = 20;

  /**
   * The time of the rows, the columns that it is made of, and the one that says who sent a row, if
   * any.
   */
  record Series(TimeAxis axis, List<InspectedColumn> time, List<InspectedColumn> sender) {
    List<String> by() {
      return sender.stream().map(InspectedColumn::name).toList();
    }

    long senders() {
      return sender.isEmpty() ? 1 : sender.get(0).facts().distinct();
    }
  }

  private final Engine engine;
  private final ExactCopies copies;

  TimeSeries(Engine engine, ExactCopies copies) {
    this.engine = engine;
    this.copies = copies;
  }

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> times =
        table.compared(
            column ->
                column.scale().type().isTemporal()
                    && column.filled() * 10 >= table.rows() * 9
                    && !column.isPersonal());
    Optional<TimeAxis> axis =
        TimeAxis.find(
            times.stream()
                .map(column -> new TimeAxis(column.scale().expr(), column.scale().type()))
                .toList());
    if (axis.isEmpty() || table.rows() < FEWEST_ROWS) {
      return;
    }
    List<InspectedColumn> time =
        table.named(Sql.analyse(axis.get().time(), table.schema()).columns());
    double moments =
        time.stream()
            .mapToDouble(column -> (double) column.facts().distinct())
            .reduce(1, (a, b) -> a * b);
    // A sender is named so, or has about one row at each moment.
    List<InspectedColumn> groups = Concentration.groups(table);
    List<InspectedColumn> sender =
        Stream.concat(
                groups.stream().filter(column -> ColumnNames.mentions(column.name(), SENDERS)),
                groups.stream()
                    .filter(column -> moments * 1.5 < table.rows() && isOnceAMoment(column, time)))
            .limit(1)
            .toList();
    Series series = new Series(axis.get(), time, sender);
    boolean onceATick = moments * series.senders() >= 0.95 * (table.rows() - copies.surplus());
    if (!(onceATick && HolesInTime.search(engine, table, series)) && time.get(0).scale().isDate()) {
      OddVolumes.search(engine, table, series);
    }
  }

  private static boolean isOnceAMoment(InspectedColumn group, List<InspectedColumn> time) {
    Set<List<Integer>> seen = new HashSet<>();
    Set<List<Integer>> moments = new HashSet<>();
    for (int row = 0; row < group.size(); row++) {
      List<Integer> moment =
          List.of(time.get(0).cells().code(row), time.get(time.size() - 1).cells().code(row));
      moments.add(moment);
      if (!seen.add(List.of(group.cells().code(row), moment.get(0), moment.get(1)))) {
        return false;
      }
    }
    return moments.size() * 1.5 < group.size();
  }
}
