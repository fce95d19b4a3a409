package dev.assay.history;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.workspace.RunRecord;
import dev.assay.workspace.SavedRun;
import java.util.List;
import java.util.Set;

/**
 * Saved runs, the oldest first, and the figures that can be followed through them.
 *
 * @param undelivered the alerts about them that did not arrive, in whole sentences
 */
public record History(
    List<SavedRun> runs, List<Trend> trends, boolean detailed, List<String> undelivered)
    implements Report {
  private static final int RUNS_SHOWN = 20;
  private static final int POINTS_SHOWN = 30;

  public History(List<SavedRun> runs, List<Trend> trends, boolean detailed) {
    this(runs, trends, detailed, List.of());
  }

  /** A few words on how a run ended. */
  public static String summary(SavedRun run) {
    return run.record().summary();
  }

  /** The sentences of the flags that stand now. */
  public List<String> flags() {
    return trends.stream().flatMap(trend -> trend.warning().stream()).toList();
  }

  @Override
  public Json json() {
    return Json.object()
        .put("runs", Json.array(runs, History::json))
        .put("trends", Json.array(trends, Trend::json))
        .put("flags", flags())
        .put("undelivered", undelivered);
  }

  private static Json json(SavedRun run) {
    Json json = Json.object().put("id", run.id()).put("kind", run.kind()).put("name", run.name());
    json.put("feed", run.feed()).put("day", run.day()).put("started", run.started());
    json.put("seconds", run.duration().toMillis() / 1000.0).put("status", run.status());
    if (run.record() instanceof RunRecord.Ran ran) {
      json.put("rows_in", ran.rows()).put("rows_out", ran.rowsOut());
      return json.put("rows_rejected", ran.rowsRejected()).put("sql", ran.sql());
    }
    return run.record() instanceof RunRecord.Failed failed
        ? json.put("error", failed.error())
        : json.put("rows", run.record().rows());
  }

  @Override
  public Document document() {
    if (runs.isEmpty()) {
      return Document.builder()
          .paragraph(
              "No run is saved yet. Each profile, check and recipe run in this workspace will be.")
          .build();
    }
    Document.Builder page = Document.builder().title(Figures.count(runs.size(), "saved run"));
    undelivered.forEach(problem -> page.item(Tone.BAD, problem));
    flags().forEach(flag -> page.item(Tone.WARNING, flag));
    addRuns(page);
    if (detailed) {
      addTrends(page);
    }
    return page.build();
  }

  private void addRuns(Document.Builder page) {
    page.table(
        TableColumn.number("run"),
        TableColumn.whole("day"),
        TableColumn.whole("started (UTC)").optional(2),
        TableColumn.whole("job"),
        TableColumn.cut("of"),
        TableColumn.whole("status"),
        TableColumn.number("took").optional(1),
        TableColumn.text(""));
    for (SavedRun run : last(runs, RUNS_SHOWN)) {
      boolean well = Set.of("done", "fit", "partial").contains(run.status());
      page.row(
          run.id(),
          run.day(),
          run.started().toString().substring(0, 16).replace('T', ' '),
          run.kind(),
          run.kind().equals("profile") ? run.name() : run.feed(),
          Text.of(well ? Tone.GOOD : Tone.BAD, run.status()),
          Figures.duration(run.duration()),
          summary(run));
    }
    if (runs.size() > RUNS_SHOWN) {
      page.paragraph(Tone.MUTED, "The last " + RUNS_SHOWN + " are shown.");
    }
  }

  private void addTrends(Document.Builder page) {
    boolean several = trends.stream().map(Trend::name).distinct().count() > 1;
    page.heading("Over time")
        .table(
            TableColumn.cut(""),
            TableColumn.whole(""),
            TableColumn.whole("trend"),
            TableColumn.number("first"),
            TableColumn.number("last"),
            TableColumn.whole("usual").optional(1),
            TableColumn.whole(""));
    for (Trend trend : trends) {
      List<Trend.Point> points = last(trend.points(), POINTS_SHOWN);
      double most = points.stream().mapToDouble(point -> Math.abs(point.value())).max().orElse(1);
      page.row(
          (several ? trend.name() + ": " : "") + trend.subject(),
          trend.metric(),
          Text.spark(
              points.stream()
                  .map(point -> most == 0 ? 0 : Math.round(Math.abs(point.value()) / most * 1000))
                  .toList()),
          trend.shown(points.get(0).value()),
          trend.shown(trend.last().value()),
          trend
              .last()
              .judgement()
              .band()
              .map(band -> trend.shown(band.low()) + " to " + trend.shown(band.high()))
              .orElse(""),
          Text.of(Tone.WARNING, trend.flag().orElse("")));
    }
  }

  private static <T> List<T> last(List<T> items, int most) {
    return items.subList(Math.max(0, items.size() - most), items.size());
  }
}
