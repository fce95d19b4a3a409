package dev.assay.connector;

import dev.assay.engine.Capability;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.session.Engines;
import dev.assay.session.Session;
import dev.assay.source.ParquetFiles;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.StoredRelation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The workspace's tables, views and external tables. */
public final class WorkspaceConnector implements Connector {
  private final Session session;
  private final StoredDefinitions definitions;
  private final Function<SourceSpec, Table> sources;
  private final BiFunction<Path, Map<String, SourceSpec>, Catalog> catalogs;
  private final Set<String> viewsBeingRead = new HashSet<>();

  /**
   * @param sources opens what an external table reads
   * @param catalogs finds what a view reads, from its folder and the names that it was given
   */
  public WorkspaceConnector(
      Session session,
      Function<SourceSpec, Table> sources,
      BiFunction<Path, Map<String, SourceSpec>, Catalog> catalogs) {
    this.session = session;
    this.sources = sources;
    this.catalogs = catalogs;
    definitions = new StoredDefinitions(session.folder());
  }

  /** One of Assay's own Parquet files, as a table of the job's engine. */
  public static Table parquet(String name, Path file, Engines engines) {
    return engines.ship(ParquetFiles.table(name, file, engines.embedded()), false);
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return relation(spec.location()).isPresent();
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    return table(spec.location())
        .map(table -> StoredSource.of(spec, table, session.engines()::current));
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    return spec.isPlainName() && !session.engines().current().can(Capability.OWN_TABLES)
        ? Optional.of(new WorkspaceTable(session, spec.location()))
        : Optional.empty();
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    return relation(spec.location()).map(relation -> relation.definition().toString());
  }

  public List<String> names() {
    return session.folder().workspace().stream()
        .flatMap(workspace -> workspace.relations().list(session.now()).stream())
        .map(StoredRelation::name)
        .toList();
  }

  private Optional<StoredRelation> relation(String name) {
    return session
        .folder()
        .workspace()
        .flatMap(found -> found.relations().find(name, session.now()));
  }

  private Optional<Table> table(String name) {
    return relation(name)
        .map(
            relation ->
                switch (relation.kind()) {
                  case "TABLE" ->
                      parquet(
                          name,
                          session.folder().requireWorkspace().relations().fileOf(relation),
                          session.engines());
                  case "VIEW" -> view(relation);
                  default -> external(relation);
                });
  }

  private Table external(StoredRelation relation) {
    List<Table> parts =
        relation.definition().get("sources").elements().stream()
            .map(source -> sources.apply(definitions.sourceOf(source)))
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
      Map<String, SourceSpec> given = new LinkedHashMap<>();
      view.definition()
          .get("sources")
          .fields()
          .forEach((name, source) -> given.put(name, definitions.sourceOf(source)));
      return Sql.view(
          view.name(),
          Sql.parseQuery(
              view.definition().get("query").asText(),
              Place.startOf("view " + view.name()),
              catalogs.apply(definitions.baseOf(view.definition()), given)));
    } finally {
      viewsBeingRead.remove(view.name());
    }
  }
}
