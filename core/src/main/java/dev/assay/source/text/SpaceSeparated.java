package dev.assay.source.text;

import dev.assay.source.layout.CellKind;
import dev.assay.source.layout.Grid;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Numbers and single words with spaces between them, as instruments and scientific programs write.
 */
record SpaceSeparated(int width) implements LineGrid.Splitter {
  private static final Pattern SPACES = Pattern.compile("\\s+");

  static Optional<Grid> find(DecodedFile text) {
    List<List<String>> lines =
        text.head().lines().filter(line -> !line.isBlank()).map(SpaceSeparated::words).toList();
    if (lines.size() < 2 || lines.get(0).size() < 2) {
      return Optional.empty();
    }
    int width = lines.get(0).size();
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
        ? Optional.of(new LineGrid(text, "space-separated text", new SpaceSeparated(width)))
        : Optional.empty();
  }

  private static List<String> words(String line) {
    return Stream.of(SPACES.split(line.strip()))
        .map(
            word ->
                word.length() > 1 && word.startsWith("\"") && word.endsWith("\"")
                    ? word.substring(1, word.length() - 1)
                    : word)
        .toList();
  }

  @Override
  public LineGrid.LineCells split(String line) {
    List<String> words = words(line);
    return words.size() == width && !line.startsWith("# ")
        ? new LineGrid.LineCells(words, true)
        : new LineGrid.LineCells(List.of(line.strip()), false);
  }
}
