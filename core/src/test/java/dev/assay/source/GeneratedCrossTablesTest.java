package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Tables as statistics offices lay them out keep every name and row. {@code -Dlayouts=5000} makes a
 * long run.
 */
class GeneratedCrossTablesTest extends InFolder {
  @Test
  void theNamesAreJoinedAndTheRowsAreKept() throws IOException {
    List<String> failures = new ArrayList<>();
    try (Scratch scratch = new Scratch()) {
      Sources sources =
          new Sources(new Locations(scratch, path -> path, System.in), scratch, () -> null);
      for (int seed = 0; seed < Integer.getInteger("layouts", 400); seed++) {
        CrossTable table = new CrossTable(new Random(seed * 0x9e3779b97f4a7c15L));
        Path file = Files.write(folder.resolve("t.txt"), table.saved());
        Source source = sources.open(SourceSpec.of(file));
        List<String> names = source.table().schema().names();
        if (!names.equals(table.names) || source.estimatedRows() != table.height) {
          failures.add(
              "seed %d gave %d rows and %s for%n%s"
                  .formatted(seed, source.estimatedRows(), names, table));
        }
      }
    }
    assertThat(failures).isEmpty();
  }
}
