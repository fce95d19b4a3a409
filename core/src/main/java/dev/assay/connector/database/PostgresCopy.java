package dev.assay.connector.database;

import dev.assay.engine.FileFormat;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;

/** Loads rows into PostgreSQL with COPY, from a file that the embedded engine writes. */
final class PostgresCopy {
  private static final int BUFFER_BYTES = 1 << 18;

  private PostgresCopy() {}

  static long load(Connection connection, String into, Query rows, Session session)
      throws SQLException, IOException {
    List<Expr> items =
        Sql.schemaOf(rows).columns().stream()
            .map(column -> Sql.as(spelled(Sql.column(column.name()), column.type()), column.name()))
            .toList();
    Path file = session.scratch().file("csv");
    session
        .engines()
        .embedded()
        .export(Sql.query("SELECT {0} FROM {1}", items, rows), file, FileFormat.CSV);
    try (InputStream in = Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE)) {
      return connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY " + into + " FROM STDIN (FORMAT csv, HEADER)", in, BUFFER_BYTES);
    }
  }

  /** PostgreSQL reads every other type as DuckDB writes it. */
  private static Expr spelled(Expr value, Type type) {
    if (type.is(Kind.BYTES)) {
      return Sql.expr("{0} || TO_HEX({1})", "\\x", value);
    }
    if (!type.is(Kind.ARRAY)) {
      // So many digits after the point are mostly padding, which a numeric column would keep.
      return type.isDecimal() && type.scale() >= Type.NUMERIC_SCALE ? text(value, type) : value;
    }
    Symbol each = Symbol.of("element");
    Expr quoted =
        Sql.expr(
            "IFNULL({0} || REPLACE(REPLACE({1}, {2}, {3}), {0}, {4}) || {0}, 'NULL')",
            "\"", text(each.column(), type.element()), "\\", "\\\\", "\\\"");
    return Sql.expr(
        "IF({0} IS NULL, NULL, {3} || ARRAY_TO_STRING(ARRAY(SELECT {1} FROM UNNEST({0}) AS {2} WITH OFFSET AS $place ORDER BY $place), ',') || {4})",
        value, quoted, each, "{", "}");
  }

  private static Expr text(Expr value, Type type) {
    return Sql.expr(
        type.is(Kind.JSON) ? "IF({0} IS NULL, NULL, TO_JSON_STRING({0}))" : "CAST({0} AS STRING)",
        value);
  }
}
