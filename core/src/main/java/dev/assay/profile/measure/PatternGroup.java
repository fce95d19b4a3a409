package dev.assay.profile.measure;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The cells that share a pattern, in which 9 is a digit and A or a a letter.
 *
 * @param example the least of them
 */
public record PatternGroup(String pattern, long rows, String example) {
  /** Longer text has no pattern worth showing. */
  public static final int LONGEST = 40;

  private static final int TRIED_FIRST = 4;

  /**
   * The groups, the commonest first. They are only the {@linkplain #telling telling} ones, and
   * those that may be of other kinds than text.
   */
  static TextMeasurement<List<PatternGroup>> measurement(List<String> sample) {
    return new TextMeasurement<>(
        () ->
            Sql.query(
                """
                WITH patterns AS (SELECT {0} AS pattern, SUM(n) AS n, MIN(value) AS text FROM cells WHERE size <= {1} GROUP BY 1)
                SELECT text, n FROM patterns WHERE REGEXP_CONTAINS(pattern, {2})
                UNION DISTINCT SELECT * FROM (SELECT text, n FROM patterns ORDER BY n DESC, pattern LIMIT {3})
                UNION DISTINCT SELECT * FROM (SELECT text, n FROM patterns ORDER BY n, pattern DESC LIMIT {3})""",
                pattern(Sql.column("value"), sample),
                LONGEST,
                ValueKind.NOT_TEXT,
                ValueStatistics.TOP),
        PatternGroup::of,
        cells -> of(cells.examplesOfPatterns(ValueStatistics.TOP)));
  }

  /** The commonest and the rarest of some groups in order. */
  public static List<PatternGroup> telling(List<PatternGroup> groups) {
    return IntStream.range(0, groups.size())
        .filter(i -> i < ValueStatistics.TOP || i >= groups.size() - ValueStatistics.TOP)
        .mapToObj(groups::get)
        .toList();
  }

  public static boolean isShort(String text) {
    return text.length() <= LONGEST || text.codePointCount(0, text.length()) <= LONGEST;
  }

  /**
   * A cell's pattern in SQL. The commonest patterns of a sample are tried first, which is cheaper.
   */
  public static Expr pattern(Expr cell, List<String> sample) {
    ValueCounts patterns =
        ValueCounts.ofCells(
            sample.stream().filter(PatternGroup::isShort).map(Texts::pattern).toList());
    List<Expr> cases = new ArrayList<>();
    for (String usual : patterns.top(TRIED_FIRST)) {
      if (!usual.isEmpty() && patterns.count(usual) * 12 > sample.size()) {
        String regex =
            Regexes.quote(usual).replace("9", "[0-9]").replace("a", "[a-z]").replace("A", "[A-Z]");
        cases.add(Sql.expr("REGEXP_CONTAINS({0}, {1})", cell, "^" + regex + "$"));
        cases.add(Sql.literal(usual));
      }
    }
    return Sql.caseWhen(cases, Sql.expr("ASSAY.PATTERN({0})", cell));
  }

  private static List<PatternGroup> of(ValueCounts cells) {
    Map<String, PatternGroup> groups = new HashMap<>();
    for (String cell : cells.values()) {
      if (isShort(cell)) {
        String pattern = Texts.pattern(cell);
        groups.merge(
            pattern, new PatternGroup(pattern, cells.count(cell), cell), PatternGroup::merge);
      }
    }
    return groups.values().stream()
        .sorted(
            Comparator.comparingLong((PatternGroup group) -> -group.rows)
                .thenComparing(PatternGroup::pattern, ValueCounts.TEXT_ORDER))
        .toList();
  }

  private PatternGroup merge(PatternGroup other) {
    return new PatternGroup(
        pattern,
        rows + other.rows,
        ValueCounts.TEXT_ORDER.compare(example, other.example) <= 0 ? example : other.example);
  }
}
