package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table in which several sources report on each thing, and do not always agree. */
final class SourceVotes {
  private static final Set<String> SOURCES =
      Set.of(
          "source", "src", "site", "website", "provider", "feed", "system", "reporter", "origin");
  private static final double ATTRIBUTE = 0.3;
  private static final double AGREED = 0.97;
  private static final int MOST_KEYS = 30;
  private static final int ROUNDS = 3;

  private final Grouping things;
  private final Optional<InspectedColumn> source;
  private final Map<InspectedColumn, int[]> attributes;
  private final double fit;
  private final boolean disputed;

  private SourceVotes(
      Grouping things,
      Optional<InspectedColumn> source,
      Map<InspectedColumn, int[]> attributes,
      double fit,
      boolean disputed) {
    this.things = things;
    this.source = source;
    this.attributes = attributes;
    this.fit = fit;
    this.disputed = disputed;
  }

  /** For each column that describes the things, the value that each row should have. */
  static List<Dependency> in(Map<InspectedColumn, int[]> columns) {
    List<InspectedColumn> names =
        columns.keySet().stream()
            .filter(
                column ->
                    Dependency.canDetermine(column)
                        && !column.scale().isDate()
                        && column.codes() >= 5)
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
    Map<InspectedColumn, int[]> attributes = new LinkedHashMap<>(columns);
    attributes.keySet().retainAll(agreements.keySet());
    return Optional.of(new SourceVotes(things, source, attributes, fit, disputed));
  }

  /** A source that is usually outvoted counts for less, which settles ties. */
  private List<Dependency> vote() {
    int rows = things.key.get(0).size();
    int[] sources =
        IntStream.range(0, rows)
            .map(row -> source.map(column -> column.code(row) + 1).orElse(0))
            .toArray();
    double[] trust = new double[source.map(InspectedColumn::codes).orElse(0) + 1];
    Arrays.fill(trust, 1);
    List<Dependency> votes = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      votes.clear();
      double[] right = new double[trust.length];
      double[] said = new double[trust.length];
      attributes.forEach(
          (column, codes) -> {
            int[] expected = favourites(codes, row -> trust[sources[row]]);
            for (int row = 0; row < rows; row++) {
              if (codes[row] != InspectedColumn.NONE && expected[row] != InspectedColumn.NONE) {
                said[sources[row]]++;
                right[sources[row]] += codes[row] == expected[row] ? 1 : 0;
              }
            }
            votes.add(new Dependency(things.key, column, Dependency.BY_VOTE, expected));
          });
      Arrays.setAll(
          trust, each -> Math.log(2 + (right[each] + 1) / (said[each] - right[each] + 1)));
    }
    return votes;
  }

  private int[] favourites(int[] codes, java.util.function.IntToDoubleFunction weight) {
    int[] expected = new int[codes.length];
    Arrays.fill(expected, InspectedColumn.NONE);
    for (int[] rows : things.groups) {
      Map<Integer, Double> votes = new HashMap<>();
      for (int row : rows) {
        if (codes[row] != InspectedColumn.NONE) {
          votes.merge(codes[row], weight.applyAsDouble(row), Double::sum);
        }
      }
      double most = votes.values().stream().max(Double::compare).orElse(0.0);
      List<Integer> best =
          votes.entrySet().stream()
              .filter(vote -> vote.getValue() > most - 1e-9)
              .map(Map.Entry::getKey)
              .toList();
      for (int row : rows) {
        expected[row] = best.size() == 1 ? best.get(0) : InspectedColumn.NONE;
      }
    }
    return expected;
  }
}
