package dev.assay.source;

import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Text;

/**
 * A line that is not a row of the table.
 *
 * @param reason {@code title}, {@code footer}, {@code repeated header}, or what is wrong with it.
 *     It quotes no cell.
 * @param damaged whether it holds data that could not be read, as opposed to mere decoration
 * @param text the line as it was written, without its line end
 */
public record SetAside(String file, long line, String reason, boolean damaged, String text) {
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
