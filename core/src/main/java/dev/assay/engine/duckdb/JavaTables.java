package dev.assay.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.PackedType;
import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The table function through which DuckDB reads those columns of Java's that a query names. */
final class JavaTables implements DuckDBTableFunction<JavaTables.Held, JavaTables.Scan, Void> {
  static final String NAME = "assay_rows";

  record Held(List<JavaColumn> columns, int rows) {}

  record Scan(List<JavaColumn> columns, AtomicLong next) {}

  private final Map<Long, Held> tables = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();

  /** Holds some columns until {@link #clear}, and gives the relation that reads them. */
  String add(List<JavaColumn> columns, int rows) {
    long id = ids.incrementAndGet();
    tables.put(id, new Held(columns, rows));
    return IntStream.range(0, columns.size())
        .mapToObj(i -> value("f" + i, columns.get(i).type()) + " AS c" + i)
        .collect(joining(", ", "(SELECT ", " FROM " + NAME + "(" + id + "))"));
  }

  void clear() {
    tables.clear();
  }

  private static String value(String packed, Type type) {
    String name = Dialect.DUCKDB.typeName(type);
    if (type.isDecimal()) {
      String unit = BigDecimal.ONE.movePointLeft(type.scale()).toPlainString();
      return "CAST(CAST(" + packed + " AS DECIMAL(18, 0)) * " + unit + " AS " + name + ")";
    } else if (type.is(Kind.BOOL)) {
      return packed + " <> 0";
    } else if (type.is(Kind.TIMESTAMP)) {
      return "make_timestamptz(" + packed + ")";
    }
    return type.isTemporal() ? "CAST(make_timestamp(" + packed + ") AS " + name + ")" : packed;
  }

  @Override
  public Held bind(DuckDBTableFunctionBindInfo info) {
    Held table = requireNonNull(tables.get(info.getParameter(0).getLong()));
    for (int i = 0; i < table.columns().size(); i++) {
      Type type = table.columns().get(i).type();
      info.addResultColumn(
          "f" + i,
          type.is(Kind.STRING)
              ? DuckDBColumnType.VARCHAR
              : type.is(Kind.FLOAT64) ? DuckDBColumnType.DOUBLE : DuckDBColumnType.BIGINT);
    }
    info.setCardinality(table.rows(), true);
    return table;
  }

  @Override
  public Scan init(DuckDBTableFunctionInitInfo info) {
    Held table = info.getBindData();
    info.setMaxThreads(1 + table.rows() / 50_000);
    return new Scan(
        LongStream.range(0, info.getColumnCount())
            .mapToObj(i -> table.columns().get((int) info.getColumnIndex(i)))
            .toList(),
        new AtomicLong());
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
    Held table = info.getBindData();
    Scan scan = info.getInitData();
    int first = (int) Math.min(table.rows(), scan.next().getAndAdd(output.capacity()));
    int rows = (int) Math.min(output.capacity(), table.rows() - first);
    for (int i = 0; i < scan.columns().size() && rows > 0; i++) {
      if (scan.columns().get(i) instanceof JavaColumn.Texts texts) {
        write(texts, first, rows, output.vector(i));
      } else {
        write((JavaColumn.Packed) scan.columns().get(i), first, rows, output.vector(i));
      }
    }
    return rows;
  }

  private static void write(JavaColumn.Texts column, int first, int rows, DuckDBWritableVector to) {
    byte[] @Nullable [] cells = new byte[rows][];
    for (int row = 0; row < rows; row++) {
      cells[row] = column.cell().apply(first + row);
    }
    to.setStringUtf8Batch(0, cells);
  }

  private static void write(
      JavaColumn.Packed column, int first, int rows, DuckDBWritableVector to) {
    boolean floats = column.type().is(Kind.FLOAT64);
    for (int row = 0; row < rows; row++) {
      long value = column.value().applyAsLong(first + row);
      if (value == PackedType.NONE) {
        to.setNull(row);
      } else if (floats) {
        to.setDouble(row, PackedType.unpackFloat(value));
      } else {
        to.setLong(row, value);
      }
    }
  }
}
