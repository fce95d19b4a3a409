package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An amount beside a column of currencies or units, which a sum or mean would mix. */
final class MixedUnits implements Detector.OfColumn {
  private static final Set<String> CURRENCY =
      Set.of("currency", "ccy", "curr", "valuta", "währung", "devise");
  private static final Set<String> UNIT = Set.of("unit", "units", "uom");
  private static final Set<String> QUANTITY =
      Set.of(
          "quantity",
          "qty",
          "value",
          "amount",
          "weight",
          "volume",
          "reading",
          "result",
          "size",
          "length");

  @Override
  public void search(InspectedTable table, InspectedColumn units) {
    if (!units.isText()
        || units.scale().isNumber()
        || units.sound().size() < 2
        || units.sound().size() > 60
        || !units.isComplete()) {
      return;
    }
    boolean money =
        ColumnNames.mentions(units.name(), CURRENCY)
            || (units.sound().count("USD") + units.sound().count("EUR") > 0
                && units.sound().mostly(value -> value.matches("[A-Z]{3}")));
    if (!money
        && !(ColumnNames.mentions(units.name(), UNIT)
            && units.sound().mostly(value -> value.length() <= 8))) {
      return;
    }
    Set<String> codes =
        units.sound().values().stream().map(Schema::key).collect(Collectors.toSet());
    List<String> subject =
        ColumnNames.words(units.name()).stream().filter(word -> !UNIT.contains(word)).toList();
    for (InspectedColumn amount :
        table.compared(
            column ->
                column.scale().isAmount()
                    && !ColumnNames.mentions(column.name(), codes)
                    && (money
                        ? ColumnNames.isMoney(column.name())
                            || column
                                .name()
                                .matches(
                                    "(?i)((order|line|grand|sub|net|gross)[ _]?)?(total|value)")
                        : ColumnNames.mentions(
                            column.name(), subject.isEmpty() ? QUANTITY : Set.copyOf(subject))))) {
      table.report(
          new Candidate(
                  FindingKind.MIXED_UNITS,
                  List.of(amount, units),
                  Sql.and(
                      List.of(
                          Sql.expr("{0} != {1}", units.expr(), units.sound().top()),
                          units.facts().missingTexts().isEmpty() ? Sql.TRUE : units.isFilled())))
              .examples(units.sound().values())
              .saying(
                  rows ->
                      Text.format(
                          "{} is in different {} ({}: {}), so its sum or mean would mix them. {} are not in {}.",
                          amount.name(),
                          money ? "currencies" : "units",
                          units.name(),
                          Wording.numbers(units, units.sound().values()),
                          Wording.rows(rows),
                          Wording.cell(units, units.sound().top()))));
    }
  }
}
