package dev.assay.workspace;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The dates in the names of files, by which one day's file differs from the next. */
public final class DatedNames {
  private static final String YEAR = "((?:19|20)\\d\\d)";
  private static final String MONTH = "(0[1-9]|1[0-2])";
  private static final String DAY = "(0[1-9]|[12]\\d|3[01])";
  private static final String TIME = "(?:[T_ -]?[0-2]\\d(?:[-_:.]?[0-5]\\d){0,2}Z?)?";
  private static final String ISO_DAY = YEAR + "([-_./]?)" + MONTH + "\\2" + DAY + TIME;
  private static final Pattern A_DAY = Pattern.compile("(?<!\\d)" + ISO_DAY + "(?!\\d)");
  private static final Pattern ANY_DATE =
      Pattern.compile(
          "(?<!\\d)(?:"
              + String.join(
                  "|",
                  ISO_DAY,
                  "[0-3]\\d[-_.][0-3]\\d[-_.]" + YEAR + TIME,
                  YEAR + "[-_]" + MONTH,
                  YEAR + "[-_]?W[0-5]\\d")
              + ")(?!\\d)");

  private DatedNames() {}

  /** The name with a star for each date: {@code feed-*.csv} for {@code feed-2026-12-01.csv}. */
  public static String feedOf(String name) {
    return ANY_DATE.matcher(name).replaceAll("*");
  }

  /** The last day that a name gives with its year first, which can be read in only one way. */
  public static Optional<LocalDate> dayOf(String name) {
    return A_DAY
        .matcher(name)
        .results()
        .flatMap(
            found -> {
              YearMonth month =
                  YearMonth.of(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(3)));
              return Stream.of(Integer.parseInt(found.group(4)))
                  .filter(month::isValidDay)
                  .map(month::atDay);
            })
        .reduce((earlier, later) -> later);
  }
}
