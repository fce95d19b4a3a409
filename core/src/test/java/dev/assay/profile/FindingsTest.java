package dev.assay.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Rows;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.type.Type;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import dev.assay.testing.Shared;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest extends InFolder {
  private static final List<String> CITIES =
      List.of("Lisbon", "Nairobi", "Montreal", "Jakarta", "Santiago");
  private static final String HEADER = "order_id,city,country,price,floor,floor_count,sku,ordered";

  /** A row of a table in which nothing is wrong. */
  private static List<String> sound(int row) {
    Random random = new Random(row * 7919L);
    random.nextInt();
    int city = random.nextInt(5);
    int floors = 3 + random.nextInt(20);
    return new ArrayList<>(
        List.of(
            "O" + (10_000 + row),
            CITIES.get(city),
            List.of("PT", "KE", "CA", "ID", "CL").get(city),
            String.valueOf(Math.round(Math.exp(7 + random.nextGaussian() * 0.4))),
            String.valueOf(1 + random.nextInt(floors)),
            String.valueOf(floors),
            "KT-" + (100 + random.nextInt(900)),
            LocalDate.of(2026, 1, 1).plusDays(random.nextInt(300)).toString()));
  }

  @Test
  void aSoundTableRaisesNoAlarm() {
    assertThat(
            profileOf("t.csv", Fixtures.csv(HEADER, 3000, i -> String.join(",", sound(i))))
                .findings())
        .filteredOn(finding -> finding.severity() != Finding.Severity.NOTE)
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "1, LISBON, case_variants",
    "1, 'Lisbon ', space_variants",
    "1, Nairobbi, typos",
    "3, -900, rare_negatives|placeholder",
    "3, 99999999, placeholder|outliers",
    "3, call us, mixed_kinds|placeholder",
    "4, 77, broken_order",
    "6, KT123, off_pattern",
    "7, 1970-01-01, placeholder",
    "7, 14/03/2026, date_format",
    "3, N/A, null_text",
    "0, O10001, conflicting_key"
  })
  void aPlantedFaultIsFoundWithAConditionThatSelectsItsRows(
      int column, String value, String kinds) {
    Profile profile =
        profileOf(
            "t.csv",
            Fixtures.csv(
                HEADER,
                3000,
                i -> {
                  List<String> row = sound(i);
                  if (i % 500 == 250) {
                    row.set(column, value);
                  }
                  return String.join(",", row);
                }));
    Finding found =
        profile.findings().stream()
            .filter(finding -> finding.kind().toString().matches(kinds))
            .findFirst()
            .orElseThrow(() -> new AssertionError(profile.document()));
    assertThat(found.rows()).isEqualTo(column == 0 ? 7 : 6);
    assay.table("source", assay.source("t.csv"));
    assertThat(lines("SELECT COUNT(*) FROM source WHERE " + Sql.text(found.where())))
        .containsExactly(String.valueOf(found.rows()));
  }

  @Test
  void copiesSayWhereTheyCluster() {
    assertThat(profileOf("t.csv", Fixtures.sales()).findings())
        .filteredOn(finding -> finding.kind() == FindingKind.DUPLICATE_ROWS)
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("12 rows", "2026-03-24");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "listings|listings.csv|mixed_units placeholder broken_order spelling_variants packed almost_empty whole_floats",
        "till|pos|duplicate_rows doubled_group silent_group rare_negatives case_variants placeholder",
        "power|power.txt|gaps"
      })
  void theGeneratedDataGivesUpItsFaults(String set, String source, String kinds) {
    assertThat(
            assay
                .profile(Shared.generate(folder, set, 5, 0.03).resolve(source).toString())
                .findings())
        .map(finding -> finding.kind().toString())
        .contains(kinds.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"beers", "hospital"})
  void suspectCellsMatchThePublishedErrors(String table) {
    Function<String, Rows> read =
        file -> {
          Path path = Shared.file("data/errors/" + table + "/" + file);
          List<String> names =
              assay.table("t", SourceSpec.of(path)).sql("SELECT * FROM t LIMIT 0").schema().names();
          return assay
              .table(
                  "t",
                  SourceSpec.of(path)
                      .withOptions(
                          ReadOptions.of(
                              Map.of(
                                  "types",
                                  names.stream()
                                      .collect(
                                          Collectors.toMap(name -> name, name -> Type.STRING))))))
              .sql("SELECT * FROM t");
        };
    Rows dirty = read.apply("dirty.csv");
    Rows clean = read.apply("clean.csv");
    Set<String> wrong = new HashSet<>();
    for (int row = 0; row < dirty.size(); row++) {
      for (int column = 0; column < dirty.schema().names().size(); column++) {
        if (!Objects.equals(dirty.get(row).get(column), clean.get(row).get(column))) {
          wrong.add(row + 1 + "|" + dirty.schema().names().get(column));
        }
      }
    }
    Set<String> flagged = suspects(table, "dirty.csv");
    double f1 =
        2.0 * flagged.stream().filter(wrong::contains).count() / (flagged.size() + wrong.size());
    double alarms =
        (double) suspects(table, "clean.csv").size() / clean.size() / clean.schema().names().size();
    System.out.println(table + ": F1 " + f1 + ", share of clean cells flagged " + alarms);
    assertThat(f1).isGreaterThanOrEqualTo(0.85);
    assertThat(alarms).isLessThan(0.01);
  }

  private Set<String> suspects(String table, String file) {
    assay.profile(
        SourceSpec.of(Shared.file("data/errors/" + table + "/" + file)),
        ProfileOptions.DEFAULT.withCells(folder.resolve("cells.csv")));
    return Set.copyOf(lines("SELECT `row`, `column` FROM `cells.csv`"));
  }

  @Test
  void levelsSeatsStreetsAndShopPricesAreNotFaults() {
    Random random = new Random(5);
    Function<List<String>, String> any = choices -> choices.get(random.nextInt(choices.size()));
    assertThat(
            profileOf(
                    "t.csv",
                    Fixtures.csv(
                        "n,title,seat,place,price",
                        600,
                        i ->
                            i
                                + ","
                                + any.apply(
                                    List.of("Analyst I", "Analyst II", "Analyst III", "Manager"))
                                + ","
                                + (1 + random.nextInt(30))
                                + any.apply(List.of("A", "B", "C", "D", "E", "F"))
                                + ","
                                + (1 + random.nextInt(9000))
                                + any.apply(List.of(" Oak St", " Elm Ave"))
                                + ","
                                + any.apply(
                                    List.of("4.99", "9.99", "19.99", "49.99", "99.99", "199.99"))))
                .findings())
        .map(Finding::kind)
        .isSubsetOf(FindingKind.PERSONAL_DATA);
  }

  @Test
  void aSlipIsSeenBesideItsOwnGroup() {
    assertThat(
            profileOf(
                    "t.csv",
                    Fixtures.csv(
                        "n,test,result",
                        400,
                        i ->
                            i
                                + (i % 2 == 0
                                    ? ",sodium," + (1350 + i % 97) / 10.0
                                    : ",potassium," + (i == 201 ? 41.0 : (35 + i % 15) / 10.0))))
                .findings())
        .map(finding -> finding.id() + " " + finding.rows())
        .containsExactly("outliers:result,test 1");
  }

  @Test
  void aSensorThatStopsIsFoundWhateverItsColumnIsCalled() {
    assertThat(
            profileOf(
                    "t.csv",
                    Fixtures.csv(
                        "t,s,v",
                        400,
                        i ->
                            i % 2 == 1 && i > 300
                                ? ""
                                : LocalDateTime.of(2026, 1, 1, 0, 0).plusHours(i / 2)
                                    + ":00,"
                                    + (i % 2 == 0 ? "A," : "B,")
                                    + (20 + i % 7)))
                .findings())
        .map(Finding::kind)
        .contains(FindingKind.GAPS);
  }

  @Test
  void sourcesThatDisagreeAreOutvoted() {
    write(
        "t.csv",
        Fixtures.csv(
            "site,bus,leaves,arrives",
            300,
            i -> {
              int bus = i / 6;
              return "site"
                  + i % 6
                  + ".example,B-"
                  + (100 + bus)
                  + ","
                  + (i % 6 == 4 && bus % 2 == 0
                      ? ""
                      : (1 + bus % 12) + ":" + (10 + bus - (i % 6 == 5 ? 3 : 0)) + " a.m.")
                  + ","
                  + (1 + bus % 11)
                  + ":"
                  + (10 + bus)
                  + " p.m.";
            }));
    assay.profile(
        assay.source("t.csv"),
        new ProfileOptions(
            List.of(),
            List.of(),
            List.of(),
            Optional.empty(),
            OptionalDouble.empty(),
            Optional.of(folder.resolve("cells.csv"))));
    assertThat(
            lines(
                "SELECT `column`, MOD(`row` - 1, 6) AS site, COUNT(*) FROM `cells.csv` GROUP BY ALL ORDER BY site"))
        .containsExactly("leaves|4|25", "leaves|5|50");
  }

  @Test
  void listsNamesAndAnswersKeepTheirColumnsCustom() {
    List<String> given = List.of("Ada", "Kofi", "Marta", "Li", "Omar");
    List<String> words =
        List.of(
            "Amber", "Birch", "Cedar", "Dune", "Elm", "Fjord", "Grove", "Heath", "Isle", "Juniper",
            "Knoll");
    Profile profile =
        profileOf(
            "t.csv",
            Fixtures.csv(
                "n,owner,tags,paid",
                220,
                i ->
                    i
                        + ",\""
                        + (i == 7 ? "Heath, Marta" : given.get(i % 5) + " " + words.get(i % 11))
                        + "\","
                        + String.join(
                            i == 9 ? " | " : ";",
                            words.get(i % 11),
                            words.get(i % 7),
                            words.get(i % 3))
                        + ","
                        + (i == 11 ? "TRUE" : i % 2 == 0 ? "yes" : "no")));
    assertThat(
            profile.findings().stream()
                .flatMap(finding -> finding.proposals().entrySet().stream())
                .map(String::valueOf))
        .containsExactlyInAnyOrder(
            "Heath, Marta=Marta Heath", "Juniper | Cedar | Amber=Juniper;Cedar;Amber", "TRUE=yes");
  }
}
