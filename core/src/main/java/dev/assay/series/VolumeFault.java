package dev.assay.series;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Values;
import java.util.Locale;

/**
 * A group with far more or far fewer rows in a period than it usually has.
 *
 * @param copies of a swollen group's rows, the surplus exact copies
 */
public record VolumeFault(
    GroupLabels group,
    Volume.Period per,
    Object period,
    long rows,
    long expected,
    long copies,
    Expr where) {
  public boolean isSwollen() {
    return rows > expected;
  }

  public Json json() {
    return Json.object()
        .put("group", group.json())
        .put("period", Values.text(period))
        .put("rows", rows)
        .put("expected", expected)
        .putIfPresent("exact_copies", isSwollen() ? copies : null);
  }

  public Text describe() {
    return Text.format(
        "{} has {} {} {}, where about {} are usual{}",
        group.describe(),
        rows == 0 ? "no rows" : Figures.count(rows, "row"),
        per == Volume.Period.DAY ? "on" : "in the " + per.name().toLowerCase(Locale.ROOT) + " from",
        Values.text(period),
        Figures.count(expected),
        isSwollen()
            ? " (" + Figures.count(copies, "is an exact copy", "are exact copies") + ")"
            : "");
  }
}
