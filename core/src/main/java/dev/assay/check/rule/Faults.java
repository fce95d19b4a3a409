package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * Some faults of a table as a whole, such as its gaps.
 *
 * @param sentence without its full stop
 * @param list a query with one row for each fault
 * @param rows selects the table's rows that the faults cover, if they cover any; never NULL
 */
public record Faults(
    Count count,
    Text sentence,
    List<Json> details,
    Query list,
    Optional<Expr> rows,
    List<Text> examples,
    Optional<BigDecimal> grossDifference) {
  public static final Faults NONE = of(Count.Unit.ROW, Text.EMPTY, List.of(), List.of());

  /** Faults that are few enough to be held, each with its own words. */
  static Faults of(Count.Unit unit, Text sentence, List<Text> each, List<Json> details) {
    Query list =
        Sql.values(
            Schema.of(new Column("fault", Type.STRING)),
            each.stream().map(fault -> List.of(fault.toString())).toList());
    return new Faults(
        new Count(each.size(), unit),
        sentence,
        details,
        list,
        Optional.empty(),
        List.of(),
        Optional.empty());
  }

  Faults covering(Expr condition) {
    return new Faults(
        count, sentence, details, list, Optional.of(condition), examples, grossDifference);
  }

  /** The same faults, of which a mask leaves only the counts. */
  Faults raw() {
    List<Json> marked = details.stream().map(Json::raw).toList();
    return new Faults(
        count, Text.raw(sentence.toString()), marked, list, rows, examples, grossDifference);
  }
}
