package dev.assay.query;

import static java.util.Objects.requireNonNull;

import dev.assay.connector.StoredDefinitions;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.destination.StoredTables;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Functions;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import dev.assay.workspace.Workspace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** CREATE and DROP, in the workspace. */
final class Definitions {
  private static final String DATASETS = "datasets";
  private static final Set<String> REMARKS =
      Set.of("description", "friendly_name", "labels", "location");
  private final Job job;

  Definitions(Job job) {
    this.job = job;
  }

  /** Whether anything changed. */
  boolean apply(Statement statement) {
    if (statement instanceof Statement.Drop drop) {
      return !job.isDryRun() && drop(drop);
    }
    Statement.Create create = (Statement.Create) statement;
    if (!create.name().matches("[^./\\\\]+(\\.[^./\\\\]+){0,2}")
        || create.name().matches("(?i).*\\.(csv|tsv|parquet|jsonl?|xlsx)")) {
      throw new SqlException(
          create.spot(),
          "A table's name has one to three parts, and is not a file's. To write a file, use -o.");
    }
    Map<String, Object> options = options(create);
    if (job.isDryRun() && create.query() == null) {
      return false;
    }
    if (create.kind().equals("SCHEMA")) {
      return dataset(create, options);
    }
    Optional<StoredRelation> old =
        job.folder()
            .workspace()
            .flatMap(
                workspace ->
                    workspace.relations().list(job.now()).stream()
                        .filter(each -> each.name().equalsIgnoreCase(create.name()))
                        .findFirst())
            .filter(found -> !create.kind().startsWith("TEMP"));
    if (old.isPresent() && create.ifAbsent()) {
      return false;
    }
    if (old.isPresent()
        && (!create.replace() || old.get().kind().equals("VIEW") != create.kind().equals("VIEW"))) {
      throw new SqlException(
          create.spot(),
          "There is a "
              + Schema.key(old.get().kind())
              + " "
              + create.name()
              + " already. "
              + (create.replace() ? "Drop it first." : "Write CREATE OR REPLACE to replace it."));
    }
    Object until = options.remove("expiration_timestamp");
    if (until != null && !(until instanceof Instant) && !(until instanceof String)) {
      throw new SqlException(create.spot(), "expiration_timestamp takes a TIMESTAMP.");
    }
    Optional<Instant> expires =
        Optional.ofNullable(until)
            .map(
                time ->
                    time instanceof Instant instant
                        ? instant
                        : (Instant)
                            requireNonNull(
                                Functions.typedLiteral(Type.TIMESTAMP, time.toString()).value()))
            .or(() -> defaultExpiry(create.name()));
    Json definition =
        create.kind().equals("EXTERNAL TABLE")
            ? ExternalTable.define(job, create, options)
            : define(create, options);
    if (create.kind().startsWith("TEMP")) {
      return true;
    }
    job.catalog().requireUnchanged();
    if (!job.folder()
            .requireWorkspace()
            .relations()
            .put(
                new StoredRelation(create.name(), create.kind(), definition, expires),
                create.replace(),
                job.now())
        && !create.ifAbsent()) {
      throw new SqlException(create.spot(), "Another process has just made " + create.name() + ".");
    }
    job.notice("Created the " + Schema.key(create.kind()) + " " + create.name() + ".");
    return true;
  }

  private Json define(Statement.Create create, Map<String, Object> options) {
    requireUsed(create, options);
    Query written = requireNonNull(create.query());
    if (create.kind().equals("VIEW")) {
      if (!create.columns().isEmpty()) {
        throw new SqlException(create.spot(), "A view's columns are named in its query, with AS.");
      }
      boolean circular =
          Sql.reads(written).stream()
              .anyMatch(read -> read.table().equalsIgnoreCase(create.name()));
      if (circular) {
        throw new SqlException(
            create.spot(),
            "The view " + create.name() + " would read itself. Give it another name.");
      }
      job.costs().stopIfDryRun(written);
      job.folder().requireWorkspace();
      boolean plain = Trees.find(written, Expr.Param.class).isEmpty();
      String text = plain ? create.text() : Sql.text(Sql.withValues(written));
      return new StoredDefinitions(job.folder())
          .viewDefinition(text, job.folder().directory(), job.session().namedTables().given());
    }
    Query query = new Verifier(job).verified(() -> declared(create, written));
    DamagedLines.refuse(job);
    if (!create.kind().startsWith("TEMP")) {
      return StoredTables.write(job, query);
    }
    Path file = job.session().scratch().file("parquet");
    Exports.write(job, query, file, ExportFormat.PARQUET);
    job.session().namedTables().addTemporary(create.name(), file);
    return Json.NULL;
  }

