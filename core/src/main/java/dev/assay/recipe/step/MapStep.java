package dev.assay.recipe.step;

import dev.assay.destination.EngineText;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces some values of a column, from a list or a lookup table, and leaves the others. */
final class MapStep implements Step.Verb {
  private final YamlNode node;
  private final Expr.Name column;
  private final Optional<Feed> lookup;

  MapStep(YamlNode node, Catalog catalog) {
    this.node = node.allowKeys("column", "values", "lookup", "from", "to", "into");
    column = node.get("column").names().get(0);
    lookup =
        node.oneOf(List.of("values", "lookup")).key().equals("lookup")
            ? Optional.of(Feed.read(node.get("lookup"), catalog))
            : Optional.empty();
  }

  @Override
  public Stage plan(Input input) {
    input.schema().require(column);
    String target = node.find("into").map(YamlNode::text).orElse(column.name());
    if (lookup.isEmpty()) {
      return Stage.PerRow.setting(
          input,
          Map.of(target, listed(input.typeOf(column), !target.equalsIgnoreCase(column.name()))));
    }
    Input table = input.others().read(lookup.get());
    Expr from = side("from", 0, table.schema());
    Expr to = side("to", 1, table.schema());
    Query pairs =
        Sql.query(
            "SELECT DISTINCT {0} AS map_from, {1} AS map_to FROM {2} WHERE {0} IS NOT NULL",
            from, to, table.from());
    Expr value =
        new Expr.Call(
            "IF",
            List.of(Sql.expr("map_from IS NULL"), column, Sql.column("map_to")),
            column.spot());
    boolean replaces = input.schema().find(target).isPresent();
    List<Expr> items =
        new ArrayList<>(
            List.of(
                new Expr.Star(
                    Sql.column("mapped"),
                    List.of(),
                    replaces ? List.of(new Expr.Alias(value, target)) : List.of(),
                    List.of(),
                    Spot.NONE)));
    if (!replaces) {
      items.add(Sql.as(value, target));
    }
    From joined =
        new From.Join(
            "LEFT",
            input.from().as("mapped"),
            new From.Derived(pairs, "lookup"),
            new Expr.Call("$=", List.of(column, Sql.column("map_from")), column.spot()),
            List.of(),
            column.spot());
    Stage.Guard ambiguous =
        new Stage.Guard(
            Sql.query(
                "SELECT CAST(map_from AS STRING) AS value FROM {0} GROUP BY 1 HAVING COUNT(*) > 1 ORDER BY 1 LIMIT 5",
                pairs),
            rows ->
                "The lookup table gives more than one result for "
                    + Figures.list(
                        rows.stream().map(row -> "'" + row.getString("value") + "'").toList())
                    + ". Keep one row for each.");
    return new Stage.PerRow(
        joined,
        items,
        Optional.empty(),
        List.of(),
        true,
        Map.of(target, Sql.expr("{0} IS NOT NULL", column)),
        Optional.empty(),
        false,
        List.of(ambiguous));
  }

  private Expr side(String key, int position, Schema table) {
    if (!node.has(key) && table.columns().size() != 2) {
      throw node.error("Name the lookup table's columns with 'from' and 'to'.");
    }
    return Sql.column(
        node.find(key)
            .map(name -> table.require(name.names().get(0)))
            .orElseGet(() -> table.columns().get(position))
            .name());
  }

  private Expr listed(Type type, boolean apart) {
    // Labels for numbers go to their own column, and the numbers stay numbers.
    boolean labels =
        apart
            && type.isNumber()
            && node.get("values").entries().stream()
                .anyMatch(
                    entry -> !entry.keyNode().isNull() && !entry.key().matches("[-+]?[\\d.]+"));
    List<Expr> cases = new ArrayList<>();
    Map<String, String> meanings = new HashMap<>();
    for (YamlNode.Entry entry : node.get("values").entries()) {
      List<Expr> sought = new ArrayList<>(List.of(column));
      List<Expr> tests = new ArrayList<>();
      for (YamlNode variant :
          entry.value().isNull() ? List.of(entry.value()) : entry.value().oneOrMore()) {
        String earlier =
            variant.isNull() ? null : meanings.putIfAbsent(variant.text(), entry.key());
        if (earlier != null && !earlier.equals(entry.key())) {
          throw variant.error(
              "'"
                  + variant.text()
                  + "' is mapped to both "
                  + earlier
                  + " and "
                  + entry.key()
                  + ". Keep one.");
        }
        if (variant.isNull()) {
          tests.add(Sql.expr("{0} IS NULL", column));
        } else {
          sought.add(variant.value(type));
        }
      }
      if (sought.size() > 1) {
        tests.add(new Expr.Call("$IN", sought, new Spot(entry.value().place())));
      }
      cases.addAll(
          List.of(
              Sql.or(tests),
              entry.keyNode().isNull()
                  ? Sql.literal(null)
                  : entry.keyNode().value(labels ? Type.STRING : type)));
    }
    cases.add(labels ? EngineText.of(column, type) : column);
    return cases.size() == 1 ? column : new Expr.Call("$CASE", cases, column.spot());
  }
}
