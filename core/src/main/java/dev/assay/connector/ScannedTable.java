package dev.assay.connector;

import dev.assay.engine.Engine;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;

/** A stored table that only a query can tell anything about. */
public record ScannedTable(Engine engine, Table rows) implements StoredTable {
  @Override
  public Schema schema() {
    return new Schema(rows.schema().columns());
  }

  @Override
  public long count() {
    return engine.query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows)).single().getLong("n");
  }
}
