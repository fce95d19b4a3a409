package dev.assay.connector.database;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** MySQL and MariaDB. */
final class MySql implements WritableVendor {
  /** A fixed mode, since the server's own could let it cut a value or pad a text. */
  private static final String SESSION =
      "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO',"
          + " net_write_timeout = 600";

  private static final Pattern MEMBER = Pattern.compile("'((?:[^']|'')*)'");
  private static final Type UNSIGNED_64 = Type.numeric(20, 0);

  private static final int LONGEST_WAIT_SECONDS = 86_400;
  private static final int MOST_SCALE = 30;

  private final MySqlLogin login;

  MySql(String address, Map<String, String> environment) {
    login = new MySqlLogin(address, environment);
  }

  @Override
  public String product() {
    return "MySQL";
  }

  private Connection connect() throws SQLException {
    Connection connection = login.connect();
    JdbcRows.execute(connection, SESSION);
    return connection;
  }

  @Override
  public Connection openSnapshot() throws SQLException {
    Connection connection = connect();
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    JdbcRows.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    return connection;
  }

  @Override
  public String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** An index that holds all the columns asked for would give the rows in its own order. */
  @Override
  public String scan(Connection connection, TableName table) throws SQLException {
    if (table.kind().equals("view")) {
      return quoted(table);
    }
    boolean keyed = !new TableDefinition(connection, this, table).key().isEmpty();
    return quoted(table) + (keyed ? " USE INDEX (PRIMARY)" : " USE INDEX ()");
  }

  @Override
  public List<DatabaseColumn> columns(Connection connection, TableName table) throws SQLException {
    // To MariaDB's catalog a JSON column is text, but its driver knows better.
    List<String> json =
        JdbcRows.columns(
            connection,
            quoted(table),
            (described, i) ->
                described.getColumnTypeName(i).equals("JSON") ? described.getColumnName(i) : "");
    return JdbcRows.list(
        connection,
        "SHOW COLUMNS FROM " + quoted(table),
        row ->
            column(
                row.getString("Field"),
                json.contains(row.getString("Field")) ? "json" : row.getString("Type")));
  }

  /** Times come as text, since a zero date or 838:59:59 is no value of Java's. */
  private DatabaseColumn column(String name, String declared) {
    String value = quoted(name);
    String[] words = declared.split("[(), ]+");
    List<Type> types =
        switch (words[0]) {
          case "tinyint", "bit" ->
              declared.contains("(1)")
                  ? List.of(Type.BOOL, Type.INT64)
                  : List.of(words[0].equals("bit") ? UNSIGNED_64 : Type.INT64);
          case "smallint", "mediumint", "int", "year" -> List.of(Type.INT64);
          case "bigint" -> List.of(declared.contains("unsigned") ? UNSIGNED_64 : Type.INT64);
          case "decimal" ->
              List.of(
                  DatabaseColumn.decimal(Integer.parseInt(words[1]), Integer.parseInt(words[2])));
          case "float", "double" -> List.of(Type.FLOAT64);
          case "date" -> List.of(Type.DATE);
          case "time" -> List.of(Type.TIME);
          case "datetime" -> List.of(Type.DATETIME);
          case "timestamp" -> List.of(Type.TIMESTAMP);
          case "json" -> List.of(Type.JSON);
          case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
              List.of(Type.BYTES);
          default -> List.of(Type.STRING);
        };
    String select =
        words[0].matches("bit|year|tinyint") || declared.contains("zerofill")
            ? value + " + 0"
            : words[0].matches("geom.*|(multi)?(point|linestring|polygon)")
                ? "ST_AsText(" + value + ")"
                : types.get(0).isTemporal() ? "CAST(" + value + " AS CHAR)" : value;
    return new DatabaseColumn(name, declared, select, types);
  }

  /** A year is compared by rules of its own, under which 26 equals 2026. */
  @Override
  public Optional<String> constant(DatabaseColumn column, Object value) {
    return column.declared().matches("(year|bit).*")
        ? Optional.empty()
        : JdbcRows.exactConstant(column.type(), value);
  }

  @Override
  public List<String> allowedValues(Connection connection, TableName table, DatabaseColumn column) {
    return members(column);
  }

  private static List<String> members(DatabaseColumn column) {
    return column.declared().startsWith("enum(")
        ? MEMBER
            .matcher(column.declared())
            .results()
            .map(member -> member.group(1).replace("''", "'").replace("\\\\", "\\"))
            .toList()
        : List.of();
  }

