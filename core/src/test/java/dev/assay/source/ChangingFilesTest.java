package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.session.Settings;
import dev.assay.testing.InFolder;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job reads each source as it was at one moment. */
class ChangingFilesTest extends InFolder {
  private static final String BEFORE = "debit,credit\n" + "1,100\n".repeat(200_000);
  private static final String AFTER = "credit,debit\n" + "200,2\n".repeat(200_000);

  /** Runs a recipe that copies the file, and does something just before each query. */
  private void copyWhile(IntConsumer beforeQuery) {
    write("in.csv", BEFORE);
    Path recipe =
        write(
            "r.recipe.yaml", "{assay: 1, source: in.csv, steps: [], destination: {path: out.csv}}");
    AtomicInteger queries = new AtomicInteger();
    try (Assay watched =
        Assay.open(
            new Settings()
                .directory(folder)
                .watcher(query -> beforeQuery.accept(queries.incrementAndGet())))) {
      watched.run(recipe);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFileReplacedInMidRunIsReadAgain(boolean inPlace) {
    copyWhile(
        query -> {
          if (query == 1) {
            Path next = write(inPlace ? "in.csv" : "next", AFTER);
            assertThat(inPlace || next.toFile().renameTo(folder.resolve("in.csv").toFile()))
                .isTrue();
          }
        });
    assertThat(lines("SELECT MIN(debit), MAX(debit), COUNT(*) FROM `out.csv`"))
        .containsExactly("2|2|200000");
  }

  @Test
  void aFileThatKeepsChangingPublishesNothing() {
    assertThatThrownBy(() -> copyWhile(query -> write("in.csv", query % 2 == 0 ? BEFORE : AFTER)))
        .hasMessageContainingAll("in.csv", "changed while");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }
}
