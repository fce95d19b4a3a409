package dev.assay.source;

import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A line that is not a row of the table.
 *
 * @param reason {@code title}, {@code footer}, {@code repeated header}, or what is wrong with it.
 *     It quotes no cell.
 * @param damaged whether it holds data that could not be read, as opposed to mere decoration
 * @param text the line as it was written, without its line end
 */
public record SetAside(String file, long line, String reason, boolean damaged, String text) {
  /** The columns of a table of such lines. */
  public static final Schema COLUMNS =
      Schema.of(
          new Column("file", Type.STRING),
          new Column("line", Type.INT64),
          new Column("reason", Type.STRING),
          new Column("text", Type.STRING));

  /** Its row in that table, with the file's name as it may be shown. */
  public List<Object> row(UnaryOperator<String> shown, String beforeReason) {
    return List.of(shown.apply(file), line, beforeReason + reason, text);
  }

  public SetAside masked(Mask mask) {
    return new SetAside(
        mask.showOwn(file), line, reason, damaged, Text.raw(text).masked(mask).toString());
  }

  public Json json() {
    return Json.object()
        .put("file", file)
        .put("line", line)
        .put("reason", reason)
        .put("damaged", damaged);
  }
}
