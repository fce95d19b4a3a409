package dev.assay.source;

import static java.nio.charset.Charset.forName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testing.InFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;

/** No library writes these workbooks, so their records are put together here. */
class XlsRecordsTest extends InFolder {
  private final ByteBuffer book = ByteBuffer.allocate(1000).order(ByteOrder.LITTLE_ENDIAN);

  /** An Integer takes two bytes, a Long four, and a String those of its letters. */
  private void record(int kind, Object... fields) {
    int start = book.putShort((short) kind).putShort((short) 0).position();
    for (Object field : fields) {
      if (field instanceof Integer small) {
        book.putShort(small.shortValue());
      } else if (field instanceof Long large) {
        book.putInt(large.intValue());
      } else if (field instanceof Double number) {
        book.putDouble(number);
      } else {
        book.put(field.toString().getBytes(forName("windows-1251")));
      }
    }
    book.putShort(start - 2, (short) (book.position() - start));
  }

  private void save(int length) throws IOException {
    try (POIFSFileSystem container = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(folder.resolve("t.xls"))) {
      container.createDocument(
          new ByteArrayInputStream(Arrays.copyOf(book.array(), length)), "Book");
      container.writeFilesystem(out);
    }
  }

  @Test
  void everyKindOfExcel95CellIsRead() throws IOException {
    record(0x809, 0x500, 5, 0, 0);
    record(0x42, 1251);
    record(0x41e, 164, "\ndd.mm.yyyy");
    record(0xe0, 0, 0);
    record(0xe0, 0, 164);
    int sheetStart = book.position() + 4;
    record(0x85, 0L, 0, "\1A");
    record(0x0a);
    book.putInt(sheetStart, book.position());
    record(0x809, 0x500, 0x10, 0, 0);
    for (int column = 0; column < 4; column++) {
      record(0x204, 0, column, 0, 1, "abcd".substring(column, column + 1));
    }
    record(0x204, 1, 0, 0, 3, "чай");
    record(0xbd, 1, 1, 1, 46_023L << 2 | 2, 0, 1250L << 2 | 3, 2);
    record(0x205, 1, 3, 0, 1);
    record(0x06, 2, 0, 0, 0, 0, 0, 0xffff, 0, 0L, 0);
    record(0x207, 3, "ром");
    record(0x27e, 2, 1, 1, 46_024L << 2 | 2);
    record(0x06, 2, 2, 0, -0.1, 0, 0L, 0);
    record(0x809, 0x500, 0x20, 0, 0);
    record(0x203, 2, 2, 0, 999.0);
    record(0x0a);
    record(0x0a);
    save(book.position());
    assertThat(rowsOf("t.xls"))
        .containsExactly("чай|2026-01-01|12.5|true", "ром|2026-01-02|-0.1|NULL");

    save(book.position() - 30);
    assertThatThrownBy(() -> rowsOf("t.xls")).hasMessageContaining("cut short");
  }

  @Test
  void aChartIsNoSheetAndRecordsOfLayoutDoNotMatter() throws IOException {
    record(0x809, 0x600, 5, 0, 0, 0L, 0L);
    int chart = book.position() + 4;
    record(0x85, 0L, 0x200, "\1\0C");
    int sheet = book.position() + 4;
    record(0x85, 0L, 0, "\1\0S");
    record(0x0a);
    book.putInt(chart, book.position());
    record(0x809, 0x600, 0x20, 0, 0, 0L, 0L);
    for (int point = 0; point < 6; point++) {
      record(0x203, point / 2, point % 2, 0, 999.0);
    }
    record(0x0a);
    book.putInt(sheet, book.position());
    record(0x809, 0x600, 0x10, 0, 0, 0L, 0L);
    record(0x203, 1, 1, 0, 2.5);
    record(0x225, 0, 255);
    record(0x23e, 0);
    record(0x204, 0, 0, 0, 4, "\0item");
    record(0x204, 0, 1, 0, 4, "\0paid");
    record(0x06, 1, 0, 0, 0, 0, 0, 0xffff, 0, 0L, 0);
    record(0x207, 3, "\0tea");
    record(0x205, 2, 0, 0, 1);
    record(0x06, 2, 1, 0, -0.5, 0, 0L, 0);
    record(0x0a);
    save(book.position());
    assertThat(lines("SELECT item, paid FROM `t.xls`")).containsExactly("tea|2.5", "true|-0.5");

    save(book.position() - 4);
    assertThatThrownBy(() -> rowsOf("t.xls")).hasMessageContaining("cut short");
  }
}
