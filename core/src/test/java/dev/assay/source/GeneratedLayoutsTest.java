package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/**
 * One table, written in generated layouts, dialects, locales and encodings, reads as that table.
 * {@code -Dlayouts=5000} makes a long run, and {@code -Dlayouts=1 -Dlayouts.from=SEED} shows one
 * file.
 */
class GeneratedLayoutsTest extends InFolder {
  private static final int CASES = Integer.getInteger("layouts", 200);
  private static final int FIRST = Integer.getInteger("layouts.from", 0);

  private static final String STORED_NUMBER = "-?(0|[1-9]\\d*)(\\.\\d+)?";
  private static final String PROSE =
      "Sales, gifts, or loans that were made before May 3, 2026 are left out.";

  private enum Medium {
    DELIMITED,
    FIXED_WIDTH,
    SHELL,
    PAGE,
    SHEET,
    XML_SHEET
  }

  private static final List<List<List<String>>> ABOVE =
      List.of(
          List.of(List.of("Sales report, March 2026")),
          List.of(List.of("Payments; all regions"), List.of()),
          List.of(List.of("Account:", "12345678"), List.of("Period:", "March"), List.of()),
          List.of(
              List.of("Annual figures"),
              List.of(),
              List.of("All sums are net, and in whole cents"),
              List.of("Revised on 3 May"),
              List.of()));
  private static final List<List<List<String>>> BELOW =
      List.of(
          List.of(List.of(), List.of("Source: the billing system")),
          List.of(
              List.of(),
              List.of("Notes"),
              List.of("1. Refunds are negative, and count in the month of the sale."),
              List.of("* provisional")),
          List.of(List.of(), List.of(), List.of("Exported by the billing system")),
          List.of(List.of(), List.of(PROSE)));

  @Test
  void aTableReadsTheSameHoweverItIsSaved() throws IOException {
    List<String> failures = new ArrayList<>();
    for (int seed = FIRST; seed < FIRST + CASES; seed++) {
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      Medium medium =
          random.nextBoolean() ? Medium.DELIMITED : pick(random, List.of(Medium.values()));
      SavedTable table =
          new SavedTable(random, medium != Medium.DELIMITED && medium != Medium.PAGE);
      byte[] bytes = save(table, medium, random);
      Files.write(folder.resolve("t.txt"), bytes);
      String shown = medium == Medium.SHEET || CASES > 1 ? "" : "\n" + new String(bytes, UTF_8);
      String problem = problem(table);
      if (!problem.isEmpty()) {
        failures.add("seed " + seed + ", " + medium + " " + table.country + ": " + problem + shown);
      }
    }
    assertThat(failures).isEmpty();
  }

  private String problem(SavedTable table) {
    try {
      Rows rows = assay.sql("SELECT * FROM `t.txt`");
      List<String> lines = Fixtures.lines(rows);
      if (!rows.schema().names().equals(table.expectedNames)) {
        return "the names are " + rows.schema().names();
      }
      return lines.equals(table.expected)
          ? ""
          : lines.size()
              + " rows of "
              + table.expected.size()
              + ", with "
              + lines.stream().filter(line -> !table.expected.contains(line)).limit(2).toList();
    } catch (AssayException e) {
      return e.getMessage();
    }
  }

  private static byte[] save(SavedTable table, Medium medium, Random random) throws IOException {
    return switch (medium) {
      case DELIMITED ->
          encoded(delimited(laidOut(table, random, false), table, random), table, random);
      case FIXED_WIDTH -> encoded(fixedWidth(table, random), table, random);
      case SHELL -> shell(table, random).getBytes(UTF_8);
      case PAGE -> page(laidOut(table, random, false)).getBytes(UTF_8);
      case SHEET -> sheet(laidOut(table, random, true), random);
      case XML_SHEET -> xmlSheet(laidOut(table, random, true)).getBytes(UTF_8);
    };
  }

