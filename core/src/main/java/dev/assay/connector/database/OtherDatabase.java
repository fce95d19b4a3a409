package dev.assay.connector.database;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Any database with a JDBC driver, on the class path or among the jars of ASSAY_DRIVERS. */
final class OtherDatabase implements Vendor {
  private static final String DRIVERS = "ASSAY_DRIVERS";
  private static final Map<Kind, Class<?>> TIMES =
      Map.of(
          Kind.DATE,
          LocalDate.class,
          Kind.TIME,
          LocalTime.class,
          Kind.DATETIME,
          LocalDateTime.class,
          Kind.TIMESTAMP,
          OffsetDateTime.class);

  private final String url;
  private final Map<String, String> environment;
  private String quote = "\"";

  OtherDatabase(String url, Map<String, String> environment) {
    this.url = url;
    this.environment = environment;
  }

  @Override
  public String product() {
    return url.split(":")[1];
  }

  @Override
  public Connection openSnapshot() throws SQLException {
    Properties properties = new Properties();
    Map.of("ASSAY_JDBC_USER", "user", "ASSAY_JDBC_PASSWORD", "password")
        .forEach(
            (variable, property) ->
                Optional.ofNullable(environment.get(variable))
                    .ifPresent(value -> properties.setProperty(property, value)));
    Connection connection = driver().connect(url, properties);
    quote = connection.getMetaData().getIdentifierQuoteString().strip();
    for (int level :
        List.of(Connection.TRANSACTION_SERIALIZABLE, Connection.TRANSACTION_REPEATABLE_READ)) {
      if (connection.getMetaData().supportsTransactionIsolationLevel(level)) {
        connection.setTransactionIsolation(level);
        break;
      }
    }
    try {
      connection.setReadOnly(true);
    } catch (SQLException e) {
      // It is only a hint, which some drivers refuse. Nothing but queries is sent.
    }
    connection.setAutoCommit(!connection.getMetaData().supportsTransactions());
    return connection;
  }

  private Driver driver() throws SQLException {
    for (Driver driver : ServiceLoader.load(Driver.class, loader())) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    throw new AssayException(
        "There is no JDBC driver for jdbc:"
            + product()
            + ". Put its jar in a folder, and set "
            + DRIVERS
            + " to that folder.");
  }

  private ClassLoader loader() {
    Path named = Path.of(environment.getOrDefault(DRIVERS, ""));
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files =
        environment.containsKey(DRIVERS) ? Files.walk(named, 1) : Stream.empty()) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        jars.add(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new AssayException("Cannot read " + named + ". Check " + DRIVERS + ".", e);
    }
    return new URLClassLoader(jars.toArray(URL[]::new), OtherDatabase.class.getClassLoader());
  }

  @Override
  public String quoted(String name) {
    return quote + (quote.isEmpty() ? name : name.replace(quote, quote + quote)) + quote;
  }

  @Override
  public List<DatabaseColumn> columns(Connection connection, TableName table) throws SQLException {
    return JdbcRows.columns(
        connection,
        quoted(table),
        (described, i) ->
            new DatabaseColumn(
                described.getColumnLabel(i),
                described.getColumnTypeName(i),
                quoted(described.getColumnLabel(i)),
                List.of(type(described, i))));
  }

  private static Type type(ResultSetMetaData described, int i) throws SQLException {
    return switch (described.getColumnType(i)) {
      case Types.BOOLEAN, Types.BIT -> Type.BOOL;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Type.INT64;
      case Types.BIGINT -> described.isSigned(i) ? Type.INT64 : DatabaseColumn.ANY_DECIMAL;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> Type.FLOAT64;
      case Types.NUMERIC, Types.DECIMAL ->
          DatabaseColumn.decimal(described.getPrecision(i), described.getScale(i));
      case Types.DATE -> Type.DATE;
      case Types.TIME -> Type.TIME;
      case Types.TIMESTAMP -> Type.DATETIME;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Type.BYTES;
      default -> Type.STRING;
    };
  }

  /** A driver's own text for a time or a truth value follows no standard. */
  @Override
  public @Nullable String text(ResultSet row, int position, DatabaseColumn column)
      throws SQLException {
    Kind kind = column.type().kind();
    if (kind == Kind.BOOL) {
      Object value = row.getObject(position);
      return value == null ? null : value.toString();
    }
    if (!column.type().isTemporal()) {
      return JdbcRows.text(row, position, column.type());
    }
    Object time = row.getObject(position, requireNonNull(TIMES.get(kind)));
    if (time instanceof OffsetDateTime zoned) {
      return zoned.toInstant().toString();
    }
    return time == null ? null : time.toString();
  }

  @Override
  public Optional<String> constant(DatabaseColumn column, Object value) {
    return Optional.empty();
  }
}
