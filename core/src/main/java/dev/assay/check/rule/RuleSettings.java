package dev.assay.check.rule;

import dev.assay.check.Severity;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * What every rule has, whatever it tests.
 *
 * @param tolerated the faults that may pass: a count, or with {@code percent} a share of the things
 *     tested
 */
public record RuleSettings(
    String name, Severity severity, BigDecimal tolerated, boolean percent, Optional<Expr> where) {
  public static RuleSettings strict(String name) {
    return of(name, Severity.ERROR);
  }

  public static RuleSettings of(String name, Severity severity) {
    return new RuleSettings(name, severity, BigDecimal.ZERO, false, Optional.empty());
  }

  static RuleSettings read(String name, YamlNode node, RuleInputs inputs) {
    String limit = node.find("tolerate").map(YamlNode::text).orElse("0").replace(" ", "");
    if (!limit.matches("\\d{1,18}|(100(\\.0*)?|\\d{0,2}\\.\\d+|\\d{1,2})%")) {
      throw node.get("tolerate")
          .error("'tolerate' takes a count, such as 10, or a percentage, such as 0.5%.");
    }
    return new RuleSettings(
        name,
        node.find("severity")
            .map(severity -> severity.choice(Severity.class))
            .orElse(Severity.ERROR),
        new BigDecimal(limit.replace("%", "")),
        limit.endsWith("%"),
        node.find("where").map(inputs::expr));
  }

  RuleSettings named(String other) {
    return new RuleSettings(other, severity, tolerated, percent, where);
  }

  public boolean tolerates(long faults, long tested) {
    BigDecimal limit =
        percent ? tolerated.multiply(BigDecimal.valueOf(tested)).movePointLeft(2) : tolerated;
    return BigDecimal.valueOf(faults).compareTo(limit) <= 0;
  }

  /** Whether the rule applies to a row. Never NULL. */
  Expr applies() {
    return where.map(RowTest::isTrue).orElse(Sql.TRUE);
  }

  Table rowsOf(Table table) {
    return where.isEmpty() ? table : CheckedTable.filtered(table, where.get());
  }
}
