package dev.assay.check;

import static java.util.Objects.requireNonNull;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Values;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The measure over some rows.
 *
 * @param gross the same with every amount taken as positive, so that refunds cannot hide an
 *     overcharge
 * @param unknown the rows that count, but whose amount is missing or unreadable
 */
public record Money(BigDecimal amount, BigDecimal gross, long unknown) {
  /** The aggregate over the rows that meet a condition. */
  static Expr over(Expr rows, Expr amount, Expr isUnknown) {
    return Sql.expr(
        "STRUCT(COUNTIF({0}) AS n, SUM(IF({0}, {1}, NULL)) AS net, SUM(IF({0}, ABS({1}), NULL)) AS gross, COUNTIF({0} AND {2}) AS unknown)",
        rows, amount, isUnknown);
  }

  static long rows(@Nullable Object aggregate) {
    return (Long) requireNonNull(((Values.Struct) requireNonNull(aggregate)).get("n"));
  }

  static Money of(@Nullable Object aggregate) {
    Values.Struct sums = (Values.Struct) requireNonNull(aggregate);
    return new Money(
        Measure.decimal(sums.get("net")),
        Measure.decimal(sums.get("gross")),
        (Long) requireNonNull(sums.get("unknown")));
  }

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
