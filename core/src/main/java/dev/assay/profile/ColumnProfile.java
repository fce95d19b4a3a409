package dev.assay.profile;

import dev.assay.report.Json;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One column.
 *
 * @param blank the cells of spaces only
 * @param distinct among cells that are not missing
 * @param kinds the rows of each kind of value, the main kind first
 * @param examples values of each other kind
 * @param range the least and greatest text, where the main kind has no {@code summary}
 * @param personal whether it looks like data about people
 */
public record ColumnProfile(
    String name,
    Type type,
    long empty,
    long blank,
    long nullText,
    long distinct,
    Map<String, Long> kinds,
    Map<String, List<String>> examples,
    Optional<Summary> summary,
    List<String> range,
    Optional<Lengths> lengths,
    List<Counted> top,
    List<Counted> patterns,
    boolean personal) {
  /** In characters. */
  public record Lengths(long min, long max, double mean) {}

  public long missing() {
    return empty + blank + nullText;
  }

  public String mainKind() {
    return kinds.keySet().stream().findFirst().orElse("empty");
  }

  public Optional<String> min() {
    return summary.map(Summary::min).or(() -> range.stream().findFirst());
  }

  public Optional<String> max() {
    return summary.map(Summary::max).or(() -> range.stream().skip(1).findFirst());
  }

  /** The cells that this profile shows. */
  Stream<String> quoted() {
    return Stream.of(
            top.stream().map(Counted::value),
            range.stream(),
            examples.values().stream().flatMap(List::stream))
        .flatMap(cells -> cells);
  }

  ColumnProfile markedPersonal() {
    return new ColumnProfile(
        name, type, empty, blank, nullText, distinct, kinds, examples, summary, range, lengths, top,
        patterns, true);
  }

  /** The same counts, with no value that the column holds. */
  ColumnProfile withoutValues() {
    return new ColumnProfile(
        name,
        type,
        empty,
        blank,
        nullText,
        distinct,
        kinds,
        Map.of(),
        Optional.empty(),
        List.of(),
        lengths,
        List.of(),
        patterns,
        personal);
  }

  Json json() {
    Json json =
        Json.object()
            .put("name", name)
            .put("type", type.toString())
            .put("main_kind", mainKind())
            .put("missing", missing())
            .put("empty", empty)
            .put("blank", blank)
            .put("null_text", nullText)
            .put("distinct", distinct)
            .put("kinds", kinds)
            .putIfPresent("kind_examples", examples.isEmpty() ? null : examples)
            .putIfPresent("min", min().orElse(null))
            .putIfPresent("max", max().orElse(null));
    summary
        .flatMap(Summary::totals)
        .ifPresent(
            totals ->
                json.put("sum", totals.sum())
                    .put("mean", Values.text(totals.mean()))
                    .put(
                        "deviation",
                        totals.deviation().isPresent()
                            ? Values.text(totals.deviation().getAsDouble())
                            : null)
                    .put("zeros", totals.zeros())
                    .put("negatives", totals.negatives()));
    summary.ifPresent(
        found ->
            json.put("quantiles", found.quantiles())
                .put(
                    "histogram",
                    Json.array(
                        found.histogram(),
                        bin -> Json.object().put("from", bin.from()).put("count", bin.count()))));
    lengths.ifPresent(
        found ->
            json.put(
                "lengths",
                Json.object()
                    .put("min", found.min())
                    .put("max", found.max())
                    .put("mean", Math.round(found.mean() * 1000) / 1000.0)));
    return json.put(
            "top",
            Json.array(
                top, each -> Json.object().put("value", each.value()).put("count", each.count())))
        .put(
            "patterns",
            Json.array(
                patterns,
                each -> Json.object().put("pattern", each.value()).put("count", each.count())))
        .put("personal", personal);
  }
}
