package dev.assay.check.rule;

import dev.assay.engine.Capability;
import dev.assay.job.Job;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.LazyList;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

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
  private final boolean loaded;

  private CheckedTable(
      TypedSource source,
      Map<String, CellColumns> columns,
      Table all,
      Optional<Expr> where,
      boolean loaded) {
    this.loaded = loaded;
    this.source = source;
    this.columns = columns;
    this.all = all;
    this.where = where;
    rows = where.map(condition -> filtered(this.all, inScope(condition))).orElse(this.all);
  }

  public static CheckedTable of(TypedSource source, List<ColumnRule> rules, Optional<Expr> where) {
    Table raw = source.source().table();
    Map<String, ColumnRule> byColumn = new HashMap<>();
    rules.forEach(rule -> byColumn.put(raw.schema().require(rule.name()).name(), rule));
    Map<String, CellColumns> columns = new LinkedHashMap<>();
    LazyColumns read = new LazyColumns();
    for (Column column : raw.schema().all()) {
      if (column.hidden()) {
        read.add(column.name(), true, () -> column, () -> Sql.column(column.name()));
      } else {
        Optional<ColumnRule> rule = Optional.ofNullable(byColumn.get(column.name()));
        CellColumns cells = new CellColumns(source, column, columns.size(), rule);
        columns.put(column.name(), cells);
        cells.addRead(read);
      }
    }
    read.addHidden(CONTENT, Type.INT64, () -> hash(Sql.columns(raw.schema().names())));
    Table typed = read.over(raw.name() + " (read)", raw);
    LazyColumns judged = new LazyColumns();
    judged.addAll(typed.schema());
    columns.values().forEach(cells -> cells.addJudged(judged));
    return new CheckedTable(
        source, columns, judged.over(raw.name() + " (checked)", typed), where, false);
  }

  static Expr hash(List<Expr> values) {
    return Sql.expr("ASSAY.ROW_HASH({0})", values);
  }

  static Table filtered(Table table, Expr condition) {
    Schema schema = table.schema();
    // A star is bound lazily, as a list of every column is not.
    Schema shown =
        Schema.lazy(
            LazyList.view(schema.all().size(), schema::name),
            i -> false,
            i ->
                new Column(
                    schema.name(i),
                    schema.all().get(i).type(),
                    false,
                    schema.all().get(i).typing()));
    Table whole = new Table(table.name(), shown, table.storage());
    Query query = Sql.query("SELECT * FROM {0} WHERE {1}", whole, condition);
    return new Table(table.name(), schema, new Table.View(query));
  }

  /**
   * Reads the source once, keeping only the columns that are read. Where rows have an order, every
   * one is kept, so that each has its place.
   */
  public CheckedTable load(Job job, Collection<Read> reads, Collection<Read> asText) {
    Set<String> needed = ownColumns(reads);
    needed.remove(Symbol.ROW.name());
    List<Expr> kept = new ArrayList<>(Sql.columns(needed));
    for (String name : ownColumns(asText)) {
      kept.add(Sql.as(Sql.expr("ASSAY.WRITTEN({0})", Sql.column(name)), Symbol.written(name)));
    }
    if (kept.isEmpty()) {
      kept.add(Sql.as(1, Symbol.of("one")));
    }
    boolean keepsAll = job.engine().can(Capability.ROW_ORDER);
    Table stored = job.engines().numbered(kept, keepsAll ? all : rows);
    Schema schema = all.schema();
    LazyColumns view = new LazyColumns();
    for (int i = 0; i < schema.all().size(); i++) {
      int position = i;
      String name = schema.name(i);
      if (needed.contains(name)) {
        // Being stored must not stop an empty column from taking any type.
        boolean empty = schema.all().get(i).typing() == Column.Typing.EMPTY;
        view.addLike(schema, i, () -> empty ? Sql.empty(Sql.column(name)) : Sql.column(name));
      } else if (!name.equals(Symbol.ROW.name())) {
        view.addLike(schema, i, () -> unread(schema.all().get(position)));
      }
    }
    if (stored.schema().has(Symbol.ROW)) {
      view.addHidden(Symbol.ROW, Type.INT64, Symbol.ROW::column);
    }
    return new CheckedTable(
        source,
        columns,
        view.over(source.source().name(), stored),
        keepsAll ? where : Optional.empty(),
        true);
  }

  /** No result depends on it, but an expression that is never used must still compile. */
  private static Expr unread(Column column) {
    Expr nothing = Sql.nullOf(column.type());
    return switch (column.typing()) {
      case INFERRED -> Sql.inferred(nothing, Sql.nullOf(Type.STRING));
      case EMPTY -> Sql.empty(nothing);
      case FIXED -> nothing;
    };
  }

  /** Whether the rows have been read. Until then, rules are only planned. */
  boolean isLoaded() {
    return loaded;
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

  /** The user's columns whose values {@link #load} keeps for these reads. */
  public List<String> loadedAmong(Collection<Read> reads) {
    return ownColumns(reads).stream().filter(columns::containsKey).toList();
  }

  private Set<String> ownColumns(Collection<Read> reads) {
    return reads.stream()
        .filter(read -> read.table().equals(all.name()))
        .map(Read::column)
        .collect(Collectors.toCollection(TreeSet::new));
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