  /** The table's rows among titles, units, blank rows, a repeated header, totals and notes. */
  private static List<List<String>> laidOut(SavedTable table, Random random, boolean plain) {
    List<List<String>> rows = new ArrayList<>();
    if (random.nextBoolean()) {
      rows.addAll(pick(random, ABOVE));
    }
    rows.add(table.names);
    if (random.nextInt(5) == 0) {
      rows.add(table.units());
    } else if (random.nextInt(4) == 0) {
      table.addPeriodToNames().ifPresent(period -> rows.addAll(List.of(period, List.of())));
    }
    int body = rows.size();
    rows.addAll(table.written);
    if (table.written.size() > 8 && random.nextInt(4) == 0) {
      int above = 2 + random.nextInt(table.written.size() - 7);
      table.subtotal(above, plain).ifPresent(subtotal -> rows.add(body + above, subtotal));
    }
    if (random.nextInt(5) == 0) {
      rows.add(
          body + 1 + random.nextInt(table.written.size() - 1),
          random.nextBoolean() ? List.of() : table.names);
    }
    if (random.nextInt(3) == 0) {
      table.total(plain, random.nextBoolean()).ifPresent(rows::add);
    }
    if (random.nextInt(3) == 0) {
      rows.addAll(pick(random, BELOW));
    }
    return rows;
  }

