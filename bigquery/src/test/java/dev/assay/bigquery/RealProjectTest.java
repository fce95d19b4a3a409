package dev.assay.bigquery;

import dev.assay.session.Settings;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.QuerySuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.TestedEngine;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * The shared suites on BigQuery itself. ASSAY_TEST_DATASET is project.dataset, whose tables should
 * expire by default.
 */
@EnabledIfEnvironmentVariable(
    named = "ASSAY_TEST_DATASET",
    matches = ".+\\..+",
    disabledReason = "Real BigQuery: set ASSAY_TEST_DATASET to PROJECT.DATASET.")
class RealProjectTest {
  private final String dataset = System.getenv("ASSAY_TEST_DATASET");
  private final TestedEngine project =
      new TestedEngine() {
        @Override
        public Settings settings() {
          return new Settings()
              .engine("bigquery")
              .option("project", dataset.split("\\.")[0])
              .option("scratch-dataset", dataset);
        }

        @Override
        public String table(String name) {
          return "bq://" + dataset + "." + name;
        }
      };

  @Nested
  class Statements extends QuerySuite {
    Statements() {
      super(project);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(project);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(project);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(project);
    }
  }
}
