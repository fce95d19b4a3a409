package dev.assay.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.session.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShiftsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0 0 10 20, 0.00 0.00 10.00 20.00, 0",
    "0.0 0.0 0.0 5.5, 0.00 0.00 0.00 5.50, 0",
    "1.5e-7 1.5e-7 2.5e3 5.5, 0.00000015 0.00000015 2500.0 5.50, 0",
    "0 0 10 10, 0.00 0.00 10.00 10.25, 0.25",
  })
  void aNumberIsTheSameWithMoreDecimalPlaces(String before, String after, double shift)
      throws IOException {
    Path first = Files.writeString(folder.resolve("a.csv"), "n\n" + before.replace(' ', '\n'));
    Path second = Files.writeString(folder.resolve("b.csv"), "n\n" + after.replace(' ', '\n'));
    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      Comparison comparison =
          assay.compare(assay.source(first.toString()), assay.source(second.toString()), List.of());
      assertThat(comparison.shared().get(0).shift()).isEqualTo(shift);
    }
  }
}
