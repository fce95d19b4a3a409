package dev.assay.source.sheet;

import static com.google.common.base.Preconditions.checkArgument;

import dev.assay.error.AssayException;
import dev.assay.source.file.InputFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BlankRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactory;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.util.LittleEndian;

/**
 * An xls file, as the records that POI parses. POI's own model of a workbook refuses the order in
 * which many report writers put them. A sheet has at most 65,536 rows, so all is held in memory.
 */
final class XlsWorkbook extends Spreadsheet {
  private static final Set<Short> NEEDED =
      Set.of(
          BOFRecord.sid,
          EOFRecord.sid,
          BoundSheetRecord.sid,
          SSTRecord.sid,
          FormatRecord.sid,
          ExtendedFormatRecord.sid,
          DateWindow1904Record.sid,
          LabelSSTRecord.sid,
          LabelRecord.sid,
          NumberRecord.sid,
          RKRecord.sid,
          MulRKRecord.sid,
          BoolErrRecord.sid,
          FormulaRecord.sid,
          StringRecord.sid,
          MergeCellsRecord.sid);

  private final Map<Integer, String> formatCodes = new HashMap<>();
  private final List<Integer> formatOfStyle = new ArrayList<>();
  private final List<Tab> tabs = new ArrayList<>();
  private final List<List<Record>> sheets = new ArrayList<>();
  private SSTRecord texts = new SSTRecord();

  private XlsWorkbook(List<Record> records) {
    List<List<Record>> parts = parts(records);
    List<BoundSheetRecord> listed = new ArrayList<>();
    for (Record record : parts.get(0)) {
      if (record instanceof BoundSheetRecord sheet) {
        listed.add(sheet);
      } else if (record instanceof SSTRecord shared) {
        texts = shared;
      } else if (record instanceof FormatRecord format) {
        formatCodes.put(format.getIndexCode(), format.getFormatString());
      } else if (record instanceof ExtendedFormatRecord style) {
        formatOfStyle.add((int) style.getFormatIndex());
      } else if (record instanceof DateWindow1904Record window) {
        numbers = new ExcelNumbers(window.getWindowing() == 1);
      }
    }
    List<BoundSheetRecord> stored = List.of(BoundSheetRecord.orderByBofPosition(listed));
    for (BoundSheetRecord sheet : listed) {
      List<Record> own = parts.get(1 + stored.indexOf(sheet));
      // A chart has cells too: the points that it last drew.
      if (((BOFRecord) own.get(0)).getType() == BOFRecord.TYPE_WORKSHEET) {
        tabs.add(new Tab(sheet.getSheetname(), !sheet.isHidden() && !sheet.isVeryHidden()));
        sheets.add(own);
      }
    }
  }

  /** The records of the book, and of each sheet, without those of the charts inside them. */
  private static List<List<Record>> parts(List<Record> records) {
    List<List<Record>> parts = new ArrayList<>();
    int depth = 0;
    for (Record record : records) {
      if (record instanceof BOFRecord && depth++ == 0) {
        parts.add(new ArrayList<>());
      }
      if (depth == 1) {
        parts.get(parts.size() - 1).add(record);
      }
      depth -= record instanceof EOFRecord ? 1 : 0;
    }
    checkArgument(depth == 0, "The last sheet has no end");
    return parts;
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
    if (root.hasEntryCaseInsensitive("EncryptedPackage")) {
      throw new EncryptedDocumentException("an encrypted xlsx");
    }
    byte[] stream;
    try (InputStream in =
        root.createDocumentInputStream(
            root.hasEntryCaseInsensitive("Workbook") ? "Workbook" : "Book")) {
      stream = in.readAllBytes();
    }
    return LittleEndian.getShort(stream, 4) < BOFRecord.VERSION
        ? new Excel95Workbook(stream)
        : new XlsWorkbook(RecordFactory.createRecords(new ByteArrayInputStream(needed(stream))));
  }

  /**
   * The stream without the records of looks and layout, which some programs write too short for
   * POI. An encrypted one stays whole, since its key depends on each byte's place.
   */
  private static byte[] needed(byte[] stream) {
    ByteArrayOutputStream kept = new ByteArrayOutputStream(stream.length);
    boolean keeping = false;
    for (int at = 0, size; at + 4 <= stream.length; at += size) {
      short kind = LittleEndian.getShort(stream, at);
      size = 4 + LittleEndian.getUShort(stream, at + 2);
      if (kind == FilePassRecord.sid) {
        return stream;
      }
      keeping = kind == ContinueRecord.sid ? keeping : NEEDED.contains(kind);
      if (keeping) {
        kept.write(stream, at, size);
      }
    }
    return kept.toByteArray();
  }

  @Override
  public List<Tab> tabs() {
    return tabs;
  }

  @Override
  public SheetRows rows(int tab) {
    PlacedCells cells = new PlacedCells();
    CellValueRecordInterface last = null;
    for (Record record : sheets.get(tab)) {
      if (record instanceof CellValueRecordInterface cell && !(cell instanceof BlankRecord)) {
        cells.put(cell.getRow(), cell.getColumn(), text(cell));
        last = cell;
      } else if (record instanceof StringRecord result && last instanceof FormulaRecord) {
        // The text that a formula gave follows it, and has no place of its own.
        cells.put(last.getRow(), last.getColumn(), result.getString());
      } else if (record instanceof MergeCellsRecord merges) {
        for (int i = 0; i < merges.getNumAreas(); i++) {
          CellRangeAddress range = merges.getAreaAt(i);
          cells.merge(
              range.getFirstRow(),
              new MergedCell(
                  range.getFirstColumn(), range.getLastColumn(), range.getLastRow() + 1L));
        }
      }
    }
    return cells.rows();
  }

  private String text(CellValueRecordInterface cell) {
    if (cell instanceof LabelSSTRecord shared) {
      return texts.getString(shared.getSSTIndex()).getString();
    } else if (cell instanceof NumberRecord number) {
      return number(number.getValue(), cell);
    } else if (cell instanceof LabelRecord label) {
      return label.getValue();
    } else if (cell instanceof BoolErrRecord either) {
      return either.isError()
          ? error(either.getErrorValue())
          : String.valueOf(either.getBooleanValue());
    }
    return cell instanceof FormulaRecord formula ? result(formula) : "";
  }

  private String result(FormulaRecord formula) {
    return switch (formula.getCachedResultTypeEnum()) {
      case NUMERIC -> number(formula.getValue(), formula);
      case BOOLEAN -> String.valueOf(formula.getCachedBooleanValue());
      case ERROR -> error((byte) formula.getCachedErrorValue());
      case STRING, BLANK, FORMULA, _NONE -> "";
    };
  }

  private String number(double value, CellValueRecordInterface cell) {
    int style = Short.toUnsignedInt(cell.getXFIndex());
    int format = style < formatOfStyle.size() ? formatOfStyle.get(style) : 0;
    return numbers.text(value, format, formatCodes.get(format));
  }

  static String error(byte code) {
    return FormulaError.isValidCode(code) ? FormulaError.forInt(code).getString() : "#N/A";
  }
}
