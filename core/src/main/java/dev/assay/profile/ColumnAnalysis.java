package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.count.CountedColumn;
import dev.assay.profile.count.Identity;
import dev.assay.profile.finding.ColumnFacts;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Lengths;
import dev.assay.profile.measure.PatternGroup;
import dev.assay.profile.measure.Summary;
import dev.assay.profile.measure.TextStatistics;
import dev.assay.profile.measure.ValueKind;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.spelling.Cells;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one column's counts into its profile. How it was counted makes no difference. */
final class ColumnAnalysis {
  private static final int SHOWN = 10;
  private static final int EXAMPLES = 3;
  private static final int MOST_ODD_CELLS = 200;

  private final CountedColumn column;
  private final ValueCounts missingTexts;
  private final ValueCounts filled;

  /** The listed cells that are not values of the main kind. */
  private final ValueCounts others;

  private final ValueStatistics values;
  private final TextStatistics texts;
  private final ColumnProfile profile;

  ColumnAnalysis(CountedColumn column, long rows) {
    this.column = column;
    missingTexts = column.missingTexts();
    filled = column.listed().without(missingTexts.values());
    Map<String, Object> read = new HashMap<>();
    for (String cell : filled.values()) {
      read.computeIfAbsent(cell, column.reader()::read);
    }
    others = filled.without(read.keySet());
    values =
        column
            .values()
            .orElseGet(
                () ->
                    ValueStatistics.of(
                        filled.without(others.values()),
                        cell -> requireNonNull(read.get(cell)),
                        column.reader(),
                        column.type().is(Kind.STRING)));
    texts = column.texts().orElseGet(() -> TextStatistics.of(others));
    profile = describe(rows);
  }

  CountedColumn column() {
    return column;
  }

  ColumnProfile profile() {
    return profile;
  }

  /**
   * Whether the column has few enough values for all of them to be known, however it was counted.
   */
  boolean isComplete() {
    return values.distinct() + texts.distinct() <= ValueStatistics.FEW;
  }

  Identity identity() {
    boolean converted = column.plan().isText() && !column.type().is(Kind.STRING);
    boolean oneSpellingEach =
        column.values().isEmpty()
            && values.distinct() == column.listed().size()
            && column.plan().identity().size() == 1;
    return new Identity(column, converted && !oneSpellingEach, profile.distinct());
  }

  /** What the search for findings starts from, with the column's cells in the inspected rows. */
  ColumnFacts facts(List<@Nullable String> cells) {
    List<Object> landmarks = new ArrayList<>();
    if (!isComplete() && values.summary().isPresent()) {
      Summary summary = values.summary().get();
      Stream.of(summary.min(), summary.max()).map(column.reader()::parse).forEach(landmarks::add);
      if (!column.type().is(Kind.STRING)) {
        repeated(values.top()).forEach(each -> landmarks.add(column.reader().parse(each.value())));
      }
    }
    return new ColumnFacts(
        column.name(),
        column.type(),
        column.typing(),
        column.reader(),
        profile.missing(),
        missingTexts,
        profile.distinct(),
        isComplete(),
        isComplete() ? filled : inspectedValues(cells),
        landmarks,
        identity(),
        cells);
  }

  /** The inspected cells, and once each the telling ones that they lack. */
  private ValueCounts inspectedValues(List<@Nullable String> cells) {
    Map<String, Long> counts = new HashMap<>();
    cells.stream()
        .filter(cell -> cell != null && missingTexts.count(cell) == 0)
        .forEach(cell -> counts.merge(cell, 1L, Long::sum));
    tellingCells().forEach(cell -> counts.putIfAbsent(cell, 1L));
    return ValueCounts.of(counts);
  }

  /** Of a column of many values, the cells that every way of counting comes to know. */
  private Stream<String> tellingCells() {
    Stream<String> commonest =
        values.rows() == 0
            ? texts.top().stream().map(Counted::value)
            : Stream.concat(
                others.top(MOST_ODD_CELLS).stream(),
                repeated(column.type().is(Kind.STRING) ? values.top() : List.of())
                    .map(Counted::value));
    return Stream.concat(
        commonest, PatternGroup.telling(texts.patterns()).stream().map(PatternGroup::example));
  }

