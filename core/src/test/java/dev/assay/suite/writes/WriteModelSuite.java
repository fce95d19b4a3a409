package dev.assay.suite.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated sequences of batches, in every mode, against {@link TableModel}. The property {@code
 * sequences} sets how many, and {@code seed} the first.
 */
public abstract class WriteModelSuite {
  @TempDir Path root;

  /** New ones for each call. */
  protected abstract Settings settings();

  protected abstract List<? extends ModelPlace> places();

  /** How many sequences an ordinary run tries. Five for each place cover every mode. */
  protected abstract int sequences();

  @Test
  void everyLoadLeavesWhatTheModelHolds() throws IOException {
    int first = Integer.getInteger("seed", 0);
    int end = first + Integer.getInteger("sequences", sequences());
    List<Integer> failed = new ArrayList<>();
    // A folder is given up now and then, so that listing it stays quick.
    for (int from = first; from < end; from += 100) {
      Path folder = Files.createDirectory(root.resolve("from" + from));
      try (Assay assay = Assay.open(settings().directory(folder).withoutHistory());
          Session dying = new Session(settings().directory(folder).withoutHistory())) {
        for (int seed = from; seed < Math.min(end, from + 100); seed++) {
          ModelPlace place = places().get(seed / 5 % places().size());
          WriteSequence sequence = new WriteSequence(assay, dying, folder, place, seed);
          try {
            sequence.run();
          } catch (AssertionError | RuntimeException e) {
            System.out.println("Seed " + seed + " in " + place + ": " + e + sequence.log());
            failed.add(seed);
          }
        }
      }
    }
    assertThat(failed).as("the seeds that failed").isEmpty();
  }
}
