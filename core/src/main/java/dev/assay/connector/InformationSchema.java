package dev.assay.connector;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.Capability;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.session.Session;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.print.ColumnPrinter;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.workspace.StoredRelation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** INFORMATION_SCHEMA's TABLES, COLUMNS, COLUMN_FIELD_PATHS and VIEWS, of the workspace. */
public final class InformationSchema implements Connector {
  private static final Pattern NAME =
      Pattern.compile("(?i)(?:([^/]+)\\.)?INFORMATION_SCHEMA\\.(\\w+)");

  /** Each has the project, dataset and table before these columns. */
  private enum View {
    TABLES(
        "table_type STRING, is_insertable_into STRING, is_typed STRING, creation_time TIMESTAMP, ddl STRING"),
    COLUMNS(
        "column_name STRING, ordinal_position INT64, is_nullable STRING, data_type STRING, is_generated STRING, is_hidden STRING, is_system_defined STRING, is_partitioning_column STRING, clustering_ordinal_position INT64, column_default STRING"),
    COLUMN_FIELD_PATHS(
        "column_name STRING, field_path STRING, data_type STRING, description STRING"),
    VIEWS("view_definition STRING, check_option STRING, use_standard_sql STRING");

    private final String columns;

    View(String columns) {
      this.columns = columns;
    }

    Schema schema() {
      String row = "STRUCT<table_catalog STRING, table_schema STRING, table_name STRING, ";
      return new Schema(
          Sql.parseType(row + columns + ">", Place.startOf(name())).fields().stream()
              .map(field -> new Column(field.name(), field.type()))
              .toList());
    }
  }

  private final Session session;
  private final Function<String, Schema> schemas;

  /** {@code schemas} gives the columns of a relation, with types that hold for all its rows. */
  public InformationSchema(Session session, Function<String, Schema> schemas) {
    this.session = session;
    this.schemas = schemas;
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return NAME.matcher(spec.location()).matches()
        && !session.engines().current().can(Capability.NATIVE_GOOGLESQL);
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    Matcher name = NAME.matcher(spec.location());
    if (!name.matches()) {
      return Optional.empty();
    }
    View view = viewOf(name.group(2).toUpperCase(Locale.ROOT));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (StoredRelation relation : relationsIn(name.group(1))) {
      for (List<@Nullable Object> rest : rowsOf(view, relation)) {
        List<@Nullable Object> row = partsOf(relation.name());
        row.addAll(rest);
        rows.add(row);
      }
    }
    Table table = Sql.view(spec.location(), Sql.values(view.schema(), rows));
    return Optional.of(StoredSource.of(spec, table, session.engines()::current));
  }

  private static View viewOf(String name) {
    return Stream.of(View.values())
        .filter(view -> view.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new AssayException(
                    "INFORMATION_SCHEMA."
                        + name
                        + " is not supported. There are TABLES, COLUMNS, COLUMN_FIELD_PATHS and VIEWS."));
  }

  /** A region, or no dataset, means the whole workspace. */
  private List<StoredRelation> relationsIn(@Nullable String dataset) {
    List<StoredRelation> all = session.tables().list();
    if (dataset == null || Schema.key(Datasets.tableOf(dataset)).startsWith("region-")) {
      return all;
    }
    List<StoredRelation> held = Datasets.relationsOf(dataset, all);
    // A dry run does not note the datasets that it would create.
    if (held.isEmpty()
        && !session.isDryRun()
        && new Datasets(session.folder()).created(dataset).isEmpty()) {
      throw new AssayException(
          "There is no dataset "
              + dataset
              + " in the workspace. List its tables with assay tables.");
    }
    return held;
  }

  private static List<@Nullable Object> partsOf(String name) {
    String dataset = Datasets.datasetOf(name);
    String project = Datasets.datasetOf(dataset);
    return row(
        project.isEmpty() ? Datasets.PROJECT : project,
        dataset.isEmpty() ? null : Datasets.tableOf(dataset),
        Datasets.tableOf(name));
  }

  private List<List<@Nullable Object>> rowsOf(View view, StoredRelation relation) {
    return switch (view) {
      case TABLES -> List.of(table(relation));
      case COLUMNS -> columns(relation);
      case COLUMN_FIELD_PATHS ->
          columnsOf(relation).stream()
              .flatMap(column -> paths(column.name(), column.name(), column))
              .toList();
      case VIEWS ->
          relation.kind() == Ddl.Kind.VIEW
              ? List.of(row(relation.definition().get("query").asText(), null, "YES"))
              : List.of();
    };
  }

  private List<@Nullable Object> table(StoredRelation relation) {
    String head = "CREATE " + relation.kind().keywords() + " `" + relation.name() + "`\n";
    Object created = TableDeclaration.of(relation).created().orElse(null);
    if (relation.kind() == Ddl.Kind.SNAPSHOT_TABLE) {
      return row("SNAPSHOT", "NO", "NO", created, null);
    } else if (relation.isTable()) {
      String columns =
          columnsOf(relation).stream()
              .map(ColumnPrinter::definition)
              .collect(joining(",\n  ", "(\n  ", "\n);"));
      return row("BASE TABLE", "YES", "NO", created, head + columns);
    }
    return relation.kind() == Ddl.Kind.VIEW
        ? row(
            "VIEW",
            "NO",
            "NO",
            created,
            head + "AS " + relation.definition().get("query").asText() + ";")
        : row("EXTERNAL", "NO", "NO", created, null);
  }

  private List<ColumnDefinition> columnsOf(StoredRelation relation) {
    return TableDeclaration.of(relation).columnsOf(schemas.apply(relation.name()));
  }

  private List<List<@Nullable Object>> columns(StoredRelation relation) {
    TableDeclaration declared = TableDeclaration.of(relation);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (ColumnDefinition column : columnsOf(relation)) {
      long cluster = declared.clusteredBy().indexOf(column.name()) + 1L;
      Fragment value = column.defaultValue();
      rows.add(
          row(
              column.name(),
              rows.size() + 1L,
              column.required() || column.type().is(Type.Kind.ARRAY) ? "NO" : "YES",
              ColumnPrinter.type(column),
              "NEVER",
              "NO",
              "NO",
              declared.partitionedBy().equals(Optional.of(column.name())) ? "YES" : "NO",
              cluster == 0 ? null : cluster,
              value == null ? "NULL" : value.text()));
    }
    return rows;
  }

  private static Stream<List<@Nullable Object>> paths(
      String column, String path, ColumnDefinition own) {
    ColumnDefinition holder = own.type().is(Type.Kind.ARRAY) ? own.parts().get(0) : own;
    return Stream.concat(
        Stream.of(row(column, path, ColumnPrinter.type(own), own.description())),
        holder.parts().stream().flatMap(field -> paths(column, path + "." + field.name(), field)));
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return new ArrayList<>(Arrays.asList(values));
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    return Optional.empty();
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    return Optional.empty();
  }
}
