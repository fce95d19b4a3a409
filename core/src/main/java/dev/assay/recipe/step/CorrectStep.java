package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Scalar;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The owner's fix to one cell. The run stops unless just one row has that key and old value. */
record CorrectStep(List<Cell> key, Cell wrong, Scalar right) implements Action {
  record Cell(Expr.Name column, Scalar value) {
    Expr isIn(StepInput input) {
      return value.isNull()
          ? Sql.expr("{0} IS NULL", column)
          : new Expr.Call("$=", List.of(column, value.as(input.typeOf(column))), value.spot());
    }
  }

  static CorrectStep read(YamlNode node) {
    node.allowKeys("key", "column", "from", "to");
    Cell wrong = new Cell(NamedValues.column(node.get("column")), Scalar.of(node.get("from")));
    YamlNode key = node.get("key");
    if (key.entries().isEmpty()) {
      throw key.error("'key' finds the row, such as {payment_id: PAY-1}.");
    }
    return new CorrectStep(
        key.entries().stream()
            .map(entry -> new Cell(NamedValues.column(entry.keyNode()), Scalar.of(entry.value())))
            .toList(),
        wrong,
        Scalar.of(node.get("to")));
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
    return Width.NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    Expr.Name column = wrong.column();
    requireFit(input.typeOf(column));
    Expr found = Sql.and(key.stream().map(cell -> cell.isIn(input)).toList());
    Expr due = Sql.and(List.of(found, wrong.isIn(input)));
    Expr fixed =
        new Expr.Call("IF", List.of(due, right.as(input.typeOf(column)), column), right.spot());
    return RowStage.setting(input, List.of(new Expr.Alias(fixed, column.name())), true)
        .guarded(justOne(input, found, due));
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
    return new Stage.Guard(
        Sql.query(
            """
            SELECT CASE WHEN found = 0 THEN {3} WHEN due = 0 THEN {4}
              ELSE CONCAT(CAST(due AS STRING), {5}) END AS $example
            FROM (SELECT COUNTIF({0}) AS found, COUNTIF({1}) AS due FROM {2}) WHERE due != 1""",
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
            " rows " + row + " have that value, and a correction is for one"),
        "",
        ". Ask the owner again, then change or remove the step.",
        Optional.empty());
  }
}
