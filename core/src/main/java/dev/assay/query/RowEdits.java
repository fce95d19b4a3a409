package dev.assay.query;

import dev.assay.connector.ColumnConstraints;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one statement adds, changes and removes. Each set is stored as it is found, so no
 * expression is evaluated twice. A dry run stores nothing, and only checks the queries.
 */
final class RowEdits {
  private final ScriptRun run;
  private final Job job;
  private final Instant began;
  private final Table old;
  private final List<ColumnDefinition> columns;
  private final List<Table> inserted = new ArrayList<>();
  private final List<Table> updated = new ArrayList<>();
  private final List<Table> deleted = new ArrayList<>();
  private @Nullable Table numbered;
  private boolean truncated;

  RowEdits(ScriptRun run, Table old, List<ColumnDefinition> columns) {
    this.run = run;
    job = run.job();
    began = run.commits().began().orElse(job.now().truncatedTo(ChronoUnit.MICROS));
    this.old = old;
    this.columns = columns;
  }

  List<ColumnDefinition> columns() {
    return columns;
  }

  /** The table as it was, with each row's place as a hidden {@link Symbol#ROW}. */
  Table target() {
    if (numbered == null) {
      numbered =
          job.isDryRun()
              ? Sql.view(old.name(), Sql.query("SELECT *, 0 AS $row FROM {0}", old))
              : job.engines().ship(job.engines().embedded().materialiseInOrder(all(old)), true);
    }
    return numbered.hiding(Symbol.ROW);
  }

  /** All the queries of a statement see one time. */
  Query timed(Query query) {
    return ScriptRun.timed(query, began);
  }

  /** Whether a query over stored rows may give another answer each time. */
  boolean isRandom(Query query) {
    return !job.isDryRun() && Sql.uses(query).volatility() == Volatility.CHANCE;
  }

  Table stored(Supplier<Query> builder) {
    if (job.isDryRun()) {
      return Sql.view("rows", builder.get());
    }
    Query query = run.verified(() -> timed(builder.get()));
    return job.engine().materialise(query);
  }

  /** Rows with a value for each column. */
  void insert(Supplier<Query> rows) {
    inserted.add(stored(rows));
  }

  /** Rows with their place and a value for each column. */
  void update(Supplier<Query> rows) {
    updated.add(stored(rows));
  }

  /** The places of rows, each once. */
  void delete(Supplier<Query> places) {
    deleted.add(stored(places));
  }

  void truncate() {
    truncated = true;
  }

  /** Whether a row that is changed or removed occurs more than once among these. */
  boolean touchesRepeated(Table matches) {
    return !job.isDryRun()
        && countOf(
                Sql.query(
                    "SELECT $row FROM {0} WHERE $row IN ({1}) GROUP BY $row HAVING COUNT(*) > 1",
                    matches, touched()))
            > 0;
  }

  Table lastUpdated() {
    return updated.get(updated.size() - 1);
  }

  long count() {
    return truncated
        ? job.engines().onEmbedded(() -> countOf(all(old)))
        : parts().mapToLong(part -> countOf(all(part))).sum();
  }

  private Stream<Table> parts() {
    return Stream.of(inserted, updated, deleted).flatMap(List::stream);
  }

  private long countOf(Query rows) {
    return job.engine()
        .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows))
        .single()
        .getLong("n");
  }

  /** As in BigQuery, a statement that changes or removes rows is charged the whole table. */
  void estimate() {
    List<Expr> read =
        Stream.concat(
                parts(), Stream.of(old).filter(whole -> !updated.isEmpty() || !deleted.isEmpty()))
            .map(part -> Sql.expr("ARRAY(SELECT AS STRUCT * FROM {0})", part))
            .toList();
    if (!read.isEmpty()) {
      run.estimate().add(job, Sql.query("SELECT {0}", read));
    }
  }

  /** The table afterwards. Rows keep their order, and new ones go last. */
  Query result() {
    List<Expr> names = Sql.columns(columns.stream().map(ColumnDefinition::name).toList());
    if (truncated) {
      return RowValues.none(columns);
    }
    List<Query> all = new ArrayList<>();
    if (updated.isEmpty() && deleted.isEmpty()) {
      all.add(all(job.engines().ship(old, false)));
    } else {
      List<Query> kept = new ArrayList<>();
      kept.add(
          Sql.query(
              "SELECT {0}, $row FROM {1} WHERE $row NOT IN ({2})", names, target(), touched()));
      updated.forEach(
          rows -> kept.add(Sql.query("SELECT {0}, $row FROM {1}", checked(columns), rows)));
      all.add(Sql.query("SELECT {0} FROM {1} ORDER BY $row", names, Sql.unionAll(kept)));
    }
    inserted.forEach(rows -> all.add(Sql.query("SELECT {0} FROM {1}", checked(columns), rows)));
    return Sql.unionAll(all);
  }

  private Query touched() {
    return Sql.unionAll(
        Stream.concat(updated.stream(), deleted.stream())
            .map(rows -> Sql.query("SELECT $row FROM {0}", rows))
            .toList());
  }

  /** Each column, held to its definition. */
  static List<Expr> checked(List<ColumnDefinition> columns) {
    return columns.stream()
        .map(
            column ->
                Sql.as(
                    ColumnConstraints.checked(
                        RowValues.stored(Sql.column(column.name()), column.type()),
                        column,
                        "The column " + column.name()),
                    column.name()))
        .toList();
  }

  private static Query all(Table table) {
    return Sql.query("SELECT * FROM {0}", table);
  }
}
