package dev.assay.project;

import dev.assay.check.JunitXml;
import dev.assay.check.Verdict;
import dev.assay.privacy.Privacy;
import dev.assay.recipe.RunResult;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Junit;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.tree.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a build did with each file, in the order in which it took them. */
public record BuildResult(List<NodeResult> nodes, Duration taken) implements Report, Privacy.Aware {
  /** How one file ended. */
  public enum Status {
    DONE,
    FIT,
    UNCHANGED,
    /** A dry run would have built it. */
    DUE,
    NOT_FIT,
    FAILED,
    /** Something that it depends on did not go well. */
    SKIPPED;

    public String label() {
      return Schema.key(name()).replace('_', ' ');
    }

    public boolean wentWell() {
      return this != NOT_FIT && this != FAILED && this != SKIPPED;
    }

    Tone tone() {
      return switch (this) {
        case DONE, FIT -> Tone.GOOD;
        case UNCHANGED, DUE -> Tone.MUTED;
        case NOT_FIT, FAILED -> Tone.BAD;
        case SKIPPED -> Tone.WARNING;
      };
    }
  }

  /**
   * One file's part in a build.
   *
   * @param stopped whether it failed by its own validation or checks, and not by an error
   * @param touches for a table that is not fit, what is computed from the columns at fault
   */
  public record NodeResult(
      Node node,
      Status status,
      Text sentence,
      boolean stopped,
      Duration taken,
      Optional<RunResult> run,
      Optional<Verdict> verdict,
      List<ColumnRef> touches) {
    static NodeResult of(Node node, Status status, Text sentence) {
      return new NodeResult(
          node,
          status,
          sentence,
          false,
          Duration.ZERO,
          Optional.empty(),
          Optional.empty(),
          List.of());
    }

    NodeResult touching(List<ColumnRef> columns) {
      return new NodeResult(node, status, sentence, stopped, taken, run, verdict, columns);
    }

    public String message() {
      return sentence.toString();
    }

    Json json() {
      return node.json()
          .put("status", status.label())
          .put("message", Json.of(sentence))
          .put("seconds", taken.toMillis() / 1000.0)
          .putIfPresent("run", run.map(RunResult::json).orElse(null))
          .putIfPresent("verdict", run.isPresent() ? null : verdict.map(Verdict::json).orElse(null))
          .putIfPresent("touches", touches.isEmpty() ? null : Json.array(touches, ColumnRef::json));
    }
  }

  /** Whether every file is done, fit or unchanged. */
  public boolean wentWell() {
    return nodes.stream().allMatch(node -> node.status().wentWell());
  }

  /** Whether a file failed by an error, and not by what the data holds. */
  public boolean hasErrors() {
    return nodes.stream().anyMatch(node -> node.status() == Status.FAILED && !node.stopped());
  }

  /** The whole in one word: done, not fit or error. */
  public String status() {
    return wentWell() ? "done" : hasErrors() ? "error" : "not fit";
  }

  /** Such as {@code 3 files: 2 done and 1 fit}. */
  public String summary() {
    Map<Status, Long> counts =
        nodes.stream()
            .collect(
                Collectors.groupingBy(NodeResult::status, TreeMap::new, Collectors.counting()));
    return Figures.count(nodes.size(), "file")
        + ": "
        + Figures.list(
            counts.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey().label())
                .toList());
  }

  @Override
  public Privacy privacy() {
    return nodes.stream()
        .flatMap(
            each ->
                Stream.concat(
                    each.verdict().map(Verdict::privacy).stream(),
                    each.run().map(RunResult::privacy).stream()))
        .reduce(Privacy.UNKNOWN, Privacy::and);
  }

  /**
   * A suite for each file, with a case for the file and one for each of its rules. Private values
   * are masked.
   */
  public String junit() {
    return Junit.xml(nodes.stream().map(this::suite).toList());
  }

  private Junit.Suite suite(NodeResult result) {
    String file = result.node().file();
    Junit.Ending ending =
        switch (result.status()) {
          case DONE, FIT, UNCHANGED, DUE -> Junit.Ending.PASSED;
          case NOT_FIT -> Junit.Ending.FAILURE;
          case FAILED -> result.stopped() ? Junit.Ending.FAILURE : Junit.Ending.ERROR;
          case SKIPPED -> Junit.Ending.SKIPPED;
        };
    List<Junit.Case> cases = new ArrayList<>();
    cases.add(
        new Junit.Case("build", file, ending, result.sentence().masked(privacy()).toString()));
    result.verdict().ifPresent(verdict -> cases.addAll(JunitXml.cases(verdict.masked())));
    return new Junit.Suite(file, cases);
  }

  @Override
  public Json json() {
    return Json.object()
        .put("ok", wentWell())
        .put("seconds", taken.toMillis() / 1000.0)
        .put("nodes", Json.array(nodes, NodeResult::json));
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder()
            .title(summary())
            .table(
                TableColumn.whole("file"),
                TableColumn.whole("status"),
                TableColumn.text("what happened"));
    nodes.forEach(
        each ->
            page.row(
                each.node().file(),
                Text.of(each.status().tone(), each.status().label()),
                each.sentence()));
    for (NodeResult each : nodes) {
      if (each.status() == Status.NOT_FIT) {
        Verdict verdict = each.verdict().orElseThrow();
        page.heading(each.node().file() + ": not fit for " + verdict.purpose());
        verdict
            .errors()
            .forEach(
                reason -> page.item(Tone.BAD, Text.of(reason.id() + ": ").plus(reason.sentence())));
        if (!each.touches().isEmpty()) {
          page.paragraph("This touches " + ProjectLineage.listed(each.touches()) + ".");
        }
      }
    }
    return page.build();
  }
}
