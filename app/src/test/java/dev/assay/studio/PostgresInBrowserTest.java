package dev.assay.studio;

import static dev.assay.connector.database.TestedDatabase.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A table of a real PostgreSQL, whose password only the studio's start has. */
class PostgresInBrowserTest extends PlaceSuite {
  @Override
  Settings settings() {
    return super.settings().allowing(List.of(POSTGRESQL.address()));
  }

  @Test
  void itsTablesAreListedReadAndWritten() {
    POSTGRESQL.run(
        "CREATE TABLE sales AS SELECT n, CASE WHEN n <= 10 THEN 'a' ELSE 'b' END AS kind FROM generate_series(1, 25) AS n");
    String server = SourceSpec.of(POSTGRESQL.address()).location();
    page.navigate(studio.address(Optional.empty()));
    follow(server);
    see("td a", "sales").click();
    walk("Or table", server + "#kept");

    // An open snapshot would hold up the owner's ALTER TABLE for as long as the studio runs.
    page.waitForCondition(
        () ->
            POSTGRESQL
                .run(
                    "SELECT query FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid != pg_backend_pid()")
                .isEmpty());
    // 11 + 12 + … + 25
    assertThat(POSTGRESQL.run("SELECT SUM(n) FROM kept")).containsExactly("270");
    assertThat(page.content() + page.url() + read("sales.recipe.yaml")).doesNotContain("s3cr");
  }
}
