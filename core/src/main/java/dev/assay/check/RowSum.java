package dev.assay.check;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Values;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some rows, and the measure over them. */
record RowSum(long rows, Money money) {
  static final RowSum NONE = new RowSum(0, new Money(BigDecimal.ZERO, BigDecimal.ZERO, 0));

  /** The aggregate over those rows of a {@link RowScan} that meet a condition. */
  static Expr over(Expr rows) {
    return Sql.expr(
        "STRUCT(COUNTIF({0}) AS n, SUM(IF({0}, {1}, NULL)) AS net, SUM(IF({0}, ABS({1}), NULL)) AS gross, COUNTIF({0} AND {2}) AS unknown)",
        rows, RowScan.AMOUNT, RowScan.UNKNOWN);
  }

  static RowSum of(@Nullable Object aggregate) {
    Values.Struct sums = (Values.Struct) Objects.requireNonNull(aggregate);
    return new RowSum(
        (Long) Objects.requireNonNull(sums.get("n")),
        new Money(
            Measure.decimal(sums.get("net")),
            Measure.decimal(sums.get("gross")),
            (Long) Objects.requireNonNull(sums.get("unknown"))));
  }

  RowSum plus(RowSum other) {
    return new RowSum(
        rows + other.rows,
        new Money(
            money.amount().add(other.money.amount()),
            money.gross().add(other.money.gross()),
            money.unknown() + other.money.unknown()));
  }
}
