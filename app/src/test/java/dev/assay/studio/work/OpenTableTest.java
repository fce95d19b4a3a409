package dev.assay.studio.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.session.Settings;
import dev.assay.studio.web.Links;
import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenTableTest {
  /** The first run makes the workspace while its page asks for the recipe again. */
  @Test
  void aTableKeepsItsRecipeWhileAWorkspaceIsMade(@TempDir Path root) {
    for (int round = 0; round < 100; round++) {
      Path folder = root.resolve("round" + round);
      Fixtures.write(folder.resolve("t.csv"), "n\n1\n");
      Path recipe = Fixtures.write(folder.resolve("t.recipe.yaml"), "assay: 1\nsource: t.csv\n");
      try (Backend backend = new Backend(() -> new Settings().directory(folder))) {
        CompletableFuture<Void> made =
            CompletableFuture.runAsync(backend.files()::requireWorkspace);
        do {
          assertThat(backend.table(Links.opening("t.csv")).recipe()).isEqualTo(recipe);
        } while (!made.isDone());
      }
    }
  }

  @Test
  void aFileWithOddSignsInItsNameGivesItsRecipeThatName(@TempDir Path folder) {
    Fixtures.write(folder.resolve("Q1 #3 [final].csv"), "n\n1\n");
    try (Backend backend = new Backend(() -> new Settings().directory(folder))) {
      assertThat(backend.table(Links.opening("Q1 #3 [final].csv")).recipe())
          .isEqualTo(folder.resolve("Q1 _3 _final_.recipe.yaml"));
    }
  }
}
