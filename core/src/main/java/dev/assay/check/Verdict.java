package dev.assay.check;

import dev.assay.privacy.PersonalData;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.source.SetAside;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Whether a table is fit for one purpose.
 *
 * @param tolerated the faults that stay within their rule's tolerance
 * @param bridge from the quick total to that of the rows which nobody doubts, counting each row
 *     once
 * @param remarks what else the reader should know, in whole sentences
 */
public record Verdict(
    String source,
    String purpose,
    long rows,
    Optional<Total> measure,
    List<Reason> reasons,
    List<Reason> accepted,
    List<Reason> tolerated,
    List<Step> bridge,
    List<RuleResult> rules,
    List<SetAside> setAside,
    List<String> remarks)
    implements Report {
  /** The measure over all rows, as they stand. */
  public record Total(String name, Money money) {}

  /** The rows that fail for this reason and for no earlier one. */
  public record Step(String id, long rows, BigDecimal amount) {}

  /** What became of a rule. */
  public enum Status {
    PASSED,
    FAILED,
    WARNED,
    TOLERATED,
    ACCEPTED,
    UNTESTED,
    BROKEN
  }

  /** One rule. A broken one has the error as its message; a drift rule has its metrics. */
  public record RuleResult(
      String id,
      Status status,
      long tested,
      long failed,
      long skipped,
      String message,
      List<Json> metrics) {}

  public boolean isFit() {
    return !isBroken() && reasons.stream().noneMatch(reason -> reason.severity() == Severity.ERROR);
  }

  /** Whether a rule could not run. */
  public boolean isBroken() {
    return rules.stream().anyMatch(rule -> rule.status() == Status.BROKEN);
  }

  public long undoubtedRows() {
    return rows - bridge.stream().mapToLong(Step::rows).sum();
  }

  public Optional<BigDecimal> undoubtedTotal() {
    return measure.map(
        total ->
            bridge.stream().map(Step::amount).reduce(total.money().amount(), BigDecimal::subtract));
  }

  /** A few plain sentences for whoever asked for the number. */
  public String note() {
    return VerdictPage.note(this);
  }

  /** This verdict, quoting no cell of a column that looks like personal data. */
  public Verdict masked() {
    UnaryOperator<List<Reason>> mask =
        list ->
            list.stream()
                .map(
                    reason ->
                        reason.kind().equals("query")
                                || reason.examples().stream().anyMatch(PersonalData::isIn)
                                || reason.details().stream()
                                    .map(Json::toString)
                                    .anyMatch(PersonalData::isIn)
                                || (reason.kind().equals("table")
                                    && mayQuoteAPerson(reason.message()))
                                || Stream.concat(
                                        reason.column().stream(),
                                        reason.details().stream()
                                            .flatMap(
                                                detail ->
                                                    detail.get("group").fields().keySet().stream()))
                                    .anyMatch(
                                        column ->
                                            PersonalData.of(column, reason.examples()).isPresent())
                            ? reason.withoutValues()
                            : reason)
                .toList();
    return new Verdict(
        source,
        purpose,
        rows,
        measure,
        mask.apply(reasons),
        mask.apply(accepted),
        mask.apply(tolerated),
        bridge,
        rules.stream()
            .map(
                rule ->
                    new RuleResult(
                        rule.id(),
                        rule.status(),
                        rule.tested(),
                        rule.failed(),
                        rule.skipped(),
                        rule.status() == Status.BROKEN ? "The rule could not run." : "",
                        rule.metrics()))
            .toList(),
        List.of(),
        remarks);
  }

  /** The measured value of a table rule may be a cell, as that of MAX(email) is. */
  private static boolean mayQuoteAPerson(String message) {
    return message.contains(": it is ")
        && (!message.matches("(?s).*: it is (NULL|[-\\d.:TZe+]+)\\.")
            || PersonalData.isMentioned(message));
  }

  /** The results as JUnit XML, one test a rule. */
  public String junit() {
    return JunitXml.of(this);
  }

  @Override
  public Document document() {
    return VerdictPage.of(this);
  }

  @Override
  public Json json() {
    Json json =
        Json.object()
            .put("fit", isFit())
            .put("source", source)
            .put("purpose", purpose)
            .put("rows", rows);
    measure.ifPresent(
        total ->
            json.put(
                "measure",
                Json.object()
                    .put("name", total.name())
                    .put("total", Measure.text(total.money().amount()))
                    .put("gross", Measure.text(total.money().gross()))
                    .put("unknown_amount_rows", total.money().unknown())
                    .put("undoubted_total", Measure.text(undoubtedTotal().orElseThrow()))));
    return json.put("reasons", Json.array(reasons, Reason::json))
        .put("accepted", Json.array(accepted, Reason::json))
        .put("tolerated", Json.array(tolerated, Reason::json))
        .put(
            "bridge",
            Json.array(
                bridge,
                step ->
                    Json.object()
                        .put("id", step.id())
                        .put("rows", step.rows())
                        .putIfPresent(
                            "amount", measure.isEmpty() ? null : Measure.text(step.amount()))))
        .put("undoubted_rows", undoubtedRows())
        .put(
            "rules",
            Json.array(
                rules,
                rule ->
                    Json.object()
                        .put("id", rule.id())
                        .put("status", rule.status().name().toLowerCase(Locale.ROOT))
                        .put("tested", rule.tested())
                        .put("failed", rule.failed())
                        .put("skipped", rule.skipped())
                        .putIfPresent(
                            "error", rule.status() == Status.BROKEN ? rule.message() : null)
                        .putIfPresent("metrics", rule.metrics().isEmpty() ? null : rule.metrics())))
        .put("set_aside", Json.array(setAside, SetAside::json))
        .put("remarks", remarks)
        .put("note", note());
  }
}
