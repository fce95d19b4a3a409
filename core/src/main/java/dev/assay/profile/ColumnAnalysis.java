package dev.assay.profile;

import dev.assay.profile.finding.ColumnFacts;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Spelling;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns one column's tally into its profile. */
final class ColumnAnalysis {
  private static final int SHOWN = 10;
  private final ColumnPlan plan;
  private final Tally tally;
  private final Type type;
  private final @Nullable ColumnTyping typing;
  private final Optional<Spelling> spelling;
  private final Type valueType;

  private final NavigableMap<Object, Long> values = new TreeMap<>(ValueSummaries::compare);
  private final Map<String, Long> texts = new HashMap<>();
  private final Map<String, Long> patterns = new HashMap<>();
  private final Map<String, String> kindOfPattern = new HashMap<>();
  private final Map<String, Long> kinds = new TreeMap<>();
  private final Map<String, TreeSet<String>> examples = new TreeMap<>();
  private long blank;
  private long nullText;
  private long filled;

  private long shortest = Long.MAX_VALUE;
  private long longest;
  private long characters;
  private long spellingsOfValues;

  ColumnAnalysis(
      ColumnPlan plan,
      Tally tally,
      Type type,
      @Nullable ColumnTyping typing,
      Optional<Spelling> spelling) {
    this.plan = plan;
    this.tally = tally;
    this.type = type;
    this.typing = typing;
    this.spelling = spelling;
    valueType = spelling.map(Spelling::type).orElse(plan.stored().type());
  }

  ColumnProfile profile(long rows) {
    tally.of(Measurements.LISTED).forEach(this::listed);
    long distinct = texts.size() - (type.is(Kind.STRING) ? 0 : spellingsOfValues - values.size());
    if (plan.way() != ColumnPlan.Way.LISTED) {
      distinct += plan.way() == ColumnPlan.Way.VALUES ? manyValues() : manyTexts();
    }
    List<Counted> ranked = Counted.top(kinds, kinds.size());
    // Digits that the column's own judgement does not take for numbers are codes, such as 007.
    if (!ranked.isEmpty() && ranked.get(0).value().equals("number") && !valueType.isNumber()) {
      kinds.merge(Kinds.TEXT, kinds.remove("number"), Long::sum);
      examples.remove("number");
      ranked = Counted.top(kinds, kinds.size());
    }
    Map<String, Long> ordered = new LinkedHashMap<>();
    ranked.forEach(kind -> ordered.put(kind.value(), kind.count()));
    String main = ranked.isEmpty() ? "" : ranked.get(0).value();
    Map<String, List<String>> minority = new TreeMap<>();
    examples.forEach(
        (kind, some) -> {
          if (!kind.equals(main)) {
            minority.put(kind, List.copyOf(some));
          }
        });
    boolean summarised =
        (valueType.isNumber() || valueType.isTemporal()) && main.equals(Kinds.of(valueType));
    Optional<Summary> summary =
        !summarised
            ? Optional.empty()
            : plan.way() == ColumnPlan.Way.VALUES && tally.rows("count") > 0
                ? Optional.of(ValueSummaries.ofTally(tally, valueType))
                : values.isEmpty()
                    ? Optional.empty()
                    : Optional.of(ValueSummaries.ofValues(values));
    patterns.remove("");
    return new ColumnProfile(
        plan.name(),
        type,
        rows - filled - blank - nullText,
        blank,
        nullText,
        distinct,
        ordered,
        minority,
        summary,
        main.equals(Kinds.TEXT) ? range() : List.of(),
        plan.isText() && filled > 0
            ? Optional.of(
                new ColumnProfile.Lengths(shortest, longest, (double) characters / filled))
            : Optional.empty(),
        Counted.top(texts, SHOWN),
        plan.isText() ? Counted.top(patterns, SHOWN) : List.of(),
        false);
  }

  /** What the findings start from. Call it after {@link #profile}. */
  ColumnFacts evidence(ColumnProfile profile) {
    Map<String, Long> counts = new LinkedHashMap<>(tally.of(Measurements.LISTED));
    if (plan.way() == ColumnPlan.Way.TEXT || !plan.isText()) {
      counts.putAll(tally.of("top"));
    }
    return new ColumnFacts(
        plan.name(),
        type,
        typing,
        profile.missing(),
        profile.distinct(),
        counts,
        plan.way() == ColumnPlan.Way.LISTED,
        profile.summary().map(Summary::min).orElse(null),
        profile.summary().map(Summary::max).orElse(null),
        plan.way() == ColumnPlan.Way.VALUES
            ? Counted.top(texts, 30).stream()
                .collect(Collectors.toMap(Counted::value, Counted::count))
            : Map.of());
  }

