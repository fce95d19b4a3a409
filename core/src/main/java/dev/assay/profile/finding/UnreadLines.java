package dev.assay.profile.finding;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.source.Reading;
import dev.assay.source.SetAside;
import dev.assay.source.Source;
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
    Source source = table.loaded().source().source();
    Reading reading = source.reading();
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
    reading
        .manyBlankLines(source.estimatedRows())
        .ifPresent(
            sentence ->
                table.report(
                    lines(FindingKind.BLANK_LINES, reading.blankLines().orElseThrow())
                        .costing(0)
                        .saying(count -> Text.of(sentence))));
    doubts(
        table,
        reading,
        Reading.Doubt.Kind.ANOTHER_TABLE,
        FindingKind.OTHER_TABLES,
        "Another table starts at {}, and was not read. The table-number option chooses one.");
    doubts(
        table,
        reading,
        Reading.Doubt.Kind.UNBALANCED_TOTAL,
        FindingKind.UNBALANCED_TOTAL,
        "The row at {} is labelled as a total, but not every number in it adds up. It counts as a row.");
  }

  private static void doubts(
      InspectedTable table,
      Reading reading,
      Reading.Doubt.Kind doubt,
      FindingKind kind,
      String sentence) {
    List<String> places =
        reading.doubts().stream()
            .filter(each -> each.kind() == doubt)
            .map(each -> each.place().file() + ":" + each.place().line())
            .toList();
    if (!places.isEmpty()) {
      table.report(
          lines(kind, places.size())
              .saying(count -> Text.format(sentence, Figures.list(places, 3))));
    }
  }

  private static Candidate lines(FindingKind kind, long count) {
    return new Candidate(kind, List.of(), Sql.FALSE).counted(count);
  }
}
