package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.Scalar;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces the listed values of a column, and leaves the others. */
record MapStep(Expr.Name column, String into, List<Mapping> mappings) implements Action {
  record Mapping(Scalar result, List<Scalar> variants) {}

  static Action read(YamlNode node, Catalog tables) {
    node.allowKeys("column", "values", "lookup", "from", "to", "into");
    Expr.Name column = NamedValues.column(node.get("column"));
    String into = node.find("into").map(YamlNode::text).orElse(column.name());
    return node.oneOf(List.of("values", "lookup")).key().equals("values")
        ? new MapStep(column, into, mappings(node.get("values")))
        : new LookupStep(
            column,
            into,
            Pipeline.read(node.get("lookup"), tables),
            node.find("from").map(NamedValues::column),
            node.find("to").map(NamedValues::column));
  }

  private static List<Mapping> mappings(YamlNode values) {
    List<Mapping> mappings = new ArrayList<>();
    Map<Optional<String>, String> meanings = new HashMap<>();
    for (YamlNode.Entry entry : values.entries()) {
      for (YamlNode variant : entry.value().oneOrMore()) {
        Optional<String> text = Scalar.of(variant).text();
        String earlier = meanings.computeIfAbsent(text, unused -> entry.key());
        if (!earlier.equals(entry.key())) {
          throw variant.error(
              "'%s' is mapped to both %s and %s. Keep one."
                  .formatted(text.orElse("null"), earlier, entry.key()));
        }
      }
      mappings.add(
          new Mapping(
              Scalar.of(entry.keyNode()),
              entry.value().oneOrMore().stream().map(Scalar::of).toList()));
    }
    return List.copyOf(mappings);
  }

  @Override
  public String subject() {
    return column.name();
  }

  @Override
  public List<Expr> expressions() {
    return List.of(column, Sql.column(into));
  }

  @Override
  public Width width() {
    return Width.NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    Type type = input.typeOf(column);
    // Words for numbers or dates make text of the values that stay.
    boolean labels =
        !type.is(Kind.STRING) && !mappings.stream().allMatch(each -> each.result().fits(type));
    List<Expr> cases = new ArrayList<>();
    for (Mapping mapping : mappings) {
      cases.add(matches(mapping.variants(), type));
      cases.add(mapping.result().as(labels ? Type.STRING : type));
    }
    cases.add(labels ? input.textOf(column) : column);
    Expr value = mappings.isEmpty() ? column : new Expr.Call("$CASE", cases, column.spot());
    return RowStage.setting(input, List.of(new Expr.Alias(value, into)), true)
        .assigning(List.of(RowStage.Assignment.mapping(column, into, value)));
  }

  private Expr matches(List<Scalar> variants, Type type) {
    List<Expr> tests = new ArrayList<>();
    List<Expr> sought = new ArrayList<>(List.of(column));
    for (Scalar variant : variants) {
      if (variant.isNull()) {
        tests.add(Sql.expr("{0} IS NULL", column));
      } else {
        sought.add(variant.as(type));
      }
    }
    if (sought.size() > 1) {
      tests.add(new Expr.Call("$IN", sought, variants.get(0).spot()));
    }
    return Sql.or(tests);
  }
}
