package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * The faults that break one rule.
 *
 * @param id {@code kind:column}, or the rule's name
 * @param count the faults, such as rows, gaps or keys
 * @param rows the rows that they cover, which are those that can be listed
 * @param money the measure over those rows
 * @param sentence what is wrong, without its full stop
 * @param grossDifference for a reconciliation, the sum of the differences, each taken as positive
 * @param acceptances for accepted faults, what each decision covers
 */
public record Reason(
    String id,
    String kind,
    Optional<String> column,
    Severity severity,
    Count count,
    long rows,
    Optional<Money> money,
    Text sentence,
    List<Text> samples,
    List<Json> details,
    Optional<BigDecimal> grossDifference,
    List<Acceptance> acceptances) {
  /** A fault of the table that no rule gives. */
  static Reason ofTheTable(String id, Count count, Text sentence, List<Json> details) {
    return ofTheTable(id, Severity.ERROR, count, sentence, details);
  }

  static Reason ofTheTable(
      String id, Severity severity, Count count, Text sentence, List<Json> details) {
    return new Reason(
        id,
        id,
        Optional.empty(),
        severity,
        count,
        count.number(),
        Optional.empty(),
        sentence,
        List.of(),
        details,
        Optional.empty(),
        List.of());
  }

  public String message() {
    return sentence + ".";
  }

  /** Some of the values at fault. */
  public List<String> examples() {
    return samples.stream().map(Text::toString).toList();
  }

  /** For accepted faults, what the owner said. */
  public List<Decision> decisions() {
    return acceptances.stream().map(Acceptance::decision).toList();
  }

  /** Such as "3 rows", or "2 gaps" for faults that cover none. */
  public String extent() {
    return rows > 0 && count.unit() != Count.Unit.LINE
        ? Figures.count(rows, "row")
        : count.toString();
  }

  Reason acceptedBy(List<Acceptance> covering) {
    return new Reason(
        id,
        kind,
        column,
        severity,
        count,
        rows,
        money,
        sentence,
        samples,
        details,
        grossDifference,
        covering);
  }

  Reason masked(Mask mask) {
    List<Text> shown =
        samples.stream()
            .map(sample -> sample.masked(mask))
            .filter(sample -> !sample.toString().equals(Mask.HIDDEN))
            .toList();
    return new Reason(
        id,
        kind,
        column,
        severity,
        count,
        rows,
        money,
        sentence.masked(mask),
        shown,
        details.stream().map(detail -> detail.masked(mask)).toList(),
        grossDifference,
        acceptances.stream().map(each -> each.masked(mask)).toList());
  }

  /** The part of {@link #json} that holds no words and no cell. */
  public Json figures() {
    Json json = Json.object().put("id", id).put("kind", kind).put("column", column);
    json.put("rows", rows).put("count", count.number()).put("unit", count.unit());
    money.ifPresent(found -> found.addTo(json));
    return json.putIfPresent("gross_difference", grossDifference.map(Measure::text))
        .put("severity", severity);
  }

  public Json json() {
    Json json =
        figures()
            .put("message", sentence.plus("."))
            .putIfPresent("examples", samples.isEmpty() ? null : samples)
            .put("details", details);
    if (!acceptances.isEmpty()) {
      Decision first = acceptances.get(0).decision();
      json.put("why", String.join(" ", decisions().stream().map(Decision::why).toList()))
          .putIfPresent("by", first.by())
          .putIfPresent("date", first.date())
          .putIfPresent("until", first.until())
          .put("decisions", Json.array(acceptances, Acceptance::json));
    }
    return json;
  }

  /**
   * Whether there is anything to list for it. A doubt about the file's layout has only its
   * sentence.
   */
  public boolean hasRows() {
    return count.unit() != Count.Unit.LINE || id.equals(CheckPlan.DAMAGED_LINES);
  }
}
