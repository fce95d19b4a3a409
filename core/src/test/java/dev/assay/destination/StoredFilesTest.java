package dev.assay.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.recipe.RunResult;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dhatim.fastexcel.HyperLink;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that other programs wrote, or that are more than their rows, stay what they were. */
class StoredFilesTest extends Loads {
  @Test
  void emptyTextInANewColumnAddsNothingToARowOfASheet() {
    String destination = "path: out.xlsx, mode: incremental, column: id, new_columns: add";
    load("id,v\n1,a\n", destination);
    RunResult again = load("id,v\n1,a\n", "{set: {note: \"''\"}}", destination, "");
    assertThat(again.destination().skipped()).isEqualTo(1);
  }

  @Test
  void aMergeKeepsTheBytesOfEveryOtherLine() {
    write(
        "out.csv",
        "\uFEFF\"id\",v,note\r\n1,2.50,5\" pipe\r\n\r\n\"2\",1.0,\"a\nb\"\n3,1e-05,\r\n4,7,x");
    RunResult result =
        load("note,id,v\nnew,2,1\n,3,0.00001\nz,5,1\n", "path: out.csv, mode: merge, key: [id]");
    assertThat(result.destination().skipped()).isEqualTo(1);
    assertThat(textOf("out.csv"))
        .isEqualTo(
            "\uFEFF\"id\",v,note\r\n1,2.50,5\" pipe\r\n\r\n2,1.00000,new\n3,1e-05,\r\n4,7,x\r\n5,1.00000,z\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl", "xlsx"})
  void aRowOfNullsIsARow(String ending) {
    String destination = "path: out." + ending + ", mode: merge, key: [v]";
    load("id,v\n1,a\n2,\n", "{keep: [v]}", destination, "");
    Publisher.Outcome outcome =
        load("id,v\n3,\n4,b\n", "{keep: [v]}", destination, "").destination();
    assertThat(List.of(outcome.rows(), outcome.inserted(), outcome.skipped()))
        .containsExactly(3L, 1L, 1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          csv   | id,v\\n1,a,b\\n      | row 1 has 3 cells
          csv   | id,v\\n1,"a\\n       | never closed
          csv   | id,v\\n1,café\\n     | not UTF-8
          csv   | id,ID\\n1,a\\n       | two columns
          jsonl | {"id":1,"v":"a"\\n  | not JSON Lines
          json  | {"id":1,"v":"a"}    | not a JSON array
          xlsx  | id,v                | cannot be read
          parquet | id,v              | not sound Parquet
          """)
  void aDamagedDestinationIsLeftAlone(String ending, String text, String cause) throws IOException {
    byte[] bytes = text.replace("\\n", "\n").getBytes(StandardCharsets.ISO_8859_1);
    Path file = Files.write(folder.resolve("out." + ending), bytes);
    assertThatThrownBy(() -> load("id,v\n2,b\n", "path: out." + ending + ", mode: append"))
        .hasMessageContainingAll("Cannot add to out." + ending, cause);
    assertThat(file).hasBinaryContent(bytes);
  }

  @Test
  void parquetKeepsTypesThatGoogleSqlLacks() throws SQLException {
    Path path = Fixtures.write(folder.resolve("day=1/out.parquet"), "");
    String file = "'" + path + "'";
    String id = "00000000-0000-0000-0000-00000000000a";
    duckDb(
        "COPY (SELECT 1::SMALLINT AS id, TIMESTAMP_NS '2026-01-01 00:00:00.123456789' AS t, 0.1::FLOAT AS f, '%s'::UUID AS u, MAP {'a': 1} AS m) TO %s"
            .formatted(id, file));
    String destination = "path: day=1/out.parquet, mode: merge, key: [id]";
    load("id,t,f,u,m\n2,2026-01-02 10:00:00,0.5," + id + ",\n", destination);
    assertThatThrownBy(() -> load("id,t,f,u,m\n70000,,,,\n", destination))
        .hasMessageContaining("id is stored as SMALLINT there, which cannot hold '70000'");
    assertThat(
            duckDb(
                "SELECT string_agg(concat_ws(' ', id, t, f, m, typeof(id), typeof(u)), '; ') FROM read_parquet(%s)"
                    .formatted(file)))
        .isEqualTo(
            "1 2026-01-01 00:00:00.123456789 0.1 {a=1} SMALLINT UUID; 2 2026-01-02 10:00:00 0.5 SMALLINT UUID");
  }

  @Test
  void parquetKeepsItsCompressionAndNotes() throws SQLException {
    String file = "'" + folder.resolve("out.parquet") + "'";
    duckDb(
        "COPY (SELECT 1 AS id) TO %s (COMPRESSION zstd, KV_METADATA {'owner''s': 'Zoë', pandas: '{}'})"
            .formatted(file));
    load("id\n2\n", "path: out.parquet, mode: append");
    assertThat(duckDb("SELECT compression FROM parquet_metadata(" + file + ")")).isEqualTo("ZSTD");
    assertThat(
            duckDb(
                "SELECT string_agg(decode(key) || '=' || decode(value)) FROM parquet_kv_metadata(%s)"
                    .formatted(file)))
        .isEqualTo("owner's=Zoë");
  }

  /** An access control list is an extended attribute too, but Java cannot set one. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aFileThatOnlySomeMayReadKeepsItsExtendedAttributes() throws IOException {
    Path file = folder.resolve("out.csv");
    load("id\n1\n2\n", "path: out.csv");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Files.setAttribute(file, "user:readers", new byte[] {7});
    load("id\n3\n", "path: out.csv");
    assertThat((byte[]) Files.getAttribute(file, "user:readers")).containsExactly(7);
    assertThat(file).hasContent("id\n3\n");
  }

  @Test
  void aWorkbookThatWouldLoseSomethingIsRefused() throws IOException {
    for (String extra : List.of("formula", "sheet", "comment", "link")) {
      try (OutputStream out = Files.newOutputStream(folder.resolve("out.xlsx"));
          Workbook book = new Workbook(out, "test", null)) {
        Worksheet sheet = book.newWorksheet("sales");
        sheet.value(0, 0, "id");
        sheet.value(1, 0, 1);
        switch (extra) {
          case "formula" -> sheet.formula(2, 0, "A2+1");
          case "comment" -> sheet.comment(1, 0, "Agreed with Finance.");
          case "link" -> sheet.hyperlink(1, 0, HyperLink.external("https://example.org/1", "1"));
          default -> book.newWorksheet("notes").value(0, 0, "keep me");
        }
      }
      assertThatThrownBy(() -> load("id\n3\n", "path: out.xlsx, mode: append"))
          .hasMessageContaining("would be lost");
    }
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({"csv,replace", "csv,append", "parquet,replace", "parquet,append", "jsonl,append"})
  void linksAndPermissionsStay(String ending, String mode) throws IOException {
    Path link =
        Files.createSymbolicLink(folder.resolve("out." + ending), Path.of("real/x." + ending));
    Path real = folder.resolve("real/x." + ending);
    String destination = "path: out." + ending + ", mode: " + mode;
    load("id\n1\n", destination);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    load("id\n2\n", destination);
    Path other = Files.createLink(folder.resolve("other." + ending), real);
    load("id\n3\n", destination);
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(Files.isSameFile(other, real)).isTrue();
    assertThat(rowsOf("other." + ending))
        .isEqualTo(mode.equals("append") ? List.of("1", "2", "3") : List.of("3"));
  }

  @Test
  void aLongCellIsNoObstacle() {
    String destination = "path: out.csv, mode: merge, key: [id]";
    String first = "id,t\n1," + "x".repeat(3_000_000) + "\n";
    load(first, destination);
    load("id,t\n2,y\n", destination);
    assertThat(textOf("out.csv").equals(first + "2,y\n")).isTrue();
  }

  private static String duckDb(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return "";
      }
      try (ResultSet result = statement.getResultSet()) {
        return result.next() ? result.getString(1) : "";
      }
    }
  }
}
