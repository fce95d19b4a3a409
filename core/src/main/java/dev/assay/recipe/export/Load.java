package dev.assay.recipe.export;

import static java.util.stream.Collectors.joining;

import dev.assay.connector.TargetSpec;
import dev.assay.destination.Destination;
import dev.assay.destination.HighMark;
import dev.assay.destination.VolatileColumns;
import dev.assay.recipe.RecipePlan;
import dev.assay.recipe.plan.PlainQuery;
import dev.assay.recipe.step.Stage;
import dev.assay.report.Addresses;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Optional;

/**
 * A recipe's destination as BigQuery's SQL, for a tool that inserts or merges what a query gives.
 * Such tools compare keys with {@code =} and take every row as new, and this makes up for both.
 */
final class Load {
  /** The CTE that holds the recipe's result. */
  static final String BATCH = "batch";

  private final RecipePlan plan;
  private final Optional<Destination> adding;
  private final Schema schema;

  Load(RecipePlan plan) {
    this.plan = plan;
    adding = plan.recipe().destination().filter(target -> target.mode().adds());
    schema = plan.schema();
    plan.recipe().destination().ifPresent(target -> target.validate(schema));
  }

  /** What dbt and Dataform both call this kind of table. */
  String kind() {
    boolean view =
        plan.recipe()
            .destination()
            .filter(found -> found.mode() == Destination.Mode.VIEW)
            .isPresent();
    return adding.isPresent() ? "incremental" : view ? "view" : "table";
  }

  /** The parts of the destination's name, if it is a table: at most project, dataset and table. */
  List<String> nameParts() {
    return plan.recipe().destination().map(Load::nameParts).orElse(List.of());
  }

  static List<String> nameParts(Destination destination) {
    return Optional.of(destination)
        .filter(target -> target.target().kind() == TargetSpec.Kind.TABLE)
        .map(target -> Addresses.tableName(target.name()))
        .filter(name -> name.matches("[\\w-]+(\\.[\\w-]+){0,2}"))
        .map(name -> List.of(name.split("\\.")))
        .orElse(List.of());
  }

  /** The key's columns as BigQuery's SQL names them. */
  List<String> keys() {
    return key().stream().map(name -> Sql.quoted(Dialect.BIGQUERY.columnName(name))).toList();
  }

  private List<String> key() {
    return adding.stream()
        .flatMap(target -> target.key().stream())
        .map(name -> schema.require(name).name())
        .toList();
  }

  /** The recipe's result. It raises where a run would stop, at a repeated key too. */
  Query batch(PrintedSources sources) {
    PlainQuery steps = plan.steps(sources::start);
    if (!key().isEmpty()) {
      Query repeated =
          Sql.query(
              "SELECT {0} AS $example FROM {1} GROUP BY 1 HAVING COUNT(*) > 1",
              text(key()), steps.last().from());
      steps
          .stops()
          .add(
              "The destination",
              new Stage.Guard(repeated, "the batch repeats the key ", ".", Optional.empty()));
    }
    return sources.withNamedTables(steps.guardedResult());
  }

  /** The rows of {@link #BATCH} that a table which exists takes; empty if it takes them all. */
  Optional<String> fresh(String self) {
    return adding
        .filter(target -> target.mode() != Destination.Mode.APPEND)
        .map(
            target ->
                Sql.script(
                        fresh(target, table(BATCH, schema), table(self, schema)), Dialect.BIGQUERY)
                    .text());
  }

  private Query fresh(Destination target, Table batch, Table self) {
    Expr column =
        target.column().map(name -> Sql.column(schema.require(name).name())).orElse(Sql.TRUE);
    Query mark = Sql.query("SELECT MAX({0}) FROM {1}", column, self);
    return switch (target.take()) {
      case GREATER ->
          Sql.query("SELECT * FROM {0} WHERE {1} > ({2}) OR ({2}) IS NULL", batch, column, mark);
      case UNSEEN ->
          Sql.query(
              "SELECT * FROM {0} WHERE TO_JSON_STRING({1}) NOT IN (SELECT TO_JSON_STRING({1}) FROM {2})",
              batch, column, self);
      case NEW ->
          Sql.query(
              """
              SELECT * EXCEPT ($content, $copy, $known)
              FROM (SELECT *, {0} AS $content, ROW_NUMBER() OVER (PARTITION BY {0}) AS $copy FROM {1})
              LEFT JOIN (SELECT {0} AS $content, COUNT(*) AS $known FROM {2} GROUP BY 1) USING ($content)
              WHERE IF($copy > IFNULL($known, 0), {3}, FALSE)""",
              text(content()), batch, self, inTime(target, mark));
    };
  }

  /** The columns that tell whether a row is there already. A load time does not. */
  private List<String> content() {
    VolatileColumns varying = plan.pipeline().result().varying();
    return schema.names().stream()
        .filter(
            name ->
                !varying.columns().contains(Schema.key(name))
                    || (!key().isEmpty() && varying.readingData().contains(Schema.key(name))))
        .toList();
  }

  private Expr inTime(Destination target, Query mark) {
    if (target.column().isEmpty() || target.late() == Destination.Late.LOAD) {
      return Sql.TRUE;
    }
    Column column = schema.require(target.column().get());
    Expr recent =
        Sql.expr(
            "({0} < {1}) IS NOT TRUE",
            Sql.column(column.name()),
            HighMark.lessLookback(target, Sql.literal(mark), column.type()));
    boolean stops = target.late() == Destination.Late.REJECT && plan.recipe().rejects().isEmpty();
    return stops
        ? Sql.expr(
            "IF({0}, TRUE, ERROR({1}))",
            recent, "A row is late: " + column.name() + " is below the high mark.")
        : recent;
  }

  /**
   * Deletes the stored rows that the merge is about to replace and would not find, as part of their
   * key is NULL. {@code rows} is the query that it merges.
   */
  String deleteNullKeys(String self, String rows) {
    String key = "TO_JSON_STRING(STRUCT(" + String.join(", ", keys()) + "))";
    return "DELETE FROM %s\nWHERE (%s)\n  AND %s IN (SELECT %s FROM (\n%s\n))"
        .formatted(
            self,
            keys().stream().map(name -> name + " IS NULL").collect(joining(" OR ")),
            key,
            key,
            rows);
  }

  private static Expr text(List<String> columns) {
    return Sql.expr("TO_JSON_STRING(STRUCT({0}))", Sql.columns(columns));
  }

  /** A table of BigQuery that has these columns. */
  static Table table(String relation, Schema schema) {
    List<String> labels =
        schema.names().stream()
            .map(name -> Dialect.BIGQUERY.identifier(Dialect.BIGQUERY.columnName(name)))
            .toList();
    List<Column> columns =
        schema.columns().stream().map(each -> new Column(each.name(), each.type())).toList();
    return new Table(relation, new Schema(columns), new Table.Stored(relation, labels));
  }
}
