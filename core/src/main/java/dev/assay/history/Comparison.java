package dev.assay.history;

import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import dev.assay.workspace.ColumnRecord;
import dev.assay.workspace.RuleRecord;
import dev.assay.workspace.RunRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Two tables or saved runs side by side.
 *
 * @param first and {@code second} are both of profiles, or both of verdicts
 */
public record Comparison(
    String firstName,
    String secondName,
    RunRecord first,
    RunRecord second,
    Optional<RowChanges> rows,
    Privacy privacy)
    implements Report, Privacy.Aware {
  /**
   * A column that both have.
   *
   * @param shift from 0, for the same distribution, to 1; NaN where a saved run has no values
   */
  public record Shared(String name, ColumnRecord before, ColumnRecord after, double shift) {}

  /** The faults that a rule found in each. */
  public record RuleChange(String id, long before, long after) {}

  private static final double NOTABLE = 0.1;

  public List<String> added() {
    return only(second, first);
  }

  public List<String> removed() {
    return only(first, second);
  }

  public List<Shared> shared() {
    Map<String, ColumnRecord> later = byName(second);
    List<Shared> shared = new ArrayList<>();
    for (ColumnRecord before : columns(first)) {
      ColumnRecord after = later.get(Schema.key(before.name()));
      if (after != null) {
        shared.add(new Shared(before.name(), before, after, Shifts.between(before, after)));
      }
    }
    return shared;
  }

  public List<RuleChange> rules() {
    Map<String, RuleChange> changes = new LinkedHashMap<>();
    first
        .rules()
        .forEach(rule -> changes.put(rule.id(), new RuleChange(rule.id(), rule.failed(), 0)));
    for (RuleRecord rule : second.rules()) {
      changes.merge(
          rule.id(),
          new RuleChange(rule.id(), 0, rule.failed()),
          (before, after) -> new RuleChange(rule.id(), before.before(), after.after()));
    }
    return List.copyOf(changes.values());
  }

  @Override
  public Json json() {
    Json json =
        Json.object()
            .put("a", Json.object().put("name", firstName).put("rows", first.rows()))
            .put("b", Json.object().put("name", secondName).put("rows", second.rows()))
            .put("columns_added", added())
            .put("columns_removed", removed())
            .put("columns", Json.array(shared(), Comparison::json));
    if (first instanceof RunRecord.Checked) {
      json.put(
          "rules",
          Json.array(
              rules(),
              rule ->
                  Json.object()
                      .put("id", rule.id())
                      .put("a", rule.before())
                      .put("b", rule.after())));
    }
    rows.ifPresent(found -> found.addTo(json));
    return json;
  }

  private static Json json(Shared column) {
    Json json =
        Json.object()
            .put("name", column.name())
            .put(
                "shift",
                Double.isNaN(column.shift()) ? null : Math.round(column.shift() * 1000) / 1000.0)
            .put("shifted", column.shift() >= NOTABLE);
    BiConsumer<String, Function<ColumnRecord, Object>> both =
        (key, figure) -> {
          Json pair =
              Json.object()
                  .put("a", figure.apply(column.before()))
                  .put("b", figure.apply(column.after()));
          json.putIfPresent(key, pair.get("a").isNull() && pair.get("b").isNull() ? null : pair);
        };
    both.accept("type", ColumnRecord::type);
    both.accept("missing", ColumnRecord::missing);
    both.accept("distinct", ColumnRecord::distinct);
    both.accept("min", ColumnRecord::min);
    both.accept("max", ColumnRecord::max);
    both.accept("mean", each -> each.numbers().map(sums -> Values.text(sums.mean())));
    both.accept("sum", each -> each.numbers().map(ColumnRecord.Sums::sum));
    return json;
  }

  @Override
  public Document document() {
    Document.Builder page = Document.builder().title(firstName + " and " + secondName);
    page.fact("Rows", change(Figures.count(first.rows()), Figures.count(second.rows())));
    if (!added().isEmpty()) {
      page.fact("Columns added", Figures.list(added()));
    }
    if (!removed().isEmpty()) {
      page.fact("Columns removed", Figures.list(removed()));
    }
    rows.ifPresent(found -> found.addTo(page));
    addColumns(shared(), page);
    if (!rules().isEmpty()) {
      page.heading("Failures").table(TableColumn.cut("rule"), TableColumn.whole("failed"));
      rules()
          .forEach(
              rule ->
                  page.row(
                      rule.id(),
                      change(Figures.count(rule.before()), Figures.count(rule.after()))));
    }
    return page.build();
  }

  private void addColumns(List<Shared> shared, Document.Builder page) {
    if (shared.isEmpty()) {
      return;
    }
    page.heading("Columns")
        .table(
            TableColumn.cut("column"),
            TableColumn.whole("type"),
            TableColumn.whole("missing"),
            TableColumn.whole("distinct"),
            TableColumn.cut("median, or commonest"),
            TableColumn.whole("shift"));
    for (Shared column : shared) {
      ColumnRecord before = column.before();
      ColumnRecord after = column.after();
      page.row(
          column.name(),
          change(type(before), type(after)),
          change(
              Figures.percent(before.missing(), first.rows()),
              Figures.percent(after.missing(), second.rows())),
          change(Figures.count(before.distinct()), Figures.count(after.distinct())),
          change(typical(before), typical(after)),
          Text.of(
              column.shift() >= NOTABLE ? Tone.WARNING : Tone.MUTED,
              Figures.percent(column.shift())));
    }
  }

  static List<ColumnRecord> columns(RunRecord record) {
    return record instanceof RunRecord.Profiled profile ? profile.columns() : List.of();
  }

  private static Text change(Object before, Object after) {
    return before.equals(after)
        ? Text.of(before).in(Tone.MUTED)
        : Text.format("{} → {}", before, after);
  }

  /** The fields of a struct may be the keys of JSON objects, which are data. */
  private static Text type(ColumnRecord column) {
    boolean nested = column.kind().equals("struct") || column.kind().equals("array");
    return nested ? Text.raw(column.type()) : Text.of(column.type());
  }

  private static Text typical(ColumnRecord column) {
    String value =
        column.quantiles().isEmpty()
            ? column.top().stream().findFirst().map(ColumnRecord.Common::value).orElse("")
            : column.quantiles().get(column.quantiles().size() / 2).value();
    return Text.cell(column.name(), value);
  }

  private static List<String> only(RunRecord record, RunRecord other) {
    Set<String> others = byName(other).keySet();
    return columns(record).stream()
        .map(ColumnRecord::name)
        .filter(name -> !others.contains(Schema.key(name)))
        .toList();
  }

  private static Map<String, ColumnRecord> byName(RunRecord record) {
    Map<String, ColumnRecord> columns = new HashMap<>();
    columns(record).forEach(column -> columns.put(Schema.key(column.name()), column));
    return columns;
  }
}
