package dev.assay.check;

import dev.assay.engine.Engine;
import dev.assay.source.Origin;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The failing rows as they were written, each with its place in the source and its reasons. */
final class FailingRows {
  private FailingRows() {}

  static Query of(Rule.Scope scope, Table failing, Expr reasons) {
    Engine engine = scope.job().engine();
    Source source = scope.table().source().source();
    Schema schema = scope.rows().schema();
    List<Expr> cells =
        IntStream.range(0, schema.names().size())
            .mapToObj(i -> Sql.as(Sql.column("cell" + i), schema.names().get(i)))
            .toList();
    Expr why = Sql.column(schema.unused("reasons"));
    Query open =
        Sql.query(
            "SELECT * FROM (SELECT *, {0} AS reasons FROM {1}) WHERE reasons != ''",
            reasons, failing);
    if (failing.schema().find(Engine.ROW).isEmpty()) {
      return Sql.query("SELECT reasons AS {0}, {1} FROM {2}", why, cells, open);
    }
    List<List<Object>> places = new ArrayList<>();
    engine.stream(
        Sql.query("SELECT {0} FROM {1}", Sql.column(Engine.ROW), open),
        row -> {
          long ordinal = row.getLong(Engine.ROW);
          Origin origin = source.locate(ordinal);
          places.add(List.of(ordinal, origin.file(), origin.line()));
        });
    Table origins =
        engine.upload(
            Schema.of(
                new Column("ordinal", Type.INT64),
                new Column("file", Type.STRING),
                new Column("line", Type.INT64)),
            places);
    Expr row = Sql.column(schema.unused("row"));
    Expr file = Sql.column(schema.unused("file"));
    Expr line = Sql.column(schema.unused("line"));
    List<Query> parts =
        new ArrayList<>(
            List.of(
                Sql.query(
                    "SELECT ordinal + 1 AS {0}, file AS {1}, line AS {2}, reasons AS {3}, {4} FROM {5} JOIN {6} ON ordinal = {7}",
                    row, file, line, why, cells, open, origins, Sql.column(Engine.ROW))));
    List<List<Object>> damaged =
        source.reading().damaged().stream()
            .map(
                each ->
                    List.<Object>of(
                        each.file(), each.line(), "damaged_lines: " + each.reason(), each.text()))
            .toList();
    if (!damaged.isEmpty()) {
      parts.add(
          Sql.query(
              "SELECT NULL, *, {0} FROM {1}",
              Collections.nCopies(cells.size() - 1, Sql.literal(null)),
              engine.upload(
                  Schema.of(
                      new Column("file", Type.STRING),
                      new Column("line", Type.INT64),
                      new Column("reason", Type.STRING),
                      new Column("text", Type.STRING)),
                  damaged)));
    }
    return Sql.query(
        "SELECT * FROM {0} ORDER BY {1} NULLS LAST, {2}, {3}",
        Sql.unionAll(parts), row, file, line);
  }
}
