package dev.assay.profile;

import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Lengths;
import dev.assay.profile.measure.Summary;
import dev.assay.profile.measure.ValueKind;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One column.
 *
 * @param blank the cells of spaces only
 * @param distinct among cells that are not missing
 * @param kinds the main kind first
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
    List<KindCount> kinds,
    Optional<Summary> summary,
    List<String> range,
    Optional<Lengths> lengths,
    List<Counted> top,
    List<Counted> patterns,
    boolean personal) {
  /** The rows of one kind of value, with some of them unless it is the main kind. */
  public record KindCount(ValueKind kind, long rows, List<String> examples) {}

  public long missing() {
    return empty + blank + nullText;
  }

  public ValueKind mainKind() {
    return kinds.isEmpty() ? ValueKind.EMPTY : kinds.get(0).kind();
  }

  public long rowsOf(ValueKind kind) {
    return kinds.stream().filter(each -> each.kind() == kind).mapToLong(KindCount::rows).sum();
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
            kinds.stream().flatMap(kind -> kind.examples().stream()))
        .flatMap(cells -> cells);
  }

  ColumnProfile markedPersonal() {
    return new ColumnProfile(
        name, type, empty, blank, nullText, distinct, kinds, summary, range, lengths, top, patterns,
        true);
  }

  Json json() {
    Json counts = Json.object();
    Json examples = Json.object();
    for (KindCount kind : kinds) {
      counts.put(kind.kind().toString(), kind.rows());
      examples.putIfPresent(
          kind.kind().toString(),
          kind.examples().isEmpty() ? null : Json.array(kind.examples(), this::cell));
    }
    Json json =
        Json.object()
            .put("name", name)
            .put("type", type.toString())
            .put("main_kind", mainKind().toString())
            .put("missing", missing())
            .put("empty", empty)
            .put("blank", blank)
            .put("null_text", nullText)
            .put("distinct", distinct)
            .put("kinds", counts)
            .putIfPresent("kind_examples", examples.size() == 0 ? null : examples)
            .putIfPresent("min", min().map(this::cell).orElse(null))
            .putIfPresent("max", max().map(this::cell).orElse(null));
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
            json.put("quantiles", quantiles(found))
                .put(
                    "histogram",
                    Json.array(
                        found.histogram(),
                        bin ->
                            Json.object()
                                .put("from", cell(bin.from()))
                                .put("count", bin.count()))));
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
                top,
                each -> Json.object().put("value", cell(each.value())).put("count", each.count())))
        .put(
            "patterns",
            Json.array(
                patterns,
                each -> Json.object().put("pattern", each.value()).put("count", each.count())))
        .put("personal", personal);
  }

  private Json quantiles(Summary found) {
    Json json = Json.object();
    found.quantiles().forEach(each -> json.put(Values.text(each.share()), cell(each.value())));
    return json;
  }

  /** A value of this column, marked as one. */
  Text cell(String value) {
    return Text.cell(name, value);
  }
}
