package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.Quantity.Marks;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers written unlike the rest of their column: 49,00 among 49.00, or 2.7 m among 2.7. */
final class MixedNumberFormats implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (ColumnNames.isIdentifier(column.name()) || !values.areQuantities()) {
      return;
    }
    Map<String, Quantity> quantities = Quantity.readAll(values.values());
    if (values.share(quantities.keySet()) >= 0.7) {
      units(table, column, values, quantities);
      marks(table, column, quantities);
    }
  }

  private static void units(
      InspectedTable table,
      InspectedColumn column,
      ValueCounts values,
      Map<String, Quantity> quantities) {
    ValueCounts units =
        values.by(value -> quantities.containsKey(value) ? quantities.get(value).unit() : null);
    String usual = units.top();
    double alike = units.share(units.filter(unit -> Quantity.isSameUnit(unit, usual)).values());
    boolean bare = units.share("") >= 0.25;
    // With no spelling of its unit in the majority, a column has no custom to keep.
    boolean noCustom = units.share(usual) < 0.5 && alike >= 0.9;
    if (!bare && alike < 0.8) {
      mixed(table, column, units);
      return;
    }
    String sample =
        quantities.keySet().stream()
            .filter(value -> Objects.requireNonNull(quantities.get(value)).unit().equals(usual))
            .findFirst()
            .orElseThrow();
    Map<String, String> proposals = new LinkedHashMap<>();
    quantities.forEach(
        (value, quantity) -> {
          String unit = quantity.unit();
          String number = quantity.number().toPlainString();
          if (bare || noCustom) {
            if (!unit.isEmpty()) {
              proposals.put(
                  value,
                  noCustom ? quantity.number().stripTrailingZeros().toPlainString() : number);
            }
          } else if (!unit.equals(usual) && !isSingular(quantity, usual)) {
            boolean sameUnit = unit.isEmpty() || Quantity.isSameUnit(unit, usual);
            proposals.put(
                value, sameUnit ? sample.replaceFirst("-?\\d([\\d.,]*\\d)?", number) : "");
          }
        });
    table.reportValues(
        FindingKind.UNIT_IN_VALUE,
        column,
        proposals,
        bare || noCustom
            ? Conditions.matches(column.expr(), "\\d ?[\\pL%°\\p{Sc}]\\D*$|^-?[\\p{Sc}A-Z]+ ?-?\\d")
            : null,
        (bare || noCustom
                ? "has a unit or sign written with the number: "
                : "does not write its unit as in " + Wording.quoted(sample) + ": ")
            + Wording.values(proposals.keySet()));
  }

  private static boolean isSingular(Quantity quantity, String plural) {
    return plural.equals(quantity.unit() + "s") && quantity.number().compareTo(BigDecimal.ONE) == 0;
  }

  private static void mixed(InspectedTable table, InspectedColumn column, ValueCounts units) {
    if (units.size() <= 6) {
      table.report(
          new Candidate(FindingKind.MIXED_UNITS, column, column.isFilled())
              .counted(column.filled())
              .examples(column.sound().values())
              .saying(
                  rows ->
                      column.name()
                          + " holds numbers in different units ("
                          + Wording.values(units.values())
                          + "), which cannot be added or compared as they stand."));
    }
  }

  private static void marks(
      InspectedTable table, InspectedColumn column, Map<String, Quantity> quantities) {
    ValueCounts values = column.sound().filter(quantities::containsKey);
    ValueCounts fractions =
        values.by(value -> fractionMark(value, Objects.requireNonNull(quantities.get(value))));
    boolean commaIsCustom = fractions.count(",") > fractions.count(".");
    ValueCounts large =
        values.filter(
            value ->
                Objects.requireNonNull(quantities.get(value)).number().abs().doubleValue() >= 1000);
    boolean groupingIsCustom =
        large.share(
                large
                    .filter(
                        value ->
                            Objects.requireNonNull(quantities.get(value)).marks() == Marks.GROUPED)
                    .values())
            >= 0.5;
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : values.values()) {
      Quantity quantity = Objects.requireNonNull(quantities.get(value));
      boolean odd =
          commaIsCustom
              ? ".".equals(fractionMark(value, quantity))
              : quantity.marks() == Marks.DECIMAL_COMMA
                  || (quantity.marks() == Marks.GROUPED && !groupingIsCustom);
      if (odd) {
        String plain = quantity.number().toPlainString();
        proposals.put(value, commaIsCustom ? plain.replace('.', ',') : plain);
      }
    }
    table.reportValues(
        FindingKind.NUMBER_FORMAT,
        column,
        proposals,
        commaIsCustom || groupingIsCustom ? null : Conditions.matches(column.expr(), "\\d[,' ]\\d"),
        "is a number written unlike the rest: " + Wording.corrections(proposals));
  }

  /** The decimal mark that a value proves, which 1.234 does not. */
  private static @Nullable String fractionMark(String value, Quantity quantity) {
    if (quantity.marks() == Marks.DECIMAL_COMMA) {
      return ",";
    }
    return value.contains(".") && quantity.number().scale() > 0 && quantity.number().scale() != 3
        ? "."
        : null;
  }
}
