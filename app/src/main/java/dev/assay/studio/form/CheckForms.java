package dev.assay.studio.form;

import static dev.assay.studio.form.Field.choice;
import static dev.assay.studio.form.Field.column;
import static dev.assay.studio.form.Field.columns;
import static dev.assay.studio.form.Field.flag;
import static dev.assay.studio.form.Field.sql;
import static dev.assay.studio.form.Field.text;
import static dev.assay.studio.form.Field.texts;

import dev.assay.studio.form.Field.Input;
import dev.assay.studio.form.Field.Shape;
import dev.assay.studio.form.FormSpec.Shorthand;
import java.util.List;
import java.util.stream.Stream;

/** A form for each part of a checks file. */
public final class CheckForms {
  private static final List<Field> MEASURE =
      List.of(
          text("purpose", "Purpose").hint("third-quarter revenue").needed(),
          text("measure.name", "Name of the figure").hint("revenue"),
          sql("measure.sum", "It is the sum of").hint("amount, or 1 to count rows").needed(),
          sql("measure.where", "Over the rows where").hint("status = 'paid'"));

  private static final List<Field> SETTINGS =
      List.of(
          sql("where", "Only for the rows where"),
          choice("severity", "A failure is", "error", "warning"),
          text("tolerate", "Tolerate").hint("a count, or 0.5%"),
          text("why", "Why"));

  /** What a draft needs. */
  public static final List<FormSpec> DRAFT =
      List.of(FormSpec.plain("draft", "What is the table for?").between(MEASURE, List.of()));

  /** The top-level keys that {@link #HEAD} has. */
  public static final List<String> HEAD_KEYS =
      List.of("purpose", "where", "measure", "key", "order_by");

  public static final List<FormSpec> HEAD =
      List.of(
          FormSpec.plain(
                  "head",
                  "Purpose, measure and key",
                  columns("key", "Key"),
                  StepForms.sortKeys("order_by"),
                  sql("where", "Check only the rows where"))
              .between(MEASURE, List.of()));

  /** Its item is the one entry of a column, under {@code columns}. */
  public static final List<FormSpec> COLUMN =
      List.of(
          FormSpec.of(
                  "columns",
                  "Rules for a column",
                  column("columns.column", "Column").needed(),
                  Field.of("columns.type", "Type", Shape.ONE, Input.TYPE),
                  flag("columns.required", "Required"),
                  flag("columns.unique", "No value twice"),
                  Field.of("columns.between", "Between", Shape.RANGE, Input.TEXT, Input.TEXT),
                  texts("columns.in", "Allowed values"),
                  text("columns.matches", "Matches").hint("[A-Z]{2}"),
                  text("columns.references.source", "Is found in the table").needed(),
                  text("columns.references.column", "In its column"),
                  texts("columns.missing", "Texts that mean no value"))
              .between(List.of(), SETTINGS.stream().map(field -> field.under("columns")).toList())
              .written(Shorthand.NONE.underColumn()));

  public static final List<FormSpec> RULES =
      Stream.of(
              FormSpec.of(
                  "expect",
                  "A condition on each row",
                  sql("expect", "Each row must have").needed(),
                  choice("nulls", "If that gives NULL", "skip", "fail")),
              FormSpec.of(
                  "table",
                  "A condition on the whole table",
                  sql("table", "The table must have").hint("COUNT(*) >= 200").needed()),
              FormSpec.of(
                  "query",
                  "A query for bad rows",
                  sql("query", "Query over the table source").needed()),
              FormSpec.of(
                      "unique",
                      "No repeats",
                      columns("unique", "Columns").hint("* for whole rows").needed())
                  .written(
                      new Shorthand(
                          value -> value, value -> value.equals(List.of("*")) ? "*" : value)),
              FormSpec.of(
                  "references",
                  "Found in another table",
                  columns("references.by", "Columns").needed(),
                  text("references.with", "File or table").needed(),
                  texts("references.with_by", "Its columns").hint("the same")),
              FormSpec.of(
                  "reconcile",
                  "Totals agree with another table",
                  Field.of("reconcile.by", "For each", Shape.LIST, Input.SQL),
                  sql("reconcile.sum", "The sum of"),
                  text("reconcile.with", "File or table").needed(),
                  Field.of("reconcile.with_by", "There, for each", Shape.LIST, Input.SQL),
                  sql("reconcile.with_sum", "There, the sum of"),
                  sql("reconcile.with_where", "There, over the rows where"),
                  text("reconcile.within", "They may differ by").hint("0.01")),
              FormSpec.of(
                  "gaps",
                  "No gaps in time",
                  time("gaps"),
                  text("gaps.over", "Longer than").hint("3d"),
                  groups("gaps"),
                  valid("gaps")),
              FormSpec.of(
                  "freshness",
                  "The latest row is recent",
                  text("freshness.within", "Within").hint("2h").needed(),
                  time("freshness"),
                  groups("freshness"),
                  valid("freshness"),
                  text("freshness.timezone", "Time zone")),
              FormSpec.of(
                  "volume",
                  "The usual number of rows",
                  time("volume"),
                  groups("volume"),
                  choice("volume.per", "Per", "day", "hour", "week", "month"),
                  text("volume.except", "Except the closures in").hint("a file or table")),
              FormSpec.of(
                  "drift",
                  "No drift from earlier runs",
                  columns("drift.columns", "Columns").hint("all"),
                  text("drift.runs", "Runs to compare with"),
                  text("drift.rows", "Rows may change by").hint("what is usual"),
                  text("drift.missing", "Missing rates may change by").hint("what is usual"),
                  text("drift.mean", "Means may change by").hint("what is usual")))
          .map(spec -> spec.between(List.of(text("name", "Name").needed()), SETTINGS))
          .toList();

  private CheckForms() {}

  private static Field time(String verb) {
    return sql(verb + ".time", "Time").hint("worked out");
  }

  private static Field groups(String verb) {
    return columns(verb + ".by", "For each");
  }

  private static Field valid(String verb) {
    return sql(verb + ".valid", "A row counts if");
  }
}
