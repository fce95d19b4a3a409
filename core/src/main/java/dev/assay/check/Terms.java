package dev.assay.check;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What every rule has, whatever it tests.
 *
 * @param tolerated the faults that may pass: a count, or with {@code percent} a share of the rows
 *     tested
 */
record Terms(
    String name, Severity severity, BigDecimal tolerated, boolean percent, Optional<Expr> where) {
  static Terms strict(String name) {
    return new Terms(name, Severity.ERROR, BigDecimal.ZERO, false, Optional.empty());
  }

  static Terms read(String name, YamlNode node, Catalog catalog) {
    String limit = node.find("tolerate").map(YamlNode::text).orElse("0").replace(" ", "");
    if (!limit.matches("\\d{1,18}|(100(\\.0*)?|\\d{0,2}\\.\\d+|\\d{1,2})%")) {
      throw node.get("tolerate")
          .error("'tolerate' takes a count, such as 10, or a percentage, such as 0.5%.");
    }
    return new Terms(
        name,
        node.find("severity")
            .map(severity -> severity.choice(Severity.class))
            .orElse(Severity.ERROR),
        new BigDecimal(limit.replace("%", "")),
        limit.endsWith("%"),
        node.find("where").map(where -> where.expr(catalog)));
  }

  boolean tolerates(long faults, long tested) {
    return BigDecimal.valueOf(faults)
            .compareTo(
                percent
                    ? tolerated.multiply(BigDecimal.valueOf(tested)).movePointLeft(2)
                    : tolerated)
        <= 0;
  }

  /** Whether the rule applies to a row. Never NULL. */
  Expr applies() {
    return where
        .map(condition -> (Expr) new Expr.Call("$IS_TRUE", List.of(condition), condition.spot()))
        .orElse(Sql.TRUE);
  }

  Table rowsOf(Table table) {
    return where.isEmpty() ? table : CheckedTable.filtered(table, where.get());
  }
}
