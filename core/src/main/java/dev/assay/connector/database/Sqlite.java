package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

/** A SQLite file. Any column can hold any kind of value, so its values decide its type. */
final class Sqlite implements WritableVendor {
  private static final String HEADER = "SQLite format 3\0";
  private static final long MOST_EXACT_IN_A_FLOAT = 1L << 53;
  private static final int WAIT_MILLIS = 60_000;
  private static final int INTEGER = 1;
  private static final int LARGE_INTEGER = 2;
  private static final int REAL = 4;
  private static final int TEXT = 8;
  private static final int BLOB = 16;

  private final Path file;

  Sqlite(Path file) {
    this.file = file;
  }

  /** Whether a file is a database, or, if a table of it is named, is one still to be made. */
  static boolean isDatabase(Path file, boolean namesTable) {
    if (!Files.isRegularFile(file) || file.toFile().length() == 0) {
      return namesTable && file.toString().matches("(?i).*\\.(db3?|sqlite3?)");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEADER.length()), UTF_8).equals(HEADER);
    } catch (IOException e) {
      return namesTable;
    }
  }

  @Override
  public String product() {
    return "SQLite";
  }

  private Connection connect(SQLiteConfig config) throws SQLException {
    config.setBusyTimeout(WAIT_MILLIS);
    return config.createConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri());
  }

  @Override
  public Connection openSnapshot() throws SQLException {
    if (!Files.exists(file)) {
      throw new AssayException("There is no database " + file + ". Check the path.");
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    Connection connection = connect(config);
    connection.setAutoCommit(false);
    return connection;
  }

  /** An index that holds all the columns asked for would give the rows in its own order. */
  @Override
  public String scan(Connection connection, TableName table) {
    return quoted(table) + " NOT INDEXED";
  }

  @Override
  public List<DatabaseColumn> columns(Connection connection, TableName table) throws SQLException {
    List<Map.Entry<String, String>> declared =
        JdbcRows.list(
            connection,
            "SELECT name, type FROM pragma_table_xinfo('"
                + table.name().replace("'", "''")
                + "') WHERE hidden != 1",
            row -> Map.entry(row.getString(1), row.getString(2).toUpperCase(Locale.ROOT)));
    String kinds =
        declared.stream().map(column -> kindsIn(quoted(column.getKey()))).collect(joining(", "));
    return JdbcRows.list(
            connection,
            "SELECT " + kinds + " FROM " + quoted(table),
            row -> {
              List<DatabaseColumn> columns = new ArrayList<>();
              for (Map.Entry<String, String> column : declared) {
                columns.add(
                    column(column.getKey(), column.getValue(), row.getInt(columns.size() + 1)));
              }
              return columns;
            })
        .get(0);
  }

  /** SQL for the kinds of value that a column holds, one bit for each. */
  private static String kindsIn(String column) {
    return String.format(
        Locale.ROOT,
        "sum(DISTINCT CASE typeof(%1$s) WHEN 'text' THEN %2$d WHEN 'real' THEN %3$d WHEN 'blob' THEN %4$d"
            + " WHEN 'integer' THEN iif(%1$s BETWEEN -%5$d AND %5$d, %6$d, %7$d) END)",
        column,
        TEXT,
        REAL,
        BLOB,
        MOST_EXACT_IN_A_FLOAT,
        INTEGER,
        LARGE_INTEGER);
  }

  private DatabaseColumn column(String name, String declared, int kinds) {
    Type promised = promised(declared);
    IntPredicate only = allowed -> (kinds & ~allowed) == 0;
    List<Type> types;
    if (promised.isDecimal() && only.test(~BLOB)) {
      types = List.of(promised);
    } else if ((promised.isTemporal() || promised.is(Kind.JSON)) && only.test(TEXT)) {
      types = promised.is(Kind.DATETIME) ? List.of(promised, Type.TIMESTAMP) : List.of(promised);
    } else if (promised.is(Kind.BOOL) && only.test(INTEGER | LARGE_INTEGER)) {
      types = List.of(promised, Type.INT64);
    } else if (kinds == 0) {
      types = List.of(promised);
    } else if (only.test(INTEGER | LARGE_INTEGER)) {
      types = List.of(Type.INT64);
    } else if (only.test(INTEGER | REAL)) {
      types = List.of(Type.FLOAT64);
    } else {
      types = List.of(only.test(BLOB) ? Type.BYTES : Type.STRING);
    }
    return new DatabaseColumn(name, declared, quoted(name), types);
  }

  /** What a declaration means to the people who write it, though SQLite enforces none. */
  private static Type promised(String declared) {
    return switch (declared.replaceFirst("[ (].*", "")) {
      case "BOOL", "BOOLEAN" -> Type.BOOL;
      case "DECIMAL", "NUMERIC", "MONEY" -> DatabaseColumn.ANY_DECIMAL;
      case "REAL", "FLOAT", "DOUBLE" -> Type.FLOAT64;
      case "DATE" -> Type.DATE;
      case "TIME" -> Type.TIME;
      case "DATETIME", "TIMESTAMP" -> Type.DATETIME;
      case "TIMESTAMPTZ" -> Type.TIMESTAMP;
      case "JSON" -> Type.JSON;
      case "BLOB" -> Type.BYTES;
      default -> declared.contains("INT") ? Type.INT64 : Type.STRING;
    };
  }

  /** Among other kinds, bytes are written as SQLite writes them: x'00ff'. */
  @Override
  public @Nullable String text(ResultSet row, int position, DatabaseColumn column)
      throws SQLException {
    Object value = row.getObject(position);
    if (value instanceof byte[] bytes) {
      String hex = HexFormat.of().formatHex(bytes);
      return column.type().is(Kind.BYTES) ? hex : "x'" + hex + "'";
    }
    if (value instanceof Double number && Double.isFinite(number) && column.type().isDecimal()) {
      return Values.text(BigDecimal.valueOf(number));
    }
    return value == null ? null : Values.text(value);
  }

  @Override
  public Optional<String> constant(DatabaseColumn column, Object value) {
    // Under a text affinity, the number would be compared as text.
    return column.type().is(Kind.INT64)
            && value instanceof Long
            && column.declared().contains("INT")
        ? Optional.of(value.toString())
        : Optional.empty();
  }

  @Override
  public Set<String> partialIndexes(Connection connection, TableName table) throws SQLException {
    return Set.copyOf(
        JdbcRows.texts(
            connection, "SELECT name FROM pragma_index_list(?) WHERE partial", table.name()));
  }

  @Override
  public void interrupt(Connection connection) throws SQLException {
    connection.unwrap(SQLiteConnection.class).getDatabase().interrupt();
  }

  /** Beginning takes the one write lock that there is, and so waits for the turn. */
  @Override
  public Connection openTransaction() throws SQLException {
    var unused = requireNonNull(file.toAbsolutePath().getParent()).toFile().mkdirs();
    SQLiteConfig config = new SQLiteConfig();
    config.enforceForeignKeys(true);
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    Connection connection = connect(config);
    connection.setAutoCommit(false);
    JdbcRows.execute(connection, "PRAGMA defer_foreign_keys = ON");
    return connection;
  }

  @Override
  public boolean locksWholeDatabase() {
    return true;
  }

  @Override
  public void awaitTurn(Connection connection, TableName table) {}

  @Override
  public void hold(Connection connection, TableName table) {}

  @Override
  public Optional<String> declaration(Type type) {
    return Optional.ofNullable(
        switch (type.kind()) {
          case BOOL -> "BOOLEAN";
          case INT64 -> "INTEGER";
          case FLOAT64 -> "REAL";
          case NUMERIC, BIGNUMERIC -> "DECIMAL";
          case STRING -> "TEXT";
          case BYTES -> "BLOB";
          case DATE, TIME, DATETIME -> type.toString();
          case TIMESTAMP -> "TIMESTAMPTZ";
          // Without the second word, the JSON number 1 would be stored as an integer.
          case JSON -> "JSON TEXT";
          case ARRAY, INTERVAL, GEOGRAPHY, STRUCT -> null;
        });
  }

  /** Unless a column is declared as text, SQLite stores whatever looks like a number as one. */
  @Override
  public List<ColumnLimit> limits(DatabaseColumn column) {
    if (column.type().is(Kind.FLOAT64)) {
      return List.of(ColumnLimit.where("IS_NAN({0})"));
    }
    if (column.declared().matches("|.*(CHAR|CLOB|TEXT|BLOB).*")) {
      return List.of();
    }
    if (column.type().isDecimal()) {
      return List.of(
          new ColumnLimit(
              "LENGTH(CAST({0} AS STRING)) > 15", value -> !survivesAsNumber(Values.text(value))));
    }
    return column.type().is(Kind.STRING)
        ? List.of(
            new ColumnLimit(
                "REGEXP_CONTAINS({0}, r'^\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*$')",
                value -> !survivesAsNumber((String) value)))
        : List.of();
  }

  private static boolean survivesAsNumber(String text) {
    return text.matches("-?[1-9]\\d{0,17}") || Values.text(Double.valueOf(text)).equals(text);
  }

  @Override
  public List<ColumnLimit> limitsOfNew(Column column) {
    return limits(
        new DatabaseColumn(
            column.name(), declaration(column.type()).orElse(""), "", List.of(column.type())));
  }

  @Override
  public long load(Connection connection, String into, Query rows, Session session)
      throws SQLException {
    return Inserts.load(connection, into, rows, session.engines().embedded(), Sqlite::bound);
  }

  /** Times are written as SQLite's own functions write them. */
  private static Object bound(Object value) {
    if (value instanceof LocalDateTime || value instanceof Instant) {
      return Values.text(value).replace('T', ' ');
    }
    return value instanceof Values.Bytes bytes
        ? bytes.bytes()
        : value instanceof Long || value instanceof Double || value instanceof Boolean
            ? value
            : Values.text(value);
  }

  @Override
  public String sameKey() {
    return "t.%1$s IS s.%1$s COLLATE BINARY";
  }
}
