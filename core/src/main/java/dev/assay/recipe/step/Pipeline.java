package dev.assay.recipe.step;

import dev.assay.error.Place;
import dev.assay.report.Addresses;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Trees;
import dev.assay.yaml.YamlNode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A source, and the steps that clean it. */
public record Pipeline(SourceSpec source, List<Step> steps, Place place) {
  /** A source alone, or a map of {@code source} and {@code steps}. */
  static Pipeline read(YamlNode node, Catalog tables) {
    if (!node.isMap() || !node.has("source")) {
      return new Pipeline(node.source(), List.of(), node.place());
    }
    return of(node.allowKeys("source", "steps"), node.get("source").source(), tables);
  }

  /** A side table's location as the recipe has it, so without the value of any secret. */
  static String written(YamlNode node) {
    return node.isMap()
        ? written(node.find("source").orElseGet(() -> node.get("path")))
        : Addresses.withoutSecrets(node.text());
  }

  public static Pipeline of(YamlNode node, SourceSpec source, Catalog tables) {
    return new Pipeline(
        source,
        node.find("steps").map(YamlNode::items).orElse(List.of()).stream()
            .map(step -> Step.read(step, tables))
            .toList(),
        node.find("source").orElse(node).place());
  }

  public Pipeline firstSteps(int count) {
    return new Pipeline(source, steps.subList(0, count), place);
  }

  public List<Action> actions() {
    return steps.stream().map(Step::action).toList();
  }

  /** This pipeline, and then those of its side tables at any depth. */
  public List<Pipeline> withOthers() {
    return Stream.concat(
            Stream.of(this),
            actions().stream()
                .flatMap(action -> action.others().stream())
                .flatMap(other -> other.withOthers().stream()))
        .toList();
  }

  public List<Expr> expressions() {
    return actions().stream().flatMap(action -> action.expressions().stream()).toList();
  }

  /** The names, in lower case, beyond which no column of the source matters; empty if all may. */
  public Optional<Set<String>> namesThatMatter() {
    Set<String> names = new HashSet<>();
    for (Action action : actions()) {
      if (action.width() == Action.Width.WHOLE_ROW) {
        break;
      }
      names.addAll(namesIn(action.expressions()));
      if (action.width() == Action.Width.ONLY_NAMED) {
        return Optional.of(names);
      }
    }
    return Optional.empty();
  }

  /** Whatever in some expressions may be a column, in lower case. */
  public static Set<String> namesIn(List<Expr> expressions) {
    Set<String> names = new HashSet<>();
    for (Expr expr : expressions) {
      Trees.find(expr, Expr.Name.class).forEach(name -> names.add(Schema.key(name.name())));
      Trees.find(expr, Expr.Field.class).forEach(field -> names.add(Schema.key(field.name())));
    }
    return names;
  }
}
