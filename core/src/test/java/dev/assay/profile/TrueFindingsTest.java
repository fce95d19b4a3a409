package dev.assay.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults of the sorts that real tables have, and sound data that looks like them. */
class TrueFindingsTest extends InFolder {
  private final Random random = new Random(3);

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** The findings that are not notes, in order. */
  private List<Finding> alarms(String header, int rows, IntFunction<String> line) {
    return profileOf("t.csv", Fixtures.csv(header, rows, line)).findings().stream()
        .filter(finding -> finding.severity() != Finding.Severity.NOTE)
        .toList();
  }

  private List<String> counts(String header, int rows, IntFunction<String> line) {
    return alarms(header, rows, line).stream()
        .map(finding -> finding.id() + " " + finding.rows())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "Total, 2, 30, 10",
    "Total, 2, 90000, 30000",
    "Both sexes, 2, 30, 10",
    "Total, 1, 30, 0",
    "Other, 2, 30, 0"
  })
  void aCategoryIsATotalOnlyIfItsNameAndItsSumSaySo(String third, int times, int rows, int totals) {
    List<String> found =
        counts(
            "id,place,group,kind,sex,people",
            rows,
            i ->
                String.join(
                    ",",
                    "" + (500 + i),
                    "p" + i / 3,
                    "g",
                    "k",
                    List.of("Men", "Women", third).get(i % 3),
                    "" + (100 + i / 3 % 50) * (i % 3 == 2 ? times : 1)));
    assertThat(found)
        .isEqualTo(totals == 0 ? List.of() : List.of("totals_among_rows:sex " + totals));
  }

  @Test
  void aGiantOrderAndItsRefundComeFirstInALongTail() {
    Map<Integer, Long> planted =
        Map.of(
            7, 80_995L, 8, -80_995L, 900, 74_215L, 901, -74_215L, 50, 12_540L, 60, 4800L, 70,
            2000L);
    assertThat(
            counts(
                "n,quantity,plan",
                5000,
                i ->
                    i
                        + ","
                        + planted.getOrDefault(
                            i, Math.round(Math.exp(1.1 + 1.5 * random.nextGaussian())) + 1)
                        + ","
                        + (i % 10 == 0 ? "PRO" : "Pro")))
        .containsExactly("outliers:quantity 4", "case_variants:plan 500");
  }

  @Test
  void aLongTailAloneIsNatural() {
    assertThat(
            counts(
                "n,population,profit",
                5000,
                i ->
                    i
                        + ","
                        + Math.round(Math.exp(9 + 2 * random.nextGaussian()))
                        + ","
                        + Math.round(Math.pow(3 * random.nextGaussian(), 3))))
        .isEmpty();
  }

  @Test
  void zeroIsOddForAPriceADistanceOrPassengersAndNotForATip() {
    assertThat(
            counts(
                "n,price,trip_distance,passengers,tip",
                1000,
                i ->
                    i
                        + (i % 100 == 0
                            ? ",0,0,0,0"
                            : ","
                                + (1 + i % 37)
                                + ","
                                + (1 + i % 83) / 10.0
                                + ","
                                + (1 + i % 3)
                                + ","
                                + (1 + i % 7))))
        .containsExactlyInAnyOrder(
            "placeholder:price 10", "placeholder:trip_distance 10", "placeholder:passengers 10");
  }

  @Test
  void aMissingCustomerMattersAndOtherMissingCellsAreLeftToTheColumnTable() {
    assertThat(
            counts(
                "n,CustomerID,coupon_id,age",
                1000,
                i ->
                    i
                        + ","
                        + (i % 4 == 0 ? "" : 100 + random.nextInt(300))
                        + ","
                        + (i % 3 == 0 ? "" : 1 + i % 7)
                        + ","
                        + (i % 50 == 0 ? "" : 20 + random.nextInt(50))))
        .containsExactly("missing:CustomerID 250");
  }

  @Test
  void aValueThatMovedIsFoundEvenOutsideTheInspectedRows() {
    assertThat(
            counts(
                "n,rating,duration",
                9000,
                i ->
                    i
                        + ","
                        + (i == 5030 || i == 5031
                            ? (i - 4956) + " min,"
                            : any("PG", "R", "TV-14", "PG-13")
                                + ","
                                + (60 + random.nextInt(90))
                                + " min")))
        .containsExactly("misplaced:rating 2");
  }

  @Test
  void swappedCellsAreFoundInBothColumns() {
    assertThat(
            counts(
                "n,colour,size",
                600,
                i ->
                    i
                        + ","
                        + (i % 200 == 7
                            ? "Small,green"
                            : any("red", "green", "blue") + "," + any("Small", "Large", "Medium"))))
        .containsExactly("misplaced:colour 3", "misplaced:size 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "yyyy-MM-dd|dd/MM/yyyy|2",
        "M/d/yyyy H:mm|dd-MM-yyyy HH:mm|3",
        "MM/dd/yyyy|yyyy-MM-dd'T'HH:mm:ss.SSS'Z'|300",
        "d-MMM-yy|MMMM d, yyyy|40",
        "dd/MM/yyyy|dd.MM.yyyy|5",
        "yyyy-MM-dd|yyyy/MM/dd|8",
        "MM/dd/yyyy|M/d/yy|4"
      })
  void twoDateFormats(String usual, String other, int every) {
    List<Finding> found =
        alarms(
            "n,placed",
            1201,
            i ->
                i
                    + ",\""
                    + LocalDateTime.of(2025, 1, 1, 9, 30)
                        .plusDays(random.nextInt(360))
                        .format(
                            DateTimeFormatter.ofPattern(
                                i % every == 1 ? other : usual, Locale.ENGLISH))
                    + '"');
    assertThat(found)
        .map(finding -> finding.id() + " " + finding.rows())
        .containsExactly("date_format:placed " + 1200 / every);
  }

  @Test
  void postcodesLoseTheirZeroUnlessTheyAreOfSeveralCountries() {
    IntFunction<Integer> code = i -> i % 3 == 0 ? 1000 + i : 20_000 + i;
    assertThat(alarms("n,zip", 300, i -> i + "," + code.apply(i)))
        .singleElement()
        .satisfies(
            found -> assertThat(found.rows()).isEqualTo(100),
            found -> assertThat(found.proposals()).containsEntry("1003", "01003"));
    assertThat(
            counts(
                "n,zip,country",
                300,
                i -> i + "," + code.apply(i) + (i % 3 == 0 ? ",Austria" : ",Germany")))
        .isEmpty();
  }

  @Test
  void aStrayLongerNameIsASpellingUnlessNamesRefineEachOther() {
    Supplier<String> usual = () -> any("Crypto", "Retail", "Finance", "Travel", "Media", "Food");
    assertThat(alarms("n,industry", 900, i -> i + "," + (i < 2 ? "Crypto Currency" : usual.get())))
        .map(Finding::proposals)
        .containsExactly(Map.of("Crypto Currency", "Crypto"));
    assertThat(
            counts(
                "n,industry",
                900,
                i ->
                    i
                        + ","
                        + (i < 2 ? "Crypto Currency" : i < 60 ? "Retail Banking" : usual.get())))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "VS2 VS1 VVS2 VVS1 SI1 SI2 IF I1, I2",
    "INLAND COAST BAY, ISLAND",
    "Greenville Portland Marshall Dayton Salem, Cortland",
    "Iraq Austria Niger Ireland, Iceland",
    "Holocene Historical Pleistocene, Holocene?"
  })
  void nearValuesAreNotAlwaysSlips(String common, String rare) {
    List<String> tail =
        common.startsWith("Greenville")
            ? List.of(
                "Greeneville", "Parshall", "Akron", "Boise", "Tulsa", "Reno", "Fargo", "Provo")
            : List.of();
    assertThat(
            counts(
                "n,v",
                900,
                i ->
                    i
                        + ","
                        + (i < tail.size()
                            ? tail.get(i)
                            : i == 99 ? rare : any(common.split(" ")))))
        .isEmpty();
  }

  @Test
  void aCorrectionIsAValueThatOccursAndALongOneShowsWhereItDiffers() {
    String start = "Patients who were given the right kind of medicine before ";
    assertThat(
            alarms(
                "n,measure",
                400,
                i ->
                    i
                        + ","
                        + start
                        + (i == 5 ? "surgrey" : any("surgery", "discharge", "transfer"))))
        .singleElement()
        .satisfies(
            found ->
                assertThat(found.proposals())
                    .isEqualTo(Map.of(start + "surgrey", start + "surgery")),
            found -> assertThat(found.message()).contains("surgrey' for '…").endsWith("surgery'."));
  }

  @Test
  void namesakesInOtherStatesAndPeopleAreNotSpellings() {
    IntFunction<String> town =
        i ->
            i == 0
                ? "Glen Dale,WV"
                : i == 1
                    ? "Wilkes Barre,PA"
                    : i % 9 == 0
                        ? "Glendale,AZ"
                        : i % 9 == 1 ? "Wilkes-Barre,PA" : "Town " + i % 40 + ",TX";
    assertThat(
            alarms(
                "n,city,state,lastname",
                600,
                i ->
                    i
                        + ","
                        + town.apply(i)
                        + ","
                        + any("Sanchez", "Sánchez", "McCoy", "Mccoy", "Lee")))
        .map(Finding::proposals)
        .containsExactly(Map.of("Wilkes Barre", "Wilkes-Barre"));
  }

  @Test
  void aFarValueIsAnAlarmOnlyIfItIsBeyondBelief() {
    assertThat(
            counts(
                "n,pay", 500, i -> i + "," + (i == 9 ? 215_000 : 60_000 + random.nextInt(40_000))))
        .isEmpty();
    assertThat(
            counts(
                "n,pay", 500, i -> i + "," + (i == 9 ? 815_000 : 60_000 + random.nextInt(40_000))))
        .containsExactly("outliers:pay 1");
  }

  @Test
  void lettersHouseStylesTermsAndRoundedPartsAreAsTheyShouldBe() {
    assertThat(
            counts(
                "n,odour,style,loan_amount_term,strong,weak,both",
                900,
                i -> {
                  int strong = random.nextInt(40);
                  int weak = random.nextInt(40);
                  int rounding = i % 60 == 40 ? 1 : i % 60 == 50 ? -1 : 0;
                  return String.join(
                      ",",
                      "" + i,
                      any("n", "n", "n", "y", "f", "a"),
                      any("1Story", "1Story", "1Story", "2Story", "2Story", "1.5Fin", "SLvl"),
                      i == 9 ? "36" : any("360", "180"),
                      "" + strong,
                      "" + weak,
                      "" + (strong + weak + rounding));
                }))
        .isEmpty();
  }

  @Test
  void aShortPostcodeOfTheOneTownHasLostItsEnd() {
    assertThat(alarms("n,zip", 300, i -> i + "," + (i == 9 ? 9811 : 98_100 + i % 90)))
        .map(Finding::kind)
        .doesNotContain(FindingKind.LOST_ZEROS);
  }

  @Test
  void anOrderAndItsLineAreOneKey() {
    Profile profile =
        profileOf(
            "t.csv",
            Fixtures.csv(
                "order_id,order_item_id,price",
                1000,
                i ->
                    "K"
                        + (i % 20 == 1 ? i - 1 : i)
                        + (i % 20 == 1 ? ",2," : ",1,")
                        + (5 + i % 40)));
    assertThat(profile.key().orElseThrow().columns()).containsExactly("order_id", "order_item_id");
    assertThat(profile.findings()).map(Finding::kind).doesNotContain(FindingKind.CONFLICTING_KEY);
  }

  @Test
  void peopleWhoLookAlikeAreNoCopies() {
    assertThat(
            counts(
                "class,sex,age,fare",
                900,
                i ->
                    i % 10 == 0
                        ? "3,male,,7.75"
                        : any("1", "2", "3")
                            + ","
                            + any("male", "female")
                            + ","
                            + random.nextInt(70)
                            + ","
                            + (500 + random.nextInt(9000)) / 100.0))
        .isEmpty();
  }

  /** In 2025 Good Friday was 18 April, and 12 March was a Wednesday like any other. */
  @ParameterizedTest
  @CsvSource({"1, gaps", "40, silent_group"})
  void aTableMayRestOnHolidays(int rowsADay, String kind) {
    Set<String> closed =
        new HashSet<>(Set.of("2025-04-18", "2025-04-21", "2025-05-01", "2025-12-25", "2025-12-26"));
    IntFunction<String> line =
        i -> {
          String day = LocalDate.of(2025, 1, 6).plusDays(i / rowsADay).toString();
          return closed.contains(day) ? "" : day + "," + i;
        };
    assertThat(alarms("day,n", 360 * rowsADay, line)).isEmpty();
    closed.add("2025-03-12");
    assertThat(alarms("day,n", 360 * rowsADay, line))
        .singleElement()
        .satisfies(
            found -> assertThat(found.kind()).hasToString(kind),
            found -> assertThat(found.details()).hasSize(1));
  }

  @Test
  void aFloatTooLargeToSquareIsStillTheGreatest() {
    ColumnProfile column =
        profileOf("t.csv", Fixtures.csv("v", 13_000, i -> i == 9 ? "1e160" : i + ".5e0"))
            .column("v");
    assertThat(column.max().map(Double::valueOf)).contains(1e160);
    assertThat(column.summary().orElseThrow().totals().orElseThrow().deviation().orElseThrow())
        .isCloseTo(1e160 / Math.sqrt(13_000), Percentage.withPercentage(1e-6));
  }
}
