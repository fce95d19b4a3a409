package dev.assay.check.rule;

import dev.assay.engine.Capability;
import dev.assay.job.Job;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The table as a checks file sees it: typed columns, and beside them, hidden, what became of each
 * cell.
 */
public final class CheckedTable {
  /** What a rule's SQL calls the table. */
  public static final String SOURCE = "source";

  /** A hash of all of a row's cells. */
  static final Symbol CONTENT = Symbol.of("content");

  /**
   * One column's cells.
   *
   * @param text the cell as it was written, or else its value as text
   * @param unreadable the text of a cell that is neither missing nor of its type
   */
  public record Cell(
      String name, Type type, Expr value, Expr text, Expr isMissing, Optional<Expr> unreadable) {
    Expr isSound() {
      return Sql.expr("NOT {0} AND {1} IS NOT NULL", isMissing, value);
    }
  }

  private final TypedSource source;
  private final Map<String, CellColumns> columns;
  private final Table all;
  private final Optional<Expr> where;
  private final Table rows;

  private CheckedTable(
      TypedSource source, Map<String, CellColumns> columns, Table all, Optional<Expr> where) {
    Schema raw = source.source().table().schema();
    this.source = source;
    this.columns = columns;
    this.all = all.hiding(name -> raw.find(name).map(Column::hidden).orElse(true));
    this.where = where;
    rows = where.map(condition -> filtered(this.all, inScope(condition))).orElse(this.all);
  }

  public static CheckedTable of(TypedSource source, List<ColumnRule> rules, Optional<Expr> where) {
    Table raw = source.source().table();
    Map<String, ColumnRule> byColumn = new HashMap<>();
    rules.forEach(rule -> byColumn.put(raw.schema().require(rule.name()).name(), rule));
    Map<String, CellColumns> columns = new HashMap<>();
    List<Expr> inner = new ArrayList<>();
    List<Expr> outer = new ArrayList<>();
    for (Column column : raw.schema().all()) {
      outer.add(Sql.column(column.name()));
      if (column.hidden()) {
        inner.add(Sql.column(column.name()));
        continue;
      }
      Optional<ColumnRule> rule = Optional.ofNullable(byColumn.get(column.name()));
      CellColumns cells = new CellColumns(source, column, columns.size(), rule);
      columns.put(column.name(), cells);
      inner.addAll(cells.read());
      outer.addAll(cells.judged());
    }
    inner.add(Sql.as(hash(Sql.columns(raw.schema().names())), CONTENT));
    outer.add(CONTENT.column());
    Query query = Sql.query("SELECT {0} FROM (SELECT {1} FROM {2})", outer, inner, raw);
    return new CheckedTable(source, columns, Sql.view(raw.name() + " (checked)", query), where);
  }

  static Expr hash(List<Expr> values) {
    return Sql.expr("ASSAY.ROW_HASH({0})", values);
  }

  static Table filtered(Table table, Expr condition) {
    List<Expr> every = Sql.columns(table.schema().all().stream().map(Column::name).toList());
    Query query = Sql.query("SELECT {0} FROM {1} WHERE {2}", every, table, condition);
    return new Table(table.name(), table.schema(), new Table.View(query));
  }

  /**
   * Reads the source once, keeping only the columns that are read. Where rows have an order, every
   * one is kept, so that each has its place.
   */
  public CheckedTable load(Job job, Collection<Read> reads) {
    Set<String> needed = new HashSet<>();
    reads.stream().filter(this::isOwn).forEach(read -> needed.add(read.column()));
    boolean keepsAll = job.engine().can(Capability.ROW_ORDER);
    List<Expr> kept = new ArrayList<>();
    List<Expr> items = new ArrayList<>();
    for (Column column : all.schema().all()) {
      if (column.name().equals(Symbol.ROW.name())) {
        continue;
      }
      if (needed.contains(column.name())) {
        kept.add(Sql.column(column.name()));
        items.add(Sql.column(column.name()));
      } else {
        items.add(Sql.as(Sql.nullOf(column.type()), column.name()));
      }
    }
    if (kept.isEmpty()) {
      kept.add(Sql.as(1, Symbol.of("one")));
    }
    Table stored = job.engines().numbered(kept, keepsAll ? all : rows);
    if (stored.schema().has(Symbol.ROW)) {
      items.add(Symbol.ROW.column());
    }
    Table view = Sql.view(source.source().name(), Sql.query("SELECT {0} FROM {1}", items, stored));
    return new CheckedTable(source, columns, view, keepsAll ? where : Optional.empty());
  }

  public TypedSource source() {
    return source;
  }

  /** The rows that the file's {@code where} selects. */
  public Table rows() {
    return rows;
  }

  /** A query in which {@link #SOURCE} is this table, whose hidden columns stay hidden. */
  public static Query over(Table table, Query query) {
    return Trees.rewriteTables(
        query,
        from ->
            from instanceof From.Named named && named.name().equalsIgnoreCase(SOURCE)
                ? new From.Bound(table, Objects.requireNonNullElse(named.alias(), SOURCE))
                : from);
  }

  public Cell cell(Expr.Name written) {
    Column column = all.schema().require(written);
    CellColumns cells = columns.get(column.name());
    if (cells == null) {
      Expr isNull = Sql.expr("{0} IS NULL", written);
      return new Cell(column.name(), column.type(), written, written, isNull, Optional.empty());
    }
    return cells.cell(all.schema(), written.spot());
  }

  public Cell cell(String name) {
    return cell(new Expr.Name(name, Spot.NONE));
  }

  /** The user's columns among what a query reads of the source, before it is loaded. */
  public List<String> columnsAmong(Collection<Read> reads) {
    return reads.stream()
        .filter(read -> read.table().equals(source.source().table().name()))
        .map(Read::column)
        .filter(columns::containsKey)
        .distinct()
        .toList();
  }

  private boolean isOwn(Read read) {
    return read.table().equals(all.name());
  }

  /** A row that an unreadable cell keeps from being judged in or out stays in, to be reported. */
  private Expr inScope(Expr condition) {
    List<Expr> unreadable =
        Sql.analyse(condition, all.schema()).columns().stream()
            .flatMap(name -> cell(name).unreadable().stream())
            .map(text -> Sql.expr("{0} IS NOT NULL", text))
            .toList();
    return unreadable.isEmpty()
        ? condition
        : Sql.expr("IFNULL({0}, {1})", condition, Sql.or(unreadable));
  }
}
