package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Lays a verdict out for people, and words its note. */
public final class VerdictPage {
  private VerdictPage() {}

  static Document of(Verdict verdict) {
    Document.Builder page =
        Document.builder()
            .title(Text.of(verdict.isFit() ? Tone.GOOD : Tone.BAD, headline(verdict)));
    page.fact("Table", verdict.source() + ", " + Figures.count(verdict.rows(), "row"));
    verdict
        .measure()
        .ifPresent(
            total ->
                page.fact(
                    "Quick total", Figures.money(total.money().amount()) + " " + total.name()));
    page.fact(
        "Rules",
        Stream.of(Verdict.Status.values())
            .flatMap(
                status ->
                    Stream.of(
                            verdict.rules().stream()
                                .filter(rule -> rule.status() == status)
                                .count())
                        .filter(count -> count > 0)
                        .map(count -> count + " " + status.name().toLowerCase(Locale.ROOT)))
            .collect(joining(", ")));
    verdict.rules().stream()
        .filter(rule -> rule.status() == Verdict.Status.BROKEN)
        .forEach(rule -> page.item(Tone.BAD, rule.id() + " could not run: " + rule.message()));
    reasons("Reasons", verdict.reasons(), verdict, page);
    reasons("Accepted", verdict.accepted(), verdict, page);
    reasons("Within tolerance", verdict.tolerated(), verdict, page);
    return page.add(bridge(verdict)).heading("Note to send").paragraph(note(verdict)).build();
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
      String heading, List<Reason> reasons, Verdict verdict, Document.Builder page) {
    if (reasons.isEmpty()) {
      return;
    }
    List<TableColumn> columns =
        new ArrayList<>(
            List.of(
                TableColumn.whole("id"),
                TableColumn.number("rows"),
                TableColumn.text("what is wrong")));
    verdict.measure().ifPresent(total -> columns.add(2, TableColumn.number(total.name())));
    page.heading(heading).table(columns);
    for (Reason reason : reasons) {
      String said =
          reason.decisions().stream()
              .map(
                  decision ->
                      " " + decision.by().map(name -> name + ": ").orElse("") + decision.why())
              .collect(joining());
      List<Object> cells =
          new ArrayList<>(
              List.of(
                  Text.of(
                      !verdict.reasons().contains(reason)
                          ? Tone.PLAIN
                          : reason.severity() == Severity.ERROR ? Tone.BAD : Tone.WARNING,
                      reason.id()),
                  Figures.count(reason.rows()),
                  (reason.severity() == Severity.WARNING ? "Warning. " : "")
                      + reason.message()
                      + (reason.examples().isEmpty()
                          ? ""
                          : " Such as " + Figures.list(reason.examples()) + ".")
                      + said));
      verdict
          .measure()
          .ifPresent(total -> cells.add(2, reason.money().map(Money::describe).orElse("")));
      page.row(cells);
    }
  }

  static String note(Verdict verdict) {
    StringJoiner note = new StringJoiner(" ");
    List<Reason> errors =
        verdict.reasons().stream().filter(reason -> reason.severity() == Severity.ERROR).toList();
    note.add(
        verdict.source().replaceFirst("^[./]*(.*/)?(?=[^/*]+$)", "")
            + " is "
            + Character.toLowerCase(headline(verdict).charAt(0))
            + headline(verdict).substring(1)
            + ".");
    verdict
        .measure()
        .ifPresent(
            total -> {
              long doubted = verdict.rows() - verdict.undoubtedRows();
              note.add(
                  "As it stands, "
                      + total.name()
                      + " adds up to "
                      + Figures.money(total.money().amount())
                      + " over "
                      + Figures.count(verdict.rows(), "row")
                      + ".");
              if (doubted > 0) {
                note.add(
                    "Without the "
                        + Figures.count(doubted, "row")
                        + " in doubt, it is "
                        + Figures.money(verdict.undoubtedTotal().orElseThrow())
                        + ".");
              }
              if (total.money().unknown() > 0) {
                note.add(
                    "The amount of "
                        + Figures.count(total.money().unknown(), "row")
                        + " is unknown, and is in no total.");
              }
            });
    errors.stream()
        .sorted(
            Comparator.comparing(
                    (Reason reason) -> reason.money().map(Money::gross).orElse(BigDecimal.ZERO))
                .reversed())
        .limit(6)
        .forEach(
            reason ->
                note.add(
                    reason.message().replaceFirst("\\.$", "")
                        + reason
                            .money()
                            .filter(money -> money.gross().signum() != 0)
                            .map(money -> ", touching " + Figures.money(money.gross()))
                            .orElse("")
                        + "."));
    if (errors.size() > 6) {
      note.add("The verdict lists " + Figures.count(errors.size() - 6, "smaller reason") + " too.");
    }
    if (verdict.isBroken()) {
      note.add("Not every check could be run.");
    }
    if (verdict.reasons().size() > errors.size()) {
      note.add(
          Figures.count(verdict.reasons().size() - errors.size(), "warning does", "warnings do")
              + " not change this.");
    }
    verdict
        .accepted()
        .forEach(
            reason ->
                note.add(
                    Figures.count(reason.rows(), "row looks odd but is", "rows look odd but are")
                        + " accepted: "
                        + reason.decisions().get(0).why()));
    return note.toString();
  }
}
