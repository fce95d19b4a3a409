package dev.assay.recipe.importing;

import static java.util.stream.Collectors.joining;

import dev.assay.recipe.importing.Preparation.Chain;
import dev.assay.recipe.importing.Preparation.ImportedStep;
import dev.assay.recipe.importing.Preparation.LoadMode;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reads the older {@code .dp.yaml}: nodes that each take a table, a node or a join, and have steps.
 */
final class YamlPreparation {
  static final String NO_EXPIRY =
      "Rejects do not expire, so the error table's retention is left out.";
  private static final List<String> STEPS =
      List.of("columnStep", "filterStep", "dropColumnsStep", "keepColumnsStep");

  private final List<YamlNode> nodes;
  private final Optional<YamlNode> defaults;
  private final Set<YamlNode> beingRead = new HashSet<>();

  private YamlPreparation(YamlNode root) {
    nodes = root.get("nodes").items();
    defaults = find(root, "configuration").flatMap(node -> find(node, "defaults"));
  }

  static Preparation read(YamlNode root, Consumer<String> notices) {
    YamlPreparation reader = new YamlPreparation(root);
    List<YamlNode> written = reader.nodes.stream().filter(node -> node.has("destination")).toList();
    if (written.size() != 1) {
      throw root.error(
          "A recipe writes one table, and this has "
              + written.size()
              + " destinations. Leave just one in the file.");
    }
    YamlNode destination = written.get(0).get("destination");
    Optional<YamlNode> settings = find(root, "configuration");
    settings
        .flatMap(node -> find(node, "errorTableDataExpirationDays"))
        .ifPresent(days -> notices.accept(NO_EXPIRY));
    Optional<YamlNode.Entry> load =
        destination
            .find("load")
            .or(() -> settings.flatMap(node -> node.find("load")))
            .map(node -> node.oneOf(List.of("replace", "append", "maximum", "unique")));
    LoadMode mode =
        load.filter(entry -> !entry.key().equals("replace"))
            .map(entry -> entry.keyNode().choice(LoadMode.class))
            .orElse(LoadMode.REPLACE_TABLE);
    return new Preparation(
        "",
        reader.chain(written.get(0)),
        reader.table(destination.get("table")),
        mode,
        mode == LoadMode.MAXIMUM || mode == LoadMode.UNIQUE
            ? List.of(get(load.orElseThrow().value(), "columnName").text())
            : List.of(),
        settings.flatMap(node -> find(node, "errorTable")).map(reader::table));
  }

  /** The format allows each key as {@code columnName} and as {@code column_name}. */
  private static Optional<YamlNode> find(YamlNode node, String key) {
    return node.find(key).or(() -> node.find(Schema.key(key.replaceAll("[A-Z]", "_$0"))));
  }

  private static YamlNode get(YamlNode node, String key) {
    return find(node, key).orElseGet(() -> node.get(key));
  }

  private String table(YamlNode node) {
    Function<String, Optional<String>> part =
        key -> node.find(key).or(() -> defaults.flatMap(all -> all.find(key))).map(YamlNode::text);
    return Preparation.tableName(
        part.apply("project"), part.apply("dataset"), node.get("table").text());
  }

  private Chain chainOf(YamlNode id) {
    return chain(
        nodes.stream()
            .filter(node -> node.get("id").text().equals(id.text()))
            .findFirst()
            .orElseThrow(() -> id.error("There is no node " + id.text() + ".")));
  }

  private Chain chain(YamlNode node) {
    if (!beingRead.add(node)) {
      throw node.error("This node reads itself.");
    }
    YamlNode source = node.get("source");
    Chain start =
        find(source, "nodeId")
            .map(this::chainOf)
            .or(() -> source.find("join").map(this::joined))
            .orElseGet(() -> new Chain(table(source.get("table")), List.of()));
    beingRead.remove(node);
    return start.plus(
        node.find("steps").stream()
            .flatMap(all -> all.items().stream())
            .map(YamlPreparation::step)
            .toList());
  }

  private Chain joined(YamlNode join) {
    Optional<String> condition = find(join, "joinCondition").flatMap(YamlPreparation::condition);
    Chain right = chainOf(get(join, "rightNodeId"));
    Map<String, Object> step = new LinkedHashMap<>();
    step.put("with", right.steps().isEmpty() ? right.source() : right.yaml());
    step.put("as", "R");
    step.put("type", condition.isEmpty() ? "cross" : joinType(get(join, "joinType")));
    condition.ifPresent(on -> step.put("on", on));
    step.put("allow_multiply", true);
    return chainOf(get(join, "leftNodeId")).plus(List.of(new ImportedStep("join", step, "")));
  }

  private static String joinType(YamlNode word) {
    String type =
        word.choice(
            List.of(
                "JOIN_TYPE_INNER", "JOIN_TYPE_FULL_OUTER", "JOIN_TYPE_LEFT", "JOIN_TYPE_RIGHT"));
    return Schema.key(type.split("_", -1)[2]);
  }

  private static Optional<String> condition(YamlNode node) {
    String sql =
        node.has("keys")
            ? node.get("keys").get("keys").items().stream()
                .map(
                    key ->
                        "input.%s = R.%s"
                            .formatted(
                                Sql.quoted(get(key, "leftColumn").text()),
                                Sql.quoted(get(key, "rightColumn").text())))
                .collect(joining(" AND "))
            : node.find("expression")
                .flatMap(expression -> expression.find("sql"))
                .map(
                    text ->
                        SqlText.of(text.plain().toString())
                            .requalified(Set.of("l"), "input.")
                            .toString())
                .orElse("");
    return Optional.of(sql).filter(text -> !text.isBlank());
  }

  private static ImportedStep step(YamlNode node) {
    String why = node.find("description").map(words -> words.plain().toString()).orElse("");
    String kind =
        STEPS.stream()
            .filter(key -> find(node, key).isPresent())
            .findFirst()
            .orElseThrow(
                () ->
                    node.error(
                        "Only these steps can be imported: "
                            + String.join(", ", STEPS)
                            + ". Download the preparation as SQLX."));
    YamlNode step = get(node, kind);
    return switch (kind) {
      case "columnStep" ->
          new ImportedStep("set", Map.of(get(step, "columnName").text(), sql(step)), why);
      case "filterStep" ->
          new ImportedStep(validates(step) ? "validate" : "filter", sql(step), why);
      case "dropColumnsStep" -> new ImportedStep("drop", step.get("columns").texts(), why);
      default -> new ImportedStep("keep", step.get("columns").texts(), why);
    };
  }

  private static boolean validates(YamlNode filter) {
    return find(filter, "filterType")
        .filter(
            type -> type.choice(List.of("ROW_FILTER_KEEP_ROWS", "VALIDATION")).equals("VALIDATION"))
        .isPresent();
  }

  private static String sql(YamlNode step) {
    return step.get("expression").get("sql").text();
  }
}
