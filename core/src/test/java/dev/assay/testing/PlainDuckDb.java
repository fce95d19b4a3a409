package dev.assay.testing;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB with nothing of Assay's in it. */
public final class PlainDuckDb implements AutoCloseable {
  private final Connection connection;

  public PlainDuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  /** The rows of a script's last statement, without the column of this name. */
  public List<String> lines(String script, String without) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(script)) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        List<Object> cells = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          if (!rows.getMetaData().getColumnLabel(i).equals(without)) {
            cells.add(rows.getObject(i));
          }
        }
        lines.add(line(cells));
      }
      return lines;
    }
  }

  public List<String> lines(Path parquet, String without) throws SQLException {
    return lines("FROM read_parquet('" + parquet + "')", without);
  }

  /** Cells as text, with numbers written alike whatever their type. */
  public static String line(List<?> cells) {
    return cells.stream()
        .map(
            cell ->
                cell instanceof BigDecimal number
                    ? number.stripTrailingZeros().toPlainString()
                    : String.valueOf(cell))
        .collect(joining("|"));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
