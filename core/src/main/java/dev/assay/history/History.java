package dev.assay.history;

import dev.assay.error.AssayException;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.session.Session;
import dev.assay.sql.tree.Schema;
import dev.assay.workspace.Runs;
import dev.assay.workspace.SavedRun;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Saved runs, the oldest first, and the figures that can be followed through them. */
public record History(List<SavedRun> runs, List<Trend> trends, boolean detailed) implements Report {
  private static final int MOST_RUNS = 200;
  private static final int RUNS_SHOWN = 20;

  /**
   * {@code name} is a source or YAML file, or a column or rule; {@code subject} narrows it to one
   * of those.
   */
  public static History of(Session session, Optional<String> name, Optional<String> subject) {
    Runs saved = runsOf(session);
    Optional<String> stored = name.flatMap(wanted -> resolve(session, wanted));
    Optional<String> about = subject.or(() -> name.filter(wanted -> stored.isEmpty()));
    List<SavedRun> runs = saved.latest(stored.orElse(""), MOST_RUNS);
    List<Trend> all = trends(runs);
    List<Trend> trends =
        all.stream()
            .filter(
                trend ->
                    about
                        .map(
                            wanted ->
                                trend.subject().equalsIgnoreCase(wanted)
                                    || trend.subject().endsWith(":" + wanted))
                        .orElse(true))
            .toList();
    if (about.isPresent() && trends.isEmpty()) {
      throw new AssayException(
          "No saved run is of "
              + about.get()
              + "."
              + Schema.hint(
                  about.get(),
                  Stream.concat(saved.names().stream(), all.stream().map(Trend::subject))
                      .distinct()
                      .toList()));
    }
    return new History(runs, trends, name.isPresent() || subject.isPresent());
  }

  /**
   * Deletes the runs older than an age, keeping the latest few of each name, and says how many
   * went.
   */
  public static int prune(
      Session session, Optional<String> name, Optional<Duration> olderThan, int kept) {
    String stored =
        name.map(
                wanted ->
                    resolve(session, wanted)
                        .orElseThrow(
                            () -> new AssayException("No saved run is of " + wanted + ".")))
            .orElse("");
    return runsOf(session)
        .prune(
            stored,
            olderThan.map(session.now()::minus).orElse(session.now().plusSeconds(60)),
            kept);
  }

  public static SavedRun run(Session session, long id) {
    return runsOf(session)
        .find(id)
        .orElseThrow(
            () ->
                new AssayException("There is no saved run " + id + ". assay history lists them."));
  }

  private static Runs runsOf(Session session) {
    return session
        .folder()
        .workspace()
        .orElseThrow(
            () ->
                new AssayException(
                    "History is kept in a workspace, and there is none here. Run assay init."))
        .runs();
  }

  private static Optional<String> resolve(Session session, String wanted) {
    List<String> names = runsOf(session).names();
    List<String> alike =
        names.stream()
            .filter(name -> name.matches("(.*/)?" + Pattern.quote(wanted) + "(\\..*)?"))
            .toList();
    return Stream.of(session.folder().nameOf(session.folder().directory().resolve(wanted)), wanted)
        .filter(names::contains)
        .findFirst()
        .or(() -> alike.stream().findFirst());
  }

  private static List<Trend> trends(List<SavedRun> runs) {
    Map<List<String>, List<Trend.Point>> series = new LinkedHashMap<>();
    for (SavedRun run : runs) {
      Json result = run.result();
      if (run.status().equals("partial") || result.has("error")) {
        continue;
      }
      long rows = result.get(result.has("rows") ? "rows" : "rows_in").asLong();
      BiConsumer<List<String>, Double> add =
          (what, value) ->
              series
                  .computeIfAbsent(
                      List.of(run.name(), what.get(0), what.get(1)), key -> new ArrayList<>())
                  .add(new Trend.Point(run.id(), run.started(), value, rows));
      add.accept(List.of("table", "rows"), (double) rows);
      if (result.get("measure").has("total")) {
        add.accept(
            List.of(result.get("measure").get("name").asText(), "total"),
            result.get("measure").get("total").asDouble());
      }
      if (result.has("rows_rejected")) {
        add.accept(
            List.of("table", "reject rate"),
            result.get("rows_rejected").asDouble() / Math.max(1, rows));
      }
      for (Json column : result.get("columns").elements()) {
        add.accept(
            List.of(column.get("name").asText(), "missing rate"),
            column.get("missing").asDouble() / Math.max(1, rows));
        for (String metric : List.of("distinct", "mean")) {
          if (column.has(metric)) {
            add.accept(List.of(column.get("name").asText(), metric), column.get(metric).asDouble());
          }
        }
      }
      for (Json rule : result.get("rules").elements()) {
        add.accept(
            List.of(rule.get("id").asText(), "failure rate"),
            rule.get("failed").asDouble() / Math.max(1, rule.get("tested").asLong()));
      }
    }
    return series.entrySet().stream()
        .map(
            entry ->
                new Trend(
                    entry.getKey().get(0),
                    entry.getKey().get(1),
                    entry.getKey().get(2),
                    entry.getKey().get(2).endsWith("rate"),
                    entry.getValue()))
        .toList();
  }

