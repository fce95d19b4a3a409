package dev.assay.profile.finding;

import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something in a table that looks wrong, or that a user of the table should know.
 *
 * @param id the kind and the column, such as {@code case_variants:plan}; unique in a profile
 * @param column the column at fault, or null when whole rows are
 * @param columns every column that the finding reads or quotes
 * @param rows the number of rows that {@code where} selects, counted on all rows
 * @param sentence the message, with the cells that it quotes marked
 * @param where a condition on the source; a subquery in it calls the table {@code source}
 * @param proposals for some odd values, what each probably should be, where the evidence says
 * @param details the gaps, groups or parts that the message sums up
 */
public record Finding(
    String id,
    FindingKind kind,
    Severity severity,
    @Nullable String column,
    List<String> columns,
    long rows,
    Text sentence,
    Expr where,
    List<String> examples,
    Map<String, String> proposals,
    List<Json> details) {

  public String message() {
    return sentence.toString();
  }

  public Json json() {
    return Json.object()
        .put("id", id)
        .put("kind", kind.toString())
        .put("severity", severity.toString())
        .put("column", column)
        .put("columns", columns)
        .put("rows", rows)
        .put("message", sentence)
        .put("where", Text.sql(Sql.text(where)))
        .put("examples", Json.array(examples, example -> Text.cells(columns, example)))
        .putIfPresent("proposals", proposals.isEmpty() ? null : proposals)
        .putIfPresent("details", details.isEmpty() ? null : details);
  }

  /** How likely a finding is to make a result wrong. */
  public enum Severity {
    /** Counts or totals are wrong as the table stands. */
    ERROR,
    /** Values are probably wrong, and the owner should be asked. */
    WARNING,
    /** Worth knowing, and often as it should be. */
    NOTE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it counts lines of a file, which no condition on the table selects. */
  public boolean isAboutLines() {
    return where.equals(Sql.FALSE);
  }

  /** Whether a table without this fault would have no row that meets its condition. */
  public boolean canBeARule() {
    return severity != Severity.NOTE
        && !isAboutLines()
        && !(kind == FindingKind.MIXED_UNITS && columns.size() == 1);
  }
}
