package dev.assay.profile.count;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.job.Job;
import dev.assay.profile.count.held.HeldRows;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The rows that were counted, in a table on which later questions are cheap. Its columns go by
 * position, so that none can meet a name of the user's.
 *
 * @param held the same rows, where Java holds them
 */
public record LoadedRows(
    TypedSource source, Table table, List<ColumnPlan> plans, long count, Optional<HeldRows> held) {
  private static final long MOST_ROWS_COMPARED_AT_ONCE = 20_000;

  /** A hidden column to keep beside the user's, as an expression over the loaded rows. */
  public record Extra(Symbol name, Type type, Expr value) {}

  /** Reads the source once. */
  static LoadedRows load(Job job, TypedSource source, Table rows, List<ColumnPlan> plans) {
    Table table = store(job, source, rows, plans);
    long count =
        job.engine().query(Sql.query("SELECT COUNT(*) AS n FROM {0}", table)).single().getLong("n");
    return new LoadedRows(source, table, plans, count, Optional.empty());
  }

  /** Whether the rows have a place in a file, as {@link Symbol#ROW}. */
  public boolean isNumbered() {
    return table.schema().has(Symbol.ROW);
  }

  /**
   * Some rows, among which are all that equal another in these columns; empty if none does. They
   * are chosen by a hash, so the caller must still compare them.
   */
  public Optional<Table> sharing(Engine engine, List<Identity> columns) {
    if (held.isPresent()) {
      return held.get().sharing(columns);
    }
    List<Expr> cells = Identity.of(columns);
    if (count <= MOST_ROWS_COMPARED_AT_ONCE && cells.size() <= Identity.MOST_KEYS) {
      return Optional.of(table);
    }
    Expr hash = Sql.expr("ASSAY.ROW_HASH({0})", cells);
    Table repeated =
        engine.materialise(
            Sql.query(
                "SELECT {0} AS content FROM {1} GROUP BY 1 HAVING COUNT(*) > 1", hash, table));
    return engine.query(Sql.query("SELECT 1 FROM {0} LIMIT 1", repeated)).isEmpty()
        ? Optional.empty()
        : Optional.of(where(Sql.expr("{0} IN (SELECT content FROM {1})", hash, repeated)));
  }

  /** The same, or all rows where each query is costly. */
  public Optional<Table> sharingIfCheap(Engine engine, List<Identity> columns) {
    // Where a grouping is a shuffle, one of hashes is far smaller than one of whole rows.
    return engine.can(Capability.CHEAP_QUERIES) || !engine.can(Capability.CHEAP_GROUPINGS)
        ? sharing(engine, columns)
        : Optional.of(table);
  }

  /** The rows that meet a condition, laid out as all are. */
  public Table where(Expr condition) {
    return Sql.view(
        "chosen",
        Sql.query(
            "SELECT {0} FROM {1} WHERE {2}",
            Sql.columns(table.schema().all().stream().map(Column::name).toList()),
            table,
            condition));
  }

  /** The rows with each cell as text, as it was written. */
  public Table asText() {
    List<Expr> items = new ArrayList<>();
    plans.forEach(plan -> items.add(Sql.as(plan.text(), plan.name())));
    if (isNumbered()) {
      items.add(Symbol.ROW.column());
    }
    return Sql.view(source.source().name(), Sql.query("SELECT {0} FROM {1}", items, table))
        .hiding(Symbol.ROW);
  }

  /** The rows as a query of the source would see them. */
  public Table typed() {
    return typed(table, plans, List.of());
  }

  /**
   * Some columns of rows that are laid out as the loaded ones are, as a query of the source would
   * see them.
   */
  public Table typed(Table rows, List<ColumnPlan> wanted, List<Extra> extras) {
    List<Expr> written = new ArrayList<>();
    List<Expr> typed = new ArrayList<>();
    List<Column> columns = new ArrayList<>();

    for (ColumnPlan plan : wanted) {
      boolean pseudo = plan.stored().hidden();
      Column column = pseudo ? plan.stored() : source.column(plan.name());
      Expr cell = Sql.column(plan.name());
      written.add(Sql.as(plan.written(), plan.name()));
      if (plan.keepsText() && column.type().equals(plan.reader().type())) {
        // The value is at hand, so only a use that needs the text spells it again.
        Symbol value = Symbol.of("value", plan.index());
        written.add(Sql.as(plan.loaded(), value));
        typed.add(
            Sql.as(
                source.isInferred(plan.name())
                    ? Sql.inferred(value.column(), cell)
                    : value.column(),
                plan.name()));
      } else {
        typed.add(Sql.as(pseudo ? cell : source.value(plan.name()), plan.name()));
      }
      columns.add(column);
    }
    List<Extra> hidden = new ArrayList<>(extras);
    rows.schema()
        .find(Symbol.ROW)
        .ifPresent(row -> hidden.add(new Extra(Symbol.ROW, Type.INT64, Symbol.ROW.column())));
    for (Extra extra : hidden) {
      written.add(Sql.as(extra.value(), extra.name()));
      typed.add(extra.name().column());
      columns.add(new Column(extra.name().name(), extra.type(), true));
    }
    return new Table(
        source.source().name(),
        new Schema(columns),
        new Table.View(Sql.query("SELECT {0} FROM (SELECT {1} FROM {2})", typed, written, rows)));
  }

  private static Table store(Job job, TypedSource source, Table rows, List<ColumnPlan> plans) {
    List<Expr> cells = new ArrayList<>();
    List<Expr> tested = new ArrayList<>();
    List<Expr> items = new ArrayList<>();
    if (rows.schema().has(Symbol.ROW)) {
      cells.add(Symbol.ROW.column());
      tested.add(Symbol.ROW.column());
    }
    for (ColumnPlan plan : plans) {
      Expr cell = plan.loaded();
      cells.add(Sql.as(Sql.column(plan.name()), plan.loadedName()));
      tested.add(cell);
      if (!plan.keepsText()) {
        items.add(cell);
        continue;
      }
      Spelling spelling = plan.spelling().orElseThrow();
      Expr value = spelling.convert(cell);
      Expr kept = cell;
      Optional<Expr> bare = spelling.bareCast(Sql.column(plan.name()));
      if (bare.isPresent() && job.engine().can(Capability.PLAIN_NUMBER_TEXT)) {
        // A bare cast is cheap, and right where its value prints back as the cell was written.
        Expr cast = Sql.column("bare" + plan.index());
        Expr same = Sql.column("same" + plan.index());
        cells.add(Sql.as(bare.get(), "bare" + plan.index()));
        tested.add(cast);
        tested.add(
            Sql.as(
                Sql.expr("{1} IS NULL OR ASSAY.TRUSTED_TEXT({0}) = {1}", cast, cell),
                "same" + plan.index()));
        value = Sql.expr("IF({0}, {1}, {2})", same, cast, value);
        kept = Sql.expr("IF({0}, NULL, {1})", same, cell);
      }
      ColumnTyping typing = source.proposal(plan.name());
      if (typing.nullText().stream().anyMatch(text -> spelling.read(text).isPresent())) {
        // A number such as -999 is declared missing.
        value = Sql.expr("IF({0}, NULL, {1})", typing.isMissing(cell), value);
        kept = cell;
      }
      items.addAll(List.of(Sql.as(value, plan.loadedName()), Sql.as(kept, plan.keptName())));
    }
    boolean layered = plans.stream().anyMatch(ColumnPlan::keepsText);
    Query first = Sql.query("SELECT {0} FROM {1}", cells, rows);
    // On a remote engine these rows are a scratch copy already, and another would be billed.
    if (!layered && !job.engine().can(Capability.CHEAP_QUERIES)) {
      return Sql.view("loaded", first).hiding(Symbol.ROW);
    }
    return job.engines()
        .numbered(
            items,
            Sql.view(
                rows.name(), layered ? Sql.query("SELECT {0} FROM {1}", tested, first) : first));
  }
}
