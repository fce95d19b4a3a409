package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A row that sums up the others is set aside if that is proved, and else kept with a warning. */
class SummaryRowsTest extends InFolder {
  private static final String STATEMENT =
      """
      day,what,amount,balance
      2026-01-01,pay,100,100
      2026-01-02,tea,-5,95
      2026-01-03,rum,-20,75
      2026-01-04,gin,-15,60
      """;

  /** The number of rows, and of those in doubt. */
  private List<Long> read(String text) throws IOException {
    try (Scratch scratch = new Scratch()) {
      Source source =
          new Sources(new Locations(scratch, path -> path, System.in), scratch, () -> null)
              .open(SourceSpec.of(write("t.csv", text)));
      assertThat(source.reading().damaged()).isEmpty();
      return List.of(
          source.estimatedRows(),
          source.reading().doubts().stream().mapToLong(ReadingDoubt::lines).sum());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total,65,7             ! 3 ! 0
          0,a,10,1/1,b,20,2/2,c,35,4/3,Grand total,65,7       ! 3 ! 0
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total,65,2.3           ! 3 ! 0
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total,65,2.92          ! 3 ! 0
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total 1),65,7          ! 3 ! 0
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total,65,2.6           ! 4 ! 1
          rest,Total,90,9/1,a,10,1/2,b,20,2/3,c,35,4/4,d,15,2 ! 5 ! 1
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total,65,2             ! 4 ! 1
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total,21.7,2.3         ! 4 ! 1
          1,a,10,1/2,b,20,1/3,c,35,1/4,Total,65,1             ! 4 ! 1
          1,a,10,1/2,b,20,2/3,c,35,4/,,65,2.3                 ! 4 ! 1
          1,a,10,1/2,b,20,2/3,c,35,4/4,Weighted average,9,9   ! 4 ! 1
          1,a,10,1/2,Total,10,1                               ! 2 ! 1
          5,a,10,1/9,b,20,2/3,c,35,4/4,Total,65,7             ! 4 ! 1
          5,a,10,1/9,b,20,2/3,c,35,4/17,Total,65,7            ! 3 ! 0
          1,a,10,1/2,b,20,2/3,c,35,4/4,Total Recall,65,7      ! 4 ! 0
          1,a,10,1/2,b,20,2/3,c,35,4/4,Balance,65,7           ! 4 ! 1
          1,a,10,1/2,b,20,2/3,c,35,4/4,Average,21.7,2.3       ! 4 ! 1
          1,Total,65,7/2,a,10,1/3,b,20,2/4,c,35,4             ! 4 ! 1
          ,Total,65,7/1,a,10,1/2,b,20,2/3,c,35,4              ! 3 ! 0
          ,Total,66,9/1,a,10,1/2,b,20,2/3,c,35,4              ! 4 ! 1
          ,Total,5,1/1,a,10,1/2,b,20,2/3,c,35,4/,Sum,70,8     ! 4 ! 1
          1,a,10,1/2,b,20,2/,Total,9,9/3,c,5,4/4,d,6,4/5,e,1,1/,Sum,51,21 ! 6 ! 1
          1,a,9,1/2,b,8,2/3,c,7,4/4,d,1,1/5,e,1,1/6,f,1,1/,,3,/,,4,/,,5, ! 9 ! 3
          1,a,10,1/2,b,20,2/3,c,35,4/4,d,,                    ! 4 ! 0
          """)
  void aLabelMayFollowANumber(String body, long rows, long doubts) throws IOException {
    assertThat(read("no,name,n,m\n" + body.replace('/', '\n') + "\n"))
        .containsExactly(rows, doubts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          Balance,60,,                        ! 4 ! 0
          Closing balance,,60,                ! 4 ! 0
          Balance,61,,                        ! 5 ! 1
          Balance:,,61,                       ! 5 ! 1
          Balance,0,,                         ! 5 ! 1
          ,Closing balance,,60                ! 5 ! 1
          2026-01-05,Balance carried forward,,60 ! 5 ! 1
          2026-01-05,Balance,60,120           ! 5 ! 1
          Jääk,60,,                           ! 5 ! 1
          ,,900,                              ! 5 ! 1
          2026-01-05,Balance transfer,60,120  ! 5 ! 0
          2026-01-05,New Balance,-60,0        ! 5 ! 0
          pending,tea,-5,55                   ! 5 ! 0
          """)
  void aClosingBalanceIsNeverSilent(String last, long rows, long doubts) throws IOException {
    assertThat(read(STATEMENT + last + "\n")).containsExactly(rows, doubts);
  }

