package dev.assay.source.text;

import dev.assay.source.layout.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table with bars between its cells and a rule below its header, as psql, mysql and Markdown have
 * it.
 */
final class ShellTable implements LineGrid.Splitter {
  private static final String BARS = "|│┃";
  private static final String JOINTS = "+|┬┼┴┌┐└┘├┤╞╪╡┏┓┡┩╇┳";
  private static final Pattern RULE = Pattern.compile("[-=─═━: " + JOINTS + "]*");
  private static final Pattern DRAWN = Pattern.compile("[-=─═━]{3}|-\\+-|:-|-:|\\|--");
  private static final Pattern TYPE_NAME =
      Pattern.compile(
          "(varchar|u?int\\d+|double|float|date|time|timestamp|boolean|decimal|blob|uuid|json|interval|struct|map)\\b.*");
  private static final int LINES_SEARCHED = 12;

  private final char bar;
  private final boolean framed;

  /** Where the rule has a joint between two columns. */
  private final int[] joints;

  private final boolean markdown;

  private ShellTable(String rule, String header) {
    String line = header.strip();
    bar = (char) BARS.chars().filter(each -> line.indexOf(each) >= 0).findFirst().orElse('|');
    markdown = rule.indexOf('|') >= 0 && rule.indexOf('+') < 0;
    framed = line.charAt(0) == bar && line.charAt(line.length() - 1) == bar;
    int first = rule.length() - rule.stripLeading().length();
    joints =
        IntStream.range(first + 1, rule.stripTrailing().length() - 1)
            .filter(i -> JOINTS.indexOf(rule.charAt(i)) >= 0)
            .toArray();
  }

  static Optional<Grid> find(DecodedFile text) {
    List<String> lines = text.head().lines().limit(LINES_SEARCHED).toList();
    for (int i = 1; i < lines.size(); i++) {
      String header = lines.get(i - 1);
      if (isRule(lines.get(i))
          && !isRule(header)
          && BARS.chars().anyMatch(bar -> header.indexOf(bar) >= 0)) {
        ShellTable table = new ShellTable(lines.get(i), header);
        if (table.cells(header).size() == table.joints.length + 1) {
          return Optional.of(
              new LineGrid(
                  text,
                  table.markdown ? "Markdown table" : "table printed by a database shell",
                  table));
        }
      }
    }
    return Optional.empty();
  }

  /** A row of dashes for missing values has spaces and bars too, but no run of three. */
  private static boolean isRule(String line) {
    return RULE.matcher(line).matches() && DRAWN.matcher(line).find();
  }

  @Override
  public LineGrid.@Nullable LineCells split(String line) {
    if (isRule(line)) {
      return null;
    }
    List<String> cells = cells(line);
    if (cells.size() > joints.length + 1
        && IntStream.of(joints).allMatch(at -> at < line.length() && line.charAt(at) == bar)) {
      cells = cellsAtJoints(line);
    }
    if (bar != '|' && cells.stream().allMatch(cell -> TYPE_NAME.matcher(cell).matches())) {
      return null;
    }
    // DuckDB draws dots for the rows that it does not show.
    if (cells.size() != joints.length + 1
        || cells.stream().allMatch("·"::equals)
        || (framed && line.indexOf(bar) < 0)) {
      return new LineGrid.LineCells(cells, false);
    }
    return new LineGrid.LineCells(
        cells.stream().map(cell -> cell.equals("NULL") && !markdown ? "" : cell).toList(), true);
  }

  private List<String> cells(String line) {
    String inner = unframed(line.strip());
    return Stream.of(
            inner.split(markdown ? "(?<!\\\\)\\|" : Pattern.quote(String.valueOf(bar)), -1))
        .map(cell -> (markdown ? cell.replace("\\|", "|") : cell).strip())
        .toList();
  }

  private String unframed(String line) {
    return framed
            && line.length() > 1
            && line.charAt(0) == bar
            && line.charAt(line.length() - 1) == bar
        ? line.substring(1, line.length() - 1)
        : line;
  }

  /** For a row with a bar inside a cell. */
  private List<String> cellsAtJoints(String line) {
    List<String> cells = new ArrayList<>();
    int start = framed ? line.indexOf(bar) + 1 : 0;
    for (int joint : joints) {
      cells.add(line.substring(start, joint).strip());
      start = joint + 1;
    }
    cells.add(
        line.substring(start, framed ? Math.max(start, line.lastIndexOf(bar)) : line.length())
            .strip());
    return cells;
  }
}
