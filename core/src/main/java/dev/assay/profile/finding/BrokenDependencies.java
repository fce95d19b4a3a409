package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The rows that disagree with the others of their group, where one column nearly determines
 * another.
 */
final class BrokenDependencies implements Detector.OfColumn {
  @Override
  public void search(Survey survey, SurveyedColumn column) {
    List<Dependency> determinants =
        survey.dependencies().stream()
            .filter(each -> each.to().equals(column))
            .sorted(
                Comparator.comparingDouble((Dependency each) -> -each.agreement())
                    .thenComparingInt(each -> each.from().codes()))
            .toList();
    if (determinants.isEmpty()) {
      return;
    }
    Dependency best = determinants.get(0);
    SurveyedColumn from = best.from();
    List<Lead.Suspect> suspects = new ArrayList<>();
    Set<List<Expr>> pairs = new LinkedHashSet<>();
    String example = "";
    int[] sound = column.soundCodes();
    for (int row = 0; row < column.size(); row++) {
      int usual =
          from.code(row) == SurveyedColumn.NONE
              ? SurveyedColumn.NONE
              : best.usual()[from.code(row)];
      if (usual == SurveyedColumn.NONE || column.code(row) == usual) {
        continue;
      }
      if (sound[row] == SurveyedColumn.NONE) {
        column.propose(row, column.valueOf(usual));
        continue;
      }
      suspects.add(new Lead.Suspect(row, column, column.valueOf(usual)));
      pairs.add(
          List.of(
              from.literal(from.valueOf(from.code(row))),
              column.literal(column.valueOf(column.code(row)))));
      example =
          example.isEmpty()
              ? Wording.quoted(from.valueOf(from.code(row)))
                  + " mostly goes with "
                  + Wording.quoted(column.valueOf(usual))
                  + ", but also with "
                  + Wording.quoted(column.valueOf(column.code(row)))
              : example;
    }
    if (suspects.isEmpty()) {
      return;
    }
    Expr where =
        survey.sampleIsWhole() && pairs.size() <= 12
            ? Conditions.oneOfRows(List.of(from.expr(), column.expr()), List.copyOf(pairs))
            : Sql.expr(
                "({0}, {1}) IN (SELECT ({0}, {1}) FROM source WHERE {2} AND {3} GROUP BY {0}, {1} QUALIFY RANK() OVER (PARTITION BY {0} ORDER BY COUNT(*) DESC) > 1)",
                from.expr(), column.expr(), from.isFilled(), column.isFilled());
    Lead lead =
        new Lead(FindingKind.BROKEN_DEPENDENCY, List.of(column, from), where)
            .examples(
                suspects.stream()
                    .map(suspect -> column.valueOf(column.code(suspect.row())))
                    .toList())
            .inRows(
                column.name()
                    + " differs from that of most rows with the same "
                    + from.name()
                    + ": "
                    + example);
    suspects.forEach(suspect -> lead.suspect(suspect.row(), column, suspect.proposed()));
    survey.report(lead);
  }
}
