package dev.assay.destination;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Set;

/** Works out the table that results when a batch meets a destination's rows. */
final class Blend {
  /** The new table, in order, and how it differs from the old. */
  record Result(
      Table table, boolean ordered, long inserted, long updated, long skipped, long rows) {}

  private static final Expr FRESH = Sql.column("assay_fresh");
  private final Job job;
  private final Engine engine;
  private final Destination destination;
  private final Set<String> unsteady;

  /** {@code unsteady} are the columns that differ from run to run, such as a load time. */
  Blend(Job job, Destination destination, Set<String> unsteady) {
    this.job = job;
    engine = job.engine();
    this.destination = destination;
    this.unsteady = unsteady;
  }

  void requireUniqueKeys(Table batch) {
    if (destination.key().isEmpty()) {
      return;
    }
    List<Expr> keys =
        destination.key().stream()
            .map(name -> EngineText.of(name, batch.schema().require(name).type()))
            .toList();
    Rows repeated =
        engine.query(
            Sql.query(
                "SELECT ARRAY_TO_STRING([{0}], ', ', 'NULL') AS label, COUNT(*) AS n, COUNT(*) OVER () AS keys FROM {1} GROUP BY {2} HAVING COUNT(*) > 1 ORDER BY n DESC, label LIMIT 3",
                keys, batch, destination.key()));
    if (!repeated.isEmpty()) {
      throw new RunStopped(
          destination.place(),
          Figures.count(repeated.get(0).getLong("keys"), "key is", "keys are")
              + " repeated in the batch, such as "
              + Figures.list(
                  repeated.stream()
                      .map(row -> "(" + row.getString("label") + ") " + row.getLong("n") + " times")
                      .toList())
              + ". Add a dedupe step, or widen the key.");
    }
  }

  /**
   * Text sorts 100 before 99, and 03/05 before 25/04, which would hide new rows below the high
   * mark.
   */
  void requireOrder(Table rows) {
    destination
        .column()
        .filter(column -> rows.schema().require(column).type().is(Kind.STRING))
        .ifPresent(
            column -> {
              Row found =
                  engine
                      .query(
                          Sql.query(
                              "SELECT MAX({0}) AS example FROM {1} HAVING MIN(LENGTH({0})) < MAX(LENGTH({0})) OR LOGICAL_OR(NOT REGEXP_CONTAINS({0}, r'^(\\d{4}-\\d\\d|\\D*\\d+$)'))",
                              column, rows))
                      .stream()
                      .findFirst()
                      .orElse(null);
              if (found != null) {
                throw new AssayException(
                    destination.place(),
                    "The incremental column "
                        + column.name()
                        + " is text that does not sort in order, such as '"
                        + found.getString("example")
                        + "'. Cast it to a number, date or time in a step.");
              }
            });
  }

