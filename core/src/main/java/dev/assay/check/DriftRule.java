package dev.assay.check;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.workspace.SavedRun;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The table's size, missing rates and means stay near those of this file's saved runs. */
record DriftRule(Terms terms, YamlNode node) implements Rule {
  private static final int MOST_RUNS = 1000;

  DriftRule {
    node.allowKeys("columns", "runs", "rows", "missing", "mean");
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    List<CheckedTable.Cell> cells =
        node.find("columns")
            .map(names -> names.names().stream().map(scope.table()::cell))
            .orElseGet(() -> scope.rows().schema().names().stream().map(scope.table()::cell))
            .toList();
    Map<String, Expr> metrics =
        new LinkedHashMap<>(Map.of("rows", Sql.expr("CAST(COUNT(*) AS FLOAT64)")));
    for (CheckedTable.Cell cell : cells) {
      metrics.put(
          "missing:" + cell.name(),
          Sql.expr("SAFE_DIVIDE(COUNTIF({0}), COUNT(*))", cell.isMissing()));
      if (cell.type().isNumber()
          && !ColumnNames.isIdentifier(cell.name())
          && PersonalData.of(cell.name(), List.of()).isEmpty()) {
        metrics.put("mean:" + cell.name(), Sql.expr("AVG(CAST({0} AS FLOAT64))", cell.value()));
      }
    }
    Map<String, Double> limits =
        Map.of(
            "rows",
            limit("rows", 0.3),
            "missing",
            limit("missing", 0.05),
            "mean",
            limit("mean", 0.25));
    Query query =
        Sql.query("SELECT {0} FROM {1}", List.copyOf(metrics.values()), terms.rowsOf(scope.rows()));
    return List.of(
        new TableTest(
            terms,
            "drift",
            List.of(query),
            () ->
                judge(
                    scope,
                    List.copyOf(metrics.keySet()),
                    scope.job().engine().query(query).single(),
                    limits)));
  }

  private Outcome judge(Scope scope, List<String> names, Row now, Map<String, Double> limits) {
    Workspace workspace =
        scope
            .job()
            .folder()
            .workspace()
            .orElseThrow(
                () ->
                    new AssayException(
                        "A drift rule compares with saved runs, which need a workspace. Run assay init."));
    // Runs that drifted are left out, or retrying would make the drift usual.
    List<Json> earlier =
        workspace.runs().latest(scope.historyName(), MOST_RUNS).stream()
            .sorted(Comparator.comparing(SavedRun::id).reversed())
            .flatMap(run -> run.result().get("rules").elements().stream())
            .filter(rule -> rule.get("id").asText().equals(terms.name()))
            .filter(
                rule -> !Set.of("failed", "warned", "broken").contains(rule.get("status").asText()))
            .limit(Math.max(0, node.find("runs").map(YamlNode::integer).orElse(7L)))
            .flatMap(rule -> rule.get("metrics").elements().stream())
            .toList();
    List<Json> details = new ArrayList<>();
    List<String> shifts = new ArrayList<>();
    long compared = 0;
    for (String name : names) {
      if (!(now.get(names.indexOf(name)) instanceof Double value) || !Double.isFinite(value)) {
        continue;
      }
      double[] before =
          earlier.stream()
              .filter(metric -> metric.get("metric").asText().equals(name))
              .mapToDouble(metric -> metric.get("value").asDouble())
              .sorted()
              .toArray();
      Json detail = Json.object().put("metric", name).put("value", value);
      details.add(detail);
      if (before.length == 0) {
        continue;
      }
      double usual = before[before.length / 2];
      boolean rate = name.startsWith("missing");
      boolean drifted =
          Math.abs(value - usual)
              > requireNonNull(limits.get(name.split(":")[0])) * (rate ? 1 : Math.abs(usual))
                  + 1e-12;
      detail.put("usual", usual).put("drifted", drifted);
      compared++;
      Function<Double, String> shown =
          number ->
              rate
                  ? Figures.percent(number)
                  : Figures.number(new BigDecimal(number, new MathContext(6)).stripTrailingZeros());
      if (drifted) {
        shifts.add(
            name.replace(":", " of ")
                + " is "
                + shown.apply(value)
                + ", where "
                + shown.apply(usual)
                + " is usual");
      }
    }
    return new Outcome(
        compared,
        shifts.size(),
        "The table has drifted: " + Figures.list(shifts, 3),
        details,
        Optional.empty());
  }

  private double limit(String key, double otherwise) {
    return node.find(key).map(YamlNode::share).orElse(otherwise);
  }
}
