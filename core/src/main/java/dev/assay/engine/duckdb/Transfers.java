package dev.assay.engine.duckdb;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.FileFormat;
import dev.assay.engine.RemoteEngine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves rows between the embedded engine and a remote one. */
public final class Transfers {
  private static final int CELLS_PER_BATCH = 1_000_000;

  /** Up to this many cells travel inside SQL, which needs no place to load a file to. */
  private static final int MOST_CELLS_INLINE = 30_000;

  private Transfers() {}

  /** A remote query's rows as a local query, in the same order, fetched a batch at a time. */
  public static Query fetch(Engine remote, Query query, DuckDbEngine local) {
    Schema schema = Sql.schemaOf(query);
    List<Query> parts = new ArrayList<>();
    List<List<@Nullable Object>> batch = new ArrayList<>();
    Runnable store =
        () -> {
          parts.add(Sql.query("SELECT * FROM {0}", local.upload(schema, batch)));
          batch.clear();
        };
    remote.stream(
        query,
        row -> {
          batch.add(row.values());
          if (batch.size() * schema.columns().size() >= CELLS_PER_BATCH) {
            store.run();
          }
        });
    store.run();
    return Sql.unionAll(parts);
  }

  /** These columns of a local table, as a remote table. {@code file} is free for its use. */
  public static Table send(
      DuckDbEngine local, Table table, List<Column> columns, RemoteEngine remote, Path file) {
    Query rows =
        Sql.query(
            "SELECT {0} FROM {1}",
            IntStream.range(0, columns.size())
                .mapToObj(i -> Sql.as(carried(columns.get(i), remote), "c" + i))
                .toList(),
            table);
    if (remote.can(Capability.INLINE_ROWS)) {
      int most = MOST_CELLS_INLINE / columns.size();
      Rows first = local.query(Sql.query("SELECT * FROM {0} LIMIT {1}", rows, most + 1));
      if (first.size() <= most) {
        return new Table(
            table.name(),
            new Schema(columns),
            remote
                .upload(
                    new Schema(
                        columns.stream()
                            .map(column -> new Column(column.name(), column.type()))
                            .toList()),
                    first.stream().map(Row::values).toList())
                .storage());
      }
    }
    local.export(rows, file, FileFormat.PARQUET);
    return remote.load(file, new Schema(columns));
  }

  private static Expr carried(Column column, Engine remote) {
    return column.type().is(Kind.TIME) && !remote.can(Capability.TIME_OF_DAY)
        ? Sql.expr("CAST({0} AS STRING)", Sql.column(column.name()))
        : Sql.column(column.name());
  }
}
