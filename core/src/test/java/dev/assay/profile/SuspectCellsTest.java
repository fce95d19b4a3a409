package dev.assay.profile;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.assay.source.SourceSpec;
import dev.assay.testing.InFolder;
import dev.assay.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scores suspect cells on public tables that come both dirty and clean. */
class SuspectCellsTest extends InFolder {
  private static List<List<String>> records(Path file) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
      return reader.stream().map(CsvRecord::getFields).toList();
    }
  }

  /** The row and column of each. */
  private Set<List<Integer>> suspects(Path table) throws IOException {
    Path cells = folder.resolve("cells.csv");
    assay.profile(SourceSpec.of(table), ProfileOptions.DEFAULT.withCells(cells));
    List<String> header = records(table).get(0);
    return records(cells).stream()
        .skip(1)
        .map(cell -> List.of(Integer.parseInt(cell.get(0)), header.indexOf(cell.get(1))))
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @ValueSource(strings = {"beers", "hospital"})
  void findsTheCellsThatDifferFromTheCleanTable(String name) throws IOException {
    Path dirtyFile = Shared.file("data/errors/" + name + "/dirty.csv");
    Path cleanFile = dirtyFile.resolveSibling("clean.csv");
    List<List<String>> dirty = records(dirtyFile);
    List<List<String>> clean = records(cleanFile);
    int width = clean.get(0).size();
    Set<List<Integer>> wrong = new HashSet<>();
    for (int row = 1; row < clean.size(); row++) {
      for (int column = 0; column < width; column++) {
        if (!clean.get(row).get(column).equals(dirty.get(row).get(column))) {
          wrong.add(List.of(row, column));
        }
      }
    }

    Set<List<Integer>> found = suspects(dirtyFile);
    double score =
        2.0 * found.stream().filter(wrong::contains).count() / (found.size() + wrong.size());
    double alarms = 100.0 * suspects(cleanFile).size() / ((clean.size() - 1) * width);

    System.out.printf("%s: F1 %.3f, %.2f%% of clean cells flagged%n", name, score, alarms);
    assertThat(score).isGreaterThanOrEqualTo(0.85);
    assertThat(alarms).isLessThan(1);
  }
}
