package dev.assay.source.text;

import java.util.List;
import java.util.regex.Pattern;

/** What part single quotes play in delimited text. */
enum SingleQuotes {
  /** They are text. */
  NONE,
  ONLY,
  BESIDE_DOUBLE;

  private static final int LINES_TRIED = 200;
  private static final int FEWEST_NAMES = 3;

  static SingleQuotes of(String head, char mark) {
    if (!head.contains("'" + mark) && !head.contains(mark + "'")) {
      return NONE;
    }
    String edge = Pattern.quote(String.valueOf(mark));
    Pattern opening = Pattern.compile("(?<=^|" + edge + ")'");
    Pattern cell = Pattern.compile(opening + "[^']*'(?=$|" + edge + ")");
    List<String> lines = head.lines().limit(LINES_TRIED).filter(line -> !line.isBlank()).toList();
    long quoted = lines.stream().filter(cell.asPredicate()).count();
    boolean nearlyAll = quoted * 10 >= (lines.size() - 1) * 9L;
    if (head.contains(mark + "\"") || head.contains("\"" + mark)) {
      // A list such as "['a','b','c']" may stand in a cell, so it takes a line without such cells.
      return nearlyAll
              && lines.stream()
                  .filter(line -> line.indexOf('"') < 0)
                  .anyMatch(line -> cell.matcher(line).results().count() >= FEWEST_NAMES)
          ? BESIDE_DOUBLE
          : NONE;
    }
    boolean allClosed =
        lines.stream()
            .noneMatch(line -> opening.matcher(cell.matcher(line).replaceAll("x")).find());
    return nearlyAll || (allClosed && quoted > 2 && quoted * 2 > lines.size()) ? ONLY : NONE;
  }
}
