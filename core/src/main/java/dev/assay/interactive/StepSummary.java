package dev.assay.interactive;

import dev.assay.error.AssayException;
import dev.assay.recipe.step.Step;
import dev.assay.sql.tree.Catalog;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import java.util.List;

/**
 * A step of a recipe in a few words.
 *
 * @param readsTables whether another table flows into it
 */
public record StepSummary(String verb, String subject, String why, boolean readsTables) {
  /** A step that cannot be read is listed too, with the mistake as its subject. */
  public static List<StepSummary> listIn(YamlEdit recipe) {
    return recipe.root().find("steps").stream()
        .flatMap(steps -> steps.items().stream())
        .map(StepSummary::of)
        .toList();
  }

  private static StepSummary of(YamlNode node) {
    try {
      Step step = Step.read(node, Catalog.EMPTY);
      boolean readsTables = !step.action().others().isEmpty();
      return new StepSummary(step.verb(), step.subject(), step.why(), readsTables);
    } catch (AssayException e) {
      String verb = node.isMap() && !node.keys().isEmpty() ? node.keys().get(0) : "?";
      return new StepSummary(verb, e.problem(), "", false);
    }
  }
}
