package dev.assay.check.rule;

import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.SqlException;
import dev.assay.yaml.YamlNode;
import java.util.List;

/**
 * A condition that each row must meet.
 *
 * @param clause what is wrong with a row that does not
 */
public record ExpectRule(RuleSettings settings, Expr condition, boolean nullsFail, Text clause)
    implements Rule {
  /** A longer condition would drown its sentence. */
  private static final int LONGEST_QUOTED = 300;

  public ExpectRule(RuleSettings settings, Expr condition, boolean nullsFail) {
    this(settings, condition, nullsFail, breach(condition));
  }

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    boolean nullsFail =
        rule.find("nulls")
            .filter(nulls -> nulls.choice(List.of("skip", "fail")).equals("fail"))
            .isPresent();
    return new ExpectRule(settings, inputs.expr(rule.get("expect")), nullsFail);
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    if (Sql.analyse(condition, scope.schema()).aggregates()) {
      throw new SqlException(
          condition.spot(),
          "'expect' is about one row. For a condition on aggregates, use 'table'.");
    }
    Expr fails =
        nullsFail
            ? Sql.expr("NOT {0}", RowTest.isTrue(condition))
            : new Expr.Call("$IS_FALSE", List.of(condition), condition.spot());
    RowTest test = RowTest.of(settings, "expect", clause, whereItApplies(fails));
    return List.of(
        nullsFail ? test : test.skipping(whereItApplies(Sql.expr("{0} IS NULL", condition))));
  }

  /** IF keeps the condition from running, and perhaps failing, on rows that the rule leaves out. */
  private Expr whereItApplies(Expr test) {
    return settings.where().isEmpty()
        ? test
        : Sql.expr("IF({0}, {1}, FALSE)", settings.applies(), test);
  }

  /** Spares the reader a double negative. */
  private static Text breach(Expr condition) {
    if (Sql.text(condition).length() > LONGEST_QUOTED) {
      return Text.of("the rule's condition does not hold");
    }
    return condition instanceof Expr.Call not
            && not.name().equals("$NOT")
            && not.arguments().get(0) instanceof Expr.Call test
            && test.name().equals("$IS_TRUE")
        ? Text.of("it is true that ").plus(Text.sql(Sql.text(test.arguments().get(0))))
        : Text.sql(Sql.text(condition)).plus(" does not hold");
  }
}
