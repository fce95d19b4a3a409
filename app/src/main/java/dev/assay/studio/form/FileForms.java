package dev.assay.studio.form;

import static dev.assay.studio.form.Field.choice;
import static dev.assay.studio.form.Field.column;
import static dev.assay.studio.form.Field.columns;
import static dev.assay.studio.form.Field.flag;
import static dev.assay.studio.form.Field.text;
import static dev.assay.studio.form.Field.texts;

import dev.assay.source.ReadOptions;
import dev.assay.studio.form.Field.Input;
import dev.assay.studio.form.Field.Shape;
import dev.assay.studio.form.FormSpec.Shorthand;
import dev.assay.yaml.YamlEdit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The forms for how a source is read, where a recipe writes, and when. */
public final class FileForms {
  private static final String FOUND = "worked out";

  public static final List<FormSpec> READING =
      List.of(
          FormSpec.plain(
              "reading",
              "How it is read",
              text("sheet", "Sheet").hint(FOUND),
              text("table-number", "Table number").hint("1"),
              text("delimiter", "Delimiter").hint(FOUND),
              text("quote", "Quote").hint(FOUND),
              text("encoding", "Encoding").hint(FOUND),
              choice("header", "Has a header", FOUND, "true", "false"),
              text("skip", "Lines above the header").hint(FOUND),
              text("header-rows", "Header rows").hint(FOUND),
              text("records", "Path of the JSON records").hint(FOUND),
              choice("decimal", "Decimal mark", FOUND, ".", ","),
              choice("date-order", "Date order", FOUND, "dmy", "mdy", "ymd"),
              text("timezone", "Time zone").hint("none"),
              texts("missing", "Texts that mean no value"),
              Field.of("types", "Column, and its type", Shape.PAIRS, Input.COLUMN, Input.TYPE)));

  public static final List<FormSpec> DESTINATION =
      List.of(
          FormSpec.plain(
              "destination",
              "Destination",
              text("destination.path", "File").hint("out/clean.parquet"),
              text("destination.table", "Or table").hint("reports.clean"),
              choice(
                  "destination.mode",
                  "Write mode",
                  "replace",
                  "append",
                  "incremental",
                  "merge",
                  "view"),
              columns("destination.key", "Key").inModes("merge", "incremental"),
              column("destination.column", "Rising column").inModes("incremental"),
              text("destination.lookback", "Look back").hint("3d").inModes("incremental"),
              choice("destination.late", "Late rows", "reject", "load", "skip")
                  .inModes("incremental"),
              choice("destination.take", "Take the rows that are", "new", "greater", "unseen")
                  .inModes("incremental"),
              choice("destination.new_columns", "At a new column", "stop", "add")
                  .inModes("replace-stored", "append", "incremental", "merge"),
              flag("destination.allow_repeat", "Allow the same input again").inModes("append"),
              flag("destination.allow_empty", "Allow an empty result").inModes("replace"),
              text("rejects.path", "Rejected rows go to").hint("nowhere: one stops the run"),
              text("rejects.table", "Or to the table"),
              text("rejects.max", "Stop if the rejects exceed").hint("50%"),
              choice("rejects.mode", "Earlier rejects", "as the rows", "replace", "append"),
              text("checks", "Must pass the checks file")));

  public static final List<FormSpec> SCHEDULE =
      List.of(
          FormSpec.of(
                  "schedule",
                  "Schedule",
                  text("schedule.cron", "When, as cron").hint("0 6 * * *").needed(),
                  text("schedule.timezone", "Time zone").hint("UTC"),
                  text("schedule.webhook", "Webhook for failures"))
              .written(Shorthand.of("cron")));

  private FileForms() {}

  /** Reading options as the form has them: a delimiter that cannot be seen goes by its name. */
  public static Map<String, Object> reading(ReadOptions options) {
    Map<String, Object> written = new LinkedHashMap<>(options.written());
    written.computeIfPresent(
        "delimiter",
        (key, mark) ->
            Map.of(" ", "space", "\t", "tab").getOrDefault(mark.toString(), mark.toString()));
    return written;
  }

  /** A recipe's destination, rejects and checks, with a bare path written the long way. */
  public static Map<String, Object> destination(YamlEdit recipe) {
    Map<String, Object> item = destinationAsWritten(recipe);
    for (String key : List.of("destination", "rejects")) {
      item.computeIfPresent(key, (name, value) -> Shorthand.of("path").expand().apply(value));
    }
    return item;
  }

  public static Map<String, Object> destinationAsWritten(YamlEdit recipe) {
    return Items.only(recipe, List.of("destination", "rejects", "checks"));
  }
}
