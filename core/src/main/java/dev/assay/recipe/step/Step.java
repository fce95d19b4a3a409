package dev.assay.recipe.step;

import static java.util.Objects.requireNonNull;

import dev.assay.error.Place;
import dev.assay.report.Addresses;
import dev.assay.sql.tree.Catalog;
import dev.assay.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One step of a recipe. A new verb is one {@link Action}, and one line here. */
public record Step(String verb, String why, Place place, Action action) {
  private static final Map<String, BiFunction<YamlNode, Catalog, Action>> VERBS =
      new LinkedHashMap<>();

  static {
    VERBS.put("set", SetStep::read);
    VERBS.put("cast", (node, tables) -> CastStep.read(node));
    VERBS.put("map", MapStep::read);
    VERBS.put("filter", FilterStep::read);
    VERBS.put("validate", ValidateStep::read);
    VERBS.put("dedupe", (node, tables) -> DedupeStep.read(node));
    VERBS.put("join", JoinStep::read);
    VERBS.put("union", UnionStep::read);
    VERBS.put("aggregate", AggregateStep::read);
    VERBS.put("flatten", (node, tables) -> FlattenStep.read(node));
    VERBS.put("unnest", (node, tables) -> UnnestStep.read(node));
    VERBS.put("rename", (node, tables) -> RenameStep.read(node));
    VERBS.put("drop", (node, tables) -> new DropStep(node.names()));
    VERBS.put("keep", (node, tables) -> KeepStep.read(node));
    VERBS.put("correct", (node, tables) -> CorrectStep.read(node));
    VERBS.put("sql", (node, tables) -> new SqlStep(node.query(tables)));
  }

  public static List<String> verbs() {
    return List.copyOf(VERBS.keySet());
  }

  /** Reads a step, and opens none of the tables that it names. */
  public static Step read(YamlNode node, Catalog tables) {
    node.allowKeys(Stream.concat(VERBS.keySet().stream(), Stream.of("why")).toList());
    YamlNode.Entry verb = node.oneOf(VERBS.keySet());
    return new Step(
        verb.key(),
        node.find("why").map(YamlNode::text).orElse(""),
        verb.value().place(),
        requireNonNull(VERBS.get(verb.key())).apply(verb.value(), tables));
  }

  public String subject() {
    return Addresses.withoutSecretsInSql(action.subject());
  }

  public Step with(Action other) {
    return new Step(verb, why, place, other);
  }
}
