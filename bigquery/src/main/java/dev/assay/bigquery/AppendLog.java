package dev.assay.bigquery;

import com.google.cloud.bigquery.TableId;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import java.util.List;
import java.util.Set;

/**
 * The hash of one row of each input that was appended to the tables of a dataset. An input that has
 * been appended, or has grown since, holds such a row. So a table is scanned only on suspicion.
 */
final class AppendLog {
  private static final String NAME = "_assay_appends";

  private final BigQueryEngine engine;
  private final TableId log;
  private final String table;

  AppendLog(BigQueryEngine engine, TableId table) {
    this.engine = engine;
    this.table = table.getTable();
    log = TableId.of(table.getProject(), table.getDataset(), NAME);
  }

  boolean hasAnyOf(Query rows, Set<String> ignored) {
    return engine
        .find(log)
        .map(
            found ->
                Sql.query(
                    "SELECT 1 FROM {0} WHERE table_name = {1} AND row_hash IN (SELECT $hash FROM {2}) LIMIT 1",
                    found.table(NAME), table, hashes(rows, ignored)))
        .filter(query -> !engine.query(query).isEmpty())
        .isPresent();
  }

  /** Call it before the append. An entry whose append then fails only costs a scan. */
  void add(Query rows, Set<String> ignored) {
    String quoted = TableNames.quoted(log);
    if (engine.find(log).isEmpty()) {
      engine.execute(
          "CREATE TABLE IF NOT EXISTS " + quoted + " (table_name STRING, row_hash INT64)");
    }
    engine.submit(
        Sql.query(
            "SELECT {0} AS table_name, MIN($hash) AS row_hash FROM {1}",
            table, hashes(rows, ignored)),
        sql -> "INSERT INTO " + quoted + " (table_name, row_hash)\n" + sql);
  }

  private static Query hashes(Query rows, Set<String> ignored) {
    List<Expr> cells =
        Sql.schemaOf(rows).names().stream()
            .filter(name -> !ignored.contains(Schema.key(name)))
            .map(Sql::column)
            .toList();
    return Sql.query("SELECT ASSAY.ROW_HASH(0, {0}) AS $hash FROM {1}", cells, rows);
  }
}
