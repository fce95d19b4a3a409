package dev.assay.recipe.step;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Adds the rows of other tables after the input's, matching columns by name. */
record UnionStep(List<Pipeline> others, boolean allowsMissing, String subject) implements Action {
  /** Each part's row numbers start this many bits above the last part's. */
  private static final int ROW_BITS = 40;

  static UnionStep read(YamlNode node, Catalog tables) {
    boolean detailed = node.isMap() && node.has("with");
    List<YamlNode> parts =
        (detailed ? node.allowKeys("with", "allow_missing").get("with") : node).oneOrMore();
    return new UnionStep(
        parts.stream().map(part -> Pipeline.read(part, tables)).toList(),
        detailed && node.find("allow_missing").map(YamlNode::bool).orElse(false),
        parts.stream().map(Pipeline::written).collect(joining(", ")));
  }

  @Override
  public List<Expr> expressions() {
    return List.of();
  }

  @Override
  public boolean combinesRows() {
    return false;
  }

  @Override
  public Stage plan(StepInput input) {
    List<StepInput> parts =
        Stream.concat(Stream.of(input), others.stream().map(input.context()::read)).toList();
    Map<String, String> names = new LinkedHashMap<>();
    parts.forEach(
        part -> part.schema().names().forEach(name -> names.putIfAbsent(Schema.key(name), name)));
    for (int i = 0; i < parts.size() && !allowsMissing; i++) {
      requireAll(
          names.values(),
          parts.get(i),
          i == 0 ? "The input" : others.get(i - 1).source().location());
    }
    input.hidden().forEach(name -> names.putIfAbsent(Schema.key(name), name));
    boolean numbered = parts.stream().allMatch(StepInput::numbered);
    List<Query> selects = new ArrayList<>();
    for (StepInput part : parts) {
      List<Expr> items = new ArrayList<>();
      for (String name : names.values()) {
        items.add(Sql.as(part.schema().find(name).isPresent() ? Sql.column(name) : null, name));
      }
      if (numbered) {
        items.add(Sql.as(rowOf(selects.size()), Symbol.ROW));
      }
      selects.add(Sql.query("SELECT {0} FROM {1}", items, part.from()));
    }
    return new Stage.Rebuilt(Sql.unionAll(selects), numbered, true, false);
  }

  /** An earlier union has left gaps in the numbers, so each part counts its rows afresh. */
  private static Expr rowOf(long part) {
    return Sql.expr("ROW_NUMBER() OVER (ORDER BY $row) + {0}", part << ROW_BITS);
  }

  private static void requireAll(Collection<String> names, StepInput part, String label) {
    List<String> lacking =
        names.stream().filter(name -> part.schema().find(name).isEmpty()).toList();
    if (!lacking.isEmpty()) {
      throw new AssayException(label + " lacks " + Figures.list(lacking, 5) + ".")
          .advising(
              Remedy.Kind.ALLOW_MISSING,
              "To fill with NULL, write union: {with: ..., allow_missing: true}.");
    }
  }
}
