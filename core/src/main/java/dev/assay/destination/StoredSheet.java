package dev.assay.destination;

import com.google.common.base.Suppliers;
import dev.assay.connector.Change;
import dev.assay.source.sheet.XlsxEscapes;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * An xlsx file that rows are added to. It is written anew, cell by cell, so it must be one sheet of
 * plain values under a header.
 */
final class StoredSheet extends CellFile {
  private static final Map<String, String> BESIDE_CELLS =
      Map.of(
          "comments", "comments",
          "threadedComment", "comments",
          "hyperlink", "links",
          "drawing", "charts or pictures",
          "pivotTable", "a pivot table");

  private final Path file;
  private final long count;
  private final Supplier<Table> rows = Suppliers.memoize(this::copyCells);

  private StoredSheet(
      FileTable table, Path file, List<String> names, ApparentTypes types, long count) {
    super(table, names, types);
    this.file = file;
    this.count = count;
  }

  static Optional<StoredFile> open(FileTable table, Path file) throws IOException {
    try (Lines lines = new Lines(table, file)) {
      requireOnlyCells(table, file);
      List<String> names =
          lines.next().stream().map(cell -> Objects.toString(text(cell), "")).toList();
      ApparentTypes types = new ApparentTypes();
      long count = 0;
      for (long row = 1; lines.hasNext(); row++) {
        List<@Nullable Cell> cells = lines.next();
        if (cells.size() > names.size()) {
          throw table.cannotAdd("its row " + (row + 1) + " has cells beyond the header");
        }
        count = cells.isEmpty() ? count : row;
        for (int i = 0; i < cells.size(); i++) {
          see(types, i, cells.get(i));
        }
      }
      return names.isEmpty()
          ? Optional.empty()
          : Optional.of(new StoredSheet(table, file, names, types, count));
    } catch (ExcelReaderException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** What a sheet has beside its cells is listed among its relationships, by type. */
  private static void requireOnlyCells(FileTable table, Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().startsWith("xl/worksheets/_rels/")) {
          for (Element link :
              Jsoup.parse(zip.getInputStream(entry), null, "", Parser.xmlParser())
                  .select("Relationship")) {
            String lost = BESIDE_CELLS.get(link.attr("Type").replaceFirst(".*/", ""));
            if (lost != null) {
              throw table.cannotAdd("it has " + lost + ", which would be lost");
            }
          }
        }
      }
    }
  }

  @Override
  boolean marksText() {
    return true;
  }

  @Override
  public Table rows() {
    return rows.get();
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void edit(Change.Edit edit, Path draft) throws IOException {
    BitSet replaced = replaced(edit);
    Iterator<dev.assay.engine.Row> fresh = table.engine().query(edit.rows()).iterator();
    try (Lines lines = new Lines(table, file);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
      SheetWriter writer = new SheetWriter(out, edit.schema(), lines.name);
      lines.next();
      for (int position = 0; position < count; position++) {
        List<@Nullable Cell> cells = lines.next();
        if (replaced.get(position)) {
          writer.write(fresh.next());
        } else {
          writer.copy(cells);
        }
      }
      while (fresh.hasNext()) {
        writer.write(fresh.next());
      }
      writer.finish();
    }
  }

  private Table copyCells() {
    int width = schema().columns().size();
    try (Lines lines = new Lines(table, file);
        CellCopy copy = new CellCopy(table, width)) {
      lines.next();
      for (long row = 0; row < count; row++) {
        List<@Nullable Cell> cells = lines.next();
        @Nullable String[] texts = new String[width];
        for (int i = 0; i < cells.size(); i++) {
          texts[i] = text(cells.get(i));
        }
        copy.write(texts);
      }
      return copy.finish(this);
    } catch (IOException | UncheckedIOException e) {
      throw table.unwritable(e);
    }
  }

  private static void see(ApparentTypes types, int column, @Nullable Cell cell) {
    String text = text(cell);
    if (cell == null || text == null) {
      return;
    }
    // A number with more digits than a cell keeps is written as text.
    if (cell.getType() != CellType.STRING || SheetWriter.isLongNumber(text)) {
      types.see(column, text);
    } else {
      types.seeString(column, text);
    }
  }

  @Override
  boolean hasEmptyText() {
    return false;
  }

  /** A sheet has no empty text, only empty cells. */
  private static @Nullable String text(@Nullable Cell cell) {
    Object value = cell == null ? null : cell.getValue();
    if (cell == null || value == null || value.equals("")) {
      return null;
    }
    if (!(value instanceof BigDecimal number)) {
      return XlsxEscapes.unescaped(value.toString());
    }
    String shown =
        Objects.toString(cell.getDataFormatString(), "")
            .replaceAll("\"[^\"]*\"|\\[[^]]*]|\\\\.|General", "");
    boolean day = shown.matches("(?i).*[yd].*");
    boolean time = shown.matches("(?i).*[hs].*");
    if (!day && !time) {
      return number.scale() > Type.NUMERIC_SCALE || number.scale() < 0
          ? Values.text(number.doubleValue())
          : number.toPlainString();
    }
    LocalDateTime moment = cell.asDate();
    return Values.text(
        !day
            ? moment.toLocalTime()
            : time || number.stripTrailingZeros().scale() > 0 ? moment : moment.toLocalDate());
  }

  /** Every line of the only sheet, empty ones too, each up to its last cell that has a value. */
  private static final class Lines implements Closeable {
    private final FileTable table;
    private final ReadableWorkbook book;
    private final String name;
    private final Iterator<Row> rows;
    private @Nullable Row ahead;
    private int line;

    Lines(FileTable table, Path file) throws IOException {
      this.table = table;
      book = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
      if (book.getSheets().count() > 1 || book.isDate1904()) {
        book.close();
        throw table.cannotAdd(
            book.isDate1904()
                ? "it counts its dates from 1904"
                : "it has other sheets, which would be lost");
      }
      name = book.getFirstSheet().getName();
      rows = book.getFirstSheet().openStream().iterator();
    }

    boolean hasNext() {
      return ahead != null || rows.hasNext();
    }

    List<@Nullable Cell> next() {
      line++;
      Row row = ahead != null || !rows.hasNext() ? ahead : rows.next();
      ahead = row != null && row.getRowNum() > line ? row : null;
      List<@Nullable Cell> cells = new ArrayList<>();
      for (int i = 0; row != null && ahead == null && i < row.getCellCount(); i++) {
        Cell cell = row.getOptionalCell(i).orElse(null);
        if (cell != null
            && (cell.getType() == CellType.FORMULA || cell.getType() == CellType.ERROR)) {
          throw table.cannotAdd(
              "its cell " + cell.getAddress() + " has a formula or an error, which would be lost");
        }
        cells.add(cell == null || cell.getValue() == null ? null : cell);
      }
      while (!cells.isEmpty() && cells.get(cells.size() - 1) == null) {
        cells.remove(cells.size() - 1);
      }
      return cells;
    }

    @Override
    public void close() throws IOException {
      book.close();
    }
  }
}
