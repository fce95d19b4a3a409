package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest extends InFolder {
  private void parquet(String name, String query) throws IOException, SQLException {
    Files.createDirectories(folder.resolve(name).getParent());
    try (java.sql.Connection duck = java.sql.DriverManager.getConnection("jdbc:duckdb:");
        java.sql.Statement statement = duck.createStatement()) {
      statement.execute("COPY (" + query + ") TO '" + folder.resolve(name) + "'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      7::INT | 1.5::DOUBLE | FLOAT64 | 7 | 1.5
      9007199254740993 | 1.5::DOUBLE | STRING | 9007199254740993 | 1.5
      1.25 | 3::DECIMAL(38,0) | BIGNUMERIC | 1.25 | 3
      1.25 | repeat('9', 38)::DECIMAL(38,0) | STRING | 1.25 | 99999999999999999999999999999999999999
      true | 5 | STRING | true | 5
      [1] | 5 | STRING | [1] | 5
      NULL::INT | DATE '2026-01-02' | DATE | NULL | 2026-01-02
      DATE 'infinity' | DATE '2026-01-02' | STRING | infinity | 2026-01-02
      TIMESTAMP '2026-01-01 10:00:00' | TIMESTAMPTZ '2026-01-01 10:00:00Z' | STRING | 2026-01-01 10:00:00 | 2026-01-01 10:00:00+00
      """)
  void filesThatDifferInTypeKeepEveryValue(
      String first, String second, String type, String one, String other)
      throws IOException, SQLException {
    parquet("t/a.parquet", "SELECT " + first + " AS v");
    parquet("t/b.parquet", "SELECT " + second + " AS V");
    parquet("t/c.parquet", "SELECT " + first + " AS v");

    assertThat(assay.profile("t/*.parquet").column("v").type().kind().name()).isEqualTo(type);
    assertThat(lines("SELECT CAST(v AS STRING) FROM `t/*.parquet`"))
        .containsExactly(one, other, one);
  }

  @Test
  void fieldsAreMatchedByNameAndKeepNanoseconds() throws IOException, SQLException {
    parquet("t/a.parquet", "SELECT {'n': 1} AS v");
    parquet(
        "t/b.parquet",
        "SELECT {'t': TIMESTAMP_NS '2026-01-01 10:00:00.123456789', 'n': 2} AS v, 'x' AS more");

    assertThat(lines("SELECT v.n, v.t, more FROM `t/*.parquet`"))
        .containsExactly("1|NULL|NULL", "2|2026-01-01 10:00:00.123456789|x");
    assertThat(assay.profile("t/*.parquet").reading().notices())
        .anyMatch(notice -> notice.contains("lack more"));
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 60_000})
  void notANumberIsAFinding(int rows) throws IOException, SQLException {
    parquet(
        "t.parquet",
        "SELECT IF(range = 41, 'nan'::DOUBLE, range / 7) AS v FROM range(" + rows + ")");

    assertThat(assay.profile("t.parquet").findings())
        .map(finding -> finding.id() + " " + finding.rows())
        .contains("mixed_kinds:v 1");
  }
}
