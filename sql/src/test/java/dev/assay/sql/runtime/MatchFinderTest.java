package dev.assay.sql.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.error.Place;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.print.Printer;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Where one symbol holds in each row, a PATTERN finds what the same regular expression does. */
class MatchFinderTest {
  private static final List<String> QUANTIFIERS =
      List.of("", "", "", "?", "??", "+", "+?", "*", "*?", "{2}", "{1,3}", "{1,2}?", "{2,}");
  private final Random random = new Random(7);

  @Test
  void findsWhatRegularExpressionsFindAfterBeingPrinted() {
    int compared = 0;
    for (int i = 0; i < 1500; i++) {
      String pattern = (random.nextInt(8) == 0 ? "^ " : "") + pattern(2) + (i % 7 == 0 ? " $" : "");
      Pattern regex = Pattern.compile(pattern.replace(" ", ""));
      if (regex.matcher("").matches()) {
        continue;
      }
      MatchFinder matcher = matcher(pattern);
      String rows = random.ints(9, 0, 2).mapToObj(n -> n == 0 ? "a" : "b").collect(joining());
      String truths = rows.replace("a", "10").replace("b", "01");
      boolean overlapping = random.nextBoolean();
      boolean longest = random.nextBoolean();
      assertThat(matcher.matches(truths, 1, overlapping, longest))
          .as("%s in %s", pattern, rows)
          .isEqualTo(expected(regex, rows, overlapping, longest));
      compared++;
    }
    assertThat(compared).isGreaterThan(500);
  }

  @Test
  void doesNotBacktrack() {
    assertThat(matcher("(a+)+ b").matches("10".repeat(200_000), 1, true, false)).isEmpty();
  }

  private String pattern(int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return (random.nextBoolean() ? "a" : "b") + QUANTIFIERS.get(random.nextInt(13));
    }
    String inner = pattern(depth - 1) + (random.nextBoolean() ? " " : " | ") + pattern(depth - 1);
    boolean canBeEmpty = "".matches(inner.replace(" ", ""));
    return "(" + inner + ")" + QUANTIFIERS.get(random.nextInt(canBeEmpty ? 5 : 13));
  }

  private static MatchFinder matcher(String pattern) {
    String sql =
        "SELECT * FROM t MATCH_RECOGNIZE(ORDER BY i MEASURES 1 AS n PATTERN (%s) DEFINE a AS x, b AS y)";
    Query printed = parsed(Printer.query(parsed(sql.formatted(pattern))));
    if (printed instanceof Query.Select select && select.from() instanceof From.Matched match) {
      return new MatchFinder("2 " + match.search().pattern().code(List.of("a", "b")));
    }
    throw new AssertionError(printed);
  }

  private static Query parsed(String sql) {
    return new Parser(sql, Place.startOf("query"), Catalog.EMPTY).query();
  }

  private static String expected(Pattern regex, String rows, boolean overlapping, boolean longest) {
    StringJoiner found = new StringJoiner(";");
    Matcher matcher = regex.matcher(rows).useAnchoringBounds(false);
    int count = 0;
    for (int first = 0; first < rows.length(); ) {
      int end = matcher.region(first, rows.length()).lookingAt() ? matcher.end() : first;
      for (int later = end + 1; longest && later <= rows.length(); later++) {
        end = matcher.region(first, later).matches() ? later : end;
      }
      count += end > first ? 1 : 0;
      for (int row = first; row < end; row++) {
        found.add(
            count + "," + (row + 1) + "," + (row - first + 1) + "," + (rows.charAt(row) - 'a'));
      }
      first = overlapping ? first + 1 : Math.max(first + 1, end);
    }
    return found.toString();
  }
}
