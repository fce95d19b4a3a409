package dev.assay.recipe.step;

import dev.assay.error.Place;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;

/** A source, and the steps that clean it. */
public record Feed(SourceSpec source, List<Step> steps, Place place) {
  /** A source alone, or a map of {@code source} and {@code steps}. */
  static Feed read(YamlNode node, Catalog catalog) {
    if (!node.isMap() || !node.has("source")) {
      return new Feed(node.source(), List.of(), node.place());
    }
    return of(node.allowKeys("source", "steps"), node.get("source").source(), catalog);
  }

  public static Feed of(YamlNode node, SourceSpec source, Catalog catalog) {
    return new Feed(
        source,
        node.find("steps").map(YamlNode::items).orElse(List.of()).stream()
            .map(step -> Step.read(step, catalog))
            .toList(),
        node.find("source").orElse(node).place());
  }

  public Feed withSteps(List<Step> others) {
    return new Feed(source, others, place);
  }

  /** Whether no step before this one, counted from 0, names a column. */
  public boolean leavesAlone(String column, int step) {
    return steps.subList(0, step).stream()
        .noneMatch(
            earlier ->
                Schema.key(String.valueOf(earlier.node().plain())).contains(Schema.key(column)));
  }

  /**
   * What a step does. A cast also learns how the source spells the columns that reach it untouched.
   */
  public Step.Verb action(int step, TypedSource typed) {
    Step.Verb action = steps.get(step).action();
    return action instanceof CastStep cast
        ? input ->
            cast.plan(
                input,
                (column, type) ->
                    leavesAlone(column, step)
                        ? typed.localSpelling(column, type)
                        : Optional.empty())
        : action;
  }
}
