package dev.assay.source.sheet;

import dev.assay.error.AssayException;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** An xls file, read by POI. Its sheets have at most 65,536 rows, so it is held in memory. */
final class XlsWorkbook extends Spreadsheet {
  private final HSSFWorkbook book;
  private final Map<Integer, String> formatCodes = new HashMap<>();

  private XlsWorkbook(HSSFWorkbook book) {
    this.book = book;
    numbers = new ExcelNumbers(book.getInternalWorkbook().isUsing1904DateWindowing());
    book.getInternalWorkbook()
        .getFormats()
        .forEach(own -> formatCodes.put(own.getIndexCode(), own.getFormatString()));
  }

  /** Whether a container of Office's is a workbook, or may be one behind a password. */
  static boolean isOne(InputFile file) {
    try (POIFSFileSystem container = container(file)) {
      return container.getRoot().getEntryNames().stream()
          .anyMatch(name -> name.matches("(?i)(work)?book|EncryptedPackage"));
    } catch (IOException | RuntimeException e) {
      throw Sheets.unsound(file, "xls", e);
    }
  }

  /** From a stream, the library also accepts files whose last block is not padded. */
  private static POIFSFileSystem container(InputFile file) throws IOException {
    try (InputStream in = Files.newInputStream(file.path())) {
      return new POIFSFileSystem(in);
    }
  }

  static Workbook open(InputFile file) {
    try (POIFSFileSystem container = container(file)) {
      return open(container.getRoot());
    } catch (EncryptedDocumentException e) {
      throw new AssayException(
          file.name() + " is protected by a password. Save it without one.", e);
    } catch (IOException | RuntimeException e) {
      throw Sheets.unsound(file, "xls", e);
    }
  }

  private static Workbook open(DirectoryNode root) throws IOException {
    try {
      return new XlsWorkbook(new HSSFWorkbook(root, false));
    } catch (OldFileFormatException e) {
      try (InputStream in =
          root.createDocumentInputStream(
              root.hasEntryCaseInsensitive("Book") ? "Book" : "Workbook")) {
        return new Excel95Workbook(in.readAllBytes());
      }
    }
  }

  @Override
  public List<Tab> tabs() {
    return IntStream.range(0, book.getNumberOfSheets())
        .mapToObj(
            i ->
                new Tab(book.getSheetName(i), !book.isSheetHidden(i) && !book.isSheetVeryHidden(i)))
        .toList();
  }

  @Override
  public SheetRows rows(int tab) {
    Sheet sheet = book.getSheetAt(tab);
    Map<Integer, List<MergedCell>> merges = new HashMap<>();
    for (CellRangeAddress range : sheet.getMergedRegions()) {
      merges
          .computeIfAbsent(range.getFirstRow(), row -> new ArrayList<>())
          .add(
              new MergedCell(
                  range.getFirstColumn(), range.getLastColumn(), range.getLastRow() + 1L));
    }
    Iterator<Row> rows = sheet.rowIterator();
    return () -> {
      if (!rows.hasNext()) {
        return null;
      }
      Row row = rows.next();
      List<String> cells =
          IntStream.range(0, row.getLastCellNum()).mapToObj(i -> text(row.getCell(i))).toList();
      return new SheetRow(
          row.getRowNum() + 1L, cells, merges.getOrDefault(row.getRowNum(), List.of()));
    };
  }

  private String text(@Nullable Cell cell) {
    if (cell == null) {
      return "";
    }
    return switch (cell.getCellType() == CellType.FORMULA
        ? cell.getCachedFormulaResultType()
        : cell.getCellType()) {
      case STRING -> cell.getStringCellValue();
      case BOOLEAN -> String.valueOf(cell.getBooleanCellValue());
      case ERROR -> error(cell.getErrorCellValue());
      case NUMERIC -> number(cell.getNumericCellValue(), cell.getCellStyle().getDataFormat());
      case BLANK, FORMULA, _NONE -> "";
    };
  }

  private String number(double value, int format) {
    return numbers.text(value, format, formatCodes.get(format));
  }

  static String error(byte code) {
    return FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#N/A";
  }

  @Override
  public void close() throws IOException {
    book.close();
  }
}
