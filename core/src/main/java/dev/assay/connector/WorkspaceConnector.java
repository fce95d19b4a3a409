package dev.assay.connector;

import dev.assay.engine.Capability;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.source.ParquetFiles;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.StoredRelation;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The workspace's tables, views and external tables. */
public final class WorkspaceConnector implements Connector {
  private final Session session;
  private final StoredDefinitions definitions;
  private final Function<SourceSpec, Table> sources;
  private final Function<Json, Catalog> catalogs;
  private final Set<String> viewsBeingRead = new HashSet<>();

  /**
   * @param sources opens what an external table reads
   * @param catalogs finds what a view reads, from its definition
   */
  public WorkspaceConnector(
      Session session, Function<SourceSpec, Table> sources, Function<Json, Catalog> catalogs) {
    this.session = session;
    this.sources = sources;
    this.catalogs = catalogs;
    definitions = new StoredDefinitions(session.folder());
  }

  /** The rows of a workspace or temporary table, on the embedded engine. */
  public static Table rowsOf(String name, StoredRelation table, Session session) {
    Path file = session.tables().fileOf(table);
    TableDeclaration declared = TableDeclaration.of(table);
    Table rows = declared.typed(ParquetFiles.table(name, file, session.engines().embedded()));
    return declared.partitioning().map(own -> own.unexpired(rows, session.now())).orElse(rows);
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
    return relation(spec.location()).map(this::version);
  }

  /** Rows also change when a partition expires. */
  private String version(StoredRelation relation) {
    return relation.definition()
        + TableDeclaration.of(relation)
            .partitioning()
            .flatMap(own -> own.oldest(session.now()))
            .map(String::valueOf)
            .orElse("");
  }

  public List<String> names() {
    return session.tables().list().stream().map(StoredRelation::name).toList();
  }

  private Optional<StoredRelation> relation(String name) {
    return session.tables().find(name);
  }

  private Optional<Table> table(String name) {
    return relation(name)
        .map(
            relation ->
                relation.isTable()
                    ? session.engines().ship(rowsOf(name, relation, session), false)
                    : relation.kind() == Ddl.Kind.VIEW ? view(relation) : external(relation));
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
    List<Query> selects =
        parts.stream()
            .map(
                part ->
                    Sql.query(
                        "SELECT {0}, _FILE_NAME FROM {1}",
                        names.isEmpty() ? allColumns(part, parts) : declared(part, names, relation),
                        part))
            .toList();
    return Sql.view(relation.name(), Sql.unionAll(selects)).hiding(Source.FILE_NAME::equals);
  }

  /** As among the files of a folder, a column that one part lacks is NULL there. */
  private static List<Expr> allColumns(Table part, List<Table> parts) {
    Map<String, Column> all = new LinkedHashMap<>();
    parts.forEach(
        each ->
            each.schema()
                .columns()
                .forEach(column -> all.putIfAbsent(Schema.key(column.name()), column)));
    return all.values().stream()
        .map(
            column ->
                Sql.as(
                    part.schema().find(column.name()).isPresent()
                        ? Sql.column(column.name())
                        : Sql.nullOf(column.type()),
                    column.name()))
        .toList();
  }

  /** By name if the part has all the names, and otherwise by position. */
  private static List<Expr> declared(Table part, List<String> names, StoredRelation relation) {
    boolean byName = names.stream().allMatch(column -> part.schema().find(column).isPresent());
    List<String> own = byName ? names : part.schema().names();
    if (own.size() != names.size()) {
      throw new AssayException(
          "%s declares %s columns, and %s has %s. Create it again."
              .formatted(relation.name(), names.size(), part.name(), own.size()));
    }
    return renamed(own, names);
  }

  private static List<Expr> renamed(List<String> own, List<String> names) {
    return IntStream.range(0, own.size())
        .mapToObj(i -> Sql.as(Sql.column(own.get(i)), names.get(i)))
        .toList();
  }

  private Table view(StoredRelation view) {
    if (!viewsBeingRead.add(view.name())) {
      throw new AssayException("The view " + view.name() + " reads itself. Replace or drop it.");
    }
    try {
      Json definition = view.definition();
      Query query =
          Sql.parseQuery(
              definition.get("query").asText(),
              Place.startOf("view " + view.name()),
              catalogs.apply(definition));
      List<String> names = definition.get("columns").elements().stream().map(Json::asText).toList();
      return renamed(Sql.view(view.name(), query), names);
    } finally {
      viewsBeingRead.remove(view.name());
    }
  }

  /** A view under its own list of columns, unless that is empty. */
  public static Table renamed(Table view, List<String> names) {
    List<String> own = view.schema().names();
    if (names.isEmpty()) {
      return view;
    } else if (own.size() != names.size()) {
      throw new AssayException(
          "The view %s names %d columns, and its query has %d."
              .formatted(view.name(), names.size(), own.size()));
    }
    return Sql.view(view.name(), Sql.query("SELECT {0} FROM {1}", renamed(own, names), view));
  }
}