  /** Under SERIALIZABLE, reading the old rows locks them against other writers. */
  @Override
  public Connection openTransaction() throws SQLException {
    Connection connection = connect();
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    connection.setAutoCommit(false);
    return connection;
  }

  @Override
  public boolean hasTransactionalDefinitions() {
    return false;
  }

  @Override
  public void awaitTurn(Connection connection, TableName table) throws SQLException {
    String lock =
        "SELECT GET_LOCK(MD5(CONCAT('assay ', DATABASE(), '.', ?)), " + LONGEST_WAIT_SECONDS + ")";
    if (!"1".equals(JdbcRows.texts(connection, lock, Schema.key(table.name())).get(0))) {
      throw new AssayException(
          "Another run is still writing " + table + ". Run again when it has ended.");
    }
  }

  @Override
  public void hold(Connection connection, TableName table) throws SQLException {
    List<String> unsafe =
        JdbcRows.texts(
            connection,
            "SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e USING (engine)"
                + " WHERE t.table_schema = DATABASE() AND t.table_name = ? AND e.transactions != 'YES'",
            table.name());
    if (!unsafe.isEmpty()) {
      throw new AssayException(
          table
              + " is kept by "
              + unsafe.get(0)
              + ", which cannot undo a failed write. Convert it to InnoDB.");
    }
  }

  @Override
  public Optional<String> declaration(Type type) {
    return Optional.ofNullable(
        switch (type.kind()) {
          case BOOL -> "BOOLEAN";
          case INT64 -> "BIGINT";
          case FLOAT64 -> "DOUBLE";
          case NUMERIC -> "DECIMAL(38, 9)";
          case BIGNUMERIC -> "DECIMAL(65, " + MOST_SCALE + ")";
          case STRING -> "LONGTEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin";
          case BYTES -> "LONGBLOB";
          case DATE -> "DATE";
          case TIME -> "TIME(6)";
          case DATETIME -> "DATETIME(6)";
          case TIMESTAMP -> "TIMESTAMP(6) NULL";
          case JSON -> "JSON";
          case ARRAY, INTERVAL, GEOGRAPHY, STRUCT -> null;
        });
  }

  /** The server warns of most cuts, and {@link Inserts} stops at a warning. These are silent. */
  @Override
  public List<ColumnLimit> limits(DatabaseColumn column) {
    return switch (column.baseType()) {
      case "float", "double" -> {
        String[] words = column.declared().split("[(), ]+");
        yield column.size().isPresent()
            ? List.of(ColumnLimit.where("{0} != ROUND({0}, " + Integer.parseInt(words[2]) + ")"))
            : words[0].equals("float") ? List.of(ColumnLimit.SINGLE_PRECISION) : List.of();
      }
      case "char" -> List.of(ColumnLimit.NO_TRAILING_SPACE);
      case "binary" -> List.of(ColumnLimit.where("LENGTH({0}) != " + column.size().orElse(1)));
      case "year" -> List.of(ColumnLimit.where("{0} BETWEEN 1 AND 99"));
      case "enum" ->
          List.of(new ColumnLimit("{0} IS NOT NULL", value -> !members(column).contains(value)));
      case "time", "datetime", "timestamp" -> ColumnLimit.secondDigits(column.size().orElse(0));
      default -> List.of();
    };
  }

  @Override
  public long load(Connection connection, String into, Query rows, Session session)
      throws SQLException {
    return Inserts.load(connection, into, rows, session.engines().embedded(), MySql::bound);
  }

  /** The session's zone is UTC. */
  private static Object bound(Object value) {
    if (value instanceof Instant instant) {
      return bound(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
    return value instanceof Values.Bytes bytes
        ? bytes.bytes()
        : value instanceof Number || value instanceof Boolean ? value : Values.text(value);
  }

  /** A collation may take two keys for equal, so their bytes are compared too. */
  @Override
  public String sameKey() {
    return "t.%1$s <=> s.%1$s AND CAST(t.%1$s AS BINARY) <=> CAST(s.%1$s AS BINARY)";
  }

  @Override
  public String update(
      String table, String staged, List<String> columns, List<DatabaseColumn> key) {
    return "UPDATE "
        + table
        + " AS t JOIN "
        + staged
        + " AS s ON "
        + match(key)
        + " SET "
        + each(columns, "t.%1$s = s.%1$s", ", ");
  }

  @Override
  public String stagingIndex(List<DatabaseColumn> key) {
    return key.stream()
        .map(
            column ->
                quoted(column.name()) + (column.baseType().matches(".*(text|blob)") ? "(64)" : ""))
        .collect(joining(", ", " (INDEX (", "))"));
  }
}
