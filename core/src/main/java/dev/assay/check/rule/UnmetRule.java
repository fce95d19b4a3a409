package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import java.util.List;

/** A promise of another tool's file that is broken or cannot be tested, whatever the rows hold. */
public record UnmetRule(RuleSettings settings, String kind, String sentence) implements Rule {
  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    Text words = Text.of(sentence);
    Faults fault = Faults.of(Count.Unit.CONDITION, words, List.of(words), List.of());
    Query nothing = Sql.query("SELECT 1");
    return List.of(
        TableTest.of(settings, kind, List.of(nothing), () -> TableTest.Result.whole(1, fault)));
  }
}
