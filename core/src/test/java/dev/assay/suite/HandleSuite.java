package dev.assay.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.interactive.ExploredProfile;
import dev.assay.interactive.RowSet;
import dev.assay.profile.ProfileOptions;
import dev.assay.testing.Fixtures;
import dev.assay.yaml.YamlEdit;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the studio's pages ask of an engine's table, through the handles. */
public abstract class HandleSuite extends EngineSuite {
  protected HandleSuite(TestedEngine engine) {
    super(engine);
  }

  @Test
  void aTableIsProfiledSampledCountedAndPaged() {
    String table = stored(Fixtures.csv("n,kind", 12, i -> i + "," + (i < 5 ? "a" : "b")));
    ExploredProfile explored =
        assay.interactive().explore(assay.source(table), ProfileOptions.DEFAULT);
    RowSet some = explored.rowsWithValue("kind", "a");
    assertThat(some.count()).isEqualTo(5);
    assertThat(
            Stream.concat(some.page(0, 3).stream(), some.page(3, 3).stream())
                .map(row -> row.getLong("n")))
        .containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L);

    YamlEdit recipe =
        YamlEdit.of(
            "{assay: 1, source: '" + table + "', steps: [{filter: n > 1}, {validate: n < 9}]}",
            folder.resolve("t.recipe.yaml"));
    assertThat(assay.interactive().sample().preview(recipe, OptionalInt.of(1)).rowsOut())
        .isEqualTo(10);
    assertThat(
            assay.interactive().trial(recipe).counts().rejected().page(0, 9).stream()
                .map(row -> row.getString("n")))
        .containsExactlyInAnyOrder("9", "10", "11");
  }
}
