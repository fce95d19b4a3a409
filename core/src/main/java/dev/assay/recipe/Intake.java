package dev.assay.recipe;

import dev.assay.engine.Engine;
import dev.assay.recipe.step.Stage;
import dev.assay.source.Source;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * A source's typed rows, each converted once, beside their cells as written.
 *
 * @param kept the columns that the first step sees
 * @param misfits a rejection for each column whose cells may not fit its declared type
 */
record Intake(Schema raw, Query rows, List<String> kept, List<Stage.Rejection> misfits) {
  static Intake of(TypedSource source, boolean withFileName) {
    Table table = source.source().table();
    Schema raw = table.schema();
    List<Expr> items = new ArrayList<>(typedItems(source, withFileName));
    raw.find(Engine.ROW).ifPresent(row -> items.add(Sql.as(Sql.column(Engine.ROW), Engine.ROW)));
    List<String> kept = items.stream().map(item -> ((Expr.Alias) item).name()).toList();
    List<Stage.Rejection> misfits = new ArrayList<>();
    for (Column column : raw.columns()) {
      String name = column.name();
      Expr written = Sql.column(spare(raw, name));
      items.add(Sql.as(Sql.column(name), spare(raw, name)));
      if (!source.misfit(name).orElse(Sql.FALSE).equals(Sql.FALSE)) {
        Expr text = Sql.expr("CAST({0} AS STRING)", written);
        misfits.add(
            new Stage.Rejection(
                Sql.expr(
                    "IF({0} IS NULL, NOT {1}, FALSE)",
                    Sql.column(name), source.typing(name).isMissing(text)),
                Sql.expr(
                    "CONCAT({0}, {1}, {2})",
                    name + " is '", text, "', which is not " + source.type(name))));
      }
    }
    return new Intake(raw, Sql.query("SELECT {0} FROM {1}", items, table), kept, misfits);
  }

  static List<Expr> typedItems(TypedSource source, boolean withFileName) {
    return source.source().table().schema().all().stream()
        .filter(
            column -> !column.hidden() || (withFileName && column.name().equals(Source.FILE_NAME)))
        .map(
            column ->
                Sql.as(
                    column.hidden() ? Sql.column(column.name()) : source.value(column.name()),
                    column.name()))
        .toList();
  }

  Expr written(String column) {
    return Sql.column(spare(raw, column));
  }

  private static String spare(Schema raw, String column) {
    return Ledger.PREFIX + "written" + raw.names().indexOf(column);
  }
}
