package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.Counter;
import dev.assay.series.GroupLabels;
import dev.assay.sql.Sql;
import java.util.List;

/** Counts the rows of each group of {@code --by}, and each column's missing cells among them. */
final class GroupCounter {
  private static final int MOST_GROUPS = 100_000;

  private GroupCounter() {}

  static List<Profile.Group> count(Engine engine, Counter.Result counts, List<ColumnPlan> by) {
    if (by.isEmpty()) {
      return List.of();
    }
    Rows rows =
        engine.query(
            Sql.query(
                "SELECT {0}, COUNT(*), {1} FROM {2} GROUP BY {0} ORDER BY {0} LIMIT {3}",
                by.stream().map(ColumnPlan::text).toList(),
                counts.columns().stream()
                    .map(column -> Sql.expr("COUNTIF({0})", column.isMissing()))
                    .toList(),
                counts.rows().table(),
                MOST_GROUPS + 1));
    if (rows.size() > MOST_GROUPS) {
      throw new AssayException(
          "There are more than 100,000 groups, which is the limit. Group by a column with fewer values.");
    }
    List<String> names = by.stream().map(ColumnPlan::name).toList();
    return rows.stream()
        .map(
            row -> {
              List<Long> numbers =
                  row.values().stream().skip(by.size()).map(Long.class::cast).toList();
              return new Profile.Group(
                  GroupLabels.of(row, names), numbers.get(0), numbers.subList(1, numbers.size()));
            })
        .toList();
  }
}
