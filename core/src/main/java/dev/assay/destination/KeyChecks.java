package dev.assay.destination;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a batch with a key must be, whatever the destination holds. */
final class KeyChecks {
  private KeyChecks() {}

  /** A key from the clock or from chance would make each row new on every run. */
  static void requireSteadyKey(Destination destination, Engine engine, Batch batch) {
    for (Expr.Name name : destination.key()) {
      if (batch.volatility().holdsNoData(name.name())
          || (batch.volatility().varies(name.name())
              && !engine
                  .query(
                      Sql.query(
                          "SELECT 1 FROM {0} WHERE {1} LIMIT 1", batch.table(), batch.byChance()))
                  .isEmpty())) {
        throw new AssayException(
            destination.place(),
            "The key column "
                + name.name()
                + " depends on the clock or on chance, so a rerun would add its rows again. Take the key from the data, or from @run_date.");
      }
    }
  }

  static void requireUniqueKeys(Destination destination, Engine engine, Table batch) {
    List<Column> key = destination.key().stream().map(batch.schema()::require).toList();
    if (key.isEmpty()) {
      return;
    }
    List<Expr> cells = new ArrayList<>();
    List<Expr> order = new ArrayList<>();
    for (Column each : key) {
      Symbol name = Symbol.of("cell", cells.size());
      Expr value = Sql.expr("ANY_VALUE({0})", Sql.column(each.name()));
      cells.add(Sql.as(EngineText.of(value, each.type()), name));
      order.add(name.column());
    }
    Rows repeated =
        engine.query(
            Sql.query(
                """
                SELECT {0}, COUNT(*) AS $n, COUNT(*) OVER () AS $keys
                FROM {1} GROUP BY {2} HAVING COUNT(*) > 1 ORDER BY $n DESC, {3} LIMIT 3""",
                cells,
                batch,
                key.stream()
                    .map(
                        each ->
                            each.type().isOrderable()
                                ? Sql.column(each.name())
                                : Digests.text(each))
                    .toList(),
                order));
    if (repeated.isEmpty()) {
      return;
    }
    throw new RepeatedKeys(
        destination.place(),
        Text.format(
            "{} repeated in the batch, such as {}. Add a dedupe step, or widen the key.",
            Figures.count(repeated.get(0).getLong(Symbol.of("keys")), "key is", "keys are"),
            Text.list(
                repeated.stream()
                    .map(
                        row ->
                            Text.format(
                                "{} ({} times)", cellsOf(key, row), row.getLong(Symbol.of("n"))))
                    .toList())));
  }

  private static Text cellsOf(List<Column> key, Row row) {
    return Text.join(
        ", ",
        IntStream.range(0, key.size())
            .mapToObj(i -> Text.cell(key.get(i).name(), row.get(i)))
            .toList());
  }
}
