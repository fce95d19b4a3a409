package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The number that a table is wanted for, such as revenue.
 *
 * @param sum what each row adds to it
 * @param where the rows that count
 */
public record Measure(String name, Expr sum, Optional<Expr> where, Place place) {
  public static Measure read(YamlNode node) {
    node.allowKeys("name", "sum", "where");
    YamlNode sum = node.get("sum");
    return new Measure(
        node.find("name").orElse(sum).text(),
        sum.expr(),
        node.find("where").map(YamlNode::expr),
        sum.place());
  }

  /** What a row adds: NULL where it does not count, or where its amount is unknown. */
  public Expr amount() {
    return where.map(counts -> Sql.expr("IF({0}, {1}, NULL)", counts, sum)).orElse(sum);
  }

  /** Whether a row counts, yet has no amount. Never NULL. */
  public Expr isUnknown() {
    Expr absent = Sql.expr("{0} IS NULL", sum);
    return where.map(counts -> Sql.expr("IF({0}, {1}, FALSE)", counts, absent)).orElse(absent);
  }

  /** The type of a row's amount in a table of this schema, which must be a number. */
  public Type typeIn(Schema schema) {
    if (Sql.analyse(sum, schema).aggregates()) {
      throw new AssayException(place, "'sum' takes what one row adds, such as qty * price.");
    }
    Analysis added = Sql.analyse(sum, schema);
    if (!added.type().isNumber()) {
      throw new SqlException(
          new Spot(place),
          "'sum' takes a number, and this is "
              + added.type()
              + ". In a checks file, give the column type: NUMERIC.",
          added.columns());
    }
    return Sql.analyse(amount(), schema).type();
  }

  /** A sum as a decimal; zero for a sum of no rows. */
  public static BigDecimal decimal(@Nullable Object sum) {
    if (sum instanceof Double real && !Double.isFinite(real)) {
      throw new AssayException(
          "The measure adds up to "
              + real
              + ". Leave out the rows that are not finite with its 'where'.");
    }
    // The last digits of a sum of floats depend on the order of adding.
    return sum == null
        ? BigDecimal.ZERO
        : sum instanceof Double real
            ? new BigDecimal(real, new MathContext(13)).stripTrailingZeros()
            : new BigDecimal(sum.toString());
  }

  /** Money for programs: every digit, and at least two decimals. */
  public static String text(BigDecimal amount) {
    return Figures.money(amount).replace(",", "");
  }

  /** Whether it can be worked out on a table of this schema. */
  public boolean fits(Schema schema) {
    try {
      typeIn(schema);
      return true;
    } catch (SqlException e) {
      return false;
    }
  }
}
