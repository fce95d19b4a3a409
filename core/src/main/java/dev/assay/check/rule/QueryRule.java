package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A query that returns the bad rows of the table {@code source}. */
public record QueryRule(RuleSettings settings, Query query) implements Rule {
  private static final int DETAILS = 20;
  private static final int EXAMPLES = 2;
  private static final int COLUMNS_OF_AN_EXAMPLE = 4;
  private static final Symbol TOTAL = Symbol.of("total");

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    return new QueryRule(settings, inputs.query(rule.get("query")));
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    Table table = settings.rowsOf(scope.rows());
    Query bad = Sql.query("SELECT * FROM {0}", CheckedTable.over(table, query));
    Schema schema = Sql.schemaOf(bad);
    Query counted = Sql.query("SELECT COUNT(*) AS n FROM {0}", table);
    Supplier<TableTest.Result> run =
        () -> {
          Table found = scope.engine().materialise(bad);
          return new TableTest.Result(
              scope.engine().query(counted).single().getLong("n"),
              condition -> faults(scope, CheckedTable.filtered(found, condition), bad));
        };
    // Finding whole rows again needs their order.
    List<Expr> order = returnsWholeRows(scope, schema) ? scope.order() : List.of();
    Query ordered = Sql.query("SELECT 1 FROM {0} ORDER BY {1}, 1", table, order);
    return List.of(TableTest.of(settings, "query", List.of(bad, ordered), run).choosingBy(schema));
  }

  private Faults faults(RuleScope scope, Table found, Query bad) {
    Schema schema = found.schema();
    List<Expr> order =
        schema.columns().stream()
            .filter(column -> column.type().isOrderable())
            .map(column -> Sql.column(column.name()))
            .toList();
    Rows first =
        scope
            .engine()
            .query(
                Sql.query(
                    "SELECT *, COUNT(*) OVER () AS {0} FROM {1} ORDER BY {2}, {0} LIMIT {3}",
                    TOTAL, found, order, DETAILS));
    if (first.isEmpty()) {
      return Faults.NONE;
    }
    long count = first.get(0).getLong(TOTAL);
    boolean wholeRows = returnsWholeRows(scope, schema);
    ResultCells cells = new ResultCells(bad);
    return new Faults(
        new Count(count, wholeRows ? Count.Unit.ROW : Count.Unit.RESULT),
        Text.of("The rule's query returns " + Figures.count(count, "row")),
        first.stream().map(row -> detail(row, schema, cells)).toList(),
        Sql.query("SELECT * FROM {0}", found),
        wholeRows ? Optional.of(sameRows(scope, found)) : Optional.empty(),
        first.stream().limit(EXAMPLES).map(row -> example(row, schema, cells)).toList(),
        Optional.empty());
  }

  /** Whole rows can be found again in the table, and so have money and a place. */
  private static boolean returnsWholeRows(RuleScope scope, Schema schema) {
    return schema.names().equals(scope.schema().names())
        && schema.columns().stream()
            .allMatch(
                column -> column.type().sameAs(scope.schema().require(column.name(), null).type()));
  }

  /** Of rows that are alike, as many as the query returns are at fault: the last ones. */
  private Expr sameRows(RuleScope scope, Table found) {
    Expr content = CheckedTable.hash(Sql.columns(found.schema().names()));
    Expr alike = CheckedTable.hash(List.of(content, settings.applies()));
    Expr fromTheEnd =
        Sql.expr(
            "COUNT(*) OVER (PARTITION BY {0}) + 1 - ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1})",
            alike, scope.order());
    return Sql.expr(
        "{0} AND ASSAY.ROW_HASH({1}, {2}) IN (SELECT ASSAY.ROW_HASH({1}, ROW_NUMBER() OVER (PARTITION BY {1} ORDER BY {1})) FROM {3})",
        settings.applies(), content, fromTheEnd, found);
  }

  private static Json detail(Row row, Schema schema, ResultCells cells) {
    Json json = Json.object();
    schema.names().forEach(name -> json.put(name, row.isNull(name) ? null : cells.of(row, name)));
    return json;
  }

  private static Text example(Row row, Schema schema, ResultCells cells) {
    List<Object> parts = new ArrayList<>();
    schema.names().stream()
        .limit(COLUMNS_OF_AN_EXAMPLE)
        .forEach(name -> parts.add(Text.format("{} {}", name, cells.of(row, name))));
    if (schema.names().size() > COLUMNS_OF_AN_EXAMPLE) {
      parts.add("…");
    }
    return Text.format("({})", Text.join(", ", parts));
  }
}
