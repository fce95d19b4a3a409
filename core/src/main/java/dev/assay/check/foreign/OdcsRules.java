package dev.assay.check.foreign;

import dev.assay.check.Severity;
import dev.assay.check.rule.ExpectRule;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleScope;
import dev.assay.check.rule.RuleSettings;
import dev.assay.check.rule.UnmetRule;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Gathers what one table of a contract promises: as rules, or else as remarks on what is untested.
 */
final class OdcsRules {
  /** These label or explain an element, and promise nothing. */
  private static final Set<String> LABELS =
      Set.of(
          "id",
          "name",
          "physicalName",
          "businessName",
          "description",
          "tags",
          "examples",
          "authoritativeDefinitions");

  private final Optional<Schema> columns;
  private final List<Rule> rules = new ArrayList<>();
  private final Set<String> ids = new HashSet<>();
  private final Set<String> untested = new LinkedHashSet<>();

  /** {@code columns} are those of the source, if it is known yet. */
  OdcsRules(Optional<Schema> columns) {
    this.columns = columns;
  }

  List<Rule> rules() {
    return rules;
  }

  List<String> remarks() {
    return untested.isEmpty()
        ? List.of()
        : List.of(
            "Of the contract, these are not tested: " + Figures.list(List.copyOf(untested)) + ".");
  }

  void add(Rule rule) {
    rules.add(rule);
  }

  RuleSettings settings(String id, Severity severity) {
    return RuleSettings.of(ForeignRules.unique(id, ids), severity);
  }

  /** A condition on each row, which is skipped where it gives NULL. */
  void expect(String id, Object clause, Function<RuleScope, Expr> condition) {
    RuleSettings settings = settings(id, Severity.ERROR);
    rules.add(
        ForeignRules.deferred(
            scope ->
                new ExpectRule(
                    settings,
                    Sql.expr("{0} IS NOT FALSE", condition.apply(scope)),
                    true,
                    Text.of(clause))));
  }

  /** A promise about the rows that cannot be tested is not kept, so that it never passes unseen. */
  void cannotTest(RuleSettings settings, String why) {
    rules.add(new UnmetRule(settings, "untested", "It cannot be tested, since " + why));
  }

  void cannotTest(String id, String why) {
    cannotTest(settings(id, Severity.ERROR), why);
  }

  /** Names something that is no promise about the rows. */
  void pass(String what) {
    untested.add(what);
  }

  /** Names each key of an element that has a value and was not read. */
  void passOthers(YamlNode element, String... read) {
    for (YamlNode.Entry entry : element.entries()) {
      if (!LABELS.contains(entry.key())
          && !List.of(read).contains(entry.key())
          && !entry.value().isNull()) {
        pass(entry.key());
      }
    }
  }

  /** The column for a property, by whichever of its names the source has. */
  Optional<Expr.Name> column(YamlNode property) {
    return OdcsTable.namesOf(property).stream()
        .filter(this::has)
        .findFirst()
        .map(name -> new Expr.Name(name, new Spot(property.place())));
  }

  boolean has(String column) {
    return columns.map(schema -> schema.find(column).isPresent()).orElse(true);
  }
}
