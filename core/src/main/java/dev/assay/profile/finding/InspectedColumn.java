package dev.assay.profile.finding;

import dev.assay.privacy.PersonalData;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.source.type.ColumnTyping;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A column under inspection: its cells in the sample, its values, and conditions on them. */
final class InspectedColumn {
  /** The code of a cell that is missing. */
  static final int NONE = -1;

  private static final int MOST_UNSAMPLED = 200;

  private final ColumnFacts facts;
  private final long tableRows;
  private final @Nullable String[] cells;
  private final int[] codes;
  private final int[] seen;
  private final List<String> dictionary = new ArrayList<>();
  private final ValueCounts values;
  private final Set<String> claimed = new HashSet<>();
  private final Map<Integer, String> proposals = new HashMap<>();
  private final Scale scale;
  private final Optional<PersonalData> personalData;
  private ValueCounts sound;

  InspectedColumn(TableFacts table, int position) {
    facts = table.columns().get(position);
    tableRows = table.rows();
    cells = new String[table.sample().size()];
    codes = new int[cells.length];
    Map<String, Integer> known = new HashMap<>();
    seen = new int[cells.length];
    for (int row = 0; row < cells.length; row++) {
      String cell = table.sample().get(row).get(position);
      Integer code = cell == null ? Integer.valueOf(NONE) : known.get(cell);
      if (code == null && cell != null) {
        code = isMissing(cell) ? NONE : dictionary.size();
        known.put(cell, code);
        if (code != NONE) {
          dictionary.add(cell);
        }
      }
      cells[row] = cell;
      codes[row] = code == null ? NONE : code;
      if (codes[row] != NONE) {
        seen[codes[row]]++;
      }
    }
    values = ValueCounts.of(counts(seen));
    sound = values;
    scale = new Scale(facts, this::sound, dictionary);
    personalData =
        PersonalData.of(
            name(), values.top(20), table.columns().stream().map(ColumnFacts::name).toList());
  }

  /** Exact counts if there are all; or the sample's, with the rare values that it missed. */
  private Map<String, Long> counts(int[] seen) {
    Map<String, Long> counts = new HashMap<>();
    for (int code = 0; !facts.complete() && code < dictionary.size(); code++) {
      counts.put(dictionary.get(code), (long) seen[code]);
    }
    if (facts.type().is(Kind.INT64)) {
      facts.commonest().forEach((value, rows) -> counts.putIfAbsent(value, 1L));
    }
    int room = facts.complete() ? Integer.MAX_VALUE : counts.size() + MOST_UNSAMPLED;
    for (Map.Entry<String, Long> entry : facts.counts().entrySet()) {
      if (counts.size() < room && !isMissing(entry.getKey())) {
        counts.putIfAbsent(entry.getKey(), facts.complete() ? entry.getValue() : 1);
      }
    }
    return counts;
  }

  String name() {
    return facts.name();
  }

  ColumnFacts facts() {
    return facts;
  }

  Scale scale() {
    return scale;
  }

  /** The unclaimed numbers or days. */
  Distribution distribution() {
    return scale.distribution(this::isClaimed);
  }

  /** What personal data the column seems to hold. */
  Optional<PersonalData> personalData() {
    return personalData;
  }

  boolean isPersonal() {
    return personalData.isPresent();
  }

  /** Whether its text is JSON or web addresses, which have no spelling or shape to judge. */
  boolean isStructured() {
    return values.mostly(
        value -> value.startsWith("{") || value.startsWith("[") || value.startsWith("http"));
  }

  boolean isText() {
    return facts.type().equals(Type.STRING);
  }

  /** Whether its values can be compared and grouped, as an array or a JSON value cannot. */
  boolean isPlain() {
    return !facts.type().toString().matches("(ARRAY|STRUCT|JSON|GEOGRAPHY|BYTES).*");
  }

  /** Whether {@link #values} has every value of the table, with its exact count. */
  boolean isComplete() {
    return facts.complete();
  }

  /** The number of rows that have a value. */
  long filled() {
    return tableRows - facts.missing();
  }

  /** Whether it has a few values that recur, as a category does. */
  boolean isCategory(int mostValues) {
    return facts.distinct() >= 2
        && facts.distinct() <= mostValues
        && facts.distinct() * 3 <= filled();
  }

  /** The values that are not missing. */
  ValueCounts values() {
    return values;
  }

