package dev.assay.check;

import dev.assay.check.rule.DriftMeasure;
import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Report;
import dev.assay.report.Text;
import dev.assay.source.SetAside;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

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
    List<String> remarks,
    Basis basis)
    implements Report, Privacy.Aware {
  /**
   * The measure over all rows, as they stand. {@code where} chooses those that count towards it.
   */
  public record Total(String name, Money money, Optional<Text> where) {}

  /** The rows that fail for this reason and for no earlier one. */
  public record Step(String id, long rows, BigDecimal amount) {}

  /**
   * When and on what a verdict was reached.
   *
   * @param dependsOnClock whether the same file and tables may get another verdict later, so that
   *     this one must not be kept in its place
   * @param where chooses the rows that were checked, if not all were
   * @param given the parameters and the run date, where they are not the defaults and today
   */
  public record Basis(
      Instant checked,
      boolean dependsOnClock,
      Optional<Text> where,
      List<String> given,
      Privacy privacy) {}

  /** What became of a rule. */
  public enum Status {
    PASSED,
    FAILED,
    WARNED,
    TOLERATED,
    ACCEPTED,
    UNTESTED,
    BROKEN,
    /** A drift rule that has too few saved runs to know what is usual. */
    LEARNING;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One rule.
   *
   * @param unit what {@code failed} counts, which need not be what was tested
   * @param sentence its faults, or for a broken one the error
   * @param measures those of a drift rule
   * @param columns the source's columns that it reads
   */
  public record RuleResult(
      String id,
      Status status,
      long tested,
      long failed,
      Count.Unit unit,
      long skipped,
      Text sentence,
      List<DriftMeasure> measures,
      List<String> columns) {
    public String message() {
      return sentence.toString();
    }

    public List<Json> metrics() {
      return measures.stream().map(DriftMeasure::json).toList();
    }

    private RuleResult masked(Mask mask) {
      return new RuleResult(
          id, status, tested, failed, unit, skipped, sentence.masked(mask), measures, columns);
    }

    private Json json() {
      return Json.object()
          .put("id", id)
          .put("status", status.label())
          .put("tested", tested)
          .put("failed", failed)
          .put("skipped", skipped)
          .putIfPresent("error", status == Status.BROKEN ? sentence : null)
          .putIfPresent("metrics", measures.isEmpty() ? null : metrics());
    }
  }

  public boolean isFit() {
    return !isBroken() && errors().isEmpty();
  }

  /** Whether a rule could not run. */
  public boolean isBroken() {
    return rules.stream().anyMatch(rule -> rule.status() == Status.BROKEN);
  }

  /** The reasons that make the table unfit, as warnings do not. */
  public List<Reason> errors() {
    return reasons.stream().filter(reason -> reason.severity() == Severity.ERROR).toList();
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
    return VerdictNote.of(this).toString();
  }

  @Override
  public Privacy privacy() {
    return basis.privacy();
  }

  /** This verdict, quoting no private value. */
  public Verdict masked() {
    UnaryOperator<List<Reason>> mask =
        list -> list.stream().map(reason -> reason.masked(privacy())).toList();
    return new Verdict(
        source,
        purpose,
        rows,
        measure.map(total -> new Total(total.name(), total.money(), masked(total.where()))),
        mask.apply(reasons),
        mask.apply(accepted),
        mask.apply(tolerated),
        bridge,
        rules.stream().map(rule -> rule.masked(privacy())).toList(),
        setAside.stream().map(line -> line.masked(privacy())).toList(),
        remarks,
        new Basis(
            basis.checked(),
            basis.dependsOnClock(),
            masked(basis.where()),
            basis.given(),
            privacy()));
  }

  private Optional<Text> masked(Optional<Text> condition) {
    return condition.map(text -> text.masked(privacy()));
  }

  /** The results as JUnit XML, one test a rule, quoting no private value. */
  public String junit() {
    return JunitXml.of(masked());
  }

  /** The same, quoting every value. */
  public String junitUnmasked() {
    return JunitXml.of(this);
  }

  @Override
  public Document document() {
    return VerdictPage.of(this);
  }

  @Override
  public Json json() {
    return Json.object()
        .put("fit", isFit())
        .put("source", source)
        .put("purpose", purpose)
        .put("rows", rows)
        .putIfPresent("measure", measure.map(this::json))
        .put("reasons", Json.array(reasons, Reason::json))
        .put("accepted", Json.array(accepted, Reason::json))
        .put("tolerated", Json.array(tolerated, Reason::json))
        .put("bridge", Json.array(bridge, this::json))
        .put("undoubted_rows", undoubtedRows())
        .put("rules", Json.array(rules, RuleResult::json))
        .put("set_aside", Json.array(setAside, SetAside::json))
        .put("remarks", remarks)
        .put("note", VerdictNote.of(this));
  }

  private Json json(Total total) {
    return Json.object()
        .put("name", total.name())
        .put("total", Measure.text(total.money().amount()))
        .put("gross", Measure.text(total.money().gross()))
        .put("unknown_amount_rows", total.money().unknown())
        .put("undoubted_total", Measure.text(undoubtedTotal().orElseThrow()));
  }

  private Json json(Step step) {
    return Json.object()
        .put("id", step.id())
        .put("rows", step.rows())
        .putIfPresent("amount", measure.map(total -> Measure.text(step.amount())));
  }
}
