package dev.assay.studio.form;

import static dev.assay.studio.form.Field.choice;
import static dev.assay.studio.form.Field.column;
import static dev.assay.studio.form.Field.columns;
import static dev.assay.studio.form.Field.flag;
import static dev.assay.studio.form.Field.sql;
import static dev.assay.studio.form.Field.text;
import static dev.assay.studio.form.Field.texts;

import dev.assay.interactive.Expressions;
import dev.assay.studio.form.Field.Input;
import dev.assay.studio.form.Field.Shape;
import dev.assay.studio.form.FormSpec.Shorthand;
import dev.assay.suggest.step.ProposedStep;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A form for each step of a recipe. */
public final class StepForms {
  public static final List<FormSpec> ALL =
      Stream.of(
              FormSpec.of(
                  "set", "Set columns", assignments("set", "Column, and its expression").needed()),
              FormSpec.of("filter", "Filter rows", sql("filter", "Keep the rows where").needed()),
              FormSpec.of(
                      "validate",
                      "Reject bad rows",
                      sql("validate.expect", "Reject a row unless").needed(),
                      text("validate.reason", "Reason to give"))
                  .written(Shorthand.of("expect")),
              FormSpec.of(
                      "cast",
                      "Convert a column",
                      column("cast.column", "Column").needed(),
                      Field.of("cast.type", "To the type", Shape.ONE, Input.TYPE).needed(),
                      text("cast.format", "Format").hint("%d/%m/%Y"),
                      texts("cast.formats", "Or several formats"),
                      text("cast.decimal", "Decimal mark"),
                      text("cast.timezone", "Time zone"),
                      texts("cast.missing", "Texts that mean no value"),
                      choice("cast.on_error", "If a cell does not convert", "reject", "null"))
                  .written(Shorthand.of("type").underColumn()),
              FormSpec.of(
                      "cast",
                      "Convert several columns",
                      Field.of(
                              "cast", "Column, and its type", Shape.PAIRS, Input.COLUMN, Input.TYPE)
                          .needed())
                  .named("casts"),
              FormSpec.of(
                      "map",
                      "Replace values",
                      column("map.column", "Column").needed(),
                      Field.of(
                          "map.values",
                          "Old value, and its new one",
                          Shape.GROUPS,
                          Input.VALUE,
                          Input.TEXT),
                      text("map.lookup", "Or look them up in").hint("a file or table"),
                      text("map.from", "Its column of old values"),
                      text("map.to", "Its column of new values"),
                      column("map.into", "Put the result in").hint("the same column"))
                  .needingOneOf("map.values", "map.lookup"),
              FormSpec.of(
                  "dedupe",
                  "Remove repeats",
                  columns("dedupe.key", "Key").hint("whole rows"),
                  choice("dedupe.keep", "Keep", "first", "last"),
                  sortKeys("dedupe.order_by")),
              FormSpec.of(
                  "join",
                  "Join a table",
                  text("join.with", "File or table").needed(),
                  choice(
                      "join.type",
                      "Kind of join",
                      "left",
                      "inner",
                      "right",
                      "full",
                      "cross",
                      "semi",
                      "anti"),
                  columns("join.using", "On columns that both have"),
                  sql("join.on", "Or on the condition"),
                  text("join.as", "Call the other table"),
                  flag("join.allow_multiply", "A row may match several")),
              FormSpec.of(
                      "union",
                      "Add the rows of other tables",
                      texts("union.with", "Files or tables").needed(),
                      flag("union.allow_missing", "They may lack columns"))
                  .written(Shorthand.of("with")),
              FormSpec.of(
                      "aggregate",
                      "Group and total",
                      columns("aggregate.by", "Group by"),
                      assignments("aggregate.set", "New column, and its total"))
                  .needingOneOf("aggregate.by", "aggregate.set"),
              FormSpec.of(
                      "flatten",
                      "Flatten a struct or JSON",
                      column("flatten.column", "Column").needed(),
                      texts("flatten.fields", "Fields").hint("all"),
                      text("flatten.prefix", "Prefix"))
                  .written(Shorthand.of("column")),
              FormSpec.of(
                      "unnest",
                      "Unnest an array",
                      column("unnest.column", "Column").needed(),
                      text("unnest.as", "Name of the element"),
                      text("unnest.offset", "Name of its position"))
                  .written(Shorthand.of("column")),
              FormSpec.of(
                  "rename",
                  "Rename columns",
                  Field.of(
                          "rename",
                          "Column, and its new name",
                          Shape.PAIRS,
                          Input.COLUMN,
                          Input.TEXT)
                      .needed()),
              FormSpec.of("drop", "Drop columns", columns("drop", "Columns").needed()),
              FormSpec.of("keep", "Keep only some columns", columns("keep", "Columns").needed()),
              FormSpec.of(
                  "correct",
                  "Correct one cell",
                  Field.of(
                          "correct.key",
                          "Key column, and the row's value",
                          Shape.PAIRS,
                          Input.COLUMN,
                          Input.VALUE)
                      .needed(),
                  text("correct.occurrence", "Which of several such rows")
                      .hint("there must be just one"),
                  column("correct.column", "Column").needed(),
                  value("correct.from", "From"),
                  value("correct.to", "To")),
              FormSpec.of("sql", "Run a query", sql("sql", "Query over the table input").needed()))
          .map(spec -> spec.between(List.of(), List.of(text("why", "Why"))))
          .toList();

  private StepForms() {}

  /** A new step, which starts from the selected column if there is one. */
  public static ItemForm blank(String id, String column, List<String> columns) {
    Map<String, Object> start =
        id.equals("join")
            ? Map.of(id, Map.of("as", ProposedStep.Join.freeAlias(columns)))
            : column.isEmpty() ? Map.of() : startingFrom(id, column);
    return ItemForm.blank(ALL, id, start);
  }

  private static Map<String, Object> startingFrom(String id, String column) {
    return switch (id) {
      case "set" -> Map.of(id, Map.of(column, Expressions.column(column)));
      case "filter", "validate" -> Map.of(id, Expressions.column(column));
      case "cast" -> Map.of(id, Map.of(column, Map.of()));
      case "map", "flatten", "unnest", "correct" -> Map.of(id, Map.of("column", column));
      case "drop", "keep" -> Map.of(id, List.of(column));
      default -> Map.of();
    };
  }

  static Field sortKeys(String name) {
    return Field.of(name, "In the order of", Shape.LIST, Input.SQL).hint("the source");
  }

  private static Field assignments(String name, String label) {
    return Field.of(name, label, Shape.PAIRS, Input.COLUMN, Input.SQL);
  }

  private static Field value(String name, String label) {
    return Field.of(name, label, Shape.ONE, Input.VALUE).hint("a value").needed();
  }
}