  /** The values that no detector has claimed. */
  ValueCounts sound() {
    return sound;
  }

  void claim(Set<String> odd) {
    claimed.addAll(odd);
    sound = sound.without(odd);
  }

  boolean isClaimed(String value) {
    return claimed.contains(value);
  }

  /** The number of rows in the sample. */
  int size() {
    return cells.length;
  }

  @Nullable String cell(int row) {
    return cells[row];
  }

  /** A number for the cell's value, equal for equal values, or {@link #NONE}. */
  int code(int row) {
    return codes[row];
  }

  /** The number of codes. */
  int codes() {
    return dictionary.size();
  }

  /** The sample's rows with each code. */
  int[] sampleCounts() {
    return seen;
  }

  String valueOf(int code) {
    return dictionary.get(code);
  }

  /** The code of each cell, with claimed values as {@link #NONE}. */
  int[] soundCodes() {
    int[] result = codes.clone();
    boolean[] odd = new boolean[dictionary.size()];
    for (int code = 0; !claimed.isEmpty() && code < odd.length; code++) {
      odd[code] = claimed.contains(dictionary.get(code));
    }
    for (int row = 0; row < result.length; row++) {
      result[row] = result[row] == NONE || odd[result[row]] ? NONE : result[row];
    }
    return result;
  }

  /** The number or day in each cell; NaN where it is missing, claimed or of another kind. */
  double[] soundPlaces() {
    int[] soundCodes = soundCodes();
    double[] result = new double[soundCodes.length];
    for (int row = 0; row < result.length; row++) {
      result[row] = soundCodes[row] == NONE ? Double.NaN : scale.ofCode(soundCodes[row]);
    }
    return result;
  }

  /** The exact number of rows that hold these values, if the profile has it. */
  @Nullable Long rowsOf(Collection<String> wanted) {
    // In a typed column 7 and 7.0 are one value.
    if (!isText() && isComplete() && scale.isNumber()) {
      Set<Double> places = wanted.stream().map(scale::of).collect(Collectors.toSet());
      return values.count(values.filter(value -> places.contains(scale.of(value))).values());
    }
    if (!isText() || !facts.counts().keySet().containsAll(wanted)) {
      return null;
    }
    return wanted.stream().mapToLong(value -> facts.counts().getOrDefault(value, 0L)).sum();
  }

  /** The spaces and null text that stand for missing values. */
  ValueCounts missingTexts() {
    return ValueCounts.of(
        facts.counts().entrySet().stream()
            .filter(entry -> isMissing(entry.getKey()))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  Expr expr() {
    return Sql.column(name());
  }

  Expr literal(String written) {
    return isText() ? Sql.literal(written) : scale.literal(written);
  }

  Expr isOneOf(Collection<String> written) {
    return Conditions.oneOf(expr(), written.stream().map(this::literal).distinct().toList());
  }

  /** A condition for values outside the bounds, less the few that have a finding of their own. */
  Expr apartFromClaimed(Expr outside, OutlierBounds bounds) {
    List<Expr> known =
        claimed.stream()
            .sorted()
            .filter(value -> bounds.excludes(scale.of(value)))
            .map(this::literal)
            .toList();
    return known.isEmpty() || known.size() > 5
        ? outside
        : Sql.and(List.of(outside, Sql.expr("{0} NOT IN ({1})", expr(), known)));
  }

  Expr isMissing() {
    ValueCounts texts = missingTexts();
    Expr isNull = Sql.expr("{0} IS NULL", expr());
    if (!isText() || texts.isEmpty()) {
      return isNull;
    }
    Expr isText = isOneOf(texts.values());
    return texts.total() == facts.missing() ? isText : Sql.or(List.of(isNull, isText));
  }

  private boolean isMissing(String cell) {
    ColumnTyping typing = facts.typing();
    return typing == null ? cell.isBlank() : typing.isMissing(cell);
  }

  /** Whether a cell has a value. */
  Expr isFilled() {
    ValueCounts texts = missingTexts();
    return !isText() || texts.isEmpty()
        ? Sql.expr("{0} IS NOT NULL", expr())
        : Sql.expr("{0} NOT IN ({1})", expr(), List.copyOf(texts.values()));
  }

  /** Notes what a missing or claimed cell should be, as the other rows of its group show. */
  void propose(int row, String value) {
    proposals.put(row, value);
  }

  String proposal(int row) {
    return proposals.getOrDefault(row, "");
  }
}