  Result of(Table old, Table batch) {
    List<String> names = old.schema().names();
    boolean ordered =
        old.schema().find(Engine.ROW).isPresent() && batch.schema().find(Engine.ROW).isPresent();
    Expr position = ordered ? Sql.column(Engine.ROW) : Sql.literal(0);
    List<Expr> aligned =
        old.schema().columns().stream()
            .map(
                column ->
                    Supertypes.of(column.type(), batch.schema().require(column.name(), null).type())
                            == null
                        ? Sql.as(Sql.nullOf(column.type()), column.name())
                        : Sql.column(column.name()))
            .toList();
    Table both =
        Sql.view(
            "both",
            Sql.query(
                "SELECT {0}, FALSE AS assay_fresh, {1} AS assay_place FROM {2} UNION ALL SELECT {3}, TRUE, {1} + {5} FROM {4}",
                Sql.columns(names), position, old, aligned, batch, 1L << 50));
    requireOrder(both);
    List<Column> steady =
        both.schema().columns().subList(0, names.size()).stream()
            .filter(column -> !unsteady.contains(Schema.key(column.name())))
            .toList();
    Table judged =
        engine.materialise(
            destination.key().isEmpty()
                ? byContent(both, steady, inWindow(old, both))
                : byKey(both, steady, inWindow(old, both)));
    Row counts =
        engine
            .query(
                Sql.query(
                    "SELECT COUNTIF(assay_fresh AND assay_kept AND NOT assay_known) AS inserted, COUNTIF(assay_fresh AND assay_kept AND assay_known) AS updated, COUNTIF(assay_fresh AND NOT assay_kept AND NOT assay_known) AS late, COUNTIF(assay_fresh) AS batch, COUNTIF(assay_kept) AS n FROM {0}",
                    judged))
            .single();
    boolean appends = destination.mode() == Destination.Mode.APPEND;
    if (appends
        && counts.getLong("inserted") == 0
        && counts.getLong("batch") > 0
        && !destination.allowsRepeat()) {
      throw new RunStopped(
          destination.place(),
          "Every row of this input is in "
              + destination.name()
              + " already, so it seems to have been appended before. To append it again, use --append-again or allow_repeat: true.");
    }
    if (counts.getLong("late") > 0) {
      job.notice(
          Figures.count(counts.getLong("late"), "row is", "rows are")
              + " older than the lookback, and not in "
              + destination.name()
              + ". A longer lookback would load them.");
    }
    long inserted = counts.getLong(appends ? "batch" : "inserted");
    long updated = appends ? 0 : counts.getLong("updated");
    Query rows =
        Sql.query(
            "SELECT {0}, {1} FROM {2} WHERE {3}",
            Sql.columns(names),
            ordered ? List.of(Sql.as(Sql.column("assay_order"), Engine.ROW)) : List.of(),
            judged,
            appends ? Sql.TRUE : Sql.column("assay_kept"));
    return new Result(
        Sql.view(destination.name(), rows).hiding(Engine.ROW::equals),
        ordered,
        inserted,
        updated,
        counts.getLong("batch") - inserted - updated,
        counts.getLong("n") + inserted - counts.getLong("inserted"));
  }

  /** Rows that tie with the high mark, or have no value, are always looked at. */
  private Expr inWindow(Table old, Table both) {
    return destination
        .column()
        .map(
            column -> {
              Object mark =
                  engine.query(Sql.query("SELECT MAX({0}) FROM {1}", column, old)).single().get(0);
              return mark == null
                  ? Sql.TRUE
                  : Sql.expr(
                      "({0} >= {1}) IS NOT FALSE",
                      column,
                      destination.lessLookback(
                          Sql.literal(mark), both.schema().require(column).type()));
            })
        .orElse(Sql.TRUE);
  }

  /** A new row is known if the old rows have at least as many equal ones. */
  private static Query byContent(Table both, List<Column> steady, Expr inWindow) {
    List<Expr> content = steady.stream().map(Blend::partitionable).toList();
    return Sql.query(
        """
  SELECT *, NOT assay_fresh OR (NOT assay_known AND {2}) AS assay_kept, assay_place AS assay_order FROM (
    SELECT *, ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY assay_fresh, assay_place) <= 2 * COUNTIF(NOT assay_fresh) OVER (PARTITION BY {0}) AS assay_known FROM {1})""",
        content, both, inWindow);
  }

  /** A new row takes the place of the old one with its key, if they differ. */
  private Query byKey(Table both, List<Column> steady, Expr inWindow) {
    List<Expr> key =
        destination.key().stream().map(name -> partitionable(both.schema().require(name))).toList();
    Expr content =
        Sql.expr(
            "ASSAY.ROW_HASH({0})",
            steady.stream().map(column -> Sql.column(column.name())).toList());
    return Sql.query(
        """
  SELECT * EXCEPT (assay_arrives, assay_differs), IF(assay_arrives AND (assay_differs OR NOT assay_known), {4}, NOT {4}) AS assay_kept FROM (
    SELECT *, LOGICAL_OR(NOT {4}) OVER same AS assay_known, LOGICAL_OR({4} AND {3}) OVER same AS assay_arrives,
      MIN({2}) OVER same != MAX({2}) OVER same AS assay_differs, MIN(assay_place) OVER same AS assay_order
    FROM {1} WINDOW same AS (PARTITION BY {0}))""",
        key, both, content, inWindow, FRESH);
  }

  private static Expr partitionable(Column column) {
    return Sql.partitionKey(Sql.column(column.name()), column.type());
  }
}
