package dev.assay.recipe.step;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.error.Place;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One step of a recipe. A new verb is one class, and one line here. */
public record Step(String verb, String why, YamlNode node, Verb action) {
  /** What a verb does. It is asked more than once, and must give the same each time. */
  public interface Verb {
    Stage plan(Input input);
  }

  private static final Map<String, BiFunction<YamlNode, Catalog, Verb>> VERBS =
      new LinkedHashMap<>();

  static {
    VERBS.put("set", ColumnSteps::set);
    VERBS.put("cast", CastStep::new);
    VERBS.put("map", MapStep::new);
    VERBS.put("filter", RowSteps::filter);
    VERBS.put("validate", RowSteps::validate);
    VERBS.put("dedupe", RowSteps::dedupe);
    VERBS.put("join", JoinStep::new);
    VERBS.put("union", ReshapeSteps::union);
    VERBS.put("aggregate", ReshapeSteps::aggregate);
    VERBS.put("flatten", FlattenStep::new);
    VERBS.put("unnest", ReshapeSteps::unnest);
    VERBS.put("rename", ColumnSteps::rename);
    VERBS.put("drop", ColumnSteps::drop);
    VERBS.put("keep", ColumnSteps::keep);
    VERBS.put("correct", RowSteps::correct);
    VERBS.put("sql", ReshapeSteps::sql);
  }

  public static List<String> verbs() {
    return List.copyOf(VERBS.keySet());
  }

  public static Step read(YamlNode node, Catalog catalog) {
    node.allowKeys(Stream.concat(VERBS.keySet().stream(), Stream.of("why")).toList());
    YamlNode.Entry verb = node.oneOf(VERBS.keySet());
    return new Step(
        verb.key(),
        node.find("why").map(YamlNode::text).orElse(""),
        verb.value(),
        requireNonNull(VERBS.get(verb.key())).apply(verb.value(), catalog));
  }

  public Place place() {
    return node.place();
  }

  /** A few words on what it is about. */
  public String subject() {
    if (node.isScalar()) {
      return node.isNull() ? "" : node.text().replaceAll("\\s+", " ");
    }
    if (node.isList()) {
      return node.items().stream()
          .map(item -> item.isScalar() ? item.text() : YamlText.inline(item.plain()))
          .collect(joining(", "));
    }
    if (Set.of("set", "cast", "rename").contains(verb)) {
      return String.join(", ", node.keys());
    }
    return Stream.of("column", "with", "source", "by", "key", "expect")
        .flatMap(key -> node.find(key).stream())
        .findFirst()
        .map(
            found ->
                found.isMap()
                    ? found.find("source").or(() -> found.find("path")).orElse(found)
                    : found)
        .map(
            found ->
                found.isMap() ? YamlText.inline(found.plain()) : String.join(", ", found.texts()))
        .orElse("");
  }

  /** The columns that it casts to STRING. */
  public List<String> columnsMadeText() {
    return !verb.equals("cast")
        ? List.of()
        : node.entries().stream()
            .filter(
                entry ->
                    (entry.value().isMap() ? entry.value().get("type") : entry.value())
                        .type()
                        .is(Kind.STRING))
            .map(YamlNode.Entry::key)
            .toList();
  }

  /**
   * Whether it keeps one row of several by their order in the file, which a table does not have.
   */
  public boolean reliesOnFileOrder() {
    return verb.equals("dedupe")
        && !node.isNull()
        && (!node.isMap() || ((node.has("key") || node.has("by")) && !node.has("order_by")));
  }

  /** The columns, in lower case, that it sets with the clock or by chance. */
  public Set<String> unsteadyColumns() {
    return !verb.equals("set")
        ? Set.of()
        : node.entries().stream()
            .filter(
                entry ->
                    entry
                        .value()
                        .text()
                        .matches(
                            "(?is).*\\b(CURRENT_(DATE|TIME|DATETIME|TIMESTAMP)\\b|(GENERATE_UUID|RAND)\\s*\\().*"))
            .map(entry -> Schema.key(entry.key()))
            .collect(Collectors.toSet());
  }
}