  @ParameterizedTest
  @CsvSource({"0,Opening balance", "99999,Closing balance"})
  void aBalanceIsNoticedInALargeFile(int place, String label) throws IOException {
    String text =
        Fixtures.csv(
            "day,what,n", 100_000, i -> "2026-01-01," + (i == place ? label : "tea") + ",2");
    assertThat(read(text)).containsExactly(100_000L, 1L);
  }

  @Test
  void aLoneNumberMayBeTheSumOfAColumnThatIsMostlyWords() throws IOException {
    assertThat(read("no,fee\n1,free\n2,20\n3,waived\n4,30\n5,free\nTotal,50\n"))
        .containsExactly(5L, 0L);
  }

  @Test
  void whereverItsLabelStandsATotalIsProvedOrInDoubt() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      int[] amounts = random.ints(3 + random.nextInt(30), 1, 90).toArray();
      int lead = random.nextInt(5);
      boolean right = random.nextBoolean();
      int sum = IntStream.of(amounts).sum() + (right ? 0 : 100);
      String text =
          Fixtures.csv(
              "lead,name,n",
              amounts.length + 1,
              i ->
                  List.of("" + i, "" + (i + 1), "2019", "2026-01-01", i < amounts.length ? "x" : "")
                          .get(lead)
                      + (i < amounts.length ? ",item" + i + "," + amounts[i] : ",Total," + sum));
      // A year or a date is no row number, and does not add up.
      boolean proved = right && lead != 2 && lead != 3;
      assertThat(read(text))
          .as(text)
          .containsExactly(amounts.length + (proved ? 0L : 1L), proved ? 0L : 1L);
    }
  }

  @Test
  void aRateThatIsWorkedOutFromTwoSumsAddsUp() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      StringBuilder text = new StringBuilder("region,year,cases,people,rate\n");
      int rows = 3 + random.nextInt(30);
      int[] sums = new int[2];
      for (int i = 0; i < rows; i++) {
        int[] row = {10 + random.nextInt(500), 1000 + random.nextInt(9000)};
        text.append(rated("region " + i, row, 1));
        sums[0] += row[0];
        sums[1] += row[1];
      }
      assertThat(read(text + rated("Total", sums, 1)))
          .as("%s", text)
          .containsExactly((long) rows, 0L);
      assertThat(read(text + rated("Total", sums, 100))).containsExactly(rows + 1L, 1L);
    }
  }

  private static String rated(String label, int[] counts, int error) {
    double rate = 100.0 * error * counts[0] / counts[1];
    return String.format(Locale.ROOT, "%s,2026,%d,%d,%.1f%%\n", label, counts[0], counts[1], rate);
  }

  @Test
  void aBalanceBelowABlankLineIsANote() throws IOException {
    assertThat(read(STATEMENT + "\nOpening balance,16.89 EUR\n")).containsExactly(4L, 0L);
  }

  @Test
  void aLastRowThatStandsApartIsInDoubt() throws IOException {
    assertThat(read("land,n\nNorth,1\nSouth,2\nEast,4\nWest,8\n\nEngland,15\n"))
        .containsExactly(5L, 1L);
  }

  @ParameterizedTest
  @CsvSource({"2026-01-31,6,3,0", "2026-02-01,6,4,1", "2026-01-31,7,4,1"})
  void aTotalMayHaveTheDateOfItsRows(String day, int sum, long rows, long doubts)
      throws IOException {
    String text = "county,a,b,c,day\nx,1,5,2,2026-01-31\ny,2,9,2,2026-01-31\nz,3,1,4,2026-01-31\n";
    assertThat(read(text + "Total," + sum + ",15,8," + day + "\n")).containsExactly(rows, doubts);
  }

  @Test
  void aLastRowThatStartsAsATotalIsProvedOrInDoubt() throws IOException {
    String rows = "fund,n\nParks,1\nRoads,2\nPolice,4\n";
    assertThat(read(rows + "TOTAL GENERAL FUND,7\n")).containsExactly(3L, 0L);
    assertThat(read(rows + "TOTAL GENERAL FUND,70\n")).containsExactly(4L, 1L);
  }

  @Test
  void aTotalsLabelMayBeACode() {
    write("t.csv", "code,units\nAA_NORTH,10\nBB_SOUTH,25\nCC_EAST,7\nZZ_TOTAL,42\n");
    assertThat(rowsOf("t.csv")).containsExactly("AA_NORTH|10", "BB_SOUTH|25", "CC_EAST|7");
  }
}
