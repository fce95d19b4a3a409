package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CacheTest extends InFolder {
  /** Only the engine's answers are cached, and it counts the rows that a condition chooses. */
  private static final ProfileOptions BY_THE_ENGINE = ProfileOptions.DEFAULT.withWhere("TRUE");

  private static String table(int first) {
    return Fixtures.csv(
        "n,email,amount",
        60_000,
        i -> (i == 30_000 ? first : 1) + ",p" + i + "@example.com," + i % 977 + ".25");
  }

  private void settle() throws InterruptedException {
    Thread.sleep(Files.exists(folder) && folder.toFile().lastModified() % 1000 == 0 ? 3100 : 150);
  }

  private java.io.File[] cached() {
    return folder.resolve(".assay/cache").toFile().listFiles();
  }

  @BeforeEach
  void profileOnce() throws InterruptedException {
    assay.session().folder().requireWorkspace();
    write("t.csv", table(1));
    settle();
    assay.profile(assay.source("t.csv"), BY_THE_ENGINE);
  }

  @Test
  void theAnswersAreThoseOfARunWithoutIt() throws IOException {
    Path checks =
        write(
            "c.yaml",
            "{assay: 1, source: t.csv, purpose: p, measure: {name: m, sum: amount}, rules: [{name: r, expect: amount < 900}]}");
    try (Assay fresh = Assay.open(new Settings().directory(folder).withoutHistory())) {
      for (int run = 0; run < 2; run++) {
        assertThat(assay.profile(assay.source("t.csv"), BY_THE_ENGINE).json())
            .isEqualTo(fresh.profile(fresh.source("t.csv"), BY_THE_ENGINE).json());
        assertThat(assay.check(checks).json()).isEqualTo(fresh.check(checks).json());
      }
      // A new question about a table whose load was put off.
      assay.check(checks, Optional.empty(), Optional.of(folder.resolve("bad.csv")));
      assertThat(Files.readAllLines(folder.resolve("bad.csv")))
          .hasSize(1 + (int) IntStream.range(0, 60_000).filter(i -> i % 977 >= 900).count());
    }
    assertThat(cached()).hasSize(1);
    assertThat(Files.readString(cached()[0].toPath(), StandardCharsets.ISO_8859_1))
        .doesNotContain("example.com");
  }

  @Test
  void aChangeThatKeepsTheSizeAndTimeIsNoticed() throws IOException, InterruptedException {
    var time = Files.getLastModifiedTime(folder.resolve("t.csv"));
    Files.setLastModifiedTime(write("t.csv", table(9)), time);
    settle();
    assertThat(assay.profile(assay.source("t.csv"), BY_THE_ENGINE).column("n").max()).contains("9");
  }

  @Test
  void otherReadingOptionsAreOtherAnswers() {
    assertThat(
            assay
                .profile(
                    assay.source("t.csv").withOptions(ReadOptions.of(Map.of("missing", "1"))),
                    BY_THE_ENGINE)
                .column("n")
                .missing())
        .isEqualTo(60_000);
  }

  @Test
  void aDamagedCacheIsIgnored() throws IOException {
    byte[] bytes = Files.readAllBytes(cached()[0].toPath());
    bytes[bytes.length / 2] ^= 1;
    Files.write(cached()[0].toPath(), bytes);
    assertThat(assay.profile(assay.source("t.csv"), BY_THE_ENGINE).rows()).isEqualTo(60_000);
  }

  @Test
  void chanceIsNeverCached() {
    assertThat(Stream.generate(() -> lines("SELECT SUM(RAND()) FROM `t.csv`")).limit(2).distinct())
        .hasSize(2);
  }
}
