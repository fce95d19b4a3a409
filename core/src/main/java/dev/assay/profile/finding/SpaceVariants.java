package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Cells;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Spaces around a value, or doubled within it, which make it another value to every comparison. */
final class SpaceVariants implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Function<String, String> tidy =
        value -> {
          String trimmed = Cells.trim(value);
          String single = trimmed.contains("  ") ? trimmed.replaceAll(" +", " ") : trimmed;
          return column.isComplete() && values.count(single) > 0 ? single : trimmed;
        };
    Predicate<String> isOdd = value -> !tidy.apply(value).equals(value);
    Optional<OddValues> found = column.select(isOdd, () -> where(column, values.filter(isOdd)));
    if (found.isPresent()) {
      boolean splitsAName = column.isShort() && !values.collisions(tidy).isEmpty();
      table.report(
          Candidate.of(FindingKind.SPACE_VARIANTS, found.get())
              .proposing(tidy)
              .onlyNoteIf(
                  column.holdsAmounts()
                      || column.scale().isDate()
                      || (!splitsAName && !column.isLabel()))
              .inRows(
                  "{} has stray spaces: {}",
                  column.name(),
                  Wording.some(
                      column,
                      found.get().known().values(),
                      value ->
                          Wording.near(
                              column,
                              value,
                              Arrays.mismatch(
                                  value.toCharArray(), tidy.apply(value).toCharArray())))));
    }
  }

  private static Expr where(InspectedColumn column, ValueCounts odd) {
    Set<String> doubled = odd.filter(value -> Cells.trim(value).equals(value)).values();
    List<Expr> ways = new ArrayList<>();
    if (doubled.size() < odd.size()) {
      Expr around = Sql.expr("{0} != TRIM({0})", column.expr());
      ways.add(
          column.facts().missingTexts().isEmpty()
              ? around
              : Sql.and(List.of(around, column.isFilled())));
    }
    if (!doubled.isEmpty()) {
      ways.add(column.isOneOf(doubled));
    }
    return Sql.or(ways);
  }
}
