package dev.assay.engine.duckdb;

import dev.assay.engine.PackedType;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Optional;

/**
 * Fetches one column of numbers or times as {@link PackedType} has them, with no object for each.
 */
final class PackedFetch {
  private PackedFetch() {}

  /** The values but NULL, of at most so many rows; empty if a long has no room for them. */
  static Optional<long[]> of(Statement statement, String query, Type type, int rows)
      throws SQLException {
    if (type.isDecimal() && type.precision() > PackedType.MOST_DIGITS) {
      return Optional.empty();
    }
    boolean floating = type.is(Kind.FLOAT64);
    long[] values = new long[rows];
    int count = 0;
    String sql = "SELECT " + packing(type) + " FROM (" + query + "\n) AS t(v) WHERE v IS NOT NULL";
    try (ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        long value = floating ? PackedType.packFloat(result.getDouble(1)) : result.getLong(1);
        if (value == PackedType.NONE) {
          return Optional.empty();
        }
        values[count++] = value;
      }
    }
    return Optional.of(count == rows ? values : Arrays.copyOf(values, count));
  }

  private static String packing(Type type) {
    if (type.isDecimal()) {
      return "CAST(CAST(v AS DECIMAL(38, %s)) * %s AS BIGINT)"
          .formatted(type.scale(), BigDecimal.TEN.pow(type.scale()));
    }
    return type.isNumber() ? "v" : "epoch_us(v)";
  }
}
