package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Json;
import java.util.List;
import java.util.Optional;

/**
 * Rows that break a rule.
 *
 * @param id {@code kind:column}, or the rule's name
 * @param decisions for accepted rows, what the owner said
 */
public record Reason(
    String id,
    String kind,
    Optional<String> column,
    Severity severity,
    long rows,
    Optional<Money> money,
    String message,
    List<String> examples,
    List<Json> details,
    List<Decision> decisions) {
  static Reason plain(String id, Severity severity, long rows, String message, List<Json> details) {
    return new Reason(
        id,
        id,
        Optional.empty(),
        severity,
        rows,
        Optional.empty(),
        message,
        List.of(),
        details,
        List.of());
  }

  Reason accepted(List<Decision> by) {
    return new Reason(id, kind, column, severity, rows, money, message, examples, details, by);
  }

  /** The same counts, quoting no cell. */
  Reason withoutValues() {
    return new Reason(
        id,
        kind,
        column,
        severity,
        rows,
        money,
        column.isPresent() ? message : "The rule " + id + " fails. Its values are masked.",
        List.of(),
        List.of(),
        decisions);
  }

  public Json json() {
    Json json =
        Json.object()
            .put("id", id)
            .put("kind", kind)
            .put("column", column.orElse(null))
            .put("rows", rows);
    money.ifPresent(found -> found.addTo(json));
    json.put("severity", severity.toString())
        .put("message", message)
        .putIfPresent("examples", examples.isEmpty() ? null : examples)
        .put("details", details);
    decisions.stream()
        .findFirst()
        .ifPresent(
            first ->
                json.put("why", decisions.stream().map(Decision::why).collect(joining(" ")))
                    .putIfPresent("by", first.by().orElse(null))
                    .putIfPresent("date", first.date().orElse(null))
                    .putIfPresent("until", first.until().orElse(null)));
    return json;
  }
}
