package dev.assay.source;

import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Text;

/**
 * A line that is not a row of the table.
 *
 * @param reason {@code title}, {@code footer}, {@code repeated header}, or what is wrong with it
 * @param damaged whether it holds data that could not be read, as opposed to mere decoration
 * @param text the line as it was written, without its line end
 */
public record SetAside(String file, long line, String reason, boolean damaged, String text) {
  /** The reason, in which what follows a colon is a parser's own words, and may quote the line. */
  public Text cause() {
    String[] parts = reason.split("(?<=: )", 2);
    return parts.length == 1 ? Text.of(reason) : Text.of(parts[0]).plus(Text.raw(parts[1]));
  }

  public SetAside masked(Mask mask) {
    return new SetAside(
        file,
        line,
        cause().masked(mask).toString(),
        damaged,
        Text.raw(text).masked(mask).toString());
  }

  public Json json() {
    return Json.object()
        .put("file", file)
        .put("line", line)
        .put("reason", cause())
        .put("damaged", damaged);
  }
}
