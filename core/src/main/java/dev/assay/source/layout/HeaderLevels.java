package dev.assay.source.layout;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the rows above and below a header's main one that belong to it. */
final class HeaderLevels {
  private static final int MOST_ABOVE = 2;
  private static final int MOST_LEVELS = 5;
  private static final int FEWEST_FACTS = 4;

  /** Above names that need no more, a longer text is a title rather than the name of a group. */
  private static final int MOST_WORDS = 6;

  /** An account or the like, where a group might be named by a year or a day. */
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d{9,}");

  private final TableStart start;
  private final List<LayoutRow> rows;
  private final ColumnKinds kinds;

  HeaderLevels(TableStart start) {
    this.start = start;
    rows = start.rows();
    kinds = start.kinds();
  }

  /**
   * The number of rows below a first row of names that give facts about each column, such as "Unit"
   * and "Series start", as statistics offices publish series. Their labels stand where dates
   * follow.
   */
  int factsAboutColumns() {
    int labels = kinds.firstColumn();
    LayoutRow names = rows.get(0);
    if (!kinds.holdsOnlyFigures(labels)
        || names.filled() < Math.max(2, kinds.usualFill() - 1)
        || kinds.fitting(names) > 0) {
      return 0;
    }
    List<LayoutRow> facts =
        rows.stream()
            .skip(1)
            .takeWhile(row -> row.kind(labels) == CellKind.TEXT && !row.followsBlank())
            .toList();
    if (facts.size() < FEWEST_FACTS || facts.size() >= rows.size() - 2) {
      return 0;
    }
    int ofData = rows.get(facts.size() + 1).filled();
    boolean block =
        facts.stream().map(LayoutRow::label).distinct().count() == facts.size()
            && holdsForMost(facts, row -> kinds.fitting(row) == 0)
            && holdsForMost(facts, row -> row.filled() >= ofData)
            && facts.get(facts.size() - 1).filled() <= names.filled() + 1;
    return block ? facts.size() : 0;
  }

  private static boolean holdsForMost(List<LayoutRow> rows, Predicate<LayoutRow> test) {
    return rows.stream().filter(test).count() * 2 > rows.size();
  }

  /** The highest of the rows that name groups of columns above the main row. */
  int top(int main) {
    int top = main;
    while (top > 0 && main - top < MOST_LEVELS - 1 && isLevel(top - 1, main)) {
      top--;
    }
    return top;
  }

  private boolean isLevel(int index, int main) {
    LayoutRow row = rows.get(index);
    List<LayoutRow> levels = rows.subList(index + 1, main + 1);
    if (kinds.hasRecordType() && start.hasOtherWidth(row) && row.hasValues()) {
      return false;
    }
    return tellsApart(row, levels)
        || (index == main - 1
            && main + 1 < rows.size()
            && complements(row, rows.get(main), rows.get(main + 1)))
        || (levels.size() <= MOST_ABOVE
            && (!levels.get(0).followsBlank() || isMergedAbove(row, levels))
            && namesGroups(row, rows.get(main), repeatedNames(levels) > 0));
  }

  /**
   * Whether a row and the names below a thin empty one each name values that the other does not.
   */
  static boolean complements(LayoutRow row, LayoutRow names, LayoutRow data) {
    return names.blanksAbove == 1
        && !row.isLabelled()
        && !row.hasValues()
        && !names.hasValues()
        && namedOnlyBy(row, names, data) > 1
        && namedOnlyBy(names, row, data) > 1;
  }

  private static long namedOnlyBy(LayoutRow row, LayoutRow other, LayoutRow data) {
    return row.columns()
        .filter(
            column -> column > data.first() && data.kind(column).isValue() && !other.has(column))
        .count();
  }

  /** Whether a row makes most repeated names different. A thin empty row may lie below it. */
  static boolean tellsApart(LayoutRow row, List<LayoutRow> levels) {
    if (row.filled() < 2 || row.isLabelled() || levels.get(0).blanksAbove > 1) {
      return false;
    }
    long repeated = repeatedNames(levels);
    return repeated > 1
        && repeatedNames(Stream.concat(Stream.of(row), levels.stream()).toList()) * 3 <= repeated;
  }

  /** Whether a row has several merged groups, and only a thin empty row is between it and names. */
  static boolean isMergedAbove(LayoutRow row, List<LayoutRow> levels) {
    return levels.get(0).blanksAbove == 1
        && !row.isLabelled()
        && !row.hasValues()
        && mergedGroups(row, levels.get(levels.size() - 1)) > 1;
  }

  private static long repeatedNames(List<LayoutRow> levels) {
    List<String> names =
        HeaderNames.joined(levels).stream().filter(name -> !name.isBlank()).toList();
    return names.size() - names.stream().distinct().count();
  }

  /** The row after the last that holds names. */
  int bottom(int top, int main) {
    int bottom = main + 1;
    while (bottom < rows.size() - 1
        && bottom - top < MOST_LEVELS
        && continues(rows.subList(top, bottom), bottom)) {
      bottom++;
    }
    return bottom;
  }

