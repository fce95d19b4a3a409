package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps one row of each key.
 *
 * @param key empty for whole rows
 */
record DedupeStep(List<Expr.Name> key, List<Expr> orderBy, boolean keepsLast) implements Action {
  static DedupeStep read(YamlNode node) {
    if (!node.isMap() && !node.isNull()) {
      return new DedupeStep(node.names(), List.of(), false);
    }
    node.allowKeys("key", "by", "keep", "order_by");
    return new DedupeStep(
        node.find("key").or(() -> node.find("by")).map(YamlNode::names).orElse(List.of()),
        node.find("order_by").map(YamlNode::sortKeys).orElse(List.of()),
        node.find("keep")
            .filter(keep -> keep.choice(List.of("first", "last")).equals("last"))
            .isPresent());
  }

  @Override
  public String subject() {
    return NamedValues.list(key);
  }

  @Override
  public List<Expr> expressions() {
    return Stream.concat(key.stream(), orderBy.stream()).toList();
  }

  @Override
  public OrderUse orderUse() {
    return key.isEmpty() ? OrderUse.NONE : orderBy.isEmpty() ? OrderUse.DECISIVE : OrderUse.TIES;
  }

  @Override
  public Stage plan(StepInput input) {
    List<Column> columns =
        key.isEmpty()
            ? input.schema().columns()
            : key.stream().map(input.schema()::require).toList();
    input.context().requireKeysApart(key.stream().map(Expr.Name::name).toList());
    if (key.isEmpty()
        && isPlain(input)
        && columns.stream().noneMatch(column -> showsItsText(column, input))) {
      return new Stage.Rebuilt(
          Sql.query("SELECT DISTINCT * FROM {0}", input.from()), false, true, false);
    }
    List<Expr> order = Stream.concat(orderBy.stream(), input.rowOrder(columns).stream()).toList();
    Expr first =
        Sql.expr(
            "ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1}) = 1",
            columns.stream().map(column -> compared(column, input)).toList(),
            keepsLast ? order.stream().map(DedupeStep::reversed).toList() : order);
    return RowStage.passing(input.from(), RowStage.Reach.WINDOW).keeping(Optional.of(first));
  }

  private Expr compared(Column column, StepInput input) {
    Expr value = Sql.column(column.name());
    return key.isEmpty() && showsItsText(column, input)
        ? Sql.expr("ASSAY.WRITTEN({0})", value)
        : Sql.partitionKey(value, column.type());
  }

  /** Rows are no copies if a later step would show that they differ, as 1.1 and 1.10 do. */
  private static boolean showsItsText(Column column, StepInput input) {
    return column.typing() == Column.Typing.INFERRED
        && input.context().isLaterReadAsWritten(column.name());
  }

  /** Whether DISTINCT would see the user's columns and no others, and can compare them. */
  private static boolean isPlain(StepInput input) {
    return !input.accounting()
        && !input.numbered()
        && input.schema().all().stream()
            .allMatch(column -> !column.hidden() && column.type().isGroupable());
  }

  private static Expr reversed(Expr key) {
    return key instanceof Expr.Sorted sorted
        ? new Expr.Sorted(sorted.value(), !sorted.descending(), !sorted.nullsFirst())
        : Sql.descending(key);
  }
}
