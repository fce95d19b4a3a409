package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.spelling.Cells;
import dev.assay.sql.Sql;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Missing cells that matter beyond their count in the column table: ids, text that hides numbers,
 * columns that are almost empty, and cells that are missing by another column's value.
 */
final class MissingValues implements Detector {
  private static final double ALMOST_ALL = 0.95;
  private static final int FEWEST_HOLES = 8;
  private static final int MOST_GROUPINGS = 30;

  /** What a row of a ledger nearly always belongs to, unlike a coupon or a manager. */
  private static final Set<String> PARTIES =
      Set.of(
          "customer",
          "cust",
          "client",
          "account",
          "user",
          "member",
          "patient",
          "order",
          "invoice",
          "product",
          "item",
          "store",
          "shop",
          "employee",
          "student",
          "transaction",
          "payment");

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> groups =
        table
            .compared(column -> column.isPlain() && column.isCategory(200) && !column.isPersonal())
            .stream()
            .limit(MOST_GROUPINGS)
            .toList();
    for (InspectedColumn column : table.columns()) {
      double share = (double) column.facts().missing() / table.rows();
      if (share >= ALMOST_ALL) {
        table.report(almostEmpty(column, share));
      } else if (share > 0) {
        missingId(column, share).ifPresent(table::report);
        nullText(table, column).ifPresent(table::report);
        dependent(table, column, groups).ifPresent(table::report);
      }
    }
  }

  private static Candidate almostEmpty(InspectedColumn column, double share) {
    return new Candidate(FindingKind.ALMOST_EMPTY, column, column.isMissing())
        .counted(column.facts().missing())
        .saying(
            rows ->
                share == 1
                    ? Text.format("{} is empty.", column.name())
                    : Text.format(
                        "{} is almost empty: {} of it is missing.",
                        column.name(),
                        Figures.percent(share)));
  }

  private static Optional<Candidate> missingId(InspectedColumn column, double share) {
    List<String> words = ColumnNames.words(column.name().replaceFirst("(?i)(?<=\\pL)id$", " id"));
    boolean party =
        words.size() == 2
            && PARTIES.contains(words.get(0))
            && Set.of("id", "no", "number", "key").contains(words.get(1));

    return !party || share > 0.5
        ? Optional.empty()
        : Optional.of(
            new Candidate(FindingKind.MISSING, column, column.isMissing())
                .counted(column.facts().missing())
                .blamingCells()
                .inRows(
                    "{} is missing ({}), so a count or a join by it leaves those rows out",
                    column.name(),
                    Figures.percent(share)));
  }

  /** Words that the option {@code missing} lists are NULL already. */
  private static Optional<Candidate> nullText(InspectedTable table, InspectedColumn column) {
    List<String> declared = table.loaded().source().source().options().missing().orElse(List.of());
    ValueCounts words =
        column
            .facts()
            .missingTexts()
            .filter(text -> !Cells.trim(text).isEmpty() && !declared.contains(Cells.trim(text)));
    return words.isEmpty()
            || !column.isText()
            || !(column.scale().isNumber() || column.scale().isDate())
        ? Optional.empty()
        : Optional.of(
            new Candidate(FindingKind.NULL_TEXT, column, column.isOneOf(words.values()))
                .counted(words.total())
                .blamingCells()
                .examples(words.values())
                .inRows(
                    "{} writes a missing value as {}, which keeps the column text",
                    column.name(),
                    Wording.list(words.values(), word -> Wording.quoted(column, word))));
  }

  /** One value of another column, and how often this one is missing under it and elsewhere. */
  private record Split(
      InspectedColumn by, String value, double inside, double outside, double strength) {}

  private static Optional<Candidate> dependent(
      InspectedTable table, InspectedColumn column, List<InspectedColumn> groups) {
    int[] holes =
        IntStream.range(0, column.size())
            .filter(row -> column.cells().code(row) == CodedCells.NONE)
            .toArray();
    return groups.stream()
        .filter(by -> holes.length >= FEWEST_HOLES && !by.equals(column))
        .flatMap(by -> splits(by, holes))
        .max(Comparator.comparingDouble(Split::strength))
        .map(
            split ->
                new Candidate(
                        FindingKind.DEPENDENT_MISSING,
                        List.of(column, split.by()),
                        Sql.and(
                            List.of(
                                column.isMissing(), split.by().isOneOf(List.of(split.value())))))
                    .inRows(
                        "{} is missing where {} is {}: {}{} of those rows, against {} of the others",
                        column.name(),
                        split.by().name(),
                        Wording.quoted(split.by(), split.value()),
                        table.isWhole() ? "" : "about ",
                        Figures.percent(split.inside()),
                        Figures.percent(split.outside())));
  }

  /** The values under which the holes gather far more than chance would have them. */
  private static Stream<Split> splits(InspectedColumn by, int[] holes) {
    CodedCells cells = by.cells();
    int[] missing = new int[cells.values()];
    IntStream.of(holes)
        .map(cells::code)
        .filter(code -> code != CodedCells.NONE)
        .forEach(code -> missing[code]++);
    double overall = (double) holes.length / by.size();
    return IntStream.range(0, missing.length)
        .filter(code -> missing[code] >= FEWEST_HOLES && missing[code] * 4 >= holes.length)
        .mapToObj(
            code -> {
              double others = Math.max(1, by.size() - cells.rowsWith(code));
              double inside = (double) missing[code] / cells.rowsWith(code);
              double outside = (holes.length - missing[code]) / others;
              double error =
                  Math.sqrt(overall * (1 - overall) * (1.0 / cells.rowsWith(code) + 1 / others));
              return new Split(
                  by, cells.valueOf(code), inside, outside, (inside - outside) / error);
            })
        .filter(split -> split.inside() - split.outside() >= 0.25 && split.strength() > 5);
  }
}
