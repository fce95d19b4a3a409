package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.assay.Assay;
import dev.assay.check.Verdict;
import dev.assay.session.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevenueTest {
  @Test
  void profilesChecksAndCleans(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("sales.csv"), "id,amount\n1,10.00\n2,5.50\n2,5.50\n");
    Path checks =
        Files.writeString(
            folder.resolve("sales.checks.yaml"),
            "{assay: 1, source: sales.csv, purpose: revenue, measure: {sum: amount}, key: [id]}");
    Path recipe =
        Files.writeString(
            folder.resolve("sales.recipe.yaml"),
            "{assay: 1, source: sales.csv, steps: [{dedupe: {}}], destination: {path: out.csv}}");

    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      assertEquals(1, assay.profile("sales.csv").duplicateRows());

      Verdict verdict = assay.check(checks);
      assertFalse(verdict.isFit());
      assertEquals(15.5, verdict.undoubtedTotal().orElseThrow().doubleValue());

      assertEquals(2, assay.run(recipe).rowsOut());
      assertEquals(3, assay.sql("SELECT SUM(id) AS n FROM `out.csv`").single().getLong("n"));
    }
  }
}
