package dev.assay.source.text;

import dev.assay.source.layout.CellKind;
import dev.assay.source.layout.Grid;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Numbers and words, single or in quotes, with spaces between them, as instruments and scientific
 * programs write.
 */
record SpaceSeparated(int width, String header) implements LineGrid.Splitter {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"(?!\\S)|\\S+");

  static Optional<Grid> find(DecodedFile text) {
    List<List<String>> lines =
        text.head().lines().filter(line -> !line.isBlank()).map(SpaceSeparated::words).toList();
    if (lines.size() < 2 || lines.get(0).size() < 2) {
      return Optional.empty();
    }
    String header = text.head().strip().lines().findFirst().orElseThrow().strip();
    // R quotes its names, and gives none to the first column.
    boolean rowNames = header.startsWith("\"") && lines.get(1).size() == lines.get(0).size() + 1;
    int width = lines.get(rowNames ? 1 : 0).size();
    // In a file that is named as delimited, "12 Main" may well be one cell.
    int fewestValues = Math.max(text.file().ending().endsWith("sv") ? 2 : 1, width / 3);
    long rows =
        lines.stream()
            .skip(1)
            .filter(
                words ->
                    words.size() == width
                        && !CellKind.of(String.join(" ", words)).equals(CellKind.MOMENT))
            .filter(
                words ->
                    words.stream().filter(word -> CellKind.of(word).isValue()).count()
                        >= fewestValues)
            .count();
    return rows * 10 >= (lines.size() - 1) * 9L
        ? Optional.of(new LineGrid(text, "space-separated text", new SpaceSeparated(width, header)))
        : Optional.empty();
  }

  private static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .map(word -> word.group(word.group(1) == null ? 0 : 1))
        .toList();
  }

  @Override
  public LineGrid.LineCells split(String line) {
    List<String> words = words(line);
    if (words.size() == width - 1 && line.strip().equals(header)) {
      words = Stream.concat(Stream.of(""), words.stream()).toList();
    }
    return words.size() == width && !line.startsWith("# ")
        ? new LineGrid.LineCells(words, true)
        : new LineGrid.LineCells(List.of(line.strip()), false);
  }
}
