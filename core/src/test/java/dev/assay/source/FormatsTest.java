package dev.assay.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.assay.error.AssayException;
import dev.assay.profile.Profile;
import dev.assay.profile.measure.Counted;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a file is, how its bytes become text, and which files of a folder count. */
class FormatsTest extends InFolder {
  private static final String TABLE = "item,n\ntea,1\nrum,2\n";

  private void save(String name, String text, String encoding) throws IOException {
    Files.write(folder.resolve(name), text.getBytes(encoding));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zstd", "bzip2", "xz", "lz4-framed"})
  void compressionIsKnownByItsBytes(String way) throws IOException {
    Path file = folder.resolve("t.csv");
    // Two streams in a row, as parallel compressors write.
    for (String part : List.of(TABLE, "gin,4\n")) {
      try (OutputStream out =
          new CompressorStreamFactory()
              .createCompressorOutputStream(
                  way,
                  Files.newOutputStream(
                      file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
        out.write(part.getBytes(UTF_8));
      }
    }
    assertThat(lines("SELECT SUM(n) FROM `t.csv`")).containsExactly("7");
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 6));
    assertThatThrownBy(() -> rowsOf("t.csv")).hasMessageContaining("cut short");
  }

  @Test
  void aCompressedTarIsAFolder() throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new ZstdOutputStream(Files.newOutputStream(folder.resolve("t.tar.zst"))))) {
      for (String name : List.of("a.csv", "b.csv", "logo.png")) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(TABLE.length());
        tar.putArchiveEntry(entry);
        tar.write(TABLE.getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
    }
    Profile profile = assay.profile("t.tar.zst");
    assertThat(profile.rows()).isEqualTo(4);
    assertThat(profile.reading().notices()).anyMatch(notice -> notice.contains("logo.png"));
  }

  static Stream<Arguments> otherThings() {
    return Stream.of(
        Arguments.of("t.csv", "%PDF-1.7\n1 0 obj\n", "a PDF document"),
        Arguments.of("t.csv", "\u0089PNG\r\n\u001a\n\0\0\0\rIHDR\0\0\0\1", "a picture"),
        Arguments.of("t.xlsx", "\u00ff\u00d8\u00ff\u00e0\0\u0010JFIF\0\1\1\0\0", "a picture"),
        Arguments.of("t.csv", "<?xml version='1.0'?>\n<a>\n<b>1,2</b>\n</a>\n", "XML"),
        Arguments.of(
            "t.csv",
            "<!DOCTYPE html>\n<html><body><p>Please sign in</p></body></html>",
            "web page without a table"),
        Arguments.of("t.csv", "{\\rtf1\\ansi a,b\\par 1,2}", "rtf"),
        Arguments.of("t.py", "import os\n\nfor a, b in pairs:\n    print(a)\n", "python"),
        Arguments.of("t.txt", "name: tea\nsizes:\n  - small\nprice: 3\n", "settings"),
        Arguments.of(
            "t.txt",
            "Dear all, here are the figures that you asked for.\nThey are late because the till was down all day.\nI will send the rest of them on Monday.\n",
            "running text"),
        Arguments.of("t.parquet", "\0\1\2\3\4\5\6\7", "damaged"));
  }

  @ParameterizedTest
  @MethodSource("otherThings")
  void whatIsNoTableIsRefusedByName(String name, String bytes, String what) throws IOException {
    Files.write(folder.resolve(name), bytes.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> rowsOf(name))
        .isInstanceOf(AssayException.class)
        .hasMessageContainingAll(name, what);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "windows-1252 | Acme Ltd £512;Bolt plc £705;Crane & Co £852",
        "windows-1250 | Łukasz Żółć z Łodzi;Paweł Wiśniewski z Gdańska;Małgorzata Dąbrowska",
        "windows-31j | ㈱山田商事の髙橋さん;佐藤工業の鈴木①;田中物産の伊藤です",
        "GBK | 北京的张伟是我们的人;上海的王芳在这里",
        "UTF-16BE | Ann;Bob"
      })
  void anEncodingIsKnownByItsBytes(String encoding, String cells) throws IOException {
    save("t.csv", "who\n" + cells.replace(';', '\n'), encoding);
    assertThat(rowsOf("t.csv")).containsExactly(cells.split(";"));
  }

  @ParameterizedTest
  @CsvSource({
    "latin1, windows-1252, €5 – “a”",
    "cp932, windows-31j, ㈱髙①",
    "shift_jis, windows-31j, ①",
    "gb2312, GBK, 镕"
  })
  void aLabelMeansWhatItDoesOnTheWeb(String label, String encoding, String cell)
      throws IOException {
    save("t.csv", "v\n" + cell + "\n", encoding);
    assay.readFilesWith(ReadOptions.of(Map.of("encoding", label)));
    assertThat(rowsOf("t.csv")).containsExactly(cell);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 120_000})
  void aBadByteInUtf8DamagesOnlyItsLine(int rows) throws IOException {
    Path file = write("t.csv", Fixtures.csv("id,name", rows, i -> i + ",Müller"));
    Files.write(file, "7,café\n".getBytes(ISO_8859_1), StandardOpenOption.APPEND);
    Files.writeString(file, "8,Müller\n".repeat(rows), StandardOpenOption.APPEND);
    Profile profile = assay.profile("t.csv");
    assertThat(profile.column("name").top()).map(Counted::value).containsExactly("Müller");
    assertThat(profile.reading().damaged()).map(SetAside::line).containsExactly(rows + 2L);
  }

  @Test
  void noFileOfAFolderIsSkippedWithoutBeingNamed() {
    List<String> skipped =
        List.of(
            "README.txt",
            ".hidden.csv",
            "~$lock.xlsx",
            "a.pdf",
            "b.pdf",
            "c.pdf",
            "d.pdf",
            "part-0");
    skipped.forEach(name -> write("d/" + name, "x\n"));
    write("d/readmeter.csv", TABLE);
    Profile profile = assay.profile("d");
    assertThat(profile.rows()).isEqualTo(2);
    assertThat(String.join(" ", profile.reading().notices())).contains(skipped);
  }

  @Test
  void theBoxThatDuckDbDrawsIsATable() {
    write(
        "t.txt",
        """
        ┌─────────┬───────┐
        │  item   │   n   │
        │ varchar │ int32 │
        ├─────────┼───────┤
        │ tea     │     1 │
        │ rum     │  NULL │
        ├─────────┴───────┤
        │ 2 rows 2 columns│
        └─────────────────┘
        """);
    assertThat(rowsOf("t.txt")).containsExactly("tea|1", "rum|NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--:", ":--", ":-:", "---"})
  void aMarkdownTableMayHaveOneColumn(String rule) {
    write("t.md", "| n |\n| " + rule + " |\n| 1 |\n| 2 |\n");
    assertThat(lines("SELECT SUM(n), COUNT(*) FROM `t.md`")).containsExactly("3|2");
  }

  @Test
  void aBarInsideACellOfAShellsTableIsText() {
    write("t.txt", " item | n\n------+---\n a|b  | 1\n c    | 2\n(2 rows)\n");
    assertThat(lines("SELECT MIN(item), SUM(n) FROM `t.txt`")).containsExactly("a|b|3");
  }

  @Test
  void fixedWidthCellsKeepTheirSpacesAndCommas() {
    write(
        "t.txt",
        """
        full name    paid at               amount
        Ann Lee      2026-03-14 10:00    1,200.50
        Bob Day      2026-03-15 11:30    2,007.25
        """);
    assertThat(lines("SELECT `full name`, EXTRACT(HOUR FROM `paid at`), amount FROM `t.txt`"))
        .containsExactly("Ann Lee|10|1200.5", "Bob Day|11|2007.25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          {"a": {"n": 1}, "b": {"n": 2, "m": 3}}                      # a|1|NULL;b|2|3
          {"v": 1, "by": {"a": {"n": 1}, "b": {"n": 2}, "c": {"n": 3}}} # a|1;b|2;c|3
          {"a": {"key": 1}, "b": {"key": 2}}                          # a|1;b|2
          [["k", "n"], ["a", 1], ["b", 2]]                            # a|1;b|2
          {"name": {"first": "a"}, "size": {"n": 1}}                  # {"first":"a"}|{"n":1}
          """)
  void jsonMayBeKeyedByIdOrHaveAHeader(String json, String rows) {
    write("t.json", json);
    assertThat(rowsOf("t.json")).containsExactly(rows.split(";"));
  }
}
