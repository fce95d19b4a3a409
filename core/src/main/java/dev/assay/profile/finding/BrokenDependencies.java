package dev.assay.profile.finding;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rows that disagree with the others of their group, where one column nearly determines
 * another.
 */
final class BrokenDependencies implements Detector.OfColumn {
  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    table.dependencies().stream()
        .filter(each -> each.to().equals(column))
        .min(
            Comparator.comparingDouble((Dependency each) -> -each.agreement())
                .thenComparingInt(each -> each.from().get(0).codes()))
        .ifPresent(best -> search(table, best));
  }

  private static void search(InspectedTable table, Dependency best) {
    InspectedColumn column = best.to();
    List<InspectedColumn> all = Stream.concat(Stream.of(column), best.from().stream()).toList();
    List<Candidate.Suspect> suspects = new ArrayList<>();
    Set<List<Expr>> pairs = new LinkedHashSet<>();
    List<String> odd = new ArrayList<>();
    String example = "";
    int[] sound = column.soundCodes();
    for (int row = 0; row < column.size(); row++) {
      int usual = best.expected()[row];
      if (usual == InspectedColumn.NONE || column.code(row) == usual) {
        continue;
      }
      if (sound[row] == InspectedColumn.NONE) {
        column.propose(row, column.valueOf(usual));
        continue;
      }
      int at = row;
      blame(table, best, row).ifPresent(suspects::add);
      odd.add(column.valueOf(column.code(row)));
      pairs.add(all.stream().map(each -> each.literal(each.valueOf(each.code(at)))).toList());
      example =
          example.isEmpty()
              ? best.from().stream()
                      .map(each -> Wording.quoted(each.valueOf(each.code(at))))
                      .collect(joining(" on "))
                  + " mostly goes with "
                  + Wording.quoted(column.valueOf(usual))
                  + ", but also with "
                  + Wording.quoted(odd.get(0))
              : example;
    }
    if (suspects.isEmpty()) {
      return;
    }
    Expr where =
        table.sampleIsWhole() && pairs.size() <= 12
            ? Conditions.oneOfRows(Conditions.exprs(all), List.copyOf(pairs))
            : Sql.expr(
                "({0}, {1}) IN (SELECT ({0}, {1}) FROM source WHERE {2} GROUP BY {0}, {1} QUALIFY RANK() OVER (PARTITION BY {0} ORDER BY COUNT(*) DESC) > 1)",
                Conditions.exprs(best.from()),
                column.expr(),
                Sql.and(all.stream().map(InspectedColumn::isFilled).toList()));
    Candidate candidate =
        new Candidate(FindingKind.BROKEN_DEPENDENCY, all, where)
            .examples(odd)
            .inRows(
                column.name()
                    + " differs from that of most rows with the same "
                    + Wording.names(best.from())
                    + ": "
                    + example);
    suspects.forEach(
        suspect -> candidate.suspect(suspect.row(), suspect.column(), suspect.proposed()));
    table.report(candidate);
  }

  /**
   * Where a city and a state agree with each other and not with the postcode, the postcode is the
   * wrong one, unless something vouches for it too.
   */
  private static Optional<Candidate.Suspect> blame(
      InspectedTable table, Dependency broken, int row) {
    List<InspectedColumn> outvoting =
        table.dependencies().stream()
            .filter(each -> each.from().equals(broken.from()) && each.isBrokenIn(row))
            .map(Dependency::to)
            .toList();
    boolean united =
        broken.agreement() != Dependency.BY_VOTE
            && table.dependencies().stream()
                .anyMatch(
                    each ->
                        outvoting.containsAll(each.from())
                            && outvoting.contains(each.to())
                            && each.holdsIn(row));
    InspectedColumn from = broken.from().get(0);
    // A third column may side with this cell, against the one that seemed to determine it.
    boolean fromIsOutvoted =
        table.dependencies().stream()
            .filter(each -> each.to().equals(from) && each.isBrokenIn(row))
            .anyMatch(
                against ->
                    table.dependencies().stream()
                        .anyMatch(
                            each ->
                                each.from().equals(against.from())
                                    && each.to().equals(broken.to())
                                    && each.holdsIn(row)));
    if (fromIsOutvoted && broken.agreement() != Dependency.BY_VOTE) {
      return Optional.empty();
    }
    if (!united) {
      return Optional.of(
          new Candidate.Suspect(row, broken.to(), broken.to().valueOf(broken.expected()[row])));
    }
    return table.dependencies().stream()
            .anyMatch(each -> each.to().equals(from) && each.holdsIn(row))
        ? Optional.empty()
        : Optional.of(new Candidate.Suspect(row, from, ""));
  }
}
