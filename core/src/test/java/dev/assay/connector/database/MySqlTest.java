package dev.assay.connector.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.session.Settings;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.StoredCopySuite;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class MySqlTest extends ServerSuite {
  MySqlTest() {
    super(TestedDatabase.MARIADB);
  }

  @Override
  protected String respelt() {
    return location().replaceFirst("^mysql:", "mariadb:");
  }

  @Nested
  class Copies extends StoredCopySuite {
    Copies() {
      super(TestedDatabase.MARIADB);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(TestedDatabase.MARIADB);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(TestedDatabase.MARIADB);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(TestedDatabase.MARIADB);
    }
  }

  @Override
  String verifying(Path certificate) {
    return "ssl-ca=" + certificate;
  }

  @Override
  String plain() {
    return "ssl-mode=DISABLED";
  }

  @Test
  void everyKindOfValueArrivesWhole() {
    direct(
        "SET sql_mode = '', time_zone = '+05:30'",
        "CREATE TABLE $t (big bigint unsigned, wide decimal(65,30), third float, born date, seen timestamp NULL, span time, flag boolean, level tinyint(1),"
            + " bits bit(9), made year, mood enum('sad','ok'), padded int(5) zerofill, bytes blob, zero text)",
        "INSERT INTO $t VALUES (18446744073709551615, 1.5, 0.12345678, '0000-00-00', '2026-03-01 10:00:00', '838:59:59', true, 5, b'100000001', 2026, 'ok', 42, x'00ff', 'a\\0b')");
    assertThat(ask("SELECT * FROM $t").get(0).split("\\|"))
        .containsExactly(
            "18446744073709551615",
            "1.5",
            "0.12345678",
            "0000-00-00",
            "2026-03-01T04:30:00Z",
            "838:59:59",
            "true",
            "5",
            "257",
            "2026",
            "ok",
            "42",
            "AP8=",
            "a\0b");
  }

  @Test
  void thePasswordCanBeInTheOptionFile() {
    direct("CREATE TABLE $t (n int)");
    write(
        ".my.cnf",
        "[mysqld]\npassword = other\n[client]\npassword = \"" + TestedDatabase.PASSWORD + "\"\n");
    try (Assay own = Assay.open(new Settings().environment(Map.of("HOME", folder.toString())))) {
      assertThat(own.profile(assay.source(location()).location()).rows()).isZero();
    }
  }

  @Test
  void aTableThatCannotRollBackIsNotWritten() {
    direct("CREATE TABLE $t (n int) ENGINE = MyISAM");
    assertThatThrownBy(() -> load("n\n1\n", "mode: append")).hasMessageContaining("InnoDB");
  }

  @Test
  void aViewInAnotherDatabaseIsLookedInto() {
    direct(
        "CREATE TABLE $t (n BIGINT, day DATE)",
        "INSERT INTO $t VALUES (1, '2026-01-01')",
        "CREATE DATABASE $t_db",
        "CREATE VIEW $t_db.v AS SELECT n, EXTRACT(YEAR FROM x.day) AS day FROM shop.$t x");
    String view = database.address().replaceFirst("/shop$", "/" + name + "_db#v");
    assertThatThrownBy(() -> copy(view, location()))
        .hasMessageContaining("is a source of this run");
    copy(view, location() + "_clean");
    assertThat(direct("SELECT day FROM $t_clean")).containsExactly("2026");
  }

  @Test
  void aViewThatCannotBeLookedIntoIsNotWrittenBeside() {
    direct(
        "CREATE TABLE $t (n BIGINT)",
        "CREATE VIEW $t_view AS SELECT n FROM $t",
        "GRANT SELECT ON $t_view TO reader@'127.0.0.1' IDENTIFIED BY 'read'");
    String view = "mysql://reader:read@127.0.0.1:" + database.port() + "/shop#" + name + "_view";
    assertThatThrownBy(() -> copy(view, location())).hasMessageContaining("SHOW VIEW");
  }
}
