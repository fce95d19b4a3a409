package dev.assay.profile.finding;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.source.Reading;
import dev.assay.source.ReadingDoubt;
import dev.assay.source.SetAside;
import dev.assay.sql.Sql;
import java.util.List;

/**
 * What a file holds that is in no row, or is a row in doubt. These findings count lines, which no
 * condition on the table selects.
 */
final class UnreadLines implements Detector {
  private static final int MOST_DETAILS = 100;

  @Override
  public void search(InspectedTable table) {
    Reading reading = table.loaded().source().source().reading();
    List<SetAside> damaged = reading.damaged();
    if (!damaged.isEmpty()) {
      SetAside first = damaged.get(0);
      table.report(
          lines(FindingKind.DAMAGED_LINES, damaged.size())
              // What they would have added to a total is unknown.
              .costing(1)
              .details(damaged.stream().limit(MOST_DETAILS).map(SetAside::json).toList())
              .saying(
                  count ->
                      Text.format(
                          "{} in no row or total, starting with {}:{} ({}).",
                          Figures.count(
                              count, "line is damaged and is", "lines are damaged and are"),
                          first.file(),
                          String.valueOf(first.line()),
                          first.reason())));
    }
    for (ReadingDoubt doubt : reading.doubts()) {
      table.report(
          lines(kindOf(doubt), doubt.lines())
              .costing(0)
              .saying(count -> Text.of(doubt.sentence() + ".")));
    }
  }

  private static FindingKind kindOf(ReadingDoubt doubt) {
    return switch (doubt.kind()) {
      case BLANK_LINES -> FindingKind.BLANK_LINES;
      case OTHER_TABLES -> FindingKind.OTHER_TABLES;
      case ODD_ROW -> FindingKind.ODD_ROW;
      case UNBALANCED_TOTAL -> FindingKind.UNBALANCED_TOTAL;
    };
  }

  private static Candidate lines(FindingKind kind, long count) {
    return new Candidate(kind, List.of(), Sql.FALSE).counted(count);
  }
}
