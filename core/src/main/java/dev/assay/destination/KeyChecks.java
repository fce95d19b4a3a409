package dev.assay.destination;

import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;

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
    Rows repeated =
        engine.query(
            Sql.query(
                """
                SELECT ARRAY_TO_STRING([{0}], ', ', 'NULL') AS $label, COUNT(*) AS $n, COUNT(*) OVER () AS $keys
                FROM {1} GROUP BY {2} HAVING COUNT(*) > 1 ORDER BY $n DESC, $label LIMIT 3""",
                key.stream()
                    .map(
                        each ->
                            EngineText.of(
                                Sql.expr("ANY_VALUE({0})", Sql.column(each.name())), each.type()))
                    .toList(),
                batch,
                key.stream()
                    .map(
                        each ->
                            each.type().isOrderable()
                                ? Sql.column(each.name())
                                : Digests.text(each))
                    .toList()));
    if (repeated.isEmpty()) {
      return;
    }
    List<String> names = key.stream().map(Column::name).toList();
    throw new RunStopped(
        destination.place(),
        Text.format(
            "{} repeated in the batch, such as {}. Add a dedupe step, or widen the key.",
            Figures.count(repeated.get(0).getLong(Symbol.of("keys")), "key is", "keys are"),
            Text.list(
                repeated.stream()
                    .map(
                        row ->
                            Text.format(
                                "{} ({} times)",
                                Text.cells(names, String.valueOf(row.get(0))),
                                row.get(1)))
                    .toList())));
  }
}
