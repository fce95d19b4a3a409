package dev.assay.destination;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.assay.engine.Row;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV and TSV. NULL is an empty cell, and the empty string is {@code ""}. */
final class DelimitedWriter implements RowWriter {
  private final CsvWriter csv;
  private final Audience audience;

  DelimitedWriter(OutputStream out, Schema schema, char delimiter, Audience audience) {
    this.audience = audience;
    csv =
        CsvWriter.builder()
            .fieldSeparator(delimiter)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(out);
    csv.writeRecord(schema.columns().stream().map(Column::name).map(this::text).toList());
  }

  @Override
  public void write(Row row) {
    List<@Nullable String> cells = new ArrayList<>();
    for (Object value : row.values()) {
      cells.add(value == null ? null : text(value));
    }
    csv.writeRecord(cells);
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }

  private String text(Object value) {
    String text = Values.text(value);
    return audience == Audience.PEOPLE && !(value instanceof Number) ? Formulas.defuse(text) : text;
  }
}
