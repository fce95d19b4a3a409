package dev.assay.profile.finding;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.stream.Stream;

/** Keys that are missing, or shared by different rows; and ids that are not the key they seem. */
final class KeyFaults implements Detector {
  private final Findings.RowFacts facts;

  KeyFaults(Findings.RowFacts facts) {
    this.facts = facts;
  }

  @Override
  public void search(InspectedTable table) {
    facts.key().ifPresentOrElse(key -> search(table, key), () -> repeatedId(table));
  }

  private static void search(InspectedTable table, KeyCounts key) {
    List<InspectedColumn> columns = table.named(key.columns());
    String names = String.join(",", key.columns());
    if (key.conflictingKeys() > 0) {
      Stream<Expr> filled =
          columns.stream()
              .filter(column -> column.facts().missing() > 0)
              .map(InspectedColumn::isFilled);
      Expr conflicts =
          Sql.and(
              Stream.concat(
                      Stream.of(Conditions.disagreeing(table, columns, table.columns())), filled)
                  .toList());
      table.report(
          new Candidate(FindingKind.CONFLICTING_KEY, columns, conflicts)
              .about(names)
              .counted(key.conflictingRows())
              .costing((double) (key.extraRows() - key.exactCopies()) / table.rows())
              .examples(key.examples())
              .saying(
                  rows ->
                      Text.format(
                          "{} of {} {} shared by {} that differ ({}'{}'), which removing copies would not fix.",
                          Figures.count(key.conflictingKeys(), "value"),
                          names,
                          key.conflictingKeys() == 1 ? "is" : "are",
                          Wording.rows(rows),
                          key.conflictingKeys() == 1 ? "" : "such as ",
                          Text.cells(key.columns(), String.join(", ", key.examples())))));
    }
    table.report(
        new Candidate(
                FindingKind.MISSING_KEY,
                columns,
                Sql.or(columns.stream().map(InspectedColumn::isMissing).toList()))
            .about(names)
            .counted(key.nullKeys())
            .inRows("the key {} is missing", names));
  }

  private void repeatedId(InspectedTable table) {
    table
        .compared(
            column ->
                column.isPlain()
                    && column.isIdentifier()
                    && column.facts().distinct() * 10 >= column.filled() * 3
                    && column.facts().distinct() < column.filled() - facts.copies().surplus()
                    && !column.isPersonal())
        .stream()
        .findFirst()
        .map(
            column ->
                new Candidate(
                        FindingKind.REPEATED_ID,
                        column,
                        Sql.and(
                            List.of(
                                column.isFilled(), Conditions.repeated(table, List.of(column)))))
                    .saying(
                        rows ->
                            Text.format(
                                "{} does not identify a row: {} cover {}, and {} of these share theirs.",
                                column.name(),
                                Figures.count(column.facts().distinct(), "value"),
                                Wording.rows(column.filled()),
                                Figures.count(rows))))
        .ifPresent(table::report);
  }
}
