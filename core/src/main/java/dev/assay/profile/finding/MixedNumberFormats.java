package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Text;
import dev.assay.spelling.Quantity;
import dev.assay.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers written unlike the rest of their column: 49,00 among 49.00, or 2.7 m among 2.7. */
final class MixedNumberFormats implements Detector.OfText {
  private static final int MOST_UNITS = 6;
  private static final String DECIMAL_COMMA = "\\d,(\\d\\d?|\\d{4,})(\\D|$)";
  private static final String DECIMAL_POINT = "\\d\\.(\\d\\d?|\\d{4,})(\\D|$)";
  private static final String ANY_MARK_BUT_POINT = "\\d[,' ]\\d";

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (!column.holdsAmounts()) {
      return;
    }
    Map<String, Quantity> quantities = Quantity.readAll(values.values());
    if (values.share(quantities.keySet()) >= 0.7) {
      units(column, values, quantities).ifPresent(table::report);
      marks(column, quantities).ifPresent(table::report);
    }
  }

  private static Optional<Candidate> units(
      InspectedColumn column, ValueCounts values, Map<String, Quantity> quantities) {
    Function<String, @Nullable String> unitOf =
        value -> quantities.containsKey(value) ? quantities.get(value).unit() : null;
    ValueCounts units = values.by(unitOf);
    // Many endings, such as the N, W and C of a range of shades, make codes of the numbers.
    if (units.by(Quantity::stem).size() > 2 * MOST_UNITS) {
      return Optional.empty();
    }
    String usual = units.top();
    double alike = units.share(units.filter(unit -> Quantity.isSameUnit(unit, usual)).values());
    // With no spelling of its unit in the majority, a column has no custom to keep.
    if (units.share("") >= 0.25 || (units.share(usual) < 0.5 && alike >= 0.9)) {
      return withoutUnits(column, Set.of(""), unitOf)
          .map(
              odd ->
                  Candidate.of(FindingKind.UNIT_IN_VALUE, odd)
                      .showingValues("has a unit or sign written with the number")
                      .proposing(value -> bare(value, units)));
    }
    if (alike < 0.8) {
      return units.size() > MOST_UNITS ? Optional.empty() : Optional.of(mixed(column, units));
    }
    String sample = values.filter(value -> usual.equals(unitOf.apply(value))).top();
    return withoutUnits(
            column, Set.copyOf(List.of(usual, usual.replaceFirst("(?<=\\pL{3})s$", ""))), unitOf)
        .map(
            odd ->
                Candidate.of(FindingKind.UNIT_IN_VALUE, odd)
                    .showingValues(
                        "does not write its unit as in {}", Wording.quoted(column, sample))
                    .proposing(value -> writtenAs(sample, usual, value)));
  }

  private static Optional<OddValues> withoutUnits(
      InspectedColumn column, Set<String> usual, Function<String, @Nullable String> unitOf) {
    return column.select(
        value -> unitOf.apply(value) != null && !usual.contains(unitOf.apply(value)),
        () ->
            Sql.expr(
                "{0} AND {1} NOT IN ({2})",
                Quantity.matches(column.expr()),
                Quantity.unit(column.expr()),
                usual.stream().sorted().toList()));
  }

  /** A unit may be dropped only if it is the column's own: 3 miles among acres is not 3. */
  private static @Nullable String bare(String value, ValueCounts units) {
    return Quantity.read(value)
        .filter(
            quantity ->
                quantity.unit().matches("\\p{Sc}")
                    ? units.filter(unit -> unit.matches("\\p{Sc}")).size() == 1
                    : !quantity.unit().matches("(?i)[kmb]n?")
                        && units.share(
                                units
                                    .filter(unit -> Quantity.isSameUnit(unit, quantity.unit()))
                                    .values())
                            >= 0.2)
        .map(quantity -> quantity.number().toPlainString())
        .orElse(null);
  }

  private static @Nullable String writtenAs(String sample, String unit, String value) {
    return Quantity.read(value)
        .filter(quantity -> quantity.unit().isEmpty() || Quantity.isSameUnit(quantity.unit(), unit))
        .map(
            quantity ->
                sample.replaceFirst("-?\\d([\\d.,]*\\d)?", quantity.number().toPlainString()))
        .orElse(null);
  }

  private static Candidate mixed(InspectedColumn column, ValueCounts units) {
    return new Candidate(FindingKind.MIXED_UNITS, column, column.isFilled())
        .counted(column.filled())
        .costing(1 - units.share(units.top()))
        .examples(column.sound().values())
        .saying(
            rows ->
                Text.format(
                    "{} holds numbers in different units ({}), which cannot be added or compared as they stand.",
                    column.name(),
                    Wording.values(column, units.values())));
  }

  private static Optional<Candidate> marks(
      InspectedColumn column, Map<String, Quantity> quantities) {
    ValueCounts values = column.sound().filter(quantities::containsKey);
    boolean commaIsCustom = rowsWith(values, DECIMAL_COMMA) > rowsWith(values, DECIMAL_POINT);
    ValueCounts large =
        values.filter(
            value -> requireNonNull(quantities.get(value)).number().abs().doubleValue() >= 1000);
    boolean groupingIsCustom =
        rowsWith(large, ANY_MARK_BUT_POINT) * 2 >= Math.max(1, large.total());
    String odd =
        commaIsCustom ? DECIMAL_POINT : groupingIsCustom ? DECIMAL_COMMA : ANY_MARK_BUT_POINT;
    return column
        .select(
            Pattern.compile(odd).asPredicate().and(quantities::containsKey),
            () ->
                Sql.and(
                    List.of(
                        Conditions.matches(column.expr(), odd), Quantity.matches(column.expr()))))
        .map(
            found ->
                Candidate.of(FindingKind.NUMBER_FORMAT, found)
                    .proposing(
                        value ->
                            Quantity.read(value)
                                .filter(quantity -> quantity.unit().isEmpty())
                                .map(
                                    quantity ->
                                        quantity
                                            .number()
                                            .toPlainString()
                                            .replace('.', commaIsCustom ? ',' : '.'))
                                .orElse(null))
                    .showingValues("is a number written unlike the rest"));
  }

  private static long rowsWith(ValueCounts values, String pattern) {
    return values.filter(Pattern.compile(pattern).asPredicate()).total();
  }
}
