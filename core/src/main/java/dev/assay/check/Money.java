package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;

/**
 * The measure over some rows.
 *
 * @param gross the same with every amount taken as positive, so that refunds cannot hide an
 *     overcharge
 * @param unknown the rows that count, but whose amount is missing or unreadable
 */
public record Money(BigDecimal amount, BigDecimal gross, long unknown) {
  void addTo(Json json) {
    json.put("amount", Measure.text(amount))
        .put("gross_amount", Measure.text(gross))
        .put("unknown_amount_rows", unknown);
  }

  /** Such as {@code 0.00 (98.00 gross), and 2 rows unknown}. */
  public String describe() {
    if (unknown > 0 && gross.signum() == 0) {
      return "unknown";
    }
    return Figures.money(amount)
        + (gross.compareTo(amount.abs()) == 0 ? "" : " (" + Figures.money(gross) + " gross)")
        + (unknown == 0 ? "" : " + " + Figures.count(unknown) + " unknown");
  }
}
