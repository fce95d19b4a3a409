package dev.assay.check;

import dev.assay.check.rule.RuleScope;
import dev.assay.destination.EngineText;
import dev.assay.source.Origin;
import dev.assay.source.SetAside;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lists failing rows as they were written, each with its place in the source and its reasons. */
record FailingRows(RuleScope scope, FailedRows failed) {
  private static final Symbol REASONS = Symbol.of("reasons");

  /** What one reason adds to a list. */
  sealed interface Part {}

  /** Those of the stored failing rows that meet a condition. */
  record OfTable(String id, Expr condition) implements Part {}

  /** The rows of a rule's query, which have no place, and only some of the table's columns. */
  record OfQuery(String id, Query rows) implements Part {}

  record DamagedLines() implements Part {}

  Query list(List<Part> parts) {
    List<Expr> ids = new ArrayList<>();
    List<Query> others = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof OfTable rows) {
        ids.add(Sql.expr("IF({0}, {1}, NULL)", rows.condition(), rows.id()));
      } else {
        others.add(part instanceof OfQuery query ? ofQuery(query) : damagedLines());
      }
    }
    Query chosen =
        Sql.query(
            "SELECT * FROM (SELECT *, ARRAY_TO_STRING([{0}, CAST(NULL AS STRING)], '; ') AS {1} FROM {2}) WHERE {1} != ''",
            ids, REASONS, failed.table());
    others.add(0, ofTable(chosen));
    return named(Sql.unionAll(others));
  }

  /** Each part has these columns: the row's number, file and line, its reasons, and its cells. */
  private Query ofTable(Query chosen) {
    List<Expr> cells = IntStream.range(0, width()).mapToObj(i -> RowScan.cell(i).column()).toList();
    if (!hasPlaces()) {
      return Sql.query("SELECT {0}, $reasons, {1} FROM {2}", noPlace(), cells, chosen);
    }
    List<List<Object>> places = new ArrayList<>();
    scope.engine().stream(
        Sql.query("SELECT {0} FROM {1}", Symbol.ROW, chosen),
        row -> {
          Origin origin = source().locate(row.getLong(Symbol.ROW));
          places.add(List.of(row.getLong(Symbol.ROW), shown(origin.file()), origin.line()));
        });
    Schema schema =
        Schema.of(
            new Column("ordinal", Type.INT64),
            new Column("file", Type.STRING),
            new Column("line", Type.INT64));
    return Sql.query(
        "SELECT ordinal + 1 AS number, file, line, $reasons, {0} FROM {1} JOIN {2} ON ordinal = {3}",
        cells, chosen, scope.engine().upload(schema, places), Symbol.ROW);
  }

  /** A column that the table has keeps its place, and any other follows the reason's id. */
  private Query ofQuery(OfQuery part) {
    Schema schema = Sql.schemaOf(part.rows());
    Function<Column, Expr> text = column -> EngineText.of(Sql.column(column.name()), column.type());
    List<Expr> cells =
        scope.schema().names().stream()
            .map(name -> schema.find(name).map(text).orElse(Sql.nullOf(Type.STRING)))
            .toList();
    List<Expr> reason = new ArrayList<>(List.of(Sql.literal(part.id())));
    for (Column column : schema.columns()) {
      if (scope.schema().find(column.name()).isEmpty()) {
        reason.add(Sql.literal((reason.size() == 1 ? ": " : ", ") + column.name() + " "));
        reason.add(Sql.expr("IFNULL({0}, 'NULL')", text.apply(column)));
      }
    }
    return Sql.query(
        "SELECT {0}, CONCAT({1}), {2} FROM {3}", noPlace(), reason, cells, part.rows());
  }

  /** The whole line stands in the first column. */
  private Query damagedLines() {
    List<List<Object>> lines =
        source().reading().damaged().stream()
            .map(each -> each.row(this::shown, CheckPlan.DAMAGED_LINES + ": "))
            .toList();
    return Sql.query(
        "SELECT {0}, *, {1} FROM {2}",
        Sql.nullOf(Type.INT64),
        Collections.nCopies(width() - 1, Sql.nullOf(Type.STRING)),
        scope.engine().upload(SetAside.COLUMNS, lines));
  }

  private Query named(Query all) {
    Schema schema = scope.schema();
    List<Expr> items = new ArrayList<>();
    if (hasPlaces()) {
      items.add(Sql.as(Sql.column("number"), schema.unused("row")));
      items.add(Sql.as(Sql.column("file"), schema.unused("file")));
      items.add(Sql.as(Sql.column("line"), schema.unused("line")));
    }
    items.add(Sql.as(REASONS.column(), schema.unused("reasons")));
    for (String name : schema.names()) {
      items.add(Sql.as(RowScan.cell(items.size() - (hasPlaces() ? 4 : 1)).column(), name));
    }
    return hasPlaces()
        ? Sql.query("SELECT {0} FROM {1} ORDER BY 1 NULLS LAST, 2, 3, 4", items, all)
        : Sql.query("SELECT {0} FROM {1}", items, all);
  }

  private static List<Expr> noPlace() {
    return List.of(
        Sql.as(Sql.nullOf(Type.INT64), "number"),
        Sql.as(Sql.nullOf(Type.STRING), "file"),
        Sql.as(Sql.nullOf(Type.INT64), "line"));
  }

  private boolean hasPlaces() {
    return failed.table().schema().has(Symbol.ROW);
  }

  private int width() {
    return scope.schema().names().size();
  }

  private Source source() {
    return scope.table().source().source();
  }

  private String shown(String file) {
    return scope.job().session().secrets().mask(file);
  }
}
