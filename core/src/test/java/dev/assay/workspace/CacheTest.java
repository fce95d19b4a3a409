package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest extends InFolder {
  /** With a condition the engine counts, and its answers are cached in place of the profile. */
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
    assay.profile("t.csv");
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
    assertThat(assay.profile("t.csv").column("n").max()).contains("9");
  }

  @Test
  void otherReadingOptionsAreOtherAnswers() {
    SourceSpec other = assay.source("t.csv").withOptions(ReadOptions.of(Map.of("missing", "1")));
    for (ProfileOptions options : List.of(BY_THE_ENGINE, ProfileOptions.DEFAULT)) {
      assertThat(assay.profile(other, options).column("n").missing()).isEqualTo(60_000);
    }
  }

  @Test
  void aDamagedCacheIsIgnored() throws IOException {
    byte[] bytes = Files.readAllBytes(cached()[0].toPath());
    bytes[bytes.length / 2] ^= 1;
    Files.write(cached()[0].toPath(), bytes);
    assertThat(assay.profile(assay.source("t.csv"), BY_THE_ENGINE).rows()).isEqualTo(60_000);
  }

  /** A profile, and what asking for it did: each notice, and how many queries it ran. */
  private record Asked(Profile profile, List<String> notices, int queries) {}

  private Asked ask(Settings settings, ProfileOptions options) {
    List<String> notices = new ArrayList<>();
    AtomicInteger queries = new AtomicInteger();
    try (Assay other =
        Assay.open(
            settings
                .directory(folder)
                .notices(notices::add)
                .watcher(query -> queries.incrementAndGet()))) {
      return new Asked(other.profile(other.source("t.csv"), options), notices, queries.get());
    }
  }

  /** With the subtotal, the first reading of the file is given up for a full one. */
  @ParameterizedTest
  @ValueSource(strings = {"1,p@example.com,25/12/99", "Subtotal,,"})
  void aProfileInOnePassIsRecalledWhole(String middle) throws InterruptedException {
    write(
        "t.csv",
        Fixtures.csv(
            "n,email,day",
            60_000,
            i -> i == 31_777 ? middle : i % 10 + ",p" + i % 59_000 + "@example.com,25/12/99"));
    settle();
    List<ProfileOptions> questions =
        List.of(ProfileOptions.DEFAULT, ProfileOptions.DEFAULT.withKey("email").withGroups("n"));
    for (ProfileOptions options : questions) {
      Asked fresh = ask(new Settings().withoutHistory(), options);
      assertThat(fresh.notices()).isNotEmpty();
      assertThat(fresh.queries()).isPositive();
      ask(new Settings(), options);
      Asked again = ask(new Settings(), options);
      assertThat(again).isEqualTo(new Asked(fresh.profile(), fresh.notices(), 0));
      assertThat(again.profile().masked().json().toString())
          .isEqualTo(fresh.profile().masked().json().toString())
          .doesNotContain("example.com");
    }
  }

  @Test
  void suspectCellsAreWrittenEachTime() throws IOException {
    Path cells = folder.resolve("cells.csv");
    for (int run = 0; run < 2; run++) {
      assay.profile(assay.source("t.csv"), ProfileOptions.DEFAULT.withCells(cells));
      assertThat(Files.deleteIfExists(cells)).isTrue();
    }
  }

  @Test
  void chanceIsNeverCached() {
    assertThat(Stream.generate(() -> lines("SELECT SUM(RAND()) FROM `t.csv`")).limit(2).distinct())
        .hasSize(2);
  }
}
