package dev.assay.check.rule;

import dev.assay.error.AssayException;
import dev.assay.spelling.NumberText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.Measure;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Each key adds up to the same in this table and in another. A key that one lacks has 0 there.
 *
 * @param within the difference that may pass: an amount, or with {@code percent} a share of the
 *     other table's sum
 */
record ReconcileRule(
    RuleSettings settings,
    Side own,
    OtherTable other,
    Side theirs,
    BigDecimal within,
    boolean percent)
    implements Rule {
  /** What one table is grouped by, and what its rows add: by default, the file's measure. */
  record Side(List<YamlNode> by, Optional<YamlNode> sum, Optional<Expr> where) {
    List<Expr.Name> names() {
      return by.stream().map(node -> node.names().get(0)).toList();
    }

    /** A key or a sum is a column's name as it is written, or else an expression. */
    static Expr expr(YamlNode node, Schema schema) {
      return schema.find(node.text()).isPresent() ? node.names().get(0) : node.expr();
    }
  }

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("reconcile");
    node.allowKeys("by", "sum", "with", "with_by", "with_sum", "with_where", "within");
    List<YamlNode> by = node.find("by").map(YamlNode::oneOrMore).orElse(List.of());
    List<YamlNode> otherBy = node.find("with_by").map(YamlNode::oneOrMore).orElse(by);
    if (otherBy.size() != by.size()) {
      throw node.get("with_by").error("'with_by' needs one column for each of 'by'.");
    }
    String within = node.find("within").map(YamlNode::text).orElse("0").replace(" ", "");
    NumberText number = NumberText.parse(within.replace("%", ""), '.');
    if (number == null || within.startsWith("-")) {
      throw node.get("within").error("'within' takes an amount, such as 0.01, or a percentage.");
    }
    return new ReconcileRule(
        settings,
        new Side(by, node.find("sum"), Optional.empty()),
        OtherTable.read(node.get("with"), inputs),
        new Side(
            otherBy,
            node.find("with_sum").or(() -> node.find("sum")),
            node.find("with_where").map(inputs::expr)),
        new BigDecimal(number.plain()),
        within.endsWith("%"));
  }

  @Override
  public void requireSoundKeys(RuleScope scope) {
    other.requireSoundKeys(scope, own.names(), theirs.names());
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    Table ownRows = settings.rowsOf(scope.rows());
    Table whole = other.open(scope).table();
    Table otherRows =
        theirs.where().map(where -> CheckedTable.filtered(whole, where)).orElse(whole);
    List<Expr> ownKeys = new ArrayList<>();
    List<Expr> otherKeys = new ArrayList<>();
    for (int i = 0; i < own.by().size(); i++) {
      Expr mine = Side.expr(own.by().get(i), ownRows.schema());
      Expr other = Side.expr(theirs.by().get(i), otherRows.schema());
      Type common =
          Supertypes.of(
              Sql.analyse(mine, ownRows.schema()).type(),
              Sql.analyse(other, otherRows.schema()).type());
      ownKeys.add(asKey(mine, common));
      otherKeys.add(asKey(other, common));
    }
    Differences differences =
        new Differences(
            scope.engine(),
            own.by().stream().map(YamlNode::text).toList(),
            sums(own, ownRows, ownKeys, scope),
            sums(theirs, otherRows, otherKeys, scope),
            other.name());
    Supplier<TableTest.Result> run =
        () -> differences.find(settings, percent ? within.movePointLeft(2) : within, percent);
    return List.of(
        TableTest.of(settings, "reconcile", List.of(differences.query()), run)
            .choosingBy(differences.schema()));
  }

  /** Keys of types that cannot be compared, such as codes and numbers, are matched as written. */
  private static Expr asKey(Expr key, @Nullable Type common) {
    return common == null
        ? Sql.expr("ASSAY.WRITTEN({0})", key)
        : Sql.expr("CAST({0} AS {1})", key, common);
  }

  private Differences.Sums sums(Side side, Table table, List<Expr> keys, RuleScope scope) {
    Measure measure =
        side.sum()
            .map(
                sum ->
                    new Measure("", Side.expr(sum, table.schema()), Optional.empty(), sum.place()))
            .or(scope::measure)
            .orElseThrow(
                () ->
                    new AssayException(
                        other.place(), "Say what to reconcile with 'sum', such as sum: amount."));
    return new Differences.Sums(table, keys, amount(measure, table), measure.isUnknown());
  }

  /** As a decimal, so that the order of adding makes no difference. */
  private static Expr amount(Measure measure, Table table) {
    // A table without rows has no types, and adds up to nothing.
    if (measure.sum() instanceof Expr.Name column
        && table.schema().require(column).typing() == Column.Typing.EMPTY) {
      return Sql.expr("CAST({0} AS NUMERIC)", measure.amount());
    }
    return measure.typeIn(table.schema()).is(Kind.NUMERIC)
        ? measure.amount()
        : Sql.expr("CAST({0} AS NUMERIC)", measure.amount());
  }
}
