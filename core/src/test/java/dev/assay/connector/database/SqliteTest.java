package dev.assay.connector.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.suite.CheckSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.StoredCopySuite;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class SqliteTest extends DatabaseSuite {
  SqliteTest() {
    super(TestedDatabase.SQLITE);
  }

  @Override
  protected String respelt() {
    return database.table(name.toUpperCase(Locale.ROOT));
  }

  @Nested
  class Copies extends StoredCopySuite {
    Copies() {
      super(TestedDatabase.SQLITE);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(TestedDatabase.SQLITE);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(TestedDatabase.SQLITE);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(TestedDatabase.SQLITE);
    }
  }

  @Test
  void theValuesDecideTheType() {
    direct(
        "CREATE TABLE $t (mixed REAL, numbers INTEGER, huge, price DECIMAL(9,2), day DATE, odd DATE, unset INTEGER, some)",
        "INSERT INTO $t VALUES (2.5, 1, 9007199254740993, 0.1, '2026-01-02', '2026-02-30', NULL, x'00ff'), ('n/a', 1.5, 0.5, 20, NULL, 45000, NULL, 'text')");
    assertThat(types())
        .containsExactly(
            "STRING", "FLOAT64", "STRING", "NUMERIC", "DATE", "STRING", "INT64", "STRING");
    assertThat(ask("SELECT * FROM $t"))
        .containsExactly(
            "2.5|1|9007199254740993|0.1|2026-01-02|2026-02-30|NULL|x'00ff'",
            "n/a|1.5|0.5|20|NULL|45000|NULL|text");
  }

  @Test
  void aValueThatAnAffinityWouldChangeStopsTheRun() {
    direct("CREATE TABLE $t (code INTEGER, price DECIMAL)", "INSERT INTO $t VALUES ('none', 1)");
    assertThatThrownBy(() -> load("code,price\n007,1\n", "mode: append"))
        .hasMessageContaining("007");
    assertThatThrownBy(() -> load("code,price\nx,1234567890.123456789\n", "mode: append"))
        .hasMessageContaining("1234567890.123456789");
    assertThat(direct("SELECT * FROM $t")).containsExactly("none|1");
  }

  @Test
  void readingMakesNoFile() {
    assertThatThrownBy(() -> assay.profile("gone.db#t"))
        .hasMessageContaining("There is no database");
    assertThat(folder).isEmptyDirectory();
  }

  /** DuckDB's driver stands for one that a user has dropped in. */
  @Test
  void anyJdbcDriverCanBeRead() throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve("other.duckdb");
    try (Connection connection = java.sql.DriverManager.getConnection(url)) {
      JdbcRows.execute(
          connection,
          "CREATE TABLE t AS SELECT 1 AS n, 2.50 AS price, TIMESTAMP '2026-01-02 03:04:00' AS seen, true AS flag, 'a' AS word");
    }
    assertThat(lines("SELECT n + price, seen, NOT flag, word FROM `" + url + "#t`"))
        .containsExactly("3.5|2026-01-02T03:04:00|false|a");
    assertThatThrownBy(() -> assay.profile("jdbc:nothing://127.0.0.1/x#t"))
        .hasMessageContaining("ASSAY_DRIVERS");
    assertThatThrownBy(() -> assay.profile("ftp://127.0.0.1/t.csv"))
        .hasMessageContaining("start with ftp://");
  }
}
