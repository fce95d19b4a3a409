package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells two things of nearly one name from two spellings of one thing. Glendale is in Arizona and
 * Glen Dale in West Virginia, so a spelling must share its state, or the like, with the usual one.
 */
final class Namesakes {
  /** Words for a column that says which of several things of one name is meant. */
  private static final Set<String> SETTINGS =
      Set.of(
          "state", "st", "stabbr", "stabr", "province", "country", "brand", "make", "manufacturer");

  /** Words for things that may share a name. */
  private static final Set<String> NAMED =
      Set.of(
          "name",
          "city",
          "town",
          "village",
          "municipality",
          "county",
          "cnty",
          "district",
          "street",
          "location",
          "place",
          "school",
          "hospital",
          "product",
          "model");

  /** Fewer values than this are a list of kinds, and the same in every state. */
  private static final int FEWEST_NAMES = 30;

  /** More than this are names, whatever the column is called. */
  private static final int MANY_NAMES = 1000;

  private static final int MOST_SETTINGS = 3;
  private static final int MOST_QUERIES = 12;

  private final Engine engine;
  private int queries;

  Namesakes(Engine engine) {
    this.engine = engine;
  }

  /** Those of some corrections that no other column speaks against. */
  Map<String, String> confirmed(
      InspectedTable table, InspectedColumn column, Map<String, String> corrections) {
    List<InspectedColumn> settings =
        corrections.isEmpty()
                || column.facts().distinct() < FEWEST_NAMES
                || ColumnNames.mentions(column.name(), SETTINGS)
                || (!ColumnNames.mentions(column.name(), NAMED)
                    && column.facts().distinct() < MANY_NAMES)
            ? List.of()
            : table.compared(other -> isSetting(other, column)).stream()
                .limit(MOST_SETTINGS)
                .toList();
    if (settings.isEmpty()) {
      return corrections;
    }
    if (queries++ >= MOST_QUERIES) {
      return new LinkedHashMap<>();
    }

    Set<String> names = new TreeSet<>(corrections.keySet());
    names.addAll(corrections.values());
    Map<String, Set<List<@Nullable Object>>> places = new HashMap<>();
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT DISTINCT {0}, {1} FROM {2} WHERE {0} IN ({3})",
                column.plan().text(),
                settings.stream()
                    .map(each -> Sql.expr("UPPER(TRIM({0}))", each.plan().text()))
                    .toList(),
                table.loaded().table(),
                List.copyOf(names)))) {
      places
          .computeIfAbsent(String.valueOf(row.get(0)), name -> new HashSet<>())
          .add(row.values().subList(1, row.values().size()));
    }
    Map<String, String> confirmed = new LinkedHashMap<>(corrections);
    confirmed
        .entrySet()
        .removeIf(
            pair ->
                Collections.disjoint(
                    places.getOrDefault(pair.getKey(), Set.of()),
                    places.getOrDefault(pair.getValue(), Set.of())));
    return confirmed;
  }

  /** A place or a maker, or the id of what the column names: provider_id beside provider_name. */
  private static boolean isSetting(InspectedColumn other, InspectedColumn column) {
    List<String> words = ColumnNames.words(column.name());
    boolean ownId =
        words.size() == 2
            && words.get(1).equals("name")
            && ColumnNames.words(other.name()).equals(List.of(words.get(0), "id"))
            && other.facts().distinct() < other.filled();
    return other.isPlain()
        && other.facts().distinct() > 1
        && (ownId || ColumnNames.mentions(other.name(), SETTINGS));
  }
}
