package dev.assay.profile.count.held;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.PackedType;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.JavaColumn;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.CountedColumn;
import dev.assay.profile.count.Identity;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The counted rows, held in Java. The engine reads the columns that a query names, and the
 * questions that would have it read them all are answered here.
 */
public final class HeldRows {
  public static final Symbol WEIGHT = Symbol.of("weight");

  /** Fewer are not worth a query of their own. */
  private static final int LEAST_ROWS_SPARED = 5000;

  /** Where columns tell so many times more pairs apart than there are, more would add little. */
  private static final double TELLING = 100;

  /** A column's cells, and each row's value if its plan has values. */
  record Stored(ColumnPlan plan, HeldColumn cells, Optional<IntToLongFunction> values) {}

  private final DuckDbEngine engine;
  private final List<Stored> columns;
  private final int count;

  HeldRows(DuckDbEngine engine, List<Stored> columns, int count) {
    this.engine = engine;
    this.columns = columns;
    this.count = count;
  }

  public Table first(int rows) {
    return table(IntUnaryOperator.identity(), rows);
  }

  /** These rows alone, laid out as all are. */
  public Table only(int[] rows) {
    return table(i -> rows[i], rows.length);
  }

  /** A column's cells in some rows, as text. */
  public List<@Nullable String> cells(ColumnPlan column, int[] rows) {
    HeldColumn cells = columns.get(column.index()).cells();
    List<@Nullable String> texts = new ArrayList<>(rows.length);
    for (int row : rows) {
      byte[] cell = cells.utf8(row);
      texts.add(cell == null ? null : new String(cell, UTF_8));
    }
    return texts;
  }

  /** The rows of each text of one field, counted from 0, unless there are more than so many. */
  public Optional<ValueCounts> fields(ColumnPlan column, String delimiter, int index, int most) {
    return columns.get(column.index()).cells().coded().fields(delimiter, index, most);
  }

  /**
   * One row for each different cell of a column, with the rows that it stands for as {@link
   * #WEIGHT}; empty unless those are far fewer than all.
   */
  public Optional<Table> weighted(ColumnPlan column) {
    if (!(columns.get(column.index()).cells() instanceof CodedColumn cells)
        || cells.texts.size() + LEAST_ROWS_SPARED > count / 2) {
      return Optional.empty();
    }
    int[] examples = new int[cells.texts.size() + 1];
    long[] weights = new long[examples.length];
    for (int row = 0; row < count; row++) {
      examples[cells.codes[row] + 1] = row;
      weights[cells.codes[row] + 1]++;
    }
    return Optional.of(
        table(
            i -> examples[i],
            examples.length,
            new JavaColumn.Packed(WEIGHT.name(), Type.INT64, i -> weights[i])));
  }

  /** Each row's value in a column that has a type, if those are at hand. */
  public Optional<IntToLongFunction> values(ColumnPlan column) {
    return columns.get(column.index()).values();
  }

  /** Marks the rows whose cell is NULL, or is one of some texts that stand for no value. */
  public void mark(ColumnPlan column, Set<String> texts, BitSet rows) {
    Stored stored = columns.get(column.index());
    if (stored.cells() instanceof CodedColumn cells) {
      cells.mark(cells.isAmong(texts).or(code -> code == CodedColumn.NULL), rows);
      return;
    }
    // Among many values, such a cell has none.
    IntToLongFunction values = stored.values().orElseThrow();
    for (int row = 0; row < count; row++) {
      if (values.applyAsLong(row) == PackedType.NONE) {
        byte[] cell = stored.cells().utf8(row);
        rows.set(row, rows.get(row) || cell == null || texts.contains(new String(cell, UTF_8)));
      }
    }
  }

  public BitSet rowsWithText(ColumnPlan column, String text) {
    CodedColumn cells = columns.get(column.index()).cells().coded();
    return rowsOf(cells, cells.isAmong(Set.of(text)));
  }

