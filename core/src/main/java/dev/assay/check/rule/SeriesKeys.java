package dev.assay.check.rule;

import dev.assay.error.Place;
import dev.assay.privacy.Privacy;
import dev.assay.series.Spans;
import dev.assay.series.TimeAxis;
import dev.assay.series.Validity;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.Placing;
import dev.assay.yaml.YamlNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The keys that the rules about time share. What is left out is worked out from the table. */
public record SeriesKeys(
    Place place, Optional<Expr> time, List<Expr.Name> by, Optional<Expr> valid) {
  static SeriesKeys read(YamlNode node) {
    return new SeriesKeys(
        node.place(),
        node.find("time").map(YamlNode::expr),
        node.find("by").map(YamlNode::names).orElse(List.of()),
        node.find("valid").map(YamlNode::expr));
  }

  static Duration span(YamlNode node) {
    return node.placing(() -> Spans.parse(node.text()));
  }

  TimeAxis axis(RuleScope scope) {
    TypedSource source = scope.table().source();
    return Placing.at(
            place,
            () ->
                time.map(given -> TimeAxis.of(given, scope.schema()))
                    .orElseGet(() -> TimeAxis.find(source, scope.schema())))
        .in(source.zone());
  }

  /** Times are shown, unless they are dates of birth: then all that is said of them is data. */
  TableTest marking(TableTest test, RuleScope scope) {
    if (Sql.analyse(axis(scope).time(), scope.schema()).columns().stream()
        .noneMatch(Privacy.UNKNOWN::hides)) {
      return test;
    }
    return test.withFaults(Faults::raw);
  }

  List<String> groups(RuleScope scope) {
    return by.stream().map(name -> scope.schema().require(name).name()).toList();
  }

  Validity validity(RuleScope scope) {
    return valid
        .map(Validity::of)
        .orElseGet(() -> Validity.ofCells(scope.table().source(), scope.schema()));
  }
}