  private static Query declared(Statement.Create create, Query query) {
    if (create.columns().isEmpty()) {
      return query;
    }
    List<String> names = Sql.schemaOf(query).names();
    if (names.size() != create.columns().size()) {
      throw new SqlException(
          create.spot(),
          create.columns().size()
              + " columns are declared, and the query has "
              + names.size()
              + ".");
    }
    return Sql.query(
        "SELECT {0} FROM {1}",
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    Sql.as(
                        Sql.expr(
                            "COALESCE({0}, {1})",
                            Sql.column(names.get(i)), Sql.nullOf(create.columns().get(i).type())),
                        create.columns().get(i).name()))
            .toList(),
        query);
  }

  private Map<String, Object> options(Statement.Create create) {
    Map<String, Object> values = new LinkedHashMap<>();
    create
        .options()
        .forEach(
            (name, expr) -> {
              Object value =
                  REMARKS.contains(name)
                      ? null
                      : job.engines()
                          .embedded()
                          .query(Sql.query("SELECT {0}", expr))
                          .single()
                          .get(0);
              if (value != null) {
                values.put(name, value);
              }
            });
    return values;
  }

  static void requireUsed(Statement.Create create, Map<String, Object> options) {
    if (!options.isEmpty()) {
      throw new SqlException(
          create.spot(),
          "The option " + Figures.list(List.copyOf(options.keySet())) + " is not supported here.");
    }
  }

  private boolean dataset(Statement.Create create, Map<String, Object> options) {
    Object days = options.remove("default_table_expiration_days");
    requireUsed(create, options);
    Workspace workspace = job.folder().requireWorkspace();
    if (workspace.entries(DATASETS).containsKey(create.name()) && !create.replace()) {
      if (create.ifAbsent()) {
        return false;
      }
      throw new SqlException(create.spot(), "There is a dataset " + create.name() + " already.");
    }
    workspace.put(
        DATASETS,
        create.name(),
        Json.object()
            .putIfPresent(
                "expiry_seconds",
                days instanceof Number number ? Math.round(number.doubleValue() * 86_400) : null));
    return true;
  }

  private Optional<Instant> defaultExpiry(String table) {
    Map<String, Json> datasets =
        job.folder().workspace().map(workspace -> workspace.entries(DATASETS)).orElse(Map.of());
    return Relations.match(
            table.substring(0, Math.max(0, table.lastIndexOf('.'))), datasets.keySet())
        .or(
            () ->
                datasets.keySet().stream()
                    .filter(
                        name ->
                            Schema.key(table)
                                .matches("[^.]+\\." + Pattern.quote(Schema.key(name)) + "\\.[^.]+"))
                    .findFirst())
        .map(datasets::get)
        .filter(dataset -> dataset.has("expiry_seconds"))
        .map(dataset -> job.now().plusSeconds(dataset.get("expiry_seconds").asLong()));
  }

  private boolean drop(Statement.Drop drop) {
    if (drop.kind().equals("SCHEMA")
        ? job.folder()
            .workspace()
            .filter(workspace -> workspace.remove(DATASETS, drop.name()))
            .isPresent()
        : drop.kind().equals("TABLE") && job.session().namedTables().dropTemporary(drop.name())) {
      return true;
    }
    Optional<StoredRelation> found =
        job.folder()
            .workspace()
            .flatMap(workspace -> workspace.relations().find(drop.name(), job.now()))
            .filter(relation -> !drop.kind().equals("SCHEMA"));
    if (found.isEmpty()) {
      if (drop.ifPresent()) {
        return false;
      }
      throw new SqlException(
          drop.spot(),
          "There is no " + Schema.key(drop.kind()) + " " + drop.name() + " in the workspace.");
    }
    if (found.get().kind().equals("VIEW") != drop.kind().equals("VIEW")) {
      throw new SqlException(
          drop.spot(),
          drop.name()
              + " is a "
              + Schema.key(found.get().kind())
              + ". Write DROP "
              + found.get().kind()
              + ".");
    }
    job.folder().requireWorkspace().relations().drop(found.get().name(), job.now());
    job.notice("Dropped " + found.get().name() + ".");
    return true;
  }
}