  private void listed(String cell, long rows) {
    if (typing != null && typing.isMissing(cell)) {
      if (!Cells.trim(cell).isEmpty()) {
        nullText += rows;
      } else {
        blank += cell.isEmpty() ? 0 : rows;
      }
      return;
    }
    texts.put(cell, rows);
    Object value = plan.way() == ColumnPlan.Way.LISTED ? read(cell) : null;
    String pattern = plan.isText() ? Kinds.pattern(cell) : "";
    measure(pattern, cell.codePointCount(0, cell.length()), rows);
    if (value != null) {
      values.merge(value, rows, Long::sum);
      spellingsOfValues++;
    }
    count(
        value != null
            ? Kinds.of(valueType)
            : plan.isText()
                ? otherKind(pattern)
                : valueType.is(Kind.FLOAT64) ? "not finite" : Kinds.of(valueType),
        cell,
        rows);
  }

  private @Nullable Object read(String cell) {
    if (plan.isText()) {
      return spelling.isEmpty() ? null : spelling.get().read(cell).orElse(null);
    }
    Object value =
        valueType.isNumber() || valueType.isTemporal()
            ? ValueSummaries.parse(cell, valueType)
            : null;
    return value instanceof Double real && !Double.isFinite(real) ? null : value;
  }

  /** A cell that looks like the main kind, but cannot be read as it, is text. */
  private String otherKind(String pattern) {
    String kind = kindOfPattern.computeIfAbsent(pattern, Kinds::ofPattern);
    return spelling.isPresent() && kind.equals(Kinds.of(valueType)) ? Kinds.TEXT : kind;
  }

  private void measure(String pattern, long length, long rows) {
    filled += rows;
    characters += length * rows;
    shortest = Math.min(shortest, length);
    longest = Math.max(longest, length);
    patterns.merge(pattern, rows, Long::sum);
  }

  private void count(String kind, String example, long rows) {
    if (rows == 0) {
      return;
    }
    kinds.merge(kind, rows, Long::sum);
    TreeSet<String> some = examples.computeIfAbsent(kind, key -> new TreeSet<>());
    if (!example.isEmpty() && some.add(example) && some.size() > 3) {
      some.pollLast();
    }
  }

  private long manyValues() {
    long rows = tally.rows("count");
    if (plan.isText()) {
      tally
          .of("pattern")
          .forEach(
              (example, count) ->
                  measure(
                      Kinds.pattern(example),
                      example.isEmpty() ? Kinds.LONGEST_PATTERN + 1 : example.length(),
                      count));
    } else {
      filled += rows;
    }
    count(Kinds.of(valueType), "", rows);
    tally
        .of("top")
        .forEach(
            (text, count) ->
                texts.put(
                    type.is(Kind.STRING)
                        ? text
                        : Summary.text(ValueSummaries.parse(text, valueType)),
                    count));
    return rows - tally.rows("surplus");
  }

  private long manyTexts() {
    long rows = tally.rows("count");
    long explained = 0;
    for (Map.Entry<String, Long> example : tally.of("example").entrySet()) {
      String pattern = Kinds.pattern(example.getKey());
      patterns.put(pattern, example.getValue());
      if (plan.isText()) {
        count(otherKind(pattern), example.getKey(), example.getValue());
        explained += example.getValue();
      }
    }
    count(Kinds.of(plan.stored().type()), "", rows - explained);
    filled = rows;
    characters = tally.rows("characters");
    shortest = tally.rows("shortest");
    longest = tally.rows("longest");
    texts.putAll(tally.of("top"));
    return tally.rows("distinct");
  }

  private List<String> range() {
    if (plan.way() == ColumnPlan.Way.TEXT) {
      return List.of(tally.text("min").orElseThrow(), tally.text("max").orElseThrow());
    }
    return List.of(Collections.min(texts.keySet()), Collections.max(texts.keySet()));
  }
}
