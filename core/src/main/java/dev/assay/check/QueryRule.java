package dev.assay.check;

import dev.assay.engine.Rows;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Optional;

/** A query that returns the bad rows of the table {@code source}. */
record QueryRule(Terms terms, Query query) implements Rule {
  private static final int SHOWN = 20;

  @Override
  public List<Probe> prepare(Scope scope) {
    Table table = terms.rowsOf(scope.rows());
    Query bad =
        new Query.With(
            false,
            List.of(new Query.Cte("source", Sql.query("SELECT * FROM {0}", table), "")),
            query);
    Schema schema = Sql.schemaOf(bad);
    Expr row = Sql.expr("ASSAY.ROW_HASH({0})", Sql.columns(schema.names()));
    // Whole rows can be found again in the table, and so have money and a place.
    if (schema.columns().equals(table.schema().columns())) {
      return List.of(
          RowTest.of(
              terms,
              "query",
              "the rule's query returns the row",
              Sql.and(
                  List.of(terms.applies(), Sql.expr("{0} IN (SELECT {0} FROM {1})", row, bad)))));
    }
    String total = schema.unused("assay_total");
    Query sample =
        Sql.query(
            "SELECT *, COUNT(*) OVER () AS {0} FROM {1} LIMIT {2}", Sql.column(total), bad, SHOWN);
    return List.of(
        new TableTest(
            terms,
            "query",
            List.of(sample),
            () -> {
              Rows rows = scope.job().engine().query(sample);
              long faults = rows.isEmpty() ? 0 : rows.get(0).getLong(total);
              long tested =
                  terms.percent()
                      ? scope
                          .job()
                          .engine()
                          .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", table))
                          .single()
                          .getLong("n")
                      : 1;
              return new Outcome(
                  tested,
                  faults,
                  "The rule's query returns " + Figures.count(faults, "row"),
                  rows.stream()
                      .map(
                          found -> {
                            Json json = Json.object();
                            schema.names().forEach(name -> json.put(name, found.getString(name)));
                            return json;
                          })
                      .toList(),
                  Optional.empty());
            }));
  }
}
