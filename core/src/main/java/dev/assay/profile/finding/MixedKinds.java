package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A few cells of text in a column of numbers or dates, or of bare numbers in a column of names. */
final class MixedKinds implements Detector.OfText {
  private static final double MOST = 0.35;
  private static final double RARE = 0.02;
  private static final Pattern CODE = Pattern.compile("[A-Za-z-]*\\d[\\dA-Za-z-]*");
  private static final String DIGITS = "^[0-9]+$";

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (column.holdsAmounts()) {
      report(
          table,
          column,
          "number",
          value -> Quantity.read(value).isPresent(),
          () -> Quantity.matches(column.expr()));
    } else if (values.mostly(value -> !WrittenDate.readings(value).isEmpty())) {
      Set<String> formats = new TreeSet<>();
      values.dates().values().forEach(date -> formats.add(date.format()));
      report(
          table,
          column,
          "date",
          value ->
              WrittenDate.readings(value).stream()
                  .anyMatch(date -> formats.contains(date.format())),
          () ->
              Sql.or(
                  formats.stream()
                      .map(format -> WrittenDate.isIn(format, column.expr()))
                      .toList()));
    } else if (column.isWords()
        && !column.isIdentifier()
        && column.isComplete()
        && column.isLabel()) {
      numbersAmongWords(table, column, values);
    }
  }

  private static void report(
      InspectedTable table,
      InspectedColumn column,
      String kind,
      Predicate<String> fits,
      Supplier<Expr> fitting) {
    boolean spelled = column.facts().reader().spelling().isPresent();
    column
        .select(
            value -> Double.isNaN(column.scale().of(value)) && !fits.test(value),
            () ->
                Sql.and(
                    List.of(
                        column.isFilled(),
                        spelled ? Sql.expr("{0} IS NULL", column.scale().expr()) : Sql.TRUE,
                        Sql.expr("NOT {0}", fitting.get()))))
        // Many such as C5512 or 1-242 show that the column holds codes.
        .filter(
            odd ->
                odd.share()
                    <= (odd.known().size() > 5 && odd.known().mostly(CODE.asMatchPredicate())
                        ? RARE
                        : MOST))
        .map(
            odd ->
                Candidate.of(FindingKind.MIXED_KINDS, odd)
                    .showingValues("is not a {} as the rest are", kind))
        .ifPresent(table::report);
  }

  private static void numbersAmongWords(
      InspectedTable table, InspectedColumn column, ValueCounts values) {
    ValueCounts withDigits = values.filter(value -> value.chars().anyMatch(Character::isDigit));
    if (withDigits.size() <= 0.01 * values.size() && values.share(withDigits.values()) <= RARE) {
      column
          .select(
              Pattern.compile(DIGITS).asMatchPredicate(),
              () -> Conditions.matches(column.expr(), DIGITS))
          .map(
              odd ->
                  Candidate.of(FindingKind.MIXED_KINDS, odd)
                      .showingValues("is a number, where the rest are words"))
          .ifPresent(table::report);
    }
  }
}
