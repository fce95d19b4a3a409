package dev.assay.recipe.importing;

import static java.util.stream.Collectors.joining;

import dev.assay.yaml.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A data preparation, from either of its file formats.
 *
 * @param columns the incremental column, or the key of a merge
 */
record Preparation(
    String description,
    Chain chain,
    String destination,
    LoadMode mode,
    List<String> columns,
    Optional<String> errorTable) {
  enum LoadMode {
    REPLACE_TABLE,
    APPEND,
    MAXIMUM,
    UNIQUE,
    MERGE
  }

  /** A table and its steps. */
  record Chain(String source, List<ImportedStep> steps) {
    Chain plus(List<ImportedStep> more) {
      return new Chain(source, Stream.concat(steps.stream(), more.stream()).toList());
    }

    Map<String, Object> yaml() {
      Map<String, Object> yaml = new LinkedHashMap<>();
      yaml.put("source", source);
      yaml.put("steps", steps.stream().map(ImportedStep::yaml).toList());
      return yaml;
    }
  }

  /** {@code value} is what stands after the verb, as {@link YamlText} writes it. */
  record ImportedStep(String verb, Object value, String why) {
    Map<String, Object> yaml() {
      Map<String, Object> yaml = new LinkedHashMap<>();
      yaml.put(verb, value);
      if (!why.isBlank()) {
        yaml.put("why", why.strip());
      }
      return yaml;
    }
  }

  static String tableName(Optional<String> project, Optional<String> dataset, String table) {
    return Stream.of(project.filter(unused -> dataset.isPresent()), dataset, Optional.of(table))
        .flatMap(Optional::stream)
        .collect(joining("."));
  }

  String recipe(String file) {
    Map<String, Object> yaml = new LinkedHashMap<>();
    yaml.put("assay", 1);
    yaml.putAll(chain.yaml());
    errorTable.ifPresent(table -> yaml.put("rejects", inline("table", table, "max", "100%")));
    yaml.put("destination", destinationYaml());
    return YamlText.comment(("Imported from " + file + ".\n" + description).strip())
        + YamlText.block(yaml);
  }

  /** A data preparation writes whatever it is given: no rows, or the same rows again. */
  private Object destinationYaml() {
    return switch (mode) {
      case REPLACE_TABLE -> inline("table", destination, "allow_empty", true);
      case APPEND -> inline("table", destination, "mode", "append", "allow_repeat", true);
      case MERGE -> inline("table", destination, "mode", "merge", "key", columns);
      case MAXIMUM ->
          inline(
              "table",
              destination,
              "mode",
              "incremental",
              "column",
              columns.get(0),
              "take",
              "greater");
      case UNIQUE ->
          inline(
              "table",
              destination,
              "mode",
              "incremental",
              "column",
              columns.get(0),
              "take",
              "unseen");
    };
  }

  private static Object inline(Object... keysAndValues) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return new YamlText.Inline(map);
  }
}
