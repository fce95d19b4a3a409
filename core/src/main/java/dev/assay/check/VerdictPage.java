package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Lays a verdict out for people. */
public final class VerdictPage {
  private VerdictPage() {}

  static Document of(Verdict verdict) {
    Document.Builder page =
        Document.builder()
            .title(Text.of(verdict.isFit() ? Tone.GOOD : Tone.BAD, headline(verdict)));
    page.fact(
        "Table",
        Text.format(
            "{}, {}{}", verdict.source(), Figures.count(verdict.rows(), "row"), scope(verdict)));
    verdict
        .measure()
        .ifPresent(
            total ->
                page.fact(
                    "Quick total", Figures.money(total.money().amount()) + " " + total.name()));
    page.fact("Rules", tally(verdict.rules()));
    verdict.rules().stream()
        .filter(rule -> rule.status() == Verdict.Status.BROKEN)
        .forEach(
            rule ->
                page.item(
                    Tone.BAD, Text.format("{} could not run: {}", rule.id(), rule.sentence())));
    reasons("Reasons", verdict.reasons(), true, verdict, page);
    reasons("Accepted", verdict.accepted(), false, verdict, page);
    reasons("Within tolerance", verdict.tolerated(), false, verdict, page);
    return page.add(bridge(verdict))
        .heading("Note to send")
        .paragraph(VerdictNote.of(verdict))
        .build();
  }

  /** What follows the number of rows, if not all were checked. */
  public static Text scope(Verdict verdict) {
    return verdict.basis().where().map(rows -> Text.format(" where {}", rows)).orElse(Text.EMPTY);
  }

  private static String tally(List<Verdict.RuleResult> rules) {
    Map<Verdict.Status, Integer> counts = new EnumMap<>(Verdict.Status.class);
    rules.forEach(rule -> counts.merge(rule.status(), 1, Integer::sum));
    return counts.entrySet().stream()
        .map(count -> count.getValue() + " " + count.getKey().label())
        .collect(joining(", "));
  }

  /** The way from the quick total to the undoubted one, and the remarks. */
  public static Document bridge(Verdict verdict) {
    Document.Builder page = Document.builder();
    verdict
        .measure()
        .filter(total -> !verdict.bridge().isEmpty())
        .ifPresent(
            total -> {
              page.heading("From the quick total to what nobody doubts")
                  .table(
                      TableColumn.cut(""),
                      TableColumn.number("rows"),
                      TableColumn.number(total.name()))
                  .row(
                      "quick total",
                      Figures.count(verdict.rows()),
                      Figures.money(total.money().amount()));
              verdict
                  .bridge()
                  .forEach(
                      step ->
                          page.row(
                              step.id(),
                              Figures.count(-step.rows()),
                              Figures.money(step.amount().negate())));
              page.row(
                  Text.of(Tone.STRONG, "undoubted"),
                  Text.of(Tone.STRONG, Figures.count(verdict.undoubtedRows())),
                  Text.of(Tone.STRONG, Figures.money(verdict.undoubtedTotal().orElseThrow())));
            });
    verdict.remarks().forEach(remark -> page.item(Tone.MUTED, remark));
    return page.build();
  }

  public static String headline(Verdict verdict) {
    return (verdict.isFit()
            ? "Fit for "
            : verdict.reasons().isEmpty() ? "Not shown to be fit for " : "Not fit for ")
        + verdict.purpose();
  }

  private static void reasons(
      String heading, List<Reason> reasons, boolean stand, Verdict verdict, Document.Builder page) {
    if (reasons.isEmpty()) {
      return;
    }
    boolean allRows = reasons.stream().allMatch(reason -> reason.count().unit() == Count.Unit.ROW);
    List<TableColumn> columns = new ArrayList<>();
    columns.add(TableColumn.whole("id"));
    columns.add(TableColumn.number(allRows ? "rows" : "count"));
    verdict.measure().ifPresent(total -> columns.add(TableColumn.number(total.name())));
    columns.add(TableColumn.text("what is wrong"));
    page.heading(heading).table(columns);
    for (Reason reason : reasons) {
      Tone tone = reason.severity() == Severity.ERROR ? Tone.BAD : Tone.WARNING;
      List<Object> cells = new ArrayList<>();
      cells.add(Text.of(stand ? tone : Tone.PLAIN, reason.id()));
      cells.add(allRows ? Figures.count(reason.rows()) : reason.extent());
      verdict
          .measure()
          .ifPresent(total -> cells.add(reason.money().map(Money::describe).orElse("")));
      cells.add(words(reason));
      page.row(cells);
    }
  }

  private static Text words(Reason reason) {
    Text words =
        Text.format(
            "{}{}.", reason.severity() == Severity.WARNING ? "Warning. " : "", reason.sentence());
    if (!reason.samples().isEmpty()) {
      words = words.plus(Text.format(" Such as {}.", Text.list(reason.samples())));
    }
    for (Acceptance each : reason.acceptances()) {
      words =
          words.plus(
              " "
                  + (reason.acceptances().size() > 1 ? "(" + each.extent() + ") " : "")
                  + each.decision().by().map(name -> name + ": ").orElse("")
                  + each.decision().why());
    }
    return words;
  }
}
