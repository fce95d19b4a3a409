package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * Streams one sheet of an xlsx file out as text, in which the table is then found as in any other.
 */
final class Workbook {
  private static final Set<Integer> DATE_FORMATS =
      Set.of(14, 15, 16, 17, 18, 19, 20, 21, 22, 27, 30, 36, 45, 47, 50, 57);
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final Map<Integer, Boolean> isDate = new HashMap<>();
  private final boolean from1904;
  private long uncalculated;

  private Workbook(boolean from1904) {
    this.from1904 = from1904;
  }

  static Part read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    Path ragged = scratch.file("csv");
    try (ReadableWorkbook workbook =
        new ReadableWorkbook(file.path().toFile(), new ReadingOptions(true, false))) {
      List<Sheet> sheets = workbook.getSheets().toList();
      List<String> names = sheets.stream().map(Sheet::getName).toList();
      Sheet sheet =
          options
              .sheet()
              .map(
                  wanted ->
                      sheets.stream()
                          .filter(each -> each.getName().equalsIgnoreCase(wanted))
                          .findFirst()
                          .or(
                              () ->
                                  sheets.stream()
                                      .filter(
                                          each ->
                                              wanted.equals(String.valueOf(each.getIndex() + 1)))
                                      .findFirst())
                          .orElseThrow(
                              () ->
                                  new AssayException(
                                      file.name()
                                          + " has no sheet "
                                          + wanted
                                          + "."
                                          + Schema.hint(wanted, names))))
              .orElse(sheets.get(0));
      Workbook reader = new Workbook(workbook.isDate1904());
      reader.write(sheet, ragged);
      Part part =
          DelimitedFile.read(
              new InputFile(file.name(), ragged, file.original(), Files.size(ragged)),
              options,
              scratch,
              UTF_8,
              TextDialect.STANDARD);
      Account account = requireNonNull(part.account());
      account.padded = 0;
      if (reader.uncalculated > 0) {
        account.notices.add(
            "In "
                + file.name()
                + ", "
                + Figures.count(reader.uncalculated, "formula was", "formulas were")
                + " never calculated, and read as NULL. Open the file in a spreadsheet and save it.");
      }
      if (names.size() > 1 && options.sheet().isEmpty()) {
        account.notices.add(
            "Read the sheet "
                + sheet.getName()
                + " of "
                + file.name()
                + ". The sheet option reads another: "
                + Figures.list(names.subList(1, names.size()), 10)
                + ".");
      }
      return new Part(
          file,
          part.path(),
          part.dialect(),
          0,
          part.width(),
          part.columns(),
          part.positions(),
          "xlsx, sheet " + sheet.getName(),
          part.sample(),
          part.rows(),
          account);
    } catch (ExcelReaderException e) {
      throw new AssayException(
          file.name() + " is not a sound xlsx file (" + e.getMessage() + "). Save it again.", e);
    }
  }

  private void write(Sheet sheet, Path target) throws IOException {
    try (Stream<Row> rows = sheet.openStream();
        CsvWriter out = CsvWriter.builder().build(target)) {
      long written = 0;
      int width = 1;
      for (Iterator<Row> each = rows.iterator(); each.hasNext(); written++) {
        Row row = each.next();
        for (; written + 1 < row.getRowNum(); written++) {
          out.writeRecord("");
        }
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < row.getCellCount(); i++) {
          cells.add(row.getOptionalCell(i).map(this::text).orElse(""));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
          cells.remove(cells.size() - 1);
        }
        width = Math.max(width, cells.size());
        cells.addAll(Collections.nCopies(width - cells.size(), ""));
        out.writeRecord(cells);
      }
    }
  }

  private String text(Cell cell) {
    Object value = cell.getValue();
    if (!(value instanceof BigDecimal number)) {
      String text = value == null ? requireNonNullElse(cell.getRawValue(), "") : value.toString();
      uncalculated += value == null && text.isEmpty() && cell.getFormula() != null ? 1 : 0;
      return !text.contains("_x")
          ? text
          : ESCAPE
              .matcher(text)
              .replaceAll(
                  code ->
                      Matcher.quoteReplacement(
                          Character.toString(Integer.parseInt(code.group(1), 16))));
    }
    Integer format = cell.getDataFormatId();
    if (format == null
        || number.signum() < 0
        || number.doubleValue() > 2_958_465
        || !isDate.computeIfAbsent(
            format, id -> DATE_FORMATS.contains(id) || showsDate(cell.getDataFormatString()))) {
      return number.scale() <= 0 ? number.toPlainString() : Values.text(number.doubleValue());
    }
    long millis = Math.round(number.doubleValue() * 86_400_000);
    // Excel counts a 29 February 1900, which never was.
    LocalDate origin =
        from1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, number.doubleValue() < 60 ? 31 : 30);
    LocalDateTime moment = origin.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
    return number.doubleValue() < 1
        ? Values.text(moment.toLocalTime())
        : millis % 86_400_000 == 0
            ? moment.toLocalDate().toString()
            : Values.text(moment).replace('T', ' ');
  }

  private static boolean showsDate(@Nullable String format) {
    return format != null
        && !format.matches("(?i).*\\[[hms]+\\].*")
        && format
            .replaceAll("\"[^\"]*\"|\\[[^\\]]*\\]|\\\\.|General", "")
            .matches("(?i).*[ymdhs].*");
  }
}
