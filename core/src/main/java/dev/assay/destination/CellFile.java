package dev.assay.destination;

import static java.util.Objects.requireNonNull;

import dev.assay.connector.Change;
import dev.assay.source.FileScans;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file that declares no types. Its table holds each cell as text. */
abstract class CellFile implements StoredFile {
  /** Covers the engine's default limit on the length of a line. */
  private static final long LEAST_LINE_LIMIT = 2_000_000;

  final FileTable table;
  private final Schema schema;
  private final Map<String, Type> apparent = new HashMap<>();

  CellFile(FileTable table, List<String> names, ApparentTypes types) {
    this.table = table;
    schema = new Schema(names.stream().map(name -> new Column(name, Type.STRING)).toList());
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      String key = Schema.key(names.get(i));
      if (!seen.add(key)) {
        throw table.cannotAdd("it has two columns called " + names.get(i));
      }
      types.of(i).ifPresent(type -> apparent.put(key, type));
    }
  }

  /** Whether the format tells the number 5 from the text 5. */
  abstract boolean marksText();

  /** Whether the format tells empty text from no value. */
  boolean hasEmptyText() {
    return true;
  }

  /** The apparent type of a column of nested values. */
  Type nestedType() {
    return Type.STRING;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  /** The type that a column's cells are spelled as; empty if it shows none. */
  Optional<Type> apparentType(String column) {
    return Optional.ofNullable(apparent.get(Schema.key(column)));
  }

  /** Whether a column of numbers may have one with an exponent. */
  boolean mayHaveExponents(String column) {
    return apparentType(column).filter(type -> type.is(Kind.INT64) || type.isDecimal()).isEmpty();
  }

  /** A column's cell as {@link StoredText#canonical} gives it, in less SQL where that will do. */
  Expr canonical(Column column) {
    Expr cell = Sql.column(column.name());
    Type type = column.type();
    return (type.is(Kind.INT64) || type.isDecimal()) && !mayHaveExponents(column.name())
        ? StoredText.withoutZeros(cell)
        : StoredText.canonical(cell, type);
  }

  /** The types in which offered values could be written to a column, the best first. */
  List<Type> possibleTypes(Type own, Type offered) {
    if (offered.is(Kind.JSON) || offered.is(Kind.BYTES) || (own.isNumber() && offered.isNumber())) {
      return List.of(offered);
    }
    if (!offered.isOrderable()) {
      return List.of(own.equals(nestedType()) ? offered : own);
    }
    if (offered.is(Kind.STRING) && (own.isTemporal() || !marksText())) {
      return List.of(offered);
    }
    return own.isNumber() ? List.of(Type.INT64, Type.NUMERIC, Type.FLOAT64) : List.of(own);
  }

  /** Rows as such a file gives them back, numbered in their order. */
  CellFile readBack(Query rows) {
    return (CellFile) table.open(table.export(rows)).orElseThrow();
  }

  /** The rows of delimited text that has a header line and these columns. */
  Table scan(Path file, char delimiter, long longestRecord) {
    List<String> held = IntStream.range(0, schema.all().size()).mapToObj(i -> "c" + i).toList();
    long limit = Math.max(LEAST_LINE_LIMIT, 2 * longestRecord);
    String relation =
        """
        (SELECT *, row_number() OVER () - 1 AS place FROM read_csv(%s, auto_detect = false, header = true,
          columns = {%s}, delim = %s, quote = '"', escape = '"', allow_quoted_nulls = false,
          strict_mode = false, max_line_size = %d, buffer_size = %d, compression = 'none', hive_partitioning = false))"""
            .formatted(
                FileScans.path(file),
                held.stream().map(name -> name + ": 'VARCHAR'").collect(Collectors.joining(", ")),
                Dialect.DUCKDB.string(String.valueOf(delimiter)),
                limit,
                4 * limit);
    List<Column> columns = new ArrayList<>(schema.all());
    columns.add(new Column(Symbol.ROW.name(), Type.INT64, true));
    return new Table(
        table.name(),
        new Schema(columns),
        new Table.Stored(relation, Stream.concat(held.stream(), Stream.of("place")).toList()));
  }

  /** The positions of the rows that an edit replaces. */
  BitSet replaced(Change.Edit edit) {
    BitSet positions = new BitSet();
    if (edit.updated() > 0) {
      table.engine().stream(
          edit.positions(),
          row -> positions.set(Math.toIntExact((Long) requireNonNull(row.get(0)))));
    }
    return positions;
  }
}
