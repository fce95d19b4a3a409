package dev.assay.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.connector.StoredDefinitions;
import dev.assay.destination.Destination;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.recipe.step.Input;
import dev.assay.recipe.step.Step;
import dev.assay.report.Json;
import dev.assay.source.Locations;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints a recipe as SQL, to run without Assay. */
public final class RecipeCompiler {
  /** The forms that a recipe can be printed in. dbt and Dataform wrap BigQuery's SQL. */
  public enum Target {
    BIGQUERY,
    DUCKDB,
    SPARK,
    DBT,
    DATAFORM
  }

  private static final String MARK = "\uf8ff";
  private final Job job;
  private final Recipe recipe;
  private final Map<String, SourceSpec> sources = new LinkedHashMap<>();

  RecipeCompiler(Job job, Recipe recipe) {
    this.job = job;
    this.recipe = recipe;
  }

  public static String compile(Job job, Path file, Optional<SourceSpec> source, Target target) {
    return compile(job, Recipe.read(job, file, source), target);
  }

  public static String compile(Job job, Recipe recipe, Target target) {
    return job.read(
        () -> {
          RecipeCompiler compiler = new RecipeCompiler(job, recipe);
          if (recipe.feed().steps().stream().anyMatch(Step::reliesOnFileOrder)) {
            job.notice(PlainPlan.NO_FILE_ORDER);
          }
          new Verifier(job)
              .verified(
                  () ->
                      compiler.plan(
                          (feed, typed) -> PlainPlan.typed(typed, recipe.usesFileName())));
          return compiler.print(target);
        });
  }

  /** A plain name for a source: its file's or folder's. */
  static String tableName(SourceSpec spec) {
    String[] parts =
        spec.location()
            .replaceFirst("/?[^/]*[*?].*", "")
            .replaceFirst("(?i)(\\.(csv|tsv|txt|jsonl?|ndjson|parquet|xlsx|gz|zip))+$", "")
            .split("[/\\\\.]");
    String name = parts.length == 0 ? "" : parts[parts.length - 1].replaceAll("\\W+", "_");
    return name.matches("[A-Za-z].*") ? name : "data" + name;
  }

  /** GoogleSQL over tables that have the types which Assay reads the sources with. */
  String asWritten() {
    return Sql.text(
        plan(
            (feed, source) ->
                Sql.query(
                    "SELECT *, {0} FROM {1}",
                    recipe.usesFileName()
                            && feed.equals(recipe.feed())
                            && !source.source().ownsFileName()
                        ? List.of(Sql.column(Source.FILE_NAME))
                        : List.of(),
                    new From.Named(
                        nameOf(feed.source()),
                        null,
                        name -> Optional.of(source.table()),
                        Spot.NONE))));
  }

  Json viewDefinition() {
    job.folder().requireWorkspace();
    return new StoredDefinitions(job.folder())
        .viewDefinition(
            asWritten(), requireNonNull(recipe.path().toAbsolutePath().getParent()), sources);
  }

  Query overEngineTables() {
    return plan(
        (feed, source) -> {
          if (!source.source().files().isEmpty()) {
            throw new AssayException(
                feed.place(),
                "A view on this engine cannot follow the local file "
                    + feed.source().location()
                    + ". Load it to a table first.");
          }
          return PlainPlan.typed(source, false);
        });
  }

  private Query plan(PlainPlan.Start start) {
    PlainPlan plan = new PlainPlan(job, start);
    List<Input> stages = plan.stages(recipe.feed(), "");
    return plan.result(stages.get(stages.size() - 1));
  }

  private String nameOf(SourceSpec spec) {
    String name = tableName(spec);
    for (int copy = 2; !sources.computeIfAbsent(name, key -> spec).equals(spec); copy++) {
      name = tableName(spec) + "_" + copy;
    }
    return name;
  }

