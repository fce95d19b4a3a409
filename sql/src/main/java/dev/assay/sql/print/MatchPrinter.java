package dev.assay.sql.print;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.tree.From;
import dev.assay.sql.tree.RowPattern;

/** Prints MATCH_RECOGNIZE, without its table and alias. */
final class MatchPrinter {
  private MatchPrinter() {}

  static String clause(From.Matched match) {
    return "\nMATCH_RECOGNIZE("
        + (match.partitionBy().isEmpty()
            ? ""
            : "\n  PARTITION BY " + ExprPrinter.list(match.partitionBy()))
        + "\n  ORDER BY "
        + ExprPrinter.list(match.orderBy())
        + "\n  MEASURES "
        + ExprPrinter.list(match.measures())
        + (match.search().overlapping() ? "\n  AFTER MATCH SKIP TO NEXT ROW" : "")
        + "\n  PATTERN ("
        + pattern(match.search().pattern())
        + ")\n  DEFINE "
        + match.symbols().stream()
            .map(own -> GoogleSql.name(own.name()) + " AS " + ExprPrinter.print(own.value()))
            .collect(joining(", "))
        + (match.search().longest() ? "\n  OPTIONS (use_longest_match = TRUE)" : "")
        + ")";
  }

  private static String pattern(RowPattern pattern) {
    if (pattern instanceof RowPattern.Row row) {
      return GoogleSql.name(row.symbol());
    } else if (pattern instanceof RowPattern.Anchor anchor) {
      return anchor.sign();
    } else if (pattern instanceof RowPattern.Repeat repeat) {
      return "(%s){%s,%s}%s"
          .formatted(
              pattern(repeat.part()),
              repeat.least(),
              repeat.most() < 0 ? "" : repeat.most(),
              repeat.greedy() ? "" : "?");
    }
    return pattern.parts().stream()
        .map(MatchPrinter::pattern)
        .collect(joining(pattern instanceof RowPattern.Choice ? " | " : " ", "(", ")"));
  }
}
