package dev.assay.recipe.step;

import dev.assay.error.Place;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Catalog;
import dev.assay.yaml.YamlNode;
import java.util.List;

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
}
