package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type.Kind;
import java.util.Set;

/** NaN and infinities among floats, any one of which spoils a sum. */
final class NotFinite implements Detector.OfColumn {
  private static final Set<String> TEXTS =
      Set.of("nan", "-nan", "inf", "-inf", "infinity", "-infinity");

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (column.facts().type().is(Kind.FLOAT64)) {
      column
          .select(
              value -> TEXTS.contains(Schema.key(value)),
              () -> Sql.expr("IS_NAN({0}) OR IS_INF({0})", column.expr()))
          .map(
              odd ->
                  Candidate.of(FindingKind.MIXED_KINDS, odd)
                      .costing(1)
                      .showingValues("is not a finite number, which spoils any sum"))
          .ifPresent(table::report);
    }
  }
}
