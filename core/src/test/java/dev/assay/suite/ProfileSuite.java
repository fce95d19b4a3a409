package dev.assay.suite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.history.RowChanges;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Summary;
import dev.assay.profile.measure.ValueKind;
import dev.assay.sql.type.Type;
import dev.assay.suggest.Suggester;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.testing.Fixtures;
import dev.assay.testing.RandomTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Profiles of tables whose contents are known by construction. */
public abstract class ProfileSuite extends EngineSuite {
  protected ProfileSuite(TestedEngine engine) {
    super(engine);
  }

  @Test
  void countsAFileExactly() {
    write("orders.csv", Fixtures.orders());
    Profile profile =
        assay.profile(
            assay.source("orders.csv"), ProfileOptions.DEFAULT.withKey("id").withGroups("country"));
    assertThat(List.of(profile.rows(), profile.duplicateRows())).containsExactly(67L, 1L);
    KeyCounts key = profile.key().orElseThrow();
    assertThat(List.of(key.distinct(), key.extraRows(), key.exactCopies(), key.conflictingKeys()))
        .containsExactly(65L, 2L, 1L, 1L);
    ColumnProfile amount = profile.column("amount");
    assertThat(amount.type()).isEqualTo(Type.STRING);
    assertThat(amount.nullText()).isEqualTo(1);
    assertThat(amount.kinds())
        .containsExactly(
            new ColumnProfile.KindCount(ValueKind.NUMBER, 65, List.of()),
            new ColumnProfile.KindCount(ValueKind.TEXT, 1, List.of("ten")));
    assertThat(amount.summary().orElseThrow().totals().orElseThrow().sum()).isEqualTo("645.00");
    assertThat(profile.column("country").missing()).as("NA is Namibia").isZero();
    assertThat(profile.column("day").type()).isEqualTo(Type.DATE);
    assertThat(profile.groups()).map(Profile.Group::rows).containsExactly(23L, 23L, 21L);
    assertThat(profile.findings()).map(Finding::id).contains("case_variants:plan");
  }

  @Test
  void findsWhatTheEmbeddedEngineFinds() {
    write("t.csv", RandomTable.of(5, 600, 13).csv());
    Function<Assay, List<String>> findings =
        on -> on.profile("t.csv").findings().stream().map(Finding::message).toList();
    try (Assay embedded = Assay.open(TestedEngine.DUCKDB.settings().directory(folder))) {
      assertThat(findings.apply(assay)).hasSizeGreaterThan(10).isEqualTo(findings.apply(embedded));
    }
  }

  @Test
  void summarisesAColumnOfManyValues() {
    write("many.csv", Fixtures.csv("n,label", 13_000, i -> (i + 1) + ".50,item " + i));
    Profile profile = assay.profile("many.csv");
    Summary numbers = profile.column("n").summary().orElseThrow();
    assertThat(new BigDecimal(numbers.totals().orElseThrow().sum()))
        .isEqualByComparingTo(BigDecimal.valueOf(13_000L * 13_001 / 2 + 6_500));
    assertThat(Double.parseDouble(numbers.median()))
        .isCloseTo(
            6_500.5,
            org.assertj.core.data.Offset.offset(profile.approximate().isEmpty() ? 0.0 : 10));
    assertThat(numbers.histogram().stream().mapToLong(Summary.Bin::count).sum()).isEqualTo(13_000);
    assertThat(profile.column("label").distinct()).isEqualTo(13_000);
    assertThat(profile.column("label").patterns().get(0))
        .isEqualTo(new Counted("aaaa 9999", 9_000));
  }

  /** Spark groups all of these columns in one shuffle, and without a copy of the table. */
  @Test
  void countsAStoredTableOfManyValues() {
    int rows = 13_100;
    String table =
        stored(
            Fixtures.csv(
                "n,price,at,label,kind",
                rows,
                i -> {
                  int n = i < 13_000 ? i : 7 + i % 2;
                  return "%d,%d.25,%s,%s,k%d"
                      .formatted(
                          n,
                          n,
                          LocalDate.of(1990, 1, 1).plusDays(n),
                          i == 5 ? "N/A" : "item " + n,
                          i % 2);
                }));
    assertThat(assay.profile(table).columns())
        .<List<Object>>map(
            each -> List.of(each.distinct(), each.missing(), each.top().subList(0, 2)))
        .containsExactly(
            twoCommonest(13_000, 0, "7", "8", 51),
            twoCommonest(13_000, 0, "7.25", "8.25", 51),
            twoCommonest(13_000, 0, "1990-01-08", "1990-01-09", 51),
            twoCommonest(12_999, 1, "item 7", "item 8", 51),
            twoCommonest(2, 0, "k0", "k1", rows / 2));
  }

  private static List<Object> twoCommonest(
      long distinct, long missing, String first, String second, long rows) {
    return List.of(distinct, missing, List.of(new Counted(first, rows), new Counted(second, rows)));
  }

  @Test
  void readsAStoredTableAFewTimesHoweverWide() {
    String header = IntStream.range(0, 30).mapToObj(i -> "c" + i).collect(joining(","));
    String table =
        stored(
            Fixtures.csv(
                header,
                40,
                row ->
                    IntStream.range(0, 30)
                        .mapToObj(i -> String.valueOf(row % (i + 1)))
                        .collect(joining(","))));
    assertThat(assay.profile(table).columns())
        .map(ColumnProfile::distinct)
        .isEqualTo(LongStream.rangeClosed(1, 30).boxed().toList());
    Engine current = assay.session().engines().current();
    if (!current.can(Capability.EXACT_QUANTILES)) {
      // Columnar files are read in place of a scratch copy.
      long most = current.needsNoCopy(current.find(table).orElseThrow()) ? 8 : 2;
      assertThat(scansOf(table)).isBetween(1L, most);
    }
  }

  @Test
  void narrowsToRowsAndColumns() {
    Profile profile =
        assay.profile(
            assay.source(stored(Fixtures.orders())),
            ProfileOptions.DEFAULT.withColumns("plan").withWhere("day > '2026-03-28'"));
    assertThat(profile.columns())
        .map(ColumnProfile::top)
        .containsExactly(List.of(new Counted("Solo", 4)));
  }

  @Test
  void comparesTwoTablesRowByRow() {
    write("a.csv", "id,n\n1,5\n2,6\n3,7\n");
    write("b.csv", "id,n\n2,6\n3,8\n4,9\n5,9\n");
    RowChanges changes =
        assay
            .compare(assay.source("a.csv"), assay.source("b.csv"), List.of("id"))
            .rows()
            .orElseThrow();
    assertThat(List.of(changes.added(), changes.removed(), changes.changed(), changes.unchanged()))
        .containsExactly(2L, 1L, 1L, 1L);
  }

  @Test
  void suggestsStepsThatItHasTried() {
    write("orders.csv", Fixtures.orders());
    assertThat(assay.suggest(assay.source("orders.csv"), Suggester.Options.DEFAULT).suggestions())
        .anyMatch(
            each ->
                each.proposal().step() instanceof ProposedStep.Merge && each.rowsChanged() == 1);
  }
}
