package dev.assay.destination;

import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.spelling.NumberText;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** An xlsx sheet. A value that a cell would round or shift is written as text, never a formula. */
final class SheetWriter implements RowWriter {
  private static final int MOST_DIGITS = 15;
  private static final int LONGEST_TEXT = 32_767;
  private static final int ROWS_PER_FLUSH = 1000;

  /** Spreadsheets count a 29 February 1900, so earlier days are off by one. */
  private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

  /** What XML cannot hold, and text that looks like the format's own escape for that. */
  private static final Pattern UNWRITABLE =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

  private final Workbook book;
  private final Worksheet sheet;
  private final List<Column> columns;
  private int line;

  SheetWriter(OutputStream out, Schema schema) {
    this(out, schema, "data");
  }

  SheetWriter(OutputStream out, Schema schema, String name) {
    columns = schema.columns();
    if (columns.size() > Worksheet.MAX_COLS) {
      throw tooMany("16,384 columns");
    }
    book = new Workbook(out, "Assay", null);
    sheet = book.newWorksheet(name);
    sheet.freezePane(0, 1);
    for (int i = 0; i < columns.size(); i++) {
      text(i, columns.get(i).name());
      sheet.style(0, i).bold().set();
      sheet.width(i, columns.get(i).type().isTemporal() ? 21 : 16);
    }
  }

  @Override
  public void write(Row row) throws IOException {
    startLine();
    for (int i = 0; i < columns.size(); i++) {
      Object value = row.get(i);
      if (value != null) {
        cell(i, value);
      }
    }
  }

  /** Writes the cells of a sheet's row with the values, types and number formats that they have. */
  void copy(List<@Nullable Cell> cells) throws IOException {
    startLine();
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      Object value = cell == null ? null : cell.getValue();
      if (value instanceof Boolean truth) {
        sheet.value(line, i, truth);
      } else if (value instanceof Number number) {
        sheet.value(line, i, number);
      } else if (value != null) {
        string(i, value.toString());
      }
      if (cell != null
          && cell.getDataFormatString() != null
          && !cell.getDataFormatString().equals("General")) {
        sheet.style(line, i).format(cell.getDataFormatString()).set();
      }
    }
  }

  @Override
  public void finish() throws IOException {
    endLine();
    book.finish();
  }

  private void startLine() throws IOException {
    endLine();
    if (line % ROWS_PER_FLUSH == 0) {
      sheet.flush();
    }
    if (++line == Worksheet.MAX_ROWS) {
      throw tooMany("1,048,575 rows");
    }
  }

  /** A row without any cell would not be in the file, so a row of NULLs gets an empty text. */
  private void endLine() {
    if (IntStream.range(0, columns.size()).allMatch(i -> sheet.value(line, i) == null)) {
      sheet.inlineString(line, 0, "");
    }
  }

  private void cell(int column, Object value) {
    if (value instanceof Boolean truth) {
      sheet.value(line, column, truth);
    } else if (value instanceof Number number && fits(number)) {
      sheet.value(line, column, number);
    } else if (value instanceof LocalDate day && !day.isBefore(FIRST_DAY)) {
      sheet.value(line, column, day);
      sheet.style(line, column).format("yyyy-mm-dd").set();
    } else if (value instanceof LocalDateTime time
        && time.get(ChronoField.NANO_OF_SECOND) == 0
        && !time.toLocalDate().isBefore(FIRST_DAY)) {
      sheet.value(line, column, time);
      sheet.style(line, column).format("yyyy-mm-dd hh:mm:ss").set();
    } else {
      text(column, Values.text(value));
    }
  }

  private void text(int column, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw tooMany(
          "32,767 characters in a cell (row " + line + " of " + columns.get(column).name() + ")");
    }
    string(
        column,
        UNWRITABLE
            .matcher(text)
            .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0))));
  }

  /** The library marks spaces as meant only in a shared string, and it holds those in memory. */
  private void string(int column, String text) {
    if (text.strip().equals(text)) {
      sheet.inlineString(line, column, text);
    } else {
      sheet.value(line, column, text);
    }
  }

  /** Whether this is the text of a number that no cell could hold as one. */
  static boolean isLongNumber(String text) {
    NumberText number = NumberText.parse(text, '.');
    return number != null && number.digits() + number.scale() > MOST_DIGITS;
  }

  private static boolean fits(Number number) {
    return number instanceof Double real
        ? Double.isFinite(real)
        : new BigDecimal(number.toString()).stripTrailingZeros().precision() <= MOST_DIGITS;
  }

  private static AssayException tooMany(String limit) {
    return new AssayException(
        "An xlsx sheet holds at most "
            + limit
            + ", and this result has more. Write .csv or .parquet.");
  }
}
