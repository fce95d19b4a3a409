package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.tree.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values that break their column's way of writing a list, a name, or yes and no. */
final class MixedStyles implements Detector.OfText {
  private static final Pattern SEPARATOR = Pattern.compile(" ?[,;|] ?");
  private static final Pattern PLAIN_NAME =
      Pattern.compile("\\p{Lu}[\\p{L}'.-]+( \\p{Lu}[\\p{L}'.-]*){1,2}");
  private static final Pattern TURNED_NAME =
      Pattern.compile("(\\p{Lu}[\\p{L}'-]+), (\\p{Lu}[\\p{L}'-]+)((?: \\p{Lu}[\\p{L}.]*)?)");
  private static final Set<String> PEOPLE =
      Set.of("author", "owner", "director", "creator", "manager", "agent", "player", "actor");

  private static final List<List<String>> ANSWERS =
      List.of(
          List.of("yes", "no"),
          List.of("y", "n"),
          List.of("true", "false"),
          List.of("t", "f"),
          List.of("1", "0"));

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (column.isStructured() || column.scale().isDate() || !column.isComplete()) {
      return;
    }
    Map<String, String> answers = answers(values);
    Map<String, String> proposals = new LinkedHashMap<>(answers);
    if (!column.scale().isNumber() && values.size() >= 20) {
      proposals.putAll(lists(values));
      proposals.putAll(
          column.isPeople() || ColumnNames.mentions(column.name(), PEOPLE)
              ? names(values)
              : Map.of());
    }
    column
        .selectTexts(proposals.keySet())
        .map(
            odd ->
                Candidate.of(FindingKind.OFF_PATTERN, odd)
                    .proposing(proposals::get)
                    // A comma in a name or a list may mean something of its own.
                    .onlyNoteIf(answers.isEmpty())
                    .showingValues("is written in another way than the rest"))
        .ifPresent(table::report);
  }

  private static Map<String, String> answers(ValueCounts values) {
    Map<String, String> proposals = new LinkedHashMap<>();
    for (List<String> usual : values.size() > 20 ? List.<List<String>>of() : ANSWERS) {
      ValueCounts own = values.filter(value -> usual.contains(Schema.key(value)));
      // Among other letters, y, n and f are codes.
      boolean codes =
          values.values().stream()
              .anyMatch(
                  value ->
                      value.length() == 1
                          && ANSWERS.stream().noneMatch(pair -> pair.contains(Schema.key(value))));
      if (codes || own.size() < 2 || own.total() * 2 <= values.total()) {
        continue;
      }
      for (String value : values.without(own.values()).values()) {
        ANSWERS.stream()
            .filter(other -> other.contains(Schema.key(value)))
            .findFirst()
            .flatMap(
                other ->
                    own.values().stream()
                        .filter(usual.get(other.indexOf(Schema.key(value)))::equalsIgnoreCase)
                        .findFirst())
            .ifPresent(meant -> proposals.put(value, meant));
      }
    }
    return proposals;
  }

  /** Two parts alone may be a place and its country, so a list has three in some cells. */
  private static Map<String, String> lists(ValueCounts values) {
    if (values.top(200).stream().filter(SEPARATOR.asPredicate()).count() < 10) {
      return Map.of();
    }
    ValueCounts separators = values.by(MixedStyles::onlySeparator);
    if (separators.isEmpty() || separators.share(separators.top()) < 0.6) {
      return Map.of();
    }
    String usual = separators.top();
    ValueCounts lists = values.filter(value -> usual.equals(onlySeparator(value)));
    ValueCounts lengths = lists.by(value -> String.valueOf(SEPARATOR.split(value).length));
    // Cells that have two separators show that each means something of its own.
    boolean nested =
        values.share(
                values
                    .filter(
                        value -> onlySeparator(value) == null && SEPARATOR.matcher(value).find())
                    .values())
            > 0.01;
    if (nested
        || lists.total() * 4 < values.total()
        || lengths.share("2") > 0.9
        || !lists.mostly(
            value -> Stream.of(SEPARATOR.split(value)).allMatch(MixedStyles::isItem))) {
      return Map.of();
    }
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : values.values()) {
      String own = onlySeparator(value);
      if (own != null
          && !own.strip().equals(usual.strip())
          && Stream.of(SEPARATOR.split(value, -1)).allMatch(MixedStyles::isItem)
          && !(own.startsWith(",")
              && !usual.startsWith(",")
              && SEPARATOR.split(value).length == 2)) {
        // One comma may be part of an item: Smith, John.
        proposals.put(value, value.replace(own, usual));
      }
    }
    return proposals;
  }

  private static boolean isItem(String text) {
    return !text.isEmpty()
        && text.length() <= 40
        && Character.isLetter(text.charAt(0))
        && text.split(" ").length <= 4;
  }

  private static @Nullable String onlySeparator(String value) {
    List<String> found =
        SEPARATOR
            .matcher(value)
            .results()
            .map(java.util.regex.MatchResult::group)
            .distinct()
            .toList();
    return found.size() == 1 ? found.get(0) : null;
  }

  /** Byron, Ada among Ada Byron, or the reverse, where the given names are the column's own. */
  private static Map<String, String> names(ValueCounts values) {
    if (!values.mostly(PLAIN_NAME.asMatchPredicate().or(TURNED_NAME.asMatchPredicate()))) {
      return Map.of();
    }
    ValueCounts plain = values.filter(PLAIN_NAME.asMatchPredicate());
    ValueCounts turned = values.filter(TURNED_NAME.asMatchPredicate());
    ValueCounts given = plain.by(value -> value.split(" ")[0]);
    if (turned.filter(value -> given.count(value.split(" ")[1]) > 0).total() * 4
        <= turned.total()) {
      return Map.of();
    }
    Map<String, String> proposals = new LinkedHashMap<>();
    if (plain.total() > 2 * turned.total()) {
      turned
          .values()
          .forEach(value -> proposals.put(value, TURNED_NAME.matcher(value).replaceAll("$2$3 $1")));
    } else if (turned.total() > 2 * plain.total()) {
      plain
          .values()
          .forEach(value -> proposals.put(value, value.replaceFirst("(.*) (\\S+)", "$2, $1")));
    }
    return proposals;
  }
}