  private String print(Target target) {
    Dialect dialect =
        target == Target.DUCKDB
            ? Dialect.DUCKDB
            : target == Target.SPARK ? Dialect.SPARK : Dialect.BIGQUERY;
    Compiled compiled =
        Sql.script(plan((feed, source) -> start(source, feed.source(), target, dialect)), dialect);
    String sql = compiled.text() + "\n";
    StringBuilder head = new StringBuilder();
    sources.forEach(
        (name, spec) -> {
          if (Locations.namesFiles(spec) && target != Target.DUCKDB) {
            head.append("-- ")
                .append(name)
                .append(" is ")
                .append(spec.location().replaceAll("\\R|[{$]", " "))
                .append(", loaded as a table.\n");
          }
        });
    if (compiled.callsJava()) {
      head.append(
          target == Target.DUCKDB
              ? "-- Assay computes rare values in Java. Without it, such a value stops the query.\nCREATE OR REPLACE TEMP MACRO assay_call(f, a, b, c, d, e) AS\n  CASE WHEN a || b || c || d || e IS NOT NULL THEN CAST(error('Only Assay can compute ' || f || ' of ' || a) AS VARCHAR) END;\n\n"
              : "-- First call dev.assay.spark.AssayOnSpark.registerFunctions(spark).\n");
    }
    return switch (target) {
      case DBT ->
          "{{ config("
              + dbtConfig()
              + ") }}\n\n"
              + head
              + sql.replaceAll("\\{([{%#])", "{{ '{$1' }}")
                  .replaceAll(MARK + "(\\w+)" + MARK, "{{ source('assay', '$1') }}");
      case DATAFORM ->
          "config {\n  "
              + dataformConfig()
              + "\n}\n\n"
              + head
              + sql.replace("${", "${\"$\"}{")
                  .replaceAll(MARK + "(\\w+)" + MARK, "\\${ref(\"$1\")}");
      case BIGQUERY, DUCKDB, SPARK -> head + sql;
    };
  }

  /** The source, with its text converted as an analyst would write it. */
  private Query start(TypedSource source, SourceSpec spec, Target target, Dialect dialect) {
    Schema raw = source.source().table().schema();
    boolean local = Locations.namesFiles(spec);
    String name = nameOf(spec);
    String relation =
        target == Target.DBT || target == Target.DATAFORM
            ? MARK + name + MARK
            : !local && dialect == Dialect.BIGQUERY
                ? Sql.quoted(spec.location().replaceFirst("^bq://", ""))
                : local && dialect == Dialect.DUCKDB
                    ? duckDbScan(source.source())
                    : dialect == Dialect.BIGQUERY ? Sql.quoted(name) : dialect.identifier(name);
    List<Column> columns =
        raw.all().stream()
            .filter(
                column ->
                    !column.hidden()
                        || (recipe.usesFileName() && column.name().equals(Source.FILE_NAME)))
            .toList();
    Table table =
        new Table(
            name,
            new Schema(columns),
            new Table.Stored(
                relation,
                columns.stream()
                    .map(
                        column ->
                            dialect.identifier(
                                column.hidden() && dialect == Dialect.DUCKDB
                                    ? "filename"
                                    : dialect == Dialect.BIGQUERY
                                        ? Dialect.BIGQUERY.columnName(column.name())
                                        : column.name()))
                    .toList()));
    List<Expr> items =
        columns.stream()
            .map(
                column ->
                    Sql.as(
                        column.hidden()
                            ? Sql.column(column.name())
                            : source.plainValue(column.name()),
                        column.name()))
            .toList();
    return Sql.query("SELECT {0} FROM {1}", items, table);
  }

  private static String duckDbScan(Source source) {
    String files =
        source.files().stream()
            .map(file -> DuckDbEngine.string(file.toAbsolutePath().normalize().toString()))
            .collect(joining(", ", "[", "]"));
    String description = source.reading().description();
    if (description.equals("Parquet")) {
      return "read_parquet(" + files + ", union_by_name = true)";
    }
    if (!description.endsWith("separated text, UTF-8") || !source.reading().setAside().isEmpty()) {
      return Dialect.DUCKDB.identifier(tableName(SourceSpec.of(source.name())));
    }
    return "read_csv("
        + files
        + ", header = true, all_varchar = true, union_by_name = "
        + (source.files().size() > 1)
        + ")";
  }

  private String dbtConfig() {
    return "materialized='"
        + materialisation()
        + "'"
        + (keys().isEmpty() ? "" : ", unique_key=" + keys());
  }

  private String dataformConfig() {
    return "type: \""
        + materialisation()
        + "\""
        + (keys().isEmpty() ? "" : ",\n  uniqueKey: " + keys());
  }

  /** A load without a key has no safe equal there, so such a table is rebuilt whole. */
  private String materialisation() {
    return !keys().isEmpty()
        ? "incremental"
        : recipe.destination().filter(found -> found.mode() == Destination.Mode.VIEW).isPresent()
            ? "view"
            : "table";
  }

  private String keys() {
    return recipe
        .destination()
        .map(Destination::key)
        .filter(key -> !key.isEmpty())
        .map(key -> Json.array(key, Expr.Name::name).toString())
        .orElse("");
  }
}