  private boolean namesGroups(LayoutRow row, LayoutRow main, boolean namesRepeat) {
    boolean details =
        row.columns()
            .mapToObj(row::cell)
            .anyMatch(
                cell ->
                    cell.endsWith(":")
                        || cell.contains(": ")
                        || LONG_NUMBER.matcher(cell).matches());
    int extent =
        rows.stream().dropWhile(each -> each != main).mapToInt(LayoutRow::extent).max().orElse(0);
    long merged = mergedGroups(row, main) + (headsAllValues(row, main) ? 1 : 0);
    if ((details && merged < 3)
        || row.isFailedFormula()
        || row.extent() > extent
        || row.isPivotCaption()) {
      return false;
    }
    if (merged > 0 || row.filled() == 1) {
      return merged > 0 || (row.first() > main.first() && namesRepeat);
    }
    if (main.isComplete() && row.first() <= main.first() && TableNotes.words(row) > MOST_WORDS) {
      return false;
    }
    boolean gapped = row.filled() < row.extent() - main.first() || !start.hasOtherWidth(row);
    return gapped
        && (!main.isDistinct()
            || (row.first() < main.first() && kinds.holdsValues(row.first()))
            || !isKeyAndValue(row, main));
  }

  /** Whether a few words are merged over names that repeat, beside a corner that has none. */
  private boolean headsAllValues(LayoutRow row, LayoutRow main) {
    return row.filled() == 1
        && !main.isDistinct()
        && row.first() == main.first()
        && row.first() > kinds.firstColumn()
        && TableNotes.words(row) <= 3
        && row.raw.spans().stream().anyMatch(span -> span.first() == row.first());
  }

  private static long mergedGroups(LayoutRow row, LayoutRow main) {
    return row.raw.spans().stream()
        .filter(span -> span.first() > main.first() && row.has(span.first()))
        .count();
  }

  /** Two cells at the left, as in "Account,123", unless the second could head the values. */
  private boolean isKeyAndValue(LayoutRow row, LayoutRow main) {
    boolean pair =
        row.filled() == 2 && row.first() <= main.first() && row.extent() == row.first() + 2;
    return pair
        && (row.hasValues() || start.hasOtherWidth(row) || !kinds.names(row, row.first() + 1));
  }

  /** Whether the row below some names holds more of them. */
  private boolean continues(List<LayoutRow> above, int index) {
    LayoutRow row = rows.get(index);
    LayoutRow last = rows.get(index - 1);
    IntPredicate unnamed = column -> above.stream().noneMatch(level -> level.has(column));
    if (row.followsBlank() || row.raw.flaw() != null || row.raw.cells().equals(last.raw.cells())) {
      return false;
    }
    // Saved as text, a name that was merged over two rows may stand in both.
    if (row.filled() < last.filled()
        && kinds.isNames(row)
        && row.columns().allMatch(i -> row.cell(i).equals(last.cell(i)))) {
      return true;
    }
    if (!kinds.hasValues()) {
      return !last.raw.spans().isEmpty() && row.columns().anyMatch(unnamed);
    }
    if (row.columns()
        .allMatch(
            column ->
                column <= kinds.firstColumn()
                    || (unnamed.test(column) && !kinds.holdsValues(column)))) {
      return above.size() > 1 && namesTheIndex(row, rows.get(index + 1), unnamed);
    }
    if (!start.isNames(row)) {
      return false;
    }
    // Under an empty corner, a number is a row's index, even if the rest happen to count upwards.
    IntPredicate mayName = column -> column > kinds.firstColumn() || kinds.isNames(row);
    return row.columns().filter(kinds::holdsValues).anyMatch(unnamed.and(mayName))
        || addsToFullNames(row, last, index);
  }

  /** Below several levels, pandas writes a row that names just the columns of labels. */
  private boolean namesTheIndex(LayoutRow row, LayoutRow next, IntPredicate unnamed) {
    return start.delimited()
        && !start.hasOtherWidth(row)
        && start.isData(next)
        && !row.hasValues()
        && (row.columns().allMatch(unnamed) || (kinds.isNames(row) && !row.label().contains(" ")));
  }

  /** Where every value has a name already, a row of words may be bad data, so it takes more. */
  private boolean addsToFullNames(LayoutRow row, LayoutRow last, int index) {
    if (!row.columns().filter(kinds::holdsValues).allMatch(column -> kinds.names(row, column))) {
      return false;
    }
    boolean differ = start.differentNames(row) > 1;
    if (!last.isDistinct() && differ) {
      return true;
    }
    int first = kinds.firstColumn();
    boolean noLabelOfItsOwn =
        kinds.isUsuallyFilled(first)
            && (!row.has(first) || row.cell(first).equals(last.cell(first)));
    boolean manyNames =
        differ
            && row.columns().filter(kinds::holdsOnlyValues).count() > 2
            && rows.size() - index > 2;
    boolean namesDates =
        differ && kinds.holdsOnlyMoments(first) && kinds.names(row, first) && kinds.isWellKnown();
    return (noLabelOfItsOwn || manyNames || namesDates || (!differ && isSetOff(row, index)))
        && !Units.isRow(row, kinds);
  }

  /** Whether a row names several columns of values, and a blank row parts it from unspaced data. */
  private boolean isSetOff(LayoutRow row, int index) {
    return kinds.naming(row) > 1
        && rows.get(index + 1).followsBlank()
        && rows.stream().skip(index + 2L).limit(2).anyMatch(next -> !next.followsBlank());
  }
}
