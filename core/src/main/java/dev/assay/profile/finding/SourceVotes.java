package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A table in which several sources report on each thing, and do not always agree. */
record SourceVotes(Grouping things, Set<InspectedColumn> attributes, double fit, boolean disputed) {
  private static final Set<String> SOURCES =
      Set.of(
          "source", "src", "site", "website", "provider", "feed", "system", "reporter", "origin");
  private static final double ATTRIBUTE = 0.3;
  private static final double AGREED = 0.97;
  private static final int MOST_KEYS = 30;

  /** For each column that describes the things, its dependency on them. */
  static List<Dependency> in(Map<InspectedColumn, int[]> columns) {
    List<InspectedColumn> names =
        columns.keySet().stream()
            .filter(
                column ->
                    Dependency.canDetermine(column)
                        && !column.scale().isDate()
                        && column.cells().values() >= 5)
            .toList();
    boolean sourced =
        columns.keySet().stream().anyMatch(column -> ColumnNames.mentions(column.name(), SOURCES));
    Stream<List<InspectedColumn>> daily =
        columns.keySet().stream()
            .filter(column -> sourced && column.scale().isDate())
            .limit(1)
            .flatMap(day -> names.stream().map(name -> List.of(name, day)));
    return Stream.concat(names.stream().map(List::of), daily)
        .limit(MOST_KEYS)
        .flatMap(key -> of(new Grouping(key), columns).stream())
        .max(Comparator.comparingDouble(entities -> entities.fit))
        .filter(entities -> entities.disputed)
        .map(SourceVotes::vote)
        .orElse(List.of());
  }

  private static Optional<SourceVotes> of(Grouping things, Map<InspectedColumn, int[]> columns) {
    int rows = things.key.get(0).size();
    if (things.groups.length < 10 || things.repeats() * 2 < rows) {
      return Optional.empty();
    }
    Map<InspectedColumn, Grouping.Agreement> agreements = new LinkedHashMap<>();
    columns.forEach(
        (column, codes) -> {
          if (!things.key.contains(column)) {
            agreements.put(column, things.agreement(column, codes));
          }
        });
    List<InspectedColumn> onceEach =
        agreements.entrySet().stream()
            .filter(
                each ->
                    each.getValue().pairs() < each.getValue().chance() / 5
                        && each.getKey().isCategory(200))
            .map(Map.Entry::getKey)
            .toList();
    Optional<InspectedColumn> source =
        onceEach.stream()
            .filter(column -> !column.scale().isDate() && !column.scale().isAmount())
            .max(Comparator.comparing(column -> ColumnNames.mentions(column.name(), SOURCES)));
    boolean named =
        source.filter(column -> ColumnNames.mentions(column.name(), SOURCES)).isPresent();
    // With no column called a source, only agreement on values that chance would not repeat is a
    // sign. A thing seen on many days may simply have changed.
    agreements
        .values()
        .removeIf(each -> each.strength() < ATTRIBUTE || (!named && each.chance() > 0.05));
    long open = agreements.values().stream().filter(each -> each.pairs() < AGREED).count();
    boolean disputed =
        named
            ? open > 0
            : open >= 2
                && source.isPresent()
                && things.repeats() * 3 >= rows * 2
                && onceEach.stream().noneMatch(column -> column.scale().isDate());
    // The key is the one that explains most, whether or not it leaves anything to dispute.
    double fit =
        agreements.values().stream().mapToDouble(each -> each.strength() * each.strength()).sum()
            * things.repeats()
            * (named ? 10 : 1);
    return Optional.of(new SourceVotes(things, agreements.keySet(), fit, disputed));
  }

  private List<Dependency> vote() {
    return attributes.stream()
        .map(column -> new Dependency(things, column, 1, true, false))
        .toList();
  }
}
