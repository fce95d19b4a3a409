package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** PostgreSQL. Its address and variables mean what they do to psql. */
final class Postgres implements WritableVendor {
  /** Each option of an address, with the variable that stands in for it. */
  private static final Map<String, String> VARIABLES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("host", "PGHOST"),
              Map.entry("port", "PGPORT"),
              Map.entry("dbname", "PGDATABASE"),
              Map.entry("user", "PGUSER"),
              Map.entry("password", "PGPASSWORD"),
              Map.entry("options", "PGOPTIONS"),
              Map.entry("application_name", "PGAPPNAME"),
              Map.entry("connect_timeout", "PGCONNECT_TIMEOUT"),
              Map.entry("channel_binding", "PGCHANNELBINDING"),
              Map.entry("sslmode", "PGSSLMODE"),
              Map.entry("sslrootcert", "PGSSLROOTCERT"),
              Map.entry("sslcert", "PGSSLCERT"),
              Map.entry("sslkey", "PGSSLKEY"),
              Map.entry("sslpassword", "PGSSLPASSWORD")));

  private static final String SESSION =
      "SET TimeZone = 'UTC'; SET extra_float_digits = 3; SET IntervalStyle = 'iso_8601';"
          + " SET bytea_output = 'hex'; SET standard_conforming_strings = on";

  /** Without these, two scans of a table could give its rows in different orders. */
  private static final String ONE_ORDER =
      "SET synchronize_seqscans = off; SET enable_indexonlyscan = off;"
          + " SET max_parallel_workers_per_gather = 0";

  private final ServerAddress address;
  private final Map<String, String> environment;

  Postgres(String address, Map<String, String> environment) {
    this.address = ServerAddress.parse(address, List.copyOf(VARIABLES.keySet()));
    this.environment = environment;
  }

  @Override
  public String product() {
    return "PostgreSQL";
  }

  private Optional<String> setting(String option, Optional<String> inAddress) {
    return address
        .option(option)
        .or(() -> inAddress)
        .or(() -> Optional.ofNullable(environment.get(VARIABLES.get(option))));
  }

  private Optional<String> setting(String option) {
    return setting(option, Optional.empty());
  }

  /** With no password given, the driver reads the password file. */
  private Connection connect() throws SQLException {
    String user = setting("user", address.user()).orElse(System.getProperty("user.name"));
    String host = setting("host", address.host()).orElse("localhost");
    if (!host.matches("[\\w.:\\[\\]-]+")) {
      throw new AssayException(
          "PostgreSQL is reached over TCP, and "
              + host
              + " is not a host. Name one, such as localhost.");
    }
    Properties properties = tls();
    properties.setProperty("user", user);
    properties.setProperty("ApplicationName", setting("application_name").orElse("assay"));
    properties.setProperty("connectTimeout", setting("connect_timeout").orElse("15"));
    properties.setProperty("tcpKeepAlive", "true");
    setting("options").ifPresent(value -> properties.setProperty("options", value));
    setting("password", address.password())
        .ifPresent(value -> properties.setProperty("password", value));
    String url =
        "jdbc:postgresql://"
            + host
            + ":"
            + setting("port", address.port()).filter(port -> port.matches("\\d+")).orElse("5432")
            + "/"
            + URLEncoder.encode(setting("dbname", address.database()).orElse(user), UTF_8);
    Connection connection = requireNonNull(new org.postgresql.Driver().connect(url, properties));
    JdbcRows.execute(connection, SESSION);
    return connection;
  }

  private Properties tls() {
    Properties properties = new Properties();
    for (String option : List.of("sslrootcert", "sslcert", "sslkey", "sslpassword")) {
      setting(option).ifPresent(value -> properties.setProperty(option, value));
    }
    setting("channel_binding").ifPresent(value -> properties.setProperty("channelBinding", value));
    String roots =
        setting("sslrootcert").orElse(System.getProperty("user.home") + "/.postgresql/root.crt");
    String mode = setting("sslmode").orElse(roots.equals("system") ? "verify-full" : "prefer");
    if (roots.equals("system")) {
      properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
    // Given a root certificate, psql verifies against it even under require. The driver would not.
    boolean verifies = mode.equals("require") && Files.exists(Path.of(roots));
    properties.setProperty("sslmode", verifies ? "verify-ca" : mode);
    return properties;
  }

  @Override
  public Connection openSnapshot() throws SQLException {
    Connection connection = connect();
    JdbcRows.execute(connection, ONE_ORDER);
    connection.setAutoCommit(false);
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    return connection;
  }

  /** The driver describes a domain as its base type. */
  @Override
  public List<DatabaseColumn> columns(Connection connection, TableName table) throws SQLException {
    return JdbcRows.columns(
        connection,
        quoted(table),
        (described, i) -> {
          String name = described.getColumnName(i);
          String declared = described.getColumnTypeName(i);
          Type decimal = DatabaseColumn.decimal(described.getPrecision(i), described.getScale(i));
          if (described.getColumnType(i) != java.sql.Types.ARRAY) {
            Type type = type(declared, decimal);
            int size = type.isTemporal() ? described.getScale(i) : described.getPrecision(i);
            boolean sized = declared.matches("time.*|varchar|bpchar") && size < Integer.MAX_VALUE;
            return new DatabaseColumn(
                name,
                declared + (sized ? "(" + size + ")" : ""),
                select(quoted(name), declared, type),
                List.of(type));
          }
          Type element = type(declared.substring(1), decimal);
          Type held =
              element.equals(DatabaseColumn.ANY_DECIMAL)
                  ? Type.NUMERIC
                  : element.is(Kind.BYTES) || declared.equals("_money") ? Type.STRING : element;
          return new DatabaseColumn(
              name, "an array", "to_json(" + quoted(name) + "::text[])", List.of(Type.array(held)));
        });
  }

  private static Type type(String declared, Type decimal) {
    return switch (declared) {
      case "bool" -> Type.BOOL;
      case "int2", "int4", "int8", "smallserial", "serial", "bigserial", "oid" -> Type.INT64;
      case "float4", "float8" -> Type.FLOAT64;
      case "numeric" -> decimal;
      case "money" -> DatabaseColumn.ANY_DECIMAL;
      case "date" -> Type.DATE;
      case "time" -> Type.TIME;
      case "timestamp" -> Type.DATETIME;
      case "timestamptz" -> Type.TIMESTAMP;
      case "bytea" -> Type.BYTES;
      case "json", "jsonb" -> Type.JSON;
      default -> Type.STRING;
    };
  }

  private static String select(String column, String declared, Type type) {
    if (type.is(Kind.BYTES)) {
      return "encode(" + column + ", 'hex')";
    }
    // The spaces that fill a char(n) are no part of its value.
    if (declared.equals("bpchar")) {
      return column + "::text";
    }
    if (declared.equals("money")) {
      return column + "::numeric";
    }
    // Zeros that only pad would use up the 38 digits.
    return type.equals(DatabaseColumn.ANY_DECIMAL)
        ? "CASE WHEN scale("
            + column
            + ") > "
            + Type.NUMERIC_SCALE
            + " THEN rtrim(rtrim("
            + column
            + "::text, '0'), '.') ELSE "
            + column
            + "::text END"
        : column;
  }

  @Override
  public Optional<String> constant(DatabaseColumn column, Object value) {
    if (column.type().is(Kind.TIMESTAMP) && value instanceof Instant) {
      return Optional.of("TIMESTAMPTZ '" + Values.text(value) + "'");
    }
    return List.of("money", "oid").contains(column.declared())
        ? Optional.empty()
        : JdbcRows.exactConstant(column.type(), value);
  }

  /** COPY writes the spool's own form, so no cell is touched on the way. */
  @Override
  public void fetch(Connection connection, Selection selection, Spool spool)
      throws SQLException, IOException {
    String limit = selection.limit().isPresent() ? " LIMIT " + selection.limit().getAsLong() : "";
    CopyOut copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut("COPY (" + selection.sql() + limit + ") TO STDOUT (FORMAT csv)");
    for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
      spool.add(row);
    }
  }

  @Override
  public List<String> allowedValues(Connection connection, TableName table, DatabaseColumn column)
      throws SQLException {
    return JdbcRows.texts(
        connection,
        "SELECT enumlabel FROM pg_enum JOIN pg_attribute ON atttypid = enumtypid"
            + " WHERE attrelid = CAST(? AS regclass) AND attname = ? ORDER BY enumsortorder",
        quoted(table),
        column.name());
  }

  @Override
  public void interrupt(Connection connection) throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }

  @Override
  public Connection openTransaction() throws SQLException {
    Connection connection = connect();
    connection.setAutoCommit(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    return connection;
  }

  @Override
  public void awaitTurn(Connection connection, TableName table) throws SQLException {
    JdbcRows.texts(
        connection,
        "SELECT pg_advisory_xact_lock(hashtext(?))",
        "assay " + Schema.key(table.toString()));
  }

  @Override
  public void hold(Connection connection, TableName table) throws SQLException {
    JdbcRows.execute(connection, "LOCK TABLE " + quoted(table) + " IN SHARE ROW EXCLUSIVE MODE");
  }

  @Override
  public Optional<String> declaration(Type type) {
    return Optional.ofNullable(
        switch (type.kind()) {
          case BOOL -> "boolean";
          case INT64 -> "bigint";
          case FLOAT64 -> "double precision";
          case NUMERIC, BIGNUMERIC -> "numeric";
          case STRING -> "text";
          case BYTES -> "bytea";
          case DATE -> "date";
          case TIME -> "time";
          case DATETIME -> "timestamp";
          case TIMESTAMP -> "timestamptz";
          case JSON -> "json";
          case ARRAY ->
              type.element().is(Kind.BYTES)
                  ? null
                  : declaration(type.element()).map(element -> element + "[]").orElse(null);
          case INTERVAL, GEOGRAPHY, STRUCT -> null;
        });
  }

  @Override
  public List<ColumnLimit> limits(DatabaseColumn column) {
    return switch (column.baseType()) {
      case "float4" -> List.of(ColumnLimit.SINGLE_PRECISION);
      // Rounding could need a 39th digit.
      case "money" ->
          List.of(ColumnLimit.where("REGEXP_CONTAINS(CAST({0} AS STRING), r'\\.\\d\\d\\d')"));
      case "uuid" -> List.of(ColumnLimit.where("{0} != LOWER({0}) OR LENGTH({0}) != 36"));
      case "bpchar" -> List.of(ColumnLimit.NO_TRAILING_SPACE);
      case "varchar" -> column.size().stream().mapToObj(ColumnLimit::length).toList();
      case "time", "timestamp", "timestamptz" ->
          ColumnLimit.secondDigits(column.size().orElseThrow());
      default -> List.of();
    };
  }

  @Override
  public long load(Connection connection, String into, Query rows, Session session)
      throws SQLException, IOException {
    return PostgresCopy.load(connection, into, rows, session);
  }

  /** Arrays are equal where both hold NULL, and unlike IS NOT DISTINCT FROM they can be hashed. */
  @Override
  public String sameKey() {
    return "ARRAY[t.%1$s] = ARRAY[s.%1$s]";
  }
}
