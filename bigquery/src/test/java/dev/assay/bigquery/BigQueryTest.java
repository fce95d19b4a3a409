package dev.assay.bigquery;

import dev.assay.session.Settings;
import dev.assay.suite.AcceptanceSuite;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ConformanceSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.QuerySuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.writes.ModelPlace;
import dev.assay.suite.writes.ModelType;
import dev.assay.suite.writes.WriteModelSuite;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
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
    /** No test here: BigQuery is sent the expression as it is, and wants some operands constant. */
    @Override
    protected void everyCaseGivesGooglesAnswerOverColumns() {}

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
  class Writes extends WriteModelSuite {
    @Override
    protected Settings settings() {
      return server.settings();
    }

    @Override
    protected List<ModelPlace> places() {
      return List.of(
          ModelPlace.table(
              server::table,
              Set.of(ModelPlace.Trait.KEEPS_DEFINITION, ModelPlace.Trait.NULL_ARRAY_IS_EMPTY),
              EnumSet.allOf(ModelType.class)));
    }

    @Override
    protected int sequences() {
      return 5;
    }
  }

  @Nested
  class Acceptance extends AcceptanceSuite {
    /** The reference evaluator takes 4 MB, and the smallest till feed is larger. */
    @Test
    @Override
    protected void till() throws IOException {
      aThinnedTillFeedGivesTheEmbeddedEnginesAnswers();
    }

    Acceptance() {
      super(server);
    }
  }
}
