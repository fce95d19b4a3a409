package dev.assay.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.connector.remote.Bucket;
import dev.assay.connector.remote.RemoteFile;
import dev.assay.session.Settings;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.EngineSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.StoredCopySuite;
import dev.assay.suite.writes.ModelPlace;
import dev.assay.suite.writes.ModelType;
import dev.assay.suite.writes.WriteModelSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class S3Test extends EngineSuite {
  private static final LocalS3 STORE = LocalS3.STORE;
  private final String prefix = UUID.randomUUID() + "/";
  private final String root = "s3://" + LocalS3.BUCKET + "/" + prefix;

  S3Test() {
    super(STORE);
  }

  @Nested
  class Writes extends WriteModelSuite {
    @Override
    protected Settings settings() {
      return STORE.settings();
    }

    @Override
    protected List<ModelPlace> places() {
      return List.of(
          ModelPlace.table(
              STORE::table, Set.of(ModelPlace.Trait.ORDERED), EnumSet.allOf(ModelType.class)));
    }

    @Override
    protected int sequences() {
      return 5;
    }
  }

  @Nested
  class Copies extends StoredCopySuite {
    Copies() {
      super(STORE);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(STORE);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(STORE);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(STORE);
    }
  }

  private void put(String key, String text) {
    STORE.put(LocalS3.BUCKET, prefix + key, text);
  }

  private Path appending(String csv) {
    write("in.csv", csv);
    return write(
        "r.recipe.yaml",
        "{assay: 1, source: in.csv, steps: [], destination: {path: '"
            + root
            + "out.csv', mode: append}}");
  }

  @Test
  void foldersAndPatternsAreReadAsLocalOnesAre() {
    put("2026/a b+c.csv", "n\n1\n");
    put("2026/deep/b.csv", "n\n20\n");
    put("2026/notes.md", "Not a table");
    put("2026-old/c.csv", "n\n300\n");
    assertThat(lines("SELECT SUM(n) FROM `" + root + "2026`")).containsExactly("21");
    assertThat(lines("SELECT SUM(n) FROM `" + root + "*/*.csv`")).containsExactly("301");
    assertThat(lines("SELECT _FILE_NAME FROM `" + root + "2026/*.csv`"))
        .containsExactly(root + "2026/a b+c.csv");
    assertThatThrownBy(() -> assay.profile(root + "gone.csv")).hasMessageContaining("No file");
  }

  @Test
  void aListingOfSeveralPagesIsReadWhole() {
    IntStream.rangeClosed(1, 1005)
        .parallel()
        .forEach(i -> put(i + (i % 100 == 99 ? ".csv" : ".md"), "n\n" + i + "\n"));
    assertThat(lines("SELECT COUNT(*), MAX(n) FROM `" + root + "*.csv`")).containsExactly("10|999");
  }

  @Test
  void aPartOfADeltaTableIsRefused() {
    put("t/_delta_log/0.json", "{}");
    put("t/day=1/a.parquet", "PAR1");
    assertThatThrownBy(() -> assay.profile(root + "t/day=1")).hasMessageContaining("Delta");
  }

  @Test
  void aPublicObjectNeedsNoCredentials() {
    STORE.put("open", "t.csv", "n\n1\n");
    put("t.csv", "n\n1\n");
    Map<String, String> variables = new HashMap<>(STORE.environment());
    variables.put("AWS_NO_SIGN_REQUEST", "true");
    try (Assay stranger = Assay.open(new Settings().environment(variables))) {
      assertThat(stranger.profile("s3://open/t.csv").rows()).isEqualTo(1);
      assertThatThrownBy(() -> stranger.profile(root + "t.csv"))
          .hasMessageContaining("403", "credentials");
    }
  }

  @Test
  void aVersionThatWasReplacedIsNotRead() throws IOException {
    put("t.csv", "n\n1\n");
    try (Bucket bucket = new S3Provider().open(LocalS3.BUCKET, STORE.environment())) {
      RemoteFile listed = bucket.list(prefix, 10).get(0);
      put("t.csv", "n\n2\n");
      assertThat(bucket.read(listed)).isEmpty();
    }
  }

  @Test
  void aWriterNeverLosesAnotherWritersRows() {
    for (String theirs : List.of("n\n1\n", "n\n1\n2\n3\n")) {
      Path recipe = appending("n\n" + (theirs.length() * 10) + "\n");
      AtomicInteger queries = new AtomicInteger();
      Settings raced =
          STORE
              .settings()
              .watcher(query -> put("out.csv", theirs + "0\n".repeat(queries.incrementAndGet())));
      try (Assay racing = Assay.open(raced)) {
        assertThatThrownBy(() -> racing.run(recipe)).hasMessageContaining("Run again");
      }
      put("out.csv", theirs);
      assay.run(recipe);
      assertThat(STORE.get(prefix + "out.csv")).isEqualTo(theirs + (theirs.length() * 10) + "\n");
    }
  }

  @Test
  void aDestinationInsideItsSourceIsRefused() {
    put("a.csv", "n\n1\n");
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: '"
                + root
                + "', steps: [], destination: {path: '"
                + root
                + "out.csv'}}");
    assertThatThrownBy(() -> assay.run(recipe)).hasMessageContaining("is a source of this run");
  }
}
