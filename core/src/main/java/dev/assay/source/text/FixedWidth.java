package dev.assay.source.text;

import dev.assay.source.layout.CellKind;
import dev.assay.source.layout.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text whose columns are lined up with spaces, perhaps with dashes below the header. */
final class FixedWidth implements LineGrid.Splitter {
  private static final Pattern RULE = Pattern.compile("\\s*[-=]{2,}[-= ]*");
  private static final Pattern DASHES = Pattern.compile("[-=]+");
  private static final int MOST_TITLES = 20;
  private static final int LONGEST_LINE = 20_000;

  /** A gutter may be crossed by one line in so many, which is then damaged, or a title. */
  private static final int LINES_PER_CROSSING = 20;

  /** The place of a space between each two columns. */
  private final List<Integer> cuts;

  private FixedWidth(List<Integer> cuts) {
    this.cuts = cuts;
  }

  /** Whether a text is worth trying: most of its lines have two spaces in a row inside them. */
  static boolean isPadded(String head) {
    List<String> lines = head.lines().filter(line -> !line.isBlank()).toList();
    return lines.size() > 1
        && lines.stream().filter(FixedWidth::hasGap).count() * 2 >= lines.size();
  }

  private static boolean hasGap(String line) {
    return line.strip().contains("  ") && line.indexOf('\t') < 0 && line.length() < LONGEST_LINE;
  }

  static Optional<Grid> find(DecodedFile text) {
    List<String> lines = text.head().lines().filter(line -> !line.isBlank()).toList();
    List<Integer> cuts = cutsOfRule(lines);
    if (cuts.isEmpty() && isPadded(text.head())) {
      cuts = cutsOfGutters(body(belowTitles(text.head().lines().toList())));
    }
    return cuts.isEmpty()
        ? Optional.empty()
        : Optional.of(new LineGrid(text, "fixed-width text", new FixedWidth(cuts)));
  }

  /** The gaps in a line such as {@code ---- ------}, if one follows a header. */
  private static List<Integer> cutsOfRule(List<String> lines) {
    return lines.stream()
        .limit(12)
        .skip(1)
        .filter(line -> RULE.matcher(line).matches() && line.strip().contains(" "))
        .findFirst()
        .map(rule -> DASHES.matcher(rule).results().skip(1).map(run -> run.start() - 1).toList())
        .orElse(List.of());
  }

  /** The lines that are not blank, from the last header that a blank line sets off near the top. */
  private static List<String> belowTitles(List<String> lines) {
    int start = 0;
    for (int i = 1; i < Math.min(lines.size() - 1, MOST_TITLES); i++) {
      if (lines.get(i - 1).isBlank() && hasGap(lines.get(i)) && !hasValues(lines.get(i))) {
        start = i;
      } else if (hasGap(lines.get(i)) && hasValues(lines.get(i)) && hasValues(lines.get(i + 1))) {
        break;
      }
    }
    return lines.stream().skip(start).filter(line -> !line.isBlank()).toList();
  }

  private static boolean hasValues(String line) {
    return LineGrid.LineCells.loosely(line).cells().stream()
        .anyMatch(cell -> CellKind.of(cell).isValue());
  }

  /** The lines from the first that has a gap to the last, less titles that fit no gutter below. */
  private static List<String> body(List<String> lines) {
    List<String> rows =
        lines.stream()
            .filter(line -> !RULE.matcher(line).matches() && line.length() < LONGEST_LINE)
            .dropWhile(line -> !hasGap(line) && !isHeaderOf(line, lines))
            .toList();
    int end = rows.size();
    while (end > 0 && !hasGap(rows.get(end - 1))) {
      end--;
    }
    return rows.subList(0, end);
  }

  /** A header of long names may have no gap, but then it has as many words as the row below. */
  private static boolean isHeaderOf(String line, List<String> lines) {
    int next = lines.indexOf(line) + 1;
    return next < lines.size()
        && words(line) > 1
        && Math.abs(words(line) - words(lines.get(next))) <= 1
        && Math.abs(line.length() - lines.get(next).length()) <= 1;
  }

  private static int words(String line) {
    return line.strip().split(" +").length;
  }

  private static List<Integer> cutsOfGutters(List<String> lines) {
    List<Integer> gutters = lines.size() < 2 ? List.of() : gutters(lines);
    List<Integer> cuts = new ArrayList<>();
    for (int i = 0; i < gutters.size(); i++) {
      int from = cuts.isEmpty() ? 0 : cuts.get(cuts.size() - 1);
      int to = i + 1 < gutters.size() ? gutters.get(i + 1) : LONGEST_LINE;
      if (partsColumns(lines, from, gutters.get(i), to)) {
        cuts.add(gutters.get(i));
      }
    }
    return cuts;
  }

  /** The clearest place in each run of places that nearly every line leaves blank. */
  private static List<Integer> gutters(List<String> lines) {
    int[] ink = new int[lines.stream().mapToInt(String::length).max().orElse(0)];
    for (String line : lines) {
      for (int i = 0; i < line.length(); i++) {
        ink[i] += isInk(line, i) ? 1 : 0;
      }
    }
    int tolerated = lines.size() / LINES_PER_CROSSING;
    List<Integer> gutters = new ArrayList<>();
    boolean begun = false;
    int clearest = -1;
    for (int at = 0; at < ink.length; at++) {
      if (ink[at] > tolerated || isInk(lines.get(0), at)) {
        if (begun && clearest >= 0) {
          gutters.add(clearest);
        }
        begun = true;
        clearest = -1;
      } else if (clearest < 0 || ink[at] <= ink[clearest]) {
        clearest = at;
      }
    }
    return gutters;
  }

  /**
   * Whether a gutter lies between columns. A single space may lie inside a name or a cell, as in
   * {@code 2026-03-14 10:00}, unless each side has both a name and cells.
   */
  private static boolean partsColumns(List<String> lines, int from, int at, int to) {
    List<String> header = lines.subList(0, 1);
    List<String> rows = lines.subList(1, lines.size());
    boolean names = hasInk(header, from, at) && hasInk(header, at, to);
    boolean cells = hasInk(rows, from, at) && hasInk(rows, at, to);
    boolean tight = lines.stream().anyMatch(line -> isInk(line, at - 1) && isInk(line, at + 1));
    return tight ? names && cells : names || cells;
  }

  private static boolean hasInk(List<String> lines, int from, int to) {
    return lines.stream().anyMatch(line -> !part(line, from, to).isEmpty());
  }

  private static String part(String line, int from, int to) {
    return line.substring(Math.min(from, line.length()), Math.min(to, line.length()))
        .replace('\u00a0', ' ')
        .strip();
  }

  private static boolean isInk(String line, int at) {
    return at < line.length() && line.charAt(at) != ' ' && line.charAt(at) != '\u00a0';
  }

  @Override
  public LineGrid.@Nullable LineCells split(String line) {
    if (RULE.matcher(line).matches()) {
      return null;
    }
    List<String> cells = new ArrayList<>();
    int start = 0;
    for (int cut : cuts) {
      if (isInk(line, cut)) {
        LineGrid.LineCells loose = LineGrid.LineCells.loosely(line);
        return new LineGrid.LineCells(loose.cells(), loose.cells().size() == cuts.size() + 1);
      }
      cells.add(part(line, start, cut));
      start = cut;
    }
    cells.add(part(line, start, line.length()));
    return new LineGrid.LineCells(cells, true);
  }
}
