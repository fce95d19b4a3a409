package dev.assay.session;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.source.Locations;
import dev.assay.source.ParquetFiles;
import dev.assay.source.ReadOptions;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds what a name means: a table given for this session, a file, or a table of the workspace or
 * engine.
 */
public final class Tables {
  private final Session session;
  private final Map<String, SourceSpec> given = new LinkedHashMap<>();
  private final Map<String, Path> temporary = new LinkedHashMap<>();
  private final Set<String> viewsBeingRead = new HashSet<>();

  private ReadOptions ofFiles = ReadOptions.NONE;

  Tables(Session session) {
    this.session = session;
  }

  /** Lets queries call a source by a name, of one to three parts. */
  public void give(String name, SourceSpec source) {
    session.expect(source.location());
    given.put(name, source);
  }

  /** Lets the session's later statements read a Parquet file of the scratch folder by a name. */
  public void addTemporary(String name, Path parquet) {
    temporary.put(name, parquet);
  }

  /** Sets the options for the files that queries name in backticks. */
  public void readFilesWith(ReadOptions options) {
    ofFiles = options;
  }

  boolean hasGivenTables() {
    return !given.isEmpty();
  }

  public boolean dropTemporary(String name) {
    return temporary.remove(name) != null;
  }

  /** The tables for queries whose relative paths start from this folder. */
  public Catalog catalog(Path base) {
    return catalog(base, given);
  }

  private Catalog catalog(Path base, Map<String, SourceSpec> sources) {
    return new Catalog() {
      @Override
      public Optional<Table> find(String name) {
        if (!temporary.isEmpty()) {
          session.stopCaching();
        }
        Optional<Table> own =
            Relations.match(name, temporary.keySet())
                .map(
                    found ->
                        session.ship(
                            ParquetFiles.table(
                                name, requireNonNull(temporary.get(found)), session.local()),
                            false));
        SourceSpec spec =
            Relations.match(name, sources.keySet())
                .map(sources::get)
                .orElse(
                    new SourceSpec(
                        name,
                        base,
                        Locations.namesFiles(new SourceSpec(name, base, ReadOptions.NONE))
                            ? ofFiles
                            : ReadOptions.NONE));
        return own.or(() -> session.find(spec).map(TypedSource::table));
      }

      @Override
      public List<String> names() {
        return Stream.concat(sources.keySet().stream(), Tables.this.names().stream()).toList();
      }
    };
  }

  List<String> names() {
    return session.workspace().stream()
        .flatMap(workspace -> workspace.relations().list(session.now()).stream())
        .map(StoredRelation::name)
        .toList();
  }

  /** What a view stores: its text, and the sources that its names stood for when it was made. */
  public Json viewDefinition(String query, Path base) {
    return viewDefinition(query, base, given);
  }

  public Json viewDefinition(String query, Path base, Map<String, SourceSpec> named) {
    Json sources = Json.object();
    named.forEach(
        (name, spec) -> {
          if (Schema.key(query).contains(Schema.key(name.substring(name.lastIndexOf('.') + 1)))) {
            sources.put(name, sourceDefinition(spec));
          }
        });
    return Json.object()
        .put("query", query)
        .put("base", session.nameOf(base))
        .put("sources", sources);
  }

  public Json sourceDefinition(SourceSpec spec) {
    if (spec.location().equals("-")) {
      throw new AssayException("A view cannot follow standard input. Use CREATE TABLE.");
    }
    return Json.object()
        .put("path", spec.location())
        .put("base", session.nameOf(spec.base()))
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
        definition.get("path").asText(), baseOf(definition), ReadOptions.of(options));
  }

  /** The table or view of exactly this name, where a recipe would write it. */
  public Optional<Table> findStored(String name) {
    if (!session.engine().isLocal()) {
      return session.engine().find(name);
    }
    return names().stream().filter(name::equalsIgnoreCase).findFirst().flatMap(this::stored);
  }

  /** The rows of a workspace's table or view. */
  Optional<Table> stored(String name) {
    return session
        .workspace()
        .flatMap(
            workspace ->
                workspace
                    .relations()
                    .find(name, session.now())
                    .map(
                        relation ->
                            switch (relation.kind()) {
                              case "TABLE" ->
                                  session.ship(
                                      ParquetFiles.table(
                                          name,
                                          workspace.relations().fileOf(relation),
                                          session.local()),
                                      false);
                              case "VIEW" -> view(relation);
                              default -> external(relation);
                            }));
  }

  private Table external(StoredRelation relation) {
    List<Table> parts =
        relation.definition().get("sources").elements().stream()
            .map(source -> session.open(sourceOf(source)).table())
            .toList();
    List<String> names =
        relation.definition().get("columns").elements().stream().map(Json::asText).toList();
    if (parts.size() == 1 && names.isEmpty()) {
      return parts.get(0);
    }
    List<Query> selects = new ArrayList<>();
    for (Table part : parts) {
      List<String> own = part.schema().names();
      boolean byName = names.stream().allMatch(column -> part.schema().find(column).isPresent());
      if (!byName && own.size() != names.size()) {
        throw new AssayException(
            relation.name()
                + " declares "
                + names.size()
                + " columns, and "
                + part.name()
                + " has "
                + own.size()
                + ". Create it again.");
      }
      List<Expr> items =
          names.isEmpty()
              ? Sql.columns(parts.get(0).schema().names())
              : IntStream.range(0, names.size())
                  .mapToObj(i -> Sql.as(Sql.column((byName ? names : own).get(i)), names.get(i)))
                  .toList();
      selects.add(Sql.query("SELECT {0}, _FILE_NAME FROM {1}", items, part));
    }
    return Sql.view(relation.name(), Sql.unionAll(selects)).hiding(Source.FILE_NAME::equals);
  }

  private Table view(StoredRelation view) {
    if (!viewsBeingRead.add(view.name())) {
      throw new AssayException("The view " + view.name() + " reads itself. Replace or drop it.");
    }
    try {
      Map<String, SourceSpec> sources = new LinkedHashMap<>();
      view.definition()
          .get("sources")
          .fields()
          .forEach((name, source) -> sources.put(name, sourceOf(source)));
      return Sql.view(
          view.name(),
          Sql.parseQuery(
              view.definition().get("query").asText(),
              Place.startOf("view " + view.name()),
              catalog(baseOf(view.definition()), sources)));
    } finally {
      viewsBeingRead.remove(view.name());
    }
  }

  private Path baseOf(Json definition) {
    return session.requireWorkspace().project().resolve(definition.get("base").asText());
  }
}
