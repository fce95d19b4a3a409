package dev.assay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.sql.type.Values;
import dev.assay.suite.AcceptanceSuite;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ConformanceSuite;
import dev.assay.suite.HandleSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.TestedEngine;
import dev.assay.suite.TranslatedQuerySuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkTest {
  private static final TestedEngine SPARK = new LocalSpark();

  @Nested
  class Expressions extends ConformanceSuite {
    Expressions() {
      super(SPARK);
    }
  }

  @Nested
  class Statements extends TranslatedQuerySuite {
    Statements() {
      super(SPARK);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(SPARK);
    }
  }

  @Nested
  class Handles extends HandleSuite {
    Handles() {
      super(SPARK);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(SPARK);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(SPARK);
    }
  }

  @Test
  void profilesADatasetAndLeavesItsSessionAlone() {
    LocalSpark.SESSION.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
    Dataset<?> rows =
        LocalSpark.SESSION
            .range(1, 101)
            .selectExpr(
                "CAST(id AS INT) AS id",
                "map('k', id % 2) AS tags",
                "CAST(id / 4 AS DECIMAL(6,2)) AS `price ($)`");
    try (Assay assay = AssayOnSpark.open(LocalSpark.SESSION)) {
      Profile profile = assay.profile(AssayOnSpark.source(rows, "hundred"), ProfileOptions.DEFAULT);
      assertThat(profile.column("price ($)").summary().orElseThrow().totals().orElseThrow().sum())
          .isEqualTo("1262.50");
      assertThat(profile.column("tags").distinct()).isEqualTo(2);
    }
    assertThat(LocalSpark.SESSION.conf().get("spark.sql.session.timeZone")).isEqualTo("Asia/Tokyo");
  }

  @Test
  void recognisesMatches() {
    String sql =
        """
        SELECT STRING_AGG(CONCAT(k, lowest, ARRAY_TO_STRING(rise, '')), ' ' ORDER BY k, lowest)
        FROM (SELECT * FROM UNNEST(['p', 'q']) AS k, UNNEST([5, 3, 1, 4, 6, 2, 7]) AS v WITH OFFSET i)
        MATCH_RECOGNIZE(PARTITION BY k ORDER BY i
          MEASURES CAST(LAST(down.v) AS STRING) AS lowest, ARRAY_AGG(CAST(up.v AS STRING)) AS rise
          PATTERN (down+ up+) DEFINE down AS v < PREV(v), up AS v > PREV(v))""";
    try (Assay assay = AssayOnSpark.open(LocalSpark.SESSION)) {
      assertThat(assay.sql(sql).single().get(0)).isEqualTo("p146 p27 q146 q27");
    }
  }

  @Test
  void readsAPathAsItIsReadLocally(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("notes.csv"),
            "code,note,n\n007,\"a \"\"b\"\"\nc\\\",1.50\n008,d,2.25\n");
    try (Assay assay = AssayOnSpark.open(LocalSpark.SESSION)) {
      assay.table("t", assay.source(file.toUri().toString()));
      assertThat(
              assay.sql("SELECT code, note, n * 2 FROM t ORDER BY code LIMIT 1").single().values())
          .map(Values::text)
          .containsExactly("007", "a \"b\"\nc\\", "3");
    }
  }

  @Nested
  class Acceptance extends AcceptanceSuite {
    Acceptance() {
      super(SPARK);
    }
  }
}
