package dev.assay.connector;

import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.print.ColumnPrinter;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.workspace.StoredRelation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a workspace table is, beside its rows. Its file says which columns it has, and this adds
 * what Parquet cannot say. A table that a recipe made declares nothing.
 */
public record TableDeclaration(
    List<ColumnDefinition> columns,
    Optional<Partitioning> partitioning,
    List<String> clusteredBy,
    Optional<Instant> created) {

  public static TableDeclaration of(StoredRelation relation) {
    Json stored = relation.definition();
    Place place = Place.startOf("table " + relation.name());
    return new TableDeclaration(
        stored.get("declared").elements().stream()
            .map(column -> new Parser(column.asText(), place, Catalog.EMPTY).column())
            .toList(),
        Optional.ofNullable(stored.get("partitioned_by").textOrNull())
            .map(
                column ->
                    new Partitioning(
                        column,
                        Optional.ofNullable(stored.get("partition_period").textOrNull())
                            .map(Partitioning.Period::valueOf),
                        Optional.ofNullable(stored.get("partition_lifetime").textOrNull())
                            .map(Duration::parse))),
        stored.get("clustered_by").elements().stream().map(Json::asText).toList(),
        Optional.ofNullable(stored.get("created").textOrNull()).map(Instant::parse));
  }

  public static TableDeclaration of(List<ColumnDefinition> columns, Instant created) {
    return new TableDeclaration(columns, Optional.empty(), List.of(), Optional.of(created));
  }

  public TableDeclaration with(List<ColumnDefinition> others) {
    return new TableDeclaration(others, partitioning, clusteredBy, created);
  }

  public Optional<String> partitionedBy() {
    return partitioning.map(Partitioning::column);
  }

  public TableDeclaration withPartitionsLasting(Optional<Duration> lifetime) {
    return new TableDeclaration(
        columns, partitioning.map(own -> own.lasting(lifetime)), clusteredBy, created);
  }

  /** The definition of the table whose rows are in this file. */
  public Json definition(String file) {
    return Json.object()
        .put("file", file)
        .put("declared", columns.stream().map(ColumnPrinter::definition).toList())
        .putIfPresent("partitioned_by", partitionedBy().orElse(null))
        .putIfPresent(
            "partition_period",
            partitioning.flatMap(Partitioning::period).map(Enum::name).orElse(null))
        .putIfPresent(
            "partition_lifetime",
            partitioning.flatMap(Partitioning::lifetime).map(Duration::toString).orElse(null))
        .put("clustered_by", clusteredBy)
        .putIfPresent("created", created.map(Instant::toString).orElse(null));
  }

  /** A view's definition, with what is declared of these columns. */
  public Json addedTo(Json view) {
    return Json.parse(view.toString())
        .put("declared", columns.stream().map(ColumnPrinter::definition).toList());
  }

  /** A definition for each column of the rows: its own, if that still describes it. */
  public List<ColumnDefinition> columnsOf(Schema rows) {
    Map<String, ColumnDefinition> byName =
        columns.stream()
            .collect(Collectors.toMap(column -> Schema.key(column.name()), column -> column));
    return rows.columns().stream()
        .map(
            column ->
                Optional.ofNullable(byName.get(Schema.key(column.name())))
                    .filter(own -> isStoredAs(own.type(), column.type()))
                    .orElseGet(() -> ColumnDefinition.of(column.name(), column.type())))
        .toList();
  }

  /** A file has no INTERVAL, and gives a BIGNUMERIC of few digits back as a NUMERIC. */
  private static boolean isStoredAs(Type declared, Type stored) {
    if (declared.is(Kind.ARRAY) && stored.is(Kind.ARRAY)) {
      return isStoredAs(declared.element(), stored.element());
    } else if (declared.is(Kind.STRUCT) && stored.is(Kind.STRUCT)) {
      List<Type.Field> own = declared.fields();
      List<Type.Field> found = stored.fields();
      return own.size() == found.size()
          && IntStream.range(0, own.size())
              .allMatch(
                  i ->
                      declared.storedName(i).equals(stored.storedName(i))
                          && isStoredAs(own.get(i).type(), found.get(i).type()));
    }
    return declared.sameAs(stored)
        || (declared.is(Kind.BIGNUMERIC) && stored.is(Kind.NUMERIC))
        || (declared.is(Kind.INTERVAL) && stored.is(Kind.STRING));
  }

  /** The rows of the table's file, with the declared types. */
  public Table typed(Table file) {
    List<Column> stored = file.schema().columns();
    List<ColumnDefinition> declared = columns.isEmpty() ? List.of() : columnsOf(file.schema());
    List<Expr> changed = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      Column column = stored.get(i);
      if (!Retyping.areAlike(declared.get(i).type(), column.type())) {
        Expr value = Retyping.of(Sql.column(column.name()), column.type(), declared.get(i).type());
        changed.add(Sql.as(value, column.name()));
      }
    }
    return changed.isEmpty() ? file : Sql.view(file.name(), Retyping.replacing(file, changed));
  }
}
