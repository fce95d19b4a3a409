package dev.assay.recipe.importing;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a {@code .dp.sqlx} file: a config block, and a query in pipe syntax. */
final class SqlxPreparation {
  private static final Pattern CONFIG = Pattern.compile("(?m)^\\s*config\\s*(?=\\{)");
  private static final Pattern OTHER_BLOCK =
      Pattern.compile("(?m)^\\s*(js|pre_operations|post_operations)\\s*\\{");
  private static final List<String> KEYS =
      List.of(
          "type",
          "project",
          "database",
          "dataset",
          "schema",
          "name",
          "description",
          "errorTable",
          "loadMode");

  private SqlxPreparation() {}

  static Preparation read(Path file, Consumer<String> notices) {
    String text = YamlFile.text(file);
    Matcher start = CONFIG.matcher(text);
    if (!start.find()) {
      throw new AssayException(
          Place.startOf(file.toString()),
          "A data preparation starts with config {type: \"dataPreparation\"}.");
    }
    SqlxTemplates.Value block =
        SqlxTemplates.valueAtStart(text.substring(start.end()), placeOf(start.end(), text, file));
    YamlNode config = block.node();
    config.get("type").choice(List.of("dataPreparation"));
    config.keys().stream()
        .filter(key -> !KEYS.contains(key))
        .forEach(
            key ->
                notices.accept(
                    "The setting " + key + " has no equal in a recipe, and is left out."));
    String body = queryAround(text, start.start(), start.end() + block.length(), file);
    String destination =
        table(
            config,
            config,
            String.valueOf(file.getFileName()).replaceFirst("(?i)(\\.dp)?\\.sqlx$", ""));
    Optional<YamlNode> load = config.find("loadMode");
    Preparation.LoadMode mode =
        load.flatMap(node -> node.find("mode"))
            .map(word -> word.choice(Preparation.LoadMode.class))
            .orElse(Preparation.LoadMode.REPLACE_TABLE);
    config
        .find("errorTable")
        .filter(node -> node.has("retentionDays"))
        .ifPresent(node -> notices.accept(YamlPreparation.NO_EXPIRY));
    return new Preparation(
        config.find("description").map(node -> node.plain().toString()).orElse(""),
        PipeQuery.chain(new SqlxTemplates(file, destination).expand(body), file),
        destination,
        mode,
        switch (mode) {
          case REPLACE_TABLE, APPEND -> List.of();
          case MAXIMUM, UNIQUE -> List.of(load.orElseThrow().get("incrementalColumn").text());
          case MERGE -> load.orElseThrow().get("uniqueKey").texts();
        },
        config.find("errorTable").map(node -> table(node, config, node.get("name").text())));
  }

  private static String table(YamlNode own, YamlNode defaults, String name) {
    BiFunction<String, String, Optional<String>> part =
        (key, oldKey) ->
            Stream.of(own, defaults)
                .flatMap(node -> node.find(key).or(() -> node.find(oldKey)).stream())
                .map(YamlNode::text)
                .findFirst();
    return Preparation.tableName(
        part.apply("project", "database"),
        part.apply("dataset", "schema"),
        own.find("name").map(YamlNode::text).orElse(name));
  }

  private static Place placeOf(int offset, String text, Path file) {
    return new Place(
        file.toString(), 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count(), 0);
  }

  /**
   * The config block's lines stay, blank, so that a mistake in the query is shown where it stands.
   */
  private static String queryAround(String text, int start, int end, Path file) {
    String body =
        text.substring(0, start)
            + text.substring(start, end).replaceAll("[^\\n]", " ")
            + text.substring(end);
    Matcher other = OTHER_BLOCK.matcher(body);
    if (other.find()) {
      throw new AssayException(
          placeOf(other.start(1), body, file),
          "A " + other.group(1) + " block cannot be imported. Remove it first.");
    }
    return body;
  }
}
