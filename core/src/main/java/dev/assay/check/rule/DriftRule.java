package dev.assay.check.rule;

import dev.assay.baseline.Baseline;
import dev.assay.baseline.Judgement;
import dev.assay.baseline.Metric;
import dev.assay.baseline.Observation;
import dev.assay.check.Count;
import dev.assay.engine.Row;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * The table's size, missing rates and means stay near those of its saved runs.
 *
 * @param columns all, if absent
 * @param runs how many saved runs count
 * @param thresholds for the metrics that have one; the others learn their usual spread
 */
record DriftRule(
    RuleSettings settings,
    Optional<List<Expr.Name>> columns,
    OptionalInt runs,
    Map<Metric, Double> thresholds)
    implements Rule {
  private static final int MOST_RUNS = 1000;

  /**
   * A figure to be measured, with the aggregates for its value and for the variance that chance
   * gives it.
   */
  private record Figure(Metric metric, String column, Expr value, Expr variance) {}

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("drift").allowKeys("columns", "runs", "rows", "missing", "mean");
    Map<Metric, Double> thresholds = new EnumMap<>(Metric.class);
    for (Metric metric : List.of(Metric.ROWS, Metric.MISSING, Metric.MEAN)) {
      node.find(DriftMeasure.key(metric)).ifPresent(limit -> thresholds.put(metric, limit.share()));
    }
    OptionalInt runs = OptionalInt.empty();
    if (node.has("runs")) {
      long given = node.get("runs").integer();
      if (given < 1) {
        throw node.get("runs").error("'runs' must be 1 or more.");
      }
      runs = OptionalInt.of((int) Math.min(MOST_RUNS, given));
    }
    return new DriftRule(settings, node.find("columns").map(YamlNode::names), runs, thresholds);
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    List<Figure> figures = figures(scope);
    List<Expr> items = new ArrayList<>();
    figures.forEach(figure -> items.addAll(List.of(figure.value(), figure.variance())));
    Query query = Sql.query("SELECT {0} FROM {1}", items, settings.rowsOf(scope.rows()));
    Supplier<TableTest.Result> run =
        () -> {
          DriftHistory history = DriftHistory.of(scope, settings.name());
          return result(measures(figures, scope.engine().query(query).single(), history), history);
        };
    return List.of(TableTest.of(settings, "drift", List.of(query), run).byTheClock());
  }

  private List<Figure> figures(RuleScope scope) {
    List<Figure> figures = new ArrayList<>();
    figures.add(
        new Figure(Metric.ROWS, "", Sql.expr("CAST(COUNT(*) AS FLOAT64)"), Sql.literal(0.0)));
    List<CheckedTable.Cell> cells =
        columns
            .map(names -> names.stream().map(scope.table()::cell))
            .orElseGet(() -> scope.schema().names().stream().map(scope.table()::cell))
            .toList();
    for (CheckedTable.Cell cell : cells) {
      Expr rate = Sql.expr("SAFE_DIVIDE(COUNTIF({0}), COUNT(*))", cell.isMissing());
      figures.add(new Figure(Metric.MISSING, cell.name(), rate, Sql.literal(0.0)));
      if (cell.type().isNumber()
          && !ColumnNames.isIdentifier(cell.name())
          && PersonalData.of(cell.name(), List.of()).isEmpty()) {
        Expr number = Sql.expr("CAST({0} AS FLOAT64)", cell.value());
        // One value that is not finite would hide what the others do.
        Expr finite = Sql.expr("IF(ABS({0}) < 1e150, {0}, NULL)", number);
        figures.add(
            new Figure(
                Metric.MEAN,
                cell.name(),
                Sql.expr("AVG({0})", finite),
                Sql.expr("SAFE_DIVIDE(VAR_SAMP({0}), COUNT({0}))", finite)));
      }
    }
    return figures;
  }

  private List<DriftMeasure> measures(List<Figure> figures, Row row, DriftHistory history) {
    List<DriftMeasure> measures = new ArrayList<>();
    for (int i = 0; i < figures.size(); i++) {
      Figure figure = figures.get(i);
      if (row.get(2 * i) instanceof Double value) {
        double error = row.get(2 * i + 1) instanceof Double variance ? Math.sqrt(variance) : 0;
        if (figure.metric().isRate() && row.get(0) instanceof Double rows) {
          error = Observation.errorOfRate(value, rows.longValue());
        }
        Double threshold = thresholds.get(figure.metric());
        Judgement judgement =
            threshold == null
                ? history.byBaseline(figure.metric(), figure.column(), value, error, runs)
                : history.byThreshold(figure.metric(), figure.column(), value, threshold, runs);
        measures.add(
            new DriftMeasure(
                figure.metric(), figure.column(), value, error, judgement, threshold != null));
      }
    }
    return measures;
  }

  private TableTest.Result result(List<DriftMeasure> measures, DriftHistory history) {
    List<Text> drifted =
        measures.stream()
            .filter(measure -> measure.judgement().isFlagged())
            .map(measure -> Text.of(measure.describe()))
            .toList();
    Faults faults =
        Faults.of(
            Count.Unit.MEASURE,
            Text.format("The table has drifted: {}", Text.list(drifted, 3)),
            drifted,
            measures.stream().map(DriftMeasure::json).toList());
    int needed = Math.min(Baseline.ENOUGH, runs.orElse(Baseline.ENOUGH));
    List<String> remarks = new ArrayList<>();
    if (measures.stream().anyMatch(measure -> !measure.fixed()) && history.size() < needed) {
      remarks.add(
          settings.name()
              + " is still learning what is usual, with "
              + history.size()
              + " of the "
              + Figures.count(needed, "earlier run")
              + " that it needs. Until then it flags only glaring changes.");
    }
    long tested = history.isEmpty() ? 0 : measures.size();
    return new TableTest.Result(
        tested, TableTest.Result.whole(tested, faults).where(), measures, remarks);
  }
}
