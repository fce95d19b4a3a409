package dev.assay.bigquery;

import dev.assay.suite.AcceptanceSuite;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ConformanceSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.QuerySuite;
import dev.assay.suite.RecipeSuite;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIf;

/** The shared suites, through Google's client. Google's reference analyser judges every query. */
@EnabledIf("dev.assay.reference.Reference#isAvailable")
class BigQueryTest {
  private final LoopbackBigQuery server = new LoopbackBigQuery();

  @AfterEach
  void stop() {
    server.close();
  }

  @Nested
  class Expressions extends ConformanceSuite {
    Expressions() {
      super(server);
    }
  }

  @Nested
  class Statements extends QuerySuite {
    Statements() {
      super(server);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(server);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(server);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(server);
    }
  }

  @Nested
  class Acceptance extends AcceptanceSuite {
    Acceptance() {
      super(server);
    }
  }
}
