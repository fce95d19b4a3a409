package dev.assay.connector;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Addresses;
import dev.assay.report.Json;
import dev.assay.session.ProjectFolder;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Trees;
import dev.assay.workspace.Relations;
import dev.assay.workspace.Workspace;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** How the workspace stores views, and the sources that they and schedules name. */
public final class StoredDefinitions {
  private final ProjectFolder folder;

  public StoredDefinitions(ProjectFolder folder) {
    this.folder = folder;
  }

  /** What a view stores: its text, and the sources that its names stood for when it was made. */
  public Json viewDefinition(String query, Path base, Map<String, SourceSpec> named) {
    Query parsed = Sql.parseQuery(query, Place.startOf("view"), Catalog.EMPTY);
    return definition(
        query, Trees.tablesNamed(parsed).stream().map(From.Named::name).toList(), base, named);
  }

  /** The same for any text that reads these tables. */
  public Json definition(
      String text, Collection<String> tables, Path base, Map<String, SourceSpec> named) {
    Json sources = Json.object();
    for (String table : tables) {
      if (!Addresses.withoutSecrets(table).equals(table)) {
        throw new AssayException(
            "The workspace would store the password of "
                + Addresses.withoutSecrets(table)
                + ". Leave it out, and give it in the environment or a password file.");
      }
      Relations.match(table, named.keySet())
          .ifPresent(name -> sources.put(name, sourceDefinition(requireNonNull(named.get(name)))));
    }
    return Json.object()
        .put("query", text)
        .put("base", folder.nameOf(base))
        .put("sources", sources);
  }

  /** The sources that names stand for in a definition's text. */
  public Map<String, SourceSpec> namedIn(Json definition) {
    Map<String, SourceSpec> given = new LinkedHashMap<>();
    definition.get("sources").fields().forEach((name, source) -> given.put(name, sourceOf(source)));
    return given;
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
    definition.get("options").fields().forEach((name, value) -> options.put(name, option(value)));
    return new SourceSpec(
        folder.secrets().unmask(definition.get("path").asText()),
        baseOf(definition),
        ReadOptions.of(options));
  }

  private static Object option(Json value) {
    if (value.isObject()) {
      return Maps.transformValues(value.fields(), Json::asText);
    }
    return value.isArray() ? value.elements().stream().map(Json::asText).toList() : value.asText();
  }

  public Path baseOf(Json definition) {
    return folder
        .workspace()
        .map(Workspace::project)
        .orElseGet(folder::directory)
        .resolve(definition.get("base").asText());
  }
}
