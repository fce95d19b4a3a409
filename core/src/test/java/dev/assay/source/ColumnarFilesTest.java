package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files beside this class were written by pyarrow, from the values that are expected here. */
class ColumnarFilesTest extends InFolder {
  private Path copy(String resource, String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(resource)) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.copy(in, folder.resolve(name));
    }
    return folder.resolve(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kinds.feather", "kinds.arrows"})
  void arrowKeepsEveryValueAndItsType(String name) throws IOException {
    copy(name, "t.bin");
    assertThat(
            lines(
                "SELECT id, name, kind, paid, day, UNIX_MILLIS(`at`), ok, ARRAY_TO_STRING(tags, '+'), who.s, big, TO_HEX(raw), view FROM `t.bin`"))
        .containsExactly(
            "1|Zoë|x|1.1|2026-03-14|1773482400500|true|a+b|a|18446744073709551615|00ff|short",
            "2|NULL|y|-20.05|NULL|NULL|false||NULL|0||longer than twelve bytes",
            "NULL|a \"long\" name, with more than twelve bytes|x|NULL|1969-12-31|NULL|NULL|NULL|c|1|NULL|NULL");
  }

  @Test
  void anArrowFileThatWasCutIsRefused() throws IOException {
    Path file = copy("kinds.feather", "t.feather");
    byte[] whole = Files.readAllBytes(file);
    for (int length = 9; length < whole.length; length += 264) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> rowsOf("t.feather")).hasMessageContaining("cut short");
    }
  }

  @Test
  void decimalsOfAnyWidthKeepTheirDigits() throws IOException {
    copy("decimals.parquet", "t/day=7/a.parquet");
    assertThat(lines("SELECT narrow + 1, wide, nested.v[SAFE_OFFSET(0)], day FROM `t`"))
        .containsExactly(
            "20.99|1234567890123456789012345678901234567.00000000000000000000000000000000000001|0.1|7",
            "-12345678901234567889.12|0.1|NULL|7",
            "NULL|NULL|NULL|7");
  }

  @ParameterizedTest
  @CsvSource({"t/_delta_log/0.json, Delta table", "t/metadata/v1.metadata.json, Iceberg table"})
  void aTableWithALogIsNotReadAsLooseFiles(String log, String kind) throws IOException {
    copy("decimals.parquet", "t/data/a.parquet");
    write(log, "{}");
    for (String location : List.of("t", "t/data", "t/**/*.parquet")) {
      assertThatThrownBy(() -> rowsOf(location)).hasMessageContainingAll(kind, "--engine spark");
    }
  }

  /** Polars writes the schema that follows the signature without its length. */
  @Test
  void anArrowFileIsReadByItsFooter() throws IOException {
    Path file = copy("kinds.feather", "t.arrow");
    byte[] bytes = Files.readAllBytes(file);
    System.arraycopy(bytes, 16, bytes, 8, 64);
    Files.write(file, bytes);
    assertThat(lines("SELECT SUM(id), MAX(kind) FROM `t.arrow`")).containsExactly("3|y");
  }
}