  private ColumnProfile describe(long rows) {
    long nullText = missingTexts.filter(cell -> !Cells.trim(cell).isEmpty()).total();
    long blank = missingTexts.total() - nullText - missingTexts.count("");
    List<ColumnProfile.KindCount> kinds = kinds();
    ValueKind main = kinds.isEmpty() ? ValueKind.EMPTY : kinds.get(0).kind();
    Lengths lengths = texts.lengths().merge(Lengths.of(values.patterns()));
    boolean written = column.plan().isText();
    return new ColumnProfile(
        column.name(),
        column.type(),
        rows - values.rows() - texts.rows() - blank - nullText,
        blank,
        nullText,
        values.distinct() + texts.distinct(),
        kinds,
        values.summary().filter(summary -> main == ValueKind.of(column.reader().type())),
        main == ValueKind.TEXT ? texts.range() : List.of(),
        Optional.of(lengths).filter(found -> written && found.rows() > 0),
        top(),
        written ? patterns() : List.of(),
        false);
  }

  private List<Counted> top() {
    Stream<Counted> all = Stream.concat(values.top().stream(), texts.top().stream());
    Comparator<Counted> order = Comparator.comparingLong(each -> -each.count());
    return (isComplete() || values.rows() == 0 ? all : repeated(all.toList()))
        .sorted(
            column.type().is(Kind.STRING)
                ? order.thenComparing(Counted::value, ValueCounts.TEXT_ORDER)
                : order)
        .limit(SHOWN)
        .toList();
  }

  private static Stream<Counted> repeated(List<Counted> top) {
    return top.stream().filter(each -> each.count() > 1);
  }

  private List<Counted> patterns() {
    ValueCounts ofTexts =
        ValueCounts.of(
            texts.patterns().stream()
                .collect(Collectors.toMap(PatternGroup::pattern, PatternGroup::rows)));
    return Counted.top(ofTexts.plus(values.patterns().filter(PatternGroup::isShort)), SHOWN);
  }

  /** The main kind first. */
  private List<ColumnProfile.KindCount> kinds() {
    Map<String, ValueKind> byPattern = new HashMap<>();
    Map<ValueKind, Long> rows = new EnumMap<>(ValueKind.class);
    rows.put(ValueKind.of(column.reader().type()), values.rows());
    long unshaped = texts.rows();
    for (PatternGroup group : column.plan().isText() ? texts.patterns() : List.<PatternGroup>of()) {
      rows.merge(byPattern.computeIfAbsent(group.pattern(), this::kindOf), group.rows(), Long::sum);
      unshaped -= group.rows();
    }
    rows.merge(plainKind(), unshaped, Long::sum);
    // Digits that the column's own judgement does not take for numbers are codes, such as 007.
    if (!column.reader().type().isNumber() && ranked(rows).indexOf(ValueKind.NUMBER) == 0) {
      rows.merge(ValueKind.TEXT, requireNonNull(rows.remove(ValueKind.NUMBER)), Long::sum);
      byPattern.replaceAll((pattern, kind) -> kind == ValueKind.NUMBER ? ValueKind.TEXT : kind);
    }
    List<ValueKind> kinds = ranked(rows);
    return kinds.stream()
        .map(
            kind ->
                new ColumnProfile.KindCount(
                    kind,
                    rows.getOrDefault(kind, 0L),
                    kind == kinds.get(0) ? List.of() : examples(kind, byPattern)))
        .toList();
  }

  private static List<ValueKind> ranked(Map<ValueKind, Long> rows) {
    return rows.entrySet().stream()
        .filter(kind -> kind.getValue() > 0)
        .sorted(
            Comparator.comparingLong((Map.Entry<ValueKind, Long> kind) -> -kind.getValue())
                .thenComparing(kind -> kind.getKey().toString()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private List<String> examples(ValueKind kind, Map<String, ValueKind> byPattern) {
    if (values.rows() > 0 && kind == ValueKind.of(column.reader().type())) {
      return values.summary().map(Summary::min).stream().toList();
    }
    Stream<String> known =
        isComplete() || values.rows() > 0 ? others.values().stream() : tellingCells();
    return known
        .filter(cell -> byPattern.getOrDefault(Texts.pattern(cell), plainKind()) == kind)
        .distinct()
        .sorted(ValueCounts.TEXT_ORDER)
        .limit(EXAMPLES)
        .toList();
  }

  /** A cell that looks like the main kind, but cannot be read as it, is text. */
  private ValueKind kindOf(String pattern) {
    ValueKind kind = ValueKind.ofPattern(pattern);
    return column.reader().spelling().isPresent() && kind == ValueKind.of(column.reader().type())
        ? ValueKind.TEXT
        : kind;
  }

  /** The kind of a cell that is no value, and has no pattern to go by. */
  private ValueKind plainKind() {
    Type stored = column.reader().stored();
    return stored.is(Kind.FLOAT64) ? ValueKind.NOT_FINITE : ValueKind.of(stored);
  }
}
