package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.Assay;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** One table of sales with an id, in each format. A file is made on first use. */
record Sales(Data data, int rows) {
  static final List<String> ENDINGS =
      List.of(
          "csv",
          "csv.zst",
          "csv.bz2",
          "csv.xz",
          "tar",
          "txt",
          "html",
          "xlsx",
          "xls",
          "ods",
          "arrow",
          "db#sales");
  private static final int MOST_XLS_LINES = 65_536;
  private static final String ODS = "application/vnd.oasis.opendocument.spreadsheet";

  /** The rows with these ids. One price in a thousand is a placeholder, for a finding. */
  static void write(int from, int to, Path file) {
    Data.copy(
        ("(SELECT id, receipt, shop, sold, sku, quantity, if(id %% 1000 = 77, -9999, price) AS price"
                + " FROM (SELECT row_number() OVER () - 1 AS id, * FROM sales(%d)) WHERE id >= %d) TO {}")
            .formatted(to, from),
        file);
  }

  Path file(String ending) {
    Path file = data.folder.resolve("sales" + rows + "." + ending);
    try {
      if (!Files.exists(file)) {
        make(ending, file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }

  private void make(String ending, Path file) throws IOException {
    switch (ending) {
      case "csv" -> write(0, rows, file);
      case "csv.zst" -> compress(CompressorStreamFactory.ZSTANDARD, file);
      case "csv.bz2" -> compress(CompressorStreamFactory.BZIP2, file);
      case "csv.xz" -> compress(CompressorStreamFactory.XZ, file);
      case "tar" -> tar(file);
      case "txt" -> Files.writeString(file, laidOut("", "%-21s"::formatted, "\n"));
      case "html" ->
          Files.writeString(
              file, "<html><table>" + laidOut("<tr>", "<td>%s</td>"::formatted, "</tr>\n"));
      case "xls" -> xls(file);
      case "ods" -> ods(file);
      case "arrow" -> arrow(file);
      case "db" -> sqlite(file);
      default -> Data.export("SELECT * FROM t", file("csv"), file);
    }
  }

  private String laidOut(String before, Function<String, String> cell, String after)
      throws IOException {
    try (Stream<String> lines = Files.lines(file("csv"))) {
      return lines
          .map(line -> Stream.of(line.split(",")).map(cell).collect(joining("", before, after)))
          .collect(joining());
    }
  }

  private void compress(String method, Path file) throws IOException {
    Path plain = file("csv");
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(
                method, new BufferedOutputStream(Files.newOutputStream(file)))) {
      Files.copy(plain, out);
    }
  }

  private void tar(Path file) throws IOException {
    Path plain = file("csv");
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(Files.newOutputStream(file))) {
      out.putArchiveEntry(new TarArchiveEntry(plain, "sales.csv"));
      Files.copy(plain, out);
      out.closeArchiveEntry();
    }
  }

  /** As many of the rows as the format holds. */
  private void xls(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file("csv"));
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      HSSFSheet sheet = book.createSheet();
      for (int i = 0; i < Math.min(lines.size(), MOST_XLS_LINES); i++) {
        HSSFRow row = sheet.createRow(i);
        String[] cells = lines.get(i).split(",");
        for (int column = 0; column < cells.length; column++) {
          row.createCell(column).setCellValue(cells[column]);
        }
      }
      book.write(file.toFile());
    }
  }

  private void ods(Path file) throws IOException {
    String content =
        Stream.of("office", "table", "text")
                .map("xmlns:%1$s='urn:oasis:names:tc:opendocument:xmlns:%1$s:1.0'"::formatted)
                .collect(joining(" ", "<office:document-content ", ">"))
            + "<office:body><office:spreadsheet><table:table table:name='sales'>"
            + laidOut(
                "<table:table-row>",
                "<table:table-cell office:value-type='string'><text:p>%s</text:p></table:table-cell>"
                    ::formatted,
                "</table:table-row>")
            + "</table:table></office:spreadsheet></office:body></office:document-content>";
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      out.putNextEntry(new ZipEntry("mimetype"));
      out.write(ODS.getBytes(UTF_8));
      out.putNextEntry(new ZipEntry("content.xml"));
      out.write(content.getBytes(UTF_8));
    }
  }

  /** Nothing on the class path writes Arrow, so this needs Polars. */
  private void arrow(Path file) {
    String script =
        "import polars, sys; polars.read_csv(sys.argv[1], try_parse_dates=True).write_ipc(sys.argv[2])";
    new Stopwatch(Path.of("assay"), data.folder)
        .run(List.of("python3", "-c", script, file("csv").toString(), file.toString()));
  }

  private void sqlite(Path file) {
    String recipe =
        "{assay: 1, source: %s, steps: [], destination: {table: '%s#sales'}}"
            .formatted(file("csv").getFileName(), file.getFileName());
    try (Assay assay = Assay.open()) {
      assay.run(data.write("sqlite.recipe.yaml", recipe));
    }
  }
}
