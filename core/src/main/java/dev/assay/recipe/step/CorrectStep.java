package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Scalar;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The owner's fix to one cell. The run stops unless the key and the old value find that one row.
 *
 * @param occurrence which of several such rows is meant, from 1; empty if there must be just one
 */
record CorrectStep(List<Cell> key, OptionalLong occurrence, Cell wrong, Scalar right)
    implements Action {
  record Cell(Expr.Name column, Scalar value) {
    Expr isIn(StepInput input) {
      return value.isNull()
          ? Sql.expr("{0} IS NULL", column)
          : new Expr.Call("$=", List.of(column, value.as(input.typeOf(column))), value.spot());
    }
  }

  static CorrectStep read(YamlNode node) {
    node.allowKeys("key", "occurrence", "column", "from", "to");
    Cell wrong = new Cell(NamedValues.column(node.get("column")), Scalar.of(node.get("from")));
    YamlNode key = node.get("key");
    if (key.entries().isEmpty()) {
      throw key.error("'key' finds the row, such as {payment_id: PAY-1}.");
    }
    return new CorrectStep(
        key.entries().stream()
            .map(entry -> new Cell(NamedValues.column(entry.keyNode()), Scalar.of(entry.value())))
            .toList(),
        node.find("occurrence").stream().mapToLong(CorrectStep::occurrence).findFirst(),
        wrong,
        Scalar.of(node.get("to")));
  }

  private static long occurrence(YamlNode node) {
    if (node.integer() < 1) {
      throw node.error("'occurrence' counts the rows with that key and old value, from 1.");
    }
    return node.integer();
  }

  @Override
  public String subject() {
    return wrong.column().name();
  }

  @Override
  public List<Expr> expressions() {
    return Stream.concat(key.stream(), Stream.of(wrong)).<Expr>map(Cell::column).toList();
  }

  @Override
  public Width width() {
    // Where there is no file order, any column may decide which row comes first.
    return occurrence.isEmpty() ? Width.NAMED : Width.WHOLE_ROW;
  }

  @Override
  public OrderUse orderUse() {
    return occurrence.isEmpty() ? OrderUse.NONE : OrderUse.TIES;
  }

  /** Later rows have no bearing on an occurrence, so a sample gives what a run does. */
  @Override
  public boolean combinesRows() {
    return false;
  }

  @Override
  public Stage plan(StepInput input) {
    Expr.Name column = wrong.column();
    requireFit(input.typeOf(column));
    Expr found = Sql.and(key.stream().map(cell -> cell.isIn(input)).toList());
    Expr due = Sql.and(List.of(found, wrong.isIn(input)));
    Expr fixed =
        new Expr.Call(
            "IF",
            List.of(chosen(input, due), right.as(input.typeOf(column)), column),
            right.spot());
    return RowStage.setting(input, List.of(new Expr.Alias(fixed, column.name())), true)
        .guarded(justOne(input, found, due));
  }

  private Expr chosen(StepInput input, Expr due) {
    return occurrence.isEmpty()
        ? due
        : Sql.expr(
            "{0} AND ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1}) = {2}",
            due, input.rowOrder(List.of()), occurrence.getAsLong());
  }

  /** Otherwise one cell would turn all of an inferred column back into text. */
  private void requireFit(Type type) {
    if (!right.fits(type)) {
      throw new SqlException(
          right.spot(),
          "'%s' is no %s, as the other cells of %s are. Write numbers as -1234.5 and dates as 2026-12-31, or convert the column to STRING first."
              .formatted(right.text().orElseThrow(), type.kind(), subject()));
    }
  }

  private Stage.Guard justOne(StepInput input, Expr found, Expr due) {
    String row = "with " + Sql.text(found);
    Expr amiss =
        occurrence.isEmpty() ? Sql.expr("due != 1") : Sql.expr("due < {0}", occurrence.getAsLong());
    String miscount =
        occurrence.isEmpty()
            ? " rows "
                + row
                + " have that value, and a correction is for one: its 'occurrence' can say which"
            : " of the rows "
                + row
                + " can be corrected, so there is no occurrence "
                + occurrence.getAsLong();
    return new Stage.Guard(
        Sql.query(
            """
            SELECT CASE WHEN found = 0 THEN {3} WHEN due = 0 THEN {4}
              ELSE CONCAT(CAST(due AS STRING), {5}) END AS $example
            FROM (SELECT COUNTIF({0}) AS found, COUNTIF({1}) AS due FROM {2}) WHERE {6}""",
            found,
            due,
            input.from(),
            "There is no longer a row " + row,
            "The row "
                + row
                + " no longer has "
                + subject()
                + " "
                + wrong.value().text().orElse("NULL"),
            miscount,
            amiss),
        "",
        ". Ask the owner again, then change or remove the step.",
        Optional.empty());
  }
}
