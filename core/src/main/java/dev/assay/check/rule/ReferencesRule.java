package dev.assay.check.rule;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.List;

/** Several columns that together occur in another table. A row that lacks one is skipped. */
public record ReferencesRule(
    RuleSettings settings, List<Expr.Name> by, OtherTable other, List<Expr.Name> otherBy)
    implements Rule {
  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("references").allowKeys("by", "with", "with_by");
    List<Expr.Name> by = RuleKinds.someColumns(node.get("by"));
    List<Expr.Name> otherBy = node.find("with_by").map(YamlNode::names).orElse(by);
    if (otherBy.size() != by.size()) {
      throw node.get("with_by").error("'with_by' needs one column for each of 'by'.");
    }
    return new ReferencesRule(settings, by, OtherTable.read(node.get("with"), inputs), otherBy);
  }

  @Override
  public void requireSoundKeys(RuleScope scope) {
    other.requireSoundKeys(scope, by, otherBy);
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    List<CheckedTable.Cell> cells = by.stream().map(scope.table()::cell).toList();
    Expr sound = Sql.and(cells.stream().map(CheckedTable.Cell::isSound).toList());
    Expr found = other.holds(scope, cells, otherBy);
    String names = Figures.list(cells.stream().map(CheckedTable.Cell::name).toList());
    Text clause =
        Text.format(
            "{} {} not in {}", names, cells.size() == 1 ? "is" : "together are", other.name());
    return List.of(
        RowTest.of(
                settings,
                "references",
                clause,
                Sql.expr("{0} AND {1} AND NOT {2}", settings.applies(), sound, found))
            .skipping(Sql.expr("{0} AND NOT {1}", settings.applies(), sound)));
  }
}
