package dev.assay.series;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Values;
import java.util.Map;

/**
 * A group with far more or far fewer rows in a period than it usually has.
 *
 * @param copies of a swollen group's rows, the surplus exact copies
 */
public record VolumeFault(
    Map<String, String> group, Object period, long rows, long expected, long copies, Expr where) {
  public boolean isSwollen() {
    return rows > expected;
  }

  public Json json() {
    return Json.object()
        .put("group", group)
        .put("period", Values.text(period))
        .put("rows", rows)
        .put("expected", expected)
        .putIfPresent("exact_copies", isSwollen() ? copies : null);
  }

  public String describe() {
    return (group.isEmpty() ? "the table" : Volume.describe(group))
        + " has "
        + (rows == 0 ? "no rows" : Figures.count(rows, "row"))
        + " on "
        + Values.text(period)
        + ", where about "
        + Figures.count(expected)
        + " are usual"
        + (isSwollen()
            ? " (" + Figures.count(copies, "is an exact copy", "are exact copies") + ")"
            : "");
  }
}
