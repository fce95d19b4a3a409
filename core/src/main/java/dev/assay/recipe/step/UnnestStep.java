package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One row for each element of an array. A row with none stays, with NULL. */
record UnnestStep(Expr.Name column, Optional<String> name, Optional<String> offset)
    implements Action {
  static UnnestStep read(YamlNode node) {
    if (!node.isMap()) {
      return new UnnestStep(NamedValues.column(node), Optional.empty(), Optional.empty());
    }
    return new UnnestStep(
        NamedValues.column(node.allowKeys("column", "as", "offset").get("column")),
        node.find("as").map(YamlNode::text),
        node.find("offset").map(YamlNode::text));
  }

  @Override
  public String subject() {
    return column.name();
  }

  @Override
  public List<Expr> expressions() {
    return List.of(column);
  }

  @Override
  public boolean combinesRows() {
    return false;
  }

  @Override
  public Stage plan(StepInput input) {
    Column own = input.schema().require(column);
    Symbol rows = input.symbol("input");
    Symbol element = input.symbol("element");
    Symbol place = input.symbol("offset");
    List<Expr.Alias> columns = new ArrayList<>();
    for (Column each : input.schema().all()) {
      columns.add(
          each.equals(own)
              ? new Expr.Alias(element.column(), name.orElse(own.name()))
              : new Expr.Alias(Sql.column(rows.name(), each.name()), each.name()));
    }
    offset.ifPresent(called -> columns.add(new Expr.Alias(place.column(), called)));
    List<Expr> items = new ArrayList<>(NamedValues.distinct(columns));
    if (input.numbered()) {
      items.add(Sql.as(Sql.expr("ROW_NUMBER() OVER (ORDER BY $row, {0})", place), Symbol.ROW));
    }
    return new Stage.Rebuilt(
        Sql.query(
            "SELECT {0} FROM {1} LEFT JOIN UNNEST({2}) AS {3} WITH OFFSET AS {4}",
            items, input.from().as(rows.name()), elements(own), element, place),
        input.numbered(),
        true,
        false);
  }

  private Expr elements(Column own) {
    if (own.type().is(Kind.ARRAY)) {
      return column;
    }
    Expr text = own.type().is(Kind.JSON) ? Sql.expr("TO_JSON_STRING({0})", column) : column;
    return Sql.expr(
        "IFNULL(JSON_VALUE_ARRAY({0}), IFNULL({1}, IF({0} IS NULL, NULL, ERROR({2}))))",
        column,
        new Expr.Call("JSON_QUERY_ARRAY", List.of(text), column.spot()),
        "A cell of "
            + own.name()
            + " is not a JSON array. Reject such rows in a validate step first.");
  }
}