  public BitSet rowsWithPattern(ColumnPlan column, String pattern) {
    HeldColumn cells = columns.get(column.index()).cells();
    if (cells instanceof ShapedColumn shaped) {
      return rowsOf(
          shaped.shapes(),
          code -> code != CodedColumn.NULL && shaped.pattern(code).equals(pattern));
    }
    CodedColumn coded = cells.coded();
    return rowsOf(coded, coded.hasPattern(pattern));
  }

  /** The rows that have the same cell as one of some {@linkplain #weighted examples}. */
  public BitSet rowsLike(ColumnPlan column, int[] examples) {
    CodedColumn cells = columns.get(column.index()).cells().coded();
    Set<Integer> codes =
        Arrays.stream(examples).mapToObj(row -> cells.codes[row]).collect(Collectors.toSet());
    return rowsOf(cells, codes::contains);
  }

  private static BitSet rowsOf(CodedColumn cells, IntPredicate test) {
    BitSet rows = new BitSet(cells.size);
    cells.mark(test, rows);
    return rows;
  }

  /** The rows that may equal another in these columns; empty if none does. */
  public Optional<Table> sharing(List<Identity> compared) {
    List<Identity> sorted =
        compared.stream().sorted(Comparator.comparingLong(each -> -each.distinct())).toList();
    int telling = 0;
    for (double ways = 1; telling < sorted.size() && ways < TELLING * count; telling++) {
      ways *= sorted.get(telling).distinct();
    }
    int[] all = new int[count];
    Arrays.setAll(all, row -> row);
    int[] some = SharedHashes.among(all, keys(sorted.subList(0, telling)));
    int[] rows =
        some.length == 0 || telling == sorted.size()
            ? some
            : SharedHashes.among(some, keys(sorted));
    return rows.length == 0 ? Optional.empty() : Optional.of(table(i -> rows[i], rows.length));
  }

  private List<IntToLongFunction> keys(List<Identity> compared) {
    return compared.stream().map(this::key).toList();
  }

  /** What is equal in two rows wherever their identity is. */
  private IntToLongFunction key(Identity identity) {
    CountedColumn column = identity.column();
    Stored stored = columns.get(column.plan().index());
    if (stored.values().isPresent() && (identity.byValue() || column.values().isPresent())) {
      return stored.values().get();
    }
    CodedColumn cells = stored.cells().coded();
    if (!identity.byValue()) {
      return row -> cells.codes[row];
    }
    ValueCounts missing = column.missingTexts();
    long[] hashes = new long[cells.texts.size()];
    for (int code = 0; code < hashes.length; code++) {
      String cell = cells.texts.text(code);
      Object value =
          missing.count(cell) > 0
              ? null
              : column.reader().spelling().isPresent() ? column.reader().read(cell) : cell;
      hashes[code] = value == null ? PackedType.NONE : value.hashCode();
    }
    return cells.through(hashes);
  }

  /** Some rows, laid out as their plans say. Every cell is kept as it was written. */
  private Table table(IntUnaryOperator rowAt, int rows, JavaColumn... more) {
    List<JavaColumn> all = new ArrayList<>();
    for (Stored column : columns) {
      List<String> names = column.plan().loadedNames();
      column
          .values()
          .ifPresent(
              values ->
                  all.add(
                      new JavaColumn.Packed(
                          names.get(0),
                          column.plan().reader().type(),
                          i -> values.applyAsLong(rowAt.applyAsInt(i)))));
      if (column.plan().isText()) {
        all.add(
            new JavaColumn.Texts(
                names.get(names.size() - 1), i -> column.cells().utf8(rowAt.applyAsInt(i))));
      }
    }
    all.add(new JavaColumn.Packed(Symbol.ROW.name(), Type.INT64, rowAt::applyAsInt));
    all.addAll(List.of(more));
    return engine.view(all, rows).hiding(Symbol.ROW);
  }
}
