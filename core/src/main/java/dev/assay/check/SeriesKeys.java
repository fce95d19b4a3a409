package dev.assay.check;

import dev.assay.series.Spans;
import dev.assay.series.TimeAxis;
import dev.assay.series.Validity;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The keys that the rules about time share. */
record SeriesKeys(YamlNode node) {
  TimeAxis axis(Rule.Scope scope) {
    Schema schema = scope.rows().schema();
    return node.placing(
            () ->
                node.find("time")
                    .map(time -> TimeAxis.of(time.expr(), schema))
                    .orElseGet(() -> TimeAxis.find(scope.table().source(), schema)))
        .in(scope.table().source().zone());
  }

  List<String> by(Rule.Scope scope) {
    return node.find("by").map(YamlNode::names).orElse(List.of()).stream()
        .map(name -> scope.rows().schema().require(name).name())
        .toList();
  }

  Validity validity(Rule.Scope scope) {
    return node.find("valid")
        .map(valid -> Validity.of(valid.expr()))
        .orElseGet(() -> Validity.ofCells(scope.table().source(), scope.rows().schema()));
  }

  Optional<Duration> span(String key) {
    return node.find(key).map(span -> span.placing(() -> Spans.parse(span.text())));
  }
}
