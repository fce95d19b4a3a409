package dev.assay.engine;

import dev.assay.suite.AcceptanceSuite;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ConformanceSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.QuerySuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.TestedEngine;
import org.junit.jupiter.api.Nested;

class DuckDbTest {
  @Nested
  class Expressions extends ConformanceSuite {
    Expressions() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Statements extends QuerySuite {
    Statements() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Acceptance extends AcceptanceSuite {
    Acceptance() {
      super(TestedEngine.DUCKDB);
    }
  }
}
