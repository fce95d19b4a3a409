package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Set;

/** NaN and infinities among stored floats, any one of which spoils a sum. */
final class NotFinite implements Detector.OfColumn {
  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    List<String> found =
        column.facts().counts().keySet().stream()
            .filter(value -> value.matches("(?i)-?(nan|inf)"))
            .sorted()
            .toList();
    if (column.facts().type().is(Kind.FLOAT64) && !found.isEmpty()) {
      table.report(
          new Candidate(
                  FindingKind.MIXED_KINDS,
                  column,
                  Sql.expr("IS_NAN({0}) OR IS_INF({0})", column.expr()))
              .examples(found)
              .inRows(
                  column.name()
                      + " is not a finite number, which spoils any sum: "
                      + Wording.values(found)));
      column.claim(Set.copyOf(found));
    }
  }
}
