package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.stream.Stream;

/** Keys that are missing, or shared by different rows; and ids that are not the key they seem. */
final class KeyFaults implements Detector {
  @Override
  public void search(InspectedTable table) {
    KeyCounts key = table.facts().key();
    if (key == null) {
      repeatedId(table);
      return;
    }
    List<InspectedColumn> columns = table.key();
    String names = String.join(",", key.columns());
    Expr conflicts =
        Sql.and(
            Stream.concat(
                    Stream.of(Conditions.disagreeing(columns, table.columns())),
                    columns.stream()
                        .filter(column -> column.facts().missing() > 0)
                        .map(InspectedColumn::isFilled))
                .toList());
    table.report(
        new Candidate(FindingKind.CONFLICTING_KEY, columns, conflicts)
            .about(names)
            .counted(key.conflictingRows())
            .examples(key.examples())
            .saying(
                rows ->
                    Figures.count(key.conflictingKeys(), "value")
                        + " of "
                        + names
                        + (key.conflictingKeys() == 1 ? " is" : " are")
                        + " shared by different rows ("
                        + Wording.values(key.examples())
                        + "), which removing copies would not fix."));
    table.report(
        new Candidate(
                FindingKind.MISSING_KEY,
                columns,
                Sql.or(columns.stream().map(InspectedColumn::isMissing).toList()))
            .about(names)
            .counted(key.nullKeys())
            .inRows("the key " + names + " is missing"));
  }

  private static void repeatedId(InspectedTable table) {
    table
        .columns(
            column ->
                column.isPlain()
                    && ColumnNames.isIdentifier(column.name())
                    && !column.isPersonal()
                    && column.facts().distinct() * 10 >= column.filled() * 3
                    && column.facts().distinct() < column.filled() - table.facts().duplicateRows())
        .stream()
        .limit(1)
        .forEach(
            column ->
                table.report(
                    new Candidate(
                            FindingKind.REPEATED_ID, column, Conditions.repeated(List.of(column)))
                        .saying(
                            rows ->
                                column.name()
                                    + " does not identify a row: "
                                    + Figures.count(column.facts().distinct(), "value")
                                    + " cover "
                                    + Wording.rows(column.filled())
                                    + ", and "
                                    + Figures.count(rows)
                                    + " of these share theirs.")));
  }
}
