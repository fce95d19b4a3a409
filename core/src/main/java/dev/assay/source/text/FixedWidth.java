package dev.assay.source.text;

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

  static Optional<Grid> find(TextFile text) {
    List<String> lines = text.head().lines().filter(line -> !line.isBlank()).toList();
    List<Integer> cuts = cutsOfRule(lines);
    if (cuts.isEmpty() && isPadded(text.head())) {
      cuts = cutsOfGutters(body(lines));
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
    int[] ink = new int[lines.stream().mapToInt(String::length).max().orElse(0)];
    for (String line : lines) {
      for (int i = 0; i < line.length(); i++) {
        ink[i] += line.charAt(i) == ' ' ? 0 : 1;
      }
    }
    int tolerated = lines.size() / LINES_PER_CROSSING;
    List<Integer> cuts = new ArrayList<>();
    int at = 0;
    while (at < ink.length && ink[at] <= tolerated) {
      at++;
    }
    while (at < ink.length) {
      int start = at;
      int clearest = at;
      for (; at < ink.length && ink[at] <= tolerated; at++) {
        clearest =
            ink[at] < ink[clearest]
                    || (ink[at] == ink[clearest] && at > 0 && ink[at - 1] == ink[at])
                ? at
                : clearest;
      }
      if (at > start && at < ink.length && partsColumns(lines, clearest)) {
        cuts.add(clearest);
      }
      at++;
    }
    return lines.size() < 2 ? List.of() : cuts;
  }

  /**
   * Whether a gutter lies between columns. One space in every line may lie inside a cell, as in
   * {@code 2026-03-14 10:00}; then the header does not go on behind it.
   */
  private static boolean partsColumns(List<String> lines, int at) {
    String header = lines.get(0);
    long wide =
        lines.stream()
            .skip(1)
            .filter(line -> line.startsWith("  ", at) || line.startsWith("  ", at - 1))
            .count();
    boolean headerParts = header.startsWith("  ", at) || header.startsWith("  ", at - 1);
    boolean nameFollows = at + 1 < header.length() && header.charAt(at + 1) != ' ';
    boolean namePrecedes = at - 1 < header.length() && header.charAt(at - 1) != ' ';
    boolean inkBehind =
        lines.stream()
            .skip(1)
            .anyMatch(line -> line.length() > at + 1 && !line.substring(at + 1).isBlank());
    if (nameFollows && namePrecedes && !headerParts) {
      // Between two words of one name, unless the rows have a cell that starts or ends with the
      // second.
      int end = (header + " ").indexOf(' ', at + 1);
      return lines.stream()
                      .skip(1)
                      .filter(
                          line ->
                              isInk(line, at + 1) || (isInk(line, end - 1) && !isInk(line, end)))
                      .count()
                  * 2
              >= lines.size() - 1
          && lines.stream()
              .skip(1)
              .anyMatch(line -> !line.substring(0, Math.min(at, line.length())).isBlank());
    }
    return nameFollows
        || (wide * 2 >= lines.size() - 1 && wide > 0 && (inkBehind || header.length() > at))
        || (namePrecedes
            && header.length() > at
            && lines.stream().skip(1).anyMatch(line -> line.startsWith("  ", at)));
  }

  private static boolean isInk(String line, int at) {
    return at < line.length() && line.charAt(at) != ' ';
  }

  @Override
  public LineGrid.@Nullable Split split(String line) {
    if (RULE.matcher(line).matches()) {
      return null;
    }
    List<String> cells = new ArrayList<>();
    int start = 0;
    for (int cut : cuts) {
      if (isInk(line, cut)) {
        LineGrid.Split loose = LineGrid.Split.loosely(line);
        return new LineGrid.Split(loose.cells(), loose.cells().size() == cuts.size() + 1);
      }
      cells.add(
          line.substring(Math.min(start, line.length()), Math.min(cut, line.length())).strip());
      start = cut;
    }
    cells.add(line.substring(Math.min(start, line.length())).strip());
    return new LineGrid.Split(cells, true);
  }
}
