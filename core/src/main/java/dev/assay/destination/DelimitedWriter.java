package dev.assay.destination;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.assay.engine.Row;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV and TSV. NULL is an empty cell, and the empty string is {@code ""}. */
final class DelimitedWriter implements RowWriter {
  private final CsvWriter csv;
  private final Audience audience;
  private final List<Column> columns;

  DelimitedWriter(OutputStream out, Schema schema, char delimiter, Audience audience) {
    this.audience = audience;
    columns = schema.columns();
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
      cells.add(value == null ? null : cell(value, columns.get(cells.size()).type()));
    }
    csv.writeRecord(cells);
  }

  @Override
  public void finish() throws IOException {
    csv.flush();
  }

  /** Numbers are written as {@link EngineText} writes them: 49.00 and 3.0 keep their zeros. */
  private String cell(Object value, Type type) {
    if (value instanceof BigDecimal number
        && type.is(Kind.NUMERIC)
        && type.scale() < Type.NUMERIC_SCALE) {
      return number.setScale(type.scale(), RoundingMode.UNNECESSARY).toPlainString();
    }
    String text = text(value);
    if (!(value instanceof Double)) {
      return text;
    }
    // Without its sign, an exponent would be read back as part of a code.
    return text.chars().allMatch(c -> c == '-' || Character.isDigit(c))
        ? text + ".0"
        : text.contains("e-") ? text : text.replace("e", "e+");
  }

  private String text(Object value) {
    String text = Values.text(value);
    return audience == Audience.PEOPLE && !(value instanceof Number) ? Formulas.defuse(text) : text;
  }
}
