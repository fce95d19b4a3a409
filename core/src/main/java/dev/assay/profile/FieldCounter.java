package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.RepeatedItems;
import dev.assay.source.FieldCount;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts the fields inside a table's nested columns. */
final class FieldCounter {
  private record Field(String path, Expr value, Type type) {
    /** This field, and those inside it. */
    Stream<Field> withInner() {
      return Stream.concat(
          Stream.of(this),
          type.fields().stream()
              .filter(inner -> !inner.name().isEmpty())
              .map(
                  inner ->
                      new Field(
                          path + "." + inner.name(),
                          new Expr.Field(value, inner.name(), Spot.NONE),
                          inner.type()))
              .flatMap(Field::withInner));
    }

    Stream<Expr> aggregates() {
      Stream<Expr> ofArray =
          Stream.concat(
              Stream.of("MIN", "MAX", "SUM")
                  .map(function -> Sql.expr(function + "(ARRAY_LENGTH({0}))", value)),
              Stream.of(Sql.expr("COUNTIF({0})", RepeatedItems.in(value))));
      return Stream.concat(
          Stream.of(Sql.expr("COUNT({0})", value)), type.is(Kind.ARRAY) ? ofArray : Stream.empty());
    }

    /** Takes the results of its aggregates, in their order. */
    NestedField decode(Iterator<Long> counts, long rows) {
      long present = counts.next();
      return new NestedField(
          path,
          present,
          rows - present,
          0,
          type.is(Kind.ARRAY)
              ? Optional.of(
                  new NestedField.ArrayShape(
                      counts.next(), counts.next(), counts.next(), counts.next()))
              : Optional.empty());
    }
  }

  private FieldCounter() {}

  /** What the JSON reader counted, if anything, takes the place of the engine's counts. */
  static List<NestedField> count(Engine engine, LoadedRows loaded, List<FieldCount> byReader) {
    List<NestedField> byEngine = byEngine(engine, loaded);
    if (byReader.isEmpty()) {
      return byEngine;
    }
    Schema columns = new Schema(loaded.plans().stream().map(ColumnPlan::stored).toList());
    Map<String, NestedField.ArrayShape> arrays = new HashMap<>();
    byEngine.forEach(field -> field.array().ifPresent(shape -> arrays.put(field.path(), shape)));
    return byReader.stream()
        .filter(field -> columns.find(field.path().get(0)).isPresent())
        .map(
            field ->
                new NestedField(
                    field.name(),
                    field.present(),
                    field.nulls(),
                    field.absent(),
                    Optional.ofNullable(arrays.get(field.name()))))
        .toList();
  }

  private static List<NestedField> byEngine(Engine engine, LoadedRows loaded) {
    List<ColumnPlan> nested =
        loaded.plans().stream().filter(plan -> !plan.stored().type().isOrderable()).toList();
    if (nested.isEmpty()) {
      return List.of();
    }
    List<Field> fields =
        nested.stream()
            .flatMap(
                plan ->
                    new Field(plan.name(), Sql.column(plan.name()), plan.stored().type())
                        .withInner())
            .toList();
    Iterator<Long> counts =
        engine
            .query(
                Sql.query(
                    "SELECT {0} FROM {1} AS $rows",
                    fields.stream().flatMap(Field::aggregates).toList(),
                    loaded.typed(loaded.table(), nested, List.of())))
            .single()
            .values()
            .stream()
            .map(count -> count instanceof Long number ? number : 0L)
            .iterator();
    return fields.stream().map(field -> field.decode(counts, loaded.count())).toList();
  }
}
