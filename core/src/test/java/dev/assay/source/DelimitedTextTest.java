package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.profile.Profile;
import dev.assay.session.Settings;
import dev.assay.sql.type.Type.Kind;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTextTest extends InFolder {
  private static final String CLEAN =
      Fixtures.csv(
          "id,name,paid,day",
          40,
          i ->
              (i + 1)
                  + ",Zoë Müller "
                  + i % 7
                  + ","
                  + (1000 + i * 25)
                  + ".50,2026-03-"
                  + (13 + i % 15));

  static Stream<org.junit.jupiter.params.provider.Arguments> savings() {
    Map<String, UnaryOperator<String>> ways = new LinkedHashMap<>();
    for (String mark : List.of(";", "\t", "|", ", ")) {
      ways.put("delimiter " + mark, text -> text.replace(",", mark));
    }
    ways.put("CRLF", text -> text.replace("\n", "\r\n"));
    ways.put("CR CR LF", text -> text.replace("\n", "\r\r\n"));
    ways.put("tabs after quotes", text -> text.replaceAll("\\d+\\.50", "\"$0\"\t"));
    ways.put("CR", text -> text.replace("\n", "\r"));
    ways.put("mixed line ends", text -> text.replace("4\n", "4\r\n"));
    ways.put("no last line end", String::strip);
    ways.put("BOM and sep=", text -> "\ufeffsep=;\n" + text.replace(",", ";"));
    ways.put("all quoted", text -> text.replaceAll("[^,\n]+", "\"$0\""));
    ways.put(
        "title and footer",
        text ->
            "Payments, March\n\n" + text + "Total,,59520.00,\n\nExported by the billing system\n");
    ways.put(
        "repeated header and empty rows",
        text -> text.replace("\n21,", "\n\n,,,\nid,name,paid,day\n21,"));
    ways.put("trailing empty columns", text -> text.replace("\n", ",,\n"));
    ways.put(
        "continental",
        text ->
            text.replace(",", ";")
                .replaceAll(";(\\d)(\\d{3})\\.50", ";$1.$2,50")
                .replaceAll("2026-03-(\\d\\d)", "$1.03.2026"));
    ways.put(
        "American",
        text ->
            text.replaceAll(",(\\d)(\\d{3})\\.50", ",\"$1,$2.50\"")
                .replaceAll("2026-03-(\\d\\d)", "3/$1/2026"));
    return ways.entrySet().stream()
        .map(
            way ->
                org.junit.jupiter.params.provider.Arguments.of(
                    way.getKey(), way.getValue().apply(CLEAN)));
  }

  private void assertReadsAsClean(String location) {
    assertThat(rowsOf(location))
        .isEqualTo(
            CLEAN
                .lines()
                .skip(1)
                .map(line -> line.replace(',', '|').replace(".50", ".5"))
                .toList());
    assertThat(assay.profile(location).columns())
        .map(column -> column.name() + " " + column.type())
        .containsExactly("id INT64", "name STRING", "paid NUMERIC", "day DATE");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savings")
  void aFileSavedAnotherWayReadsTheSame(String way, String text) {
    write("t.csv", text);
    assertReadsAsClean("t.csv");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
  void anotherEncodingReadsTheSame(String charset) throws IOException {
    Files.write(folder.resolve("t.csv"), CLEAN.getBytes(charset));
    assertReadsAsClean("t.csv");
  }

  @Test
  void archivesReadTheSame() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("t.csv.gz")))) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    try (ZipOutputStream out =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("t.zip")))) {
      out.putNextEntry(new ZipEntry("t.csv"));
      out.write(CLEAN.getBytes(UTF_8));
    }
    assertReadsAsClean("t.csv.gz");
    assertReadsAsClean("t.zip");
    Files.write(
        folder.resolve("cut.csv.gz"),
        Arrays.copyOf(Files.readAllBytes(folder.resolve("t.csv.gz")), 200));
    assertThatThrownBy(() -> assay.profile("cut.csv.gz")).hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xlsx", "parquet", "json", "jsonl", "tsv"})
  void whatAssayWritesItReadsBack(String ending) {
    write("t.csv", CLEAN);
    assay.sql("SELECT * FROM `t.csv`", Place.startOf("test"), folder.resolve("u." + ending));
    assertReadsAsClean("u." + ending);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
007;12 | STRING
9e42;7e1 | STRING
12345678901234567890123456789012345;1 | STRING
1;? | STRING
49.00;49,00 | STRING
yes;no | STRING
01/02/2026;03/04/2026 | STRING
2026-01-02 10:00:00 EST;2026-01-02 11:00:00 EST | STRING
$5;$6 | STRING
true;FALSE | BOOL
1;2.5 | NUMERIC
16/12/2006;1/2/2007 | DATE
10:00:00;23:59:59 | TIME
2026-01-02 10:00:00;2026-01-02T11:00:00 | DATETIME
2026-01-02T10:00:00Z;2026-01-02T11:00:00+02:00 | TIMESTAMP
""")
  void aTypeNeverLosesAnything(String cells, String type) {
    assertThat(
            profileOf("t.tsv", "k\tv\na\t" + cells.replace(";", "\nb\t") + "\n").column("v").type())
        .hasToString(type);
  }

  @Test
  void everyRecordIsAccountedFor() {
    Profile profile =
        profileOf(
            "t.csv",
            "a,b,c\n1,x,2\n2,y\n\n3,z,4,extra\n4,\"open,5\n"
                + Fixtures.csv("5,v,6", 20, i -> "6,w," + i)
                + "7,cut");
    assertThat(profile.rows()).isEqualTo(23);
    assertThat(profile.reading().paddedRows()).isEqualTo(1);
    assertThat(profile.reading().blankLines()).hasValue(1);
    assertThat(profile.reading().damaged()).map(SetAside::line).containsExactly(5L, 6L, 28L);
  }

  @Test
  void aLastRowThatMerelySoundsLikeANoteIsARow() {
    write("t.csv", "name,kind\na.txt,text\nb.png,image\nnotes.md,\nReport,\n");
    assertThat(rowsOf("t.csv")).hasSize(4);
  }

  @Test
  void whatFirstShowsDeepInALargeFileIsNotLost() {
    Profile profile =
        profileOf(
            "t.csv",
            Fixtures.csv(
                "n,note,code",
                150_000,
                i ->
                    i == 77_777
                        ? "1.6,\"two\nlines, \"\"quoted\"\"\",007"
                        : i == 99_000 ? "1,2,3,4" : i + ",plain," + i % 90));
    assertThat(profile.rows()).isEqualTo(149_999);
    assertThat(profile.columns())
        .map(column -> column.type().kind())
        .containsExactly(Kind.NUMERIC, Kind.STRING, Kind.STRING);
    assertThat(profile.reading().damaged()).map(SetAside::line).containsExactly(99_003L);
    String query = "SELECT * FROM `t.csv` WHERE note != 'plain'";
    assertThatThrownBy(() -> assay.sql(query))
        .hasMessageContainingAll("t.csv:99003", "--skip-damaged");
    try (Assay lenient = Assay.open(new Settings().directory(folder).skippingDamaged())) {
      assertThat(Fixtures.lines(lenient.sql(query)))
          .containsExactly("1.6|two\nlines, \"quoted\"|007");
    }
  }

  @Test
  void manyFilesAreMatchedByColumnName() {
    write("feed/a.csv", "id,name\n1,x\n");
    write("feed/b.csv", "NAME;Id;more\ny;2;z\n");
    write("feed/c.csv", "");
    assertThat(lines("SELECT *, _FILE_NAME FROM `feed`"))
        .containsExactly("1|x|NULL|feed/a.csv", "2|y|z|feed/b.csv");
    assertThat(assay.profile("feed").reading().notices())
        .anyMatch(notice -> notice.contains("lacks more"))
        .anyMatch(notice -> notice.contains("empty"));
  }

  @Test
  void limitsAreRefusedByName() {
    assertThatThrownBy(() -> profileOf("wide.csv", ("c,".repeat(10_001) + "c\n").repeat(3)))
        .hasMessageContaining("10,000 columns");
    assertThatThrownBy(() -> profileOf("long.csv", "a,b\n1," + "x".repeat(9 << 20)))
        .hasMessageContaining("limit");
    assertThatThrownBy(
            () -> profileOf("deep.json", "{\"a\":".repeat(5000) + "1" + "}".repeat(5000)))
        .isInstanceOf(AssayException.class);
  }

  @Test
  void randomTablesInRandomDialectsReadBackTheSameCells() throws IOException {
    List<String> bits =
        List.of("a", "Bc", "é", "東", " ", ",", ";", "|", "\t", "\"", "\n", "'", "\\", "7", "#");
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      String mark = List.of(",", ";", "\t", "|").get(random.nextInt(4));
      int width = 2 + random.nextInt(5);
      boolean quoteAll = random.nextBoolean();
      List<List<String>> rows =
          new ArrayList<>(List.of(IntStream.range(0, width).mapToObj(i -> "name" + i).toList()));
      for (int row = 1 + random.nextInt(30); row > 0; row--) {
        rows.add(
            IntStream.range(0, width)
                .mapToObj(
                    i ->
                        "x"
                            + random
                                .ints(random.nextInt(5), 0, bits.size())
                                .mapToObj(bits::get)
                                .collect(joining()))
                .toList());
      }
      String text =
          rows.stream()
              .map(
                  row ->
                      row.stream()
                          .map(
                              cell ->
                                  quoteAll
                                          || cell.contains(mark)
                                          || cell.contains("\"")
                                          || cell.contains("\n")
                                      ? '"' + cell.replace("\"", "\"\"") + '"'
                                      : cell)
                          .collect(joining(mark)))
              .collect(joining(random.nextBoolean() ? "\n" : "\r\n"));
      Files.write(
          folder.resolve("t.txt"),
          text.getBytes(random.nextBoolean() ? UTF_8 : StandardCharsets.UTF_16));
      assertThat(assay.sql("SELECT * FROM `t.txt`").list())
          .as("seed " + seed + "\n" + text)
          .map(row -> (Object) row.values())
          .isEqualTo(rows.subList(1, rows.size()));
    }
  }
}
