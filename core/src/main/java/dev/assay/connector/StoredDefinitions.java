package dev.assay.connector;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.session.ProjectFolder;
import dev.assay.source.Addresses;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Trees;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** How the workspace stores views, and the sources that they and schedules name. */
public final class StoredDefinitions {
  private final ProjectFolder folder;

  public StoredDefinitions(ProjectFolder folder) {
    this.folder = folder;
  }

  /** What a view stores: its text, and the sources that its names stood for when it was made. */
  public Json viewDefinition(String query, Path base, Map<String, SourceSpec> named) {
    requireNoPassword(query);
    Json sources = Json.object();
    named.forEach(
        (name, spec) -> {
          if (Schema.key(query).contains(Schema.key(name.substring(name.lastIndexOf('.') + 1)))) {
            sources.put(name, sourceDefinition(spec));
          }
        });
    return Json.object()
        .put("query", query)
        .put("base", folder.nameOf(base))
        .put("sources", sources);
  }

  private static void requireNoPassword(String query) {
    for (From.Named table :
        Trees.tablesNamed(Sql.parseQuery(query, Place.startOf("view"), Catalog.EMPTY))) {
      String name = table.name();
      if (!Addresses.withoutSecrets(name).equals(name)) {
        throw new AssayException(
            "A view would store the password of "
                + Addresses.withoutSecrets(name)
                + ". Leave it out, and give it in the environment or a password file.");
      }
    }
  }

  public Json sourceDefinition(SourceSpec spec) {
    if (spec.location().equals("-")) {
      throw new AssayException("A view cannot follow standard input. Use CREATE TABLE.");
    }
    return Json.object()
        .put("path", Addresses.withoutSecrets(folder.secrets().mask(spec.address())))
        .put("base", folder.nameOf(spec.base()))
        .put("options", spec.options().written());
  }

  /** The source that a definition from {@link #sourceDefinition} describes. */
  public SourceSpec sourceOf(Json definition) {
    Map<String, Object> options = new LinkedHashMap<>();
    definition
        .get("options")
        .fields()
        .forEach(
            (name, value) ->
                options.put(
                    name,
                    value.isArray()
                        ? value.elements().stream().map(Json::asText).toList()
                        : value.isObject()
                            ? value.fields().entrySet().stream()
                                .collect(
                                    Collectors.toMap(
                                        Map.Entry::getKey, entry -> entry.getValue().asText()))
                            : value.asText()));
    return new SourceSpec(
        folder.secrets().unmask(definition.get("path").asText()),
        baseOf(definition),
        ReadOptions.of(options));
  }

  Path baseOf(Json definition) {
    return folder.requireWorkspace().project().resolve(definition.get("base").asText());
  }
}
