package dev.assay.destination;

import dev.assay.engine.Row;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pipe table, written a row at a time. */
final class MarkdownWriter implements RowWriter {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~]");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final Writer out;

  MarkdownWriter(OutputStream stream, Schema schema) throws IOException {
    out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
    line(schema.columns().stream().map(Column::name).toList());
    line(
        schema.columns().stream().map(column -> column.type().isNumber() ? "--:" : "---").toList());
  }

  @Override
  public void write(Row row) throws IOException {
    line(row.values());
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }

  private void line(List<? extends @Nullable Object> values) throws IOException {
    for (Object value : values) {
      String text = value == null ? "" : MARKUP.matcher(Values.text(value)).replaceAll("\\\\$0");
      out.append("| ").append(CONTROL.matcher(text).replaceAll(" ")).append(' ');
    }
    out.append("|\n");
  }
}