  private static String delimited(List<List<String>> rows, SavedTable table, Random random) {
    String mark = pick(random, List.of(",", ";", "\t", "|"));
    boolean quoteAll = random.nextInt(4) == 0;
    boolean padded = random.nextBoolean();
    boolean formulas = !quoteAll && random.nextInt(4) == 0;
    String trailing = random.nextInt(6) == 0 ? mark : "";
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>(row);
      cells.addAll(Collections.nCopies(padded ? table.names.size() - row.size() : 0, ""));
      // Programs that write a title by hand do not quote it.
      boolean bare =
          row.size() == 1 && !padded && (!row.get(0).contains(mark) || row.contains(PROSE));
      cells.replaceAll(
          cell ->
              formulas && cell.matches("0\\d{3}")
                  ? "=\"" + cell + '"'
                  : !bare
                          && (quoteAll
                              || cell.contains(mark)
                              || cell.contains("\"")
                              || cell.contains("\n"))
                      ? '"' + cell.replace("\"", "\"\"") + '"'
                      : cell);
      lines.add(String.join(mark, cells) + (cells.size() == table.names.size() ? trailing : ""));
    }
    if (random.nextInt(6) == 0) {
      lines.add(random.nextInt(lines.size()), "# checked, \"twice\"");
    }
    String end = pick(random, List.of("\n", "\r\n", "\r"));
    return String.join(end, lines) + (random.nextBoolean() ? end : "");
  }

  private static byte[] encoded(String text, SavedTable table, Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> ("\ufeff" + text).getBytes(UTF_8);
      case 1 -> text.getBytes(StandardCharsets.UTF_16);
      case 2 -> text.getBytes(Charset.forName(table.country.encoding));
      default -> text.getBytes(UTF_8);
    };
  }

  /** Each cell padded to its column, with numbers to the right if so asked. */
  private static List<List<String>> aligned(SavedTable table, boolean numbersRight) {
    List<List<String>> rows =
        Stream.concat(Stream.of(table.names), table.written.stream())
            .<List<String>>map(ArrayList::new)
            .toList();
    for (int i = 0; i < table.names.size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      boolean right =
          numbersRight
              && List.of(SavedTable.Content.AMOUNT, SavedTable.Content.COUNT)
                  .contains(table.contents.get(i));
      rows.forEach(
          row ->
              row.set(
                  column, String.format("%" + (right ? "" : "-") + width + "s", row.get(column))));
    }
    return rows;
  }

  private static String fixedWidth(SavedTable table, Random random) {
    List<List<String>> rows = aligned(table, random.nextBoolean());
    boolean ruled = random.nextInt(3) == 0;
    String gap = " ".repeat((ruled ? 1 : 2) + random.nextInt(3));
    List<String> lines =
        new ArrayList<>(rows.stream().map(row -> String.join(gap, row).stripTrailing()).toList());
    if (ruled) {
      lines.add(
          1, rows.get(0).stream().map(name -> "-".repeat(name.length())).collect(joining(gap)));
    }
    if (random.nextInt(3) == 0) {
      lines.addAll(
          0,
          List.of(pick(random, List.of("Stock report for March", "STOCK REPORT     Page 1")), ""));
    }
    if (random.nextInt(3) == 0) {
      lines.addAll(List.of("", "(" + table.written.size() + " rows affected)"));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String shell(SavedTable table, Random random) {
    List<List<String>> rows = aligned(table, true);
    int style = random.nextInt(3);
    String edge = style == 0 ? "" : "|";
    String joint = style == 2 ? "|" : "+";
    String rule =
        rows.get(0).stream()
            .map(name -> "-".repeat(name.length() + 2))
            .collect(joining(joint, style == 0 ? "" : joint, style == 0 ? "" : joint));
    List<String> lines =
        new ArrayList<>(
            rows.stream().map(row -> edge + " " + String.join(" | ", row) + " " + edge).toList());
    lines.add(1, rule);
    if (style == 0) {
      lines.add("(" + table.written.size() + " rows)");
    } else if (style == 1) {
      lines.add(0, rule);
      lines.addAll(List.of(rule, table.written.size() + " rows in set (0.00 sec)"));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String page(List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(
                        cell -> "<td>" + cell.replace("&", "&amp;").replace("\n", "<br>") + "</td>")
                    .collect(joining("", "<tr>", "</tr>\n")))
        .collect(joining("", "<html><body><h1>Export</h1><table>\n", "</table></body></html>"));
  }

  private static String xmlSheet(List<List<String>> rows) {
    StringBuilder xml =
        new StringBuilder("<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'>")
            .append("<Worksheet Name='Figures'><Table>");
    for (List<String> row : rows) {
      xml.append("<Row>");
      for (int i = 0; i < row.size(); i++) {
        String cell = row.get(i).replace("&", "&amp;");
        if (!cell.isEmpty()) {
          String type = cell.matches(STORED_NUMBER) ? "Number" : "String";
          xml.append(
              "<Cell Index='" + (i + 1) + "'><Data Type='" + type + "'>" + cell + "</Data></Cell>");
        }
      }
      xml.append("</Row>\n");
    }
    return xml + "</Table></Worksheet></Workbook>";
  }

  private static byte[] sheet(List<List<String>> rows, Random random) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(out, "test", null)) {
      if (random.nextInt(3) == 0) {
        book.newWorksheet("Cover").value(1, 1, "The figures are on the next sheet.");
      }
      if (random.nextInt(3) == 0) {
        Worksheet request = book.newWorksheet("Request");
        List<String> details =
            List.of("Data of", "Finance", "Sent on:", "3 May", "Sent to:", "All");
        for (int i = 0; i < details.size(); i++) {
          request.value(i / 2, i % 2, details.get(i));
        }
      }
      if (random.nextInt(3) == 0) {
        Worksheet facts = book.newWorksheet(pick(random, List.of("Meta", "Export")));
        List<String> details = List.of("licence", "open", "rows", "12", "published", "2026-05-03");
        for (int i = 0; i < details.size(); i++) {
          store(facts, i / 2, i % 2, details.get(i));
        }
      }
      Worksheet sheet = book.newWorksheet("Figures");
      int top = random.nextInt(3);
      int left = random.nextInt(3);
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column < rows.get(row).size(); column++) {
          store(sheet, top + row, left + column, rows.get(row).get(column));
        }
      }
    }
    return out.toByteArray();
  }

  private static void store(Worksheet sheet, int row, int column, String cell) {
    if (cell.matches(STORED_NUMBER)) {
      sheet.value(row, column, new BigDecimal(cell));
    } else if (cell.matches("\\d{4}-\\d\\d-\\d\\d")) {
      sheet.value(row, column, LocalDate.parse(cell));
      sheet.style(row, column).format("d mmm yyyy").set();
    } else if (!cell.isEmpty()) {
      sheet.value(row, column, cell);
    }
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
