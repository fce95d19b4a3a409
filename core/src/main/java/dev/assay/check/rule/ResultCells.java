package dev.assay.check.rule;

import dev.assay.engine.Row;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Lineage;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import java.util.List;
import java.util.Objects;

/** Marks the values of a rule's query with the columns that they come from. */
final class ResultCells {
  private static final long SMALL = 1000;

  private final QueryAnalysis analysis;

  ResultCells(Query query) {
    analysis = Sql.analyse(query);
  }

  Text of(Row row, String column) {
    Lineage lineage = analysis.of(column);
    String words = row.getString(column);
    // A count of names is no name.
    boolean isCount =
        lineage.aggregated() && row.get(column) instanceof Long number && Math.abs(number) < SMALL;
    if (words == null || isCount) {
      return Text.of(Objects.toString(words, "NULL"));
    }
    List<String> inputs =
        lineage.inputs().stream()
            .map(Read::column)
            .filter(name -> !Symbol.isInternal(name))
            .distinct()
            .toList();
    return Text.cells(inputs.isEmpty() ? List.of(column) : inputs, words);
  }
}