  /** A few words on how a run ended. */
  public static String summary(SavedRun run) {
    Json result = run.result();
    if (result.has("error")) {
      return result.get("error").asText();
    }
    if (result.has("rows_in")) {
      return Figures.count(result.get("rows_in").asLong(), "row")
          + " in, "
          + Figures.count(result.get("rows_out").asLong())
          + " out, "
          + Figures.count(result.get("rows_rejected").asLong())
          + " rejected";
    }
    return Figures.count(result.get("rows").asLong(), "row")
        + ", "
        + (result.has("reasons")
            ? Figures.count(result.get("reasons").size(), "reason")
            : Figures.count(result.get("findings").size(), "finding"));
  }

  @Override
  public Json json() {
    return Json.object()
        .put(
            "runs",
            Json.array(
                runs,
                run -> {
                  Json json =
                      Json.object()
                          .put("id", run.id())
                          .put("kind", run.kind())
                          .put("name", run.name())
                          .put("started", run.started())
                          .put("seconds", run.duration().toMillis() / 1000.0)
                          .put("status", run.status());
                  Stream.of("rows", "rows_in", "rows_out", "rows_rejected", "error", "sql")
                      .filter(run.result()::has)
                      .forEach(key -> json.put(key, run.result().get(key)));
                  return json;
                }))
        .put("trends", Json.array(trends, Trend::json))
        .put("flags", trends.stream().flatMap(trend -> trend.warning().stream()).toList());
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
    trends.forEach(trend -> trend.warning().ifPresent(warning -> page.item(Tone.WARNING, warning)));
    page.table(
        TableColumn.number("run"),
        TableColumn.whole("started (UTC)"),
        TableColumn.whole("job"),
        TableColumn.cut("of"),
        TableColumn.whole("status"),
        TableColumn.number("took"),
        TableColumn.text(""));
    for (SavedRun run : runs.subList(Math.max(0, runs.size() - RUNS_SHOWN), runs.size())) {
      page.row(
          run.id(),
          run.started().toString().substring(0, 16).replace('T', ' '),
          run.kind(),
          run.name(),
          Text.of(
              Set.of("done", "fit", "partial").contains(run.status()) ? Tone.GOOD : Tone.BAD,
              run.status()),
          Figures.duration(run.duration()),
          summary(run));
    }
    if (!detailed) {
      return page.build();
    }
    page.heading("Over time")
        .table(
            TableColumn.cut(""),
            TableColumn.whole(""),
            TableColumn.whole("trend"),
            TableColumn.number("first"),
            TableColumn.number("last"),
            TableColumn.whole(""));
    for (Trend trend : trends) {
      List<Trend.Point> points =
          trend.points().subList(Math.max(0, trend.points().size() - 30), trend.points().size());
      double most = points.stream().mapToDouble(point -> Math.abs(point.value())).max().orElse(1);
      page.row(
          trend.subject(),
          trend.metric(),
          Text.spark(
              points.stream()
                  .map(point -> most == 0 ? 0 : Math.round(Math.abs(point.value()) / most * 1000))
                  .toList()),
          trend.shown(points.get(0).value()),
          trend.shown(points.get(points.size() - 1).value()),
          Text.of(Tone.WARNING, trend.flag().orElse("")));
    }
    return page.build();
  }
}
