package dev.assay.recipe;

import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.tree.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A step's result on a sample.
 *
 * @param step 0 for the source
 * @param rows the first rows, those with changed cells among them
 * @param turnedToText the columns that had another type, and that the step makes STRING
 * @param whole whether the sample is all of the source
 * @param rowsSampled the rows of the source that the steps were given
 * @param partial whether a step has combined rows, and so gives other cells than on all of them
 */
public record Preview(
    int step,
    String title,
    Schema schema,
    List<Line> rows,
    long rowsIn,
    long rowsOut,
    long rowsChanged,
    List<String> changedColumns,
    List<String> turnedToText,
    boolean whole,
    long rowsSampled,
    boolean partial,
    Privacy privacy)
    implements Report, Privacy.Aware {
  /** The most rows that a preview holds. */
  static final int MOST_ROWS = 10_000;

  private static final int SHOWN = 12;

  /**
   * One row, and the old text of each cell that the step changed, by position. A new column has no
   * old text.
   */
  public record Line(long row, List<@Nullable String> cells, Map<Integer, String> before) {}

  /** Whether the steps may give more rows than it holds. */
  public boolean isCutOff() {
    return rowsOut == MOST_ROWS;
  }

  public String caveat() {
    return "A step combines rows, and has seen only the first "
        + Figures.count(rowsSampled)
        + ". Totals, counts and repeats will differ in a run.";
  }

  /** The rows that show the most of what the step does. */
  public List<Line> telling(int most) {
    return Stream.concat(
            rows.stream().filter(line -> !line.before().isEmpty()).limit(most * 3L / 4 + 1),
            rows.stream())
        .distinct()
        .limit(most)
        .sorted(Comparator.comparingLong(Line::row))
        .toList();
  }

  @Override
  public Json json() {
    return Json.object()
        .put("preview", true)
        .put("step", step)
        .put("sampled", !whole)
        .put("rows_in", rowsIn)
        .put("rows_out", rowsOut)
        .put("rows_changed", rowsChanged)
        .put(
            "columns",
            Json.array(
                schema.columns(),
                column ->
                    Json.object().put("name", column.name()).put("type", column.type().toString())))
        .put(
            "rows",
            Json.array(
                telling(100),
                line -> {
                  Json cells = Json.object();
                  Json changed = Json.object();
                  for (int i = 0; i < line.cells().size(); i++) {
                    cells.put(schema.names().get(i), marked(i, line.cells().get(i)));
                  }
                  line.before()
                      .forEach(
                          (position, old) ->
                              changed.put(schema.names().get(position), marked(position, old)));
                  return Json.object()
                      .put("row", line.row())
                      .put("cells", cells)
                      .put("changed", changed);
                }));
  }

  private @Nullable Json marked(int column, @Nullable String value) {
    return value == null ? null : Json.of(Text.cell(schema.names().get(column), value));
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder()
            .title(heading())
            .paragraph(
                (whole ? "On all " : "On a sample, ")
                    + Figures.count(rowsIn, "row")
                    + " in and "
                    + Figures.count(rowsOut)
                    + " out; "
                    + Figures.count(rowsChanged)
                    + " changed, marked *. Nothing was written."
                    + (partial ? " " + caveat() : ""));
    List<Integer> order =
        IntStream.range(0, schema.columns().size())
            .boxed()
            .sorted(
                Comparator.comparing(i -> i > 0 && !changedColumns.contains(schema.names().get(i))))
            .toList();
    page.table(
        order.stream()
            .map(
                i ->
                    TableColumn.cut(schema.names().get(i))
                        .optional(i == 0 || changedColumns.contains(schema.names().get(i)) ? 0 : i))
            .toList());
    for (Line line : telling(SHOWN)) {
      page.row(order.stream().map(i -> cell(line, i)).toList());
    }
    return page.build();
  }

  /** After its number, the title is a step's verb and its SQL. */
  private Text heading() {
    int subject = title.indexOf(':') + 1;
    return Text.of(title.substring(0, subject)).plus(Text.sql(title.substring(subject)));
  }

  private Text cell(Line line, int position) {
    String column = schema.names().get(position);
    Text value = Text.cell(column, line.cells().get(position));
    String old = line.before().get(position);
    if (old == null) {
      return value.in(line.cells().get(position) == null ? Tone.MUTED : Tone.PLAIN);
    }
    Text was = old.isEmpty() ? Text.EMPTY : Text.format(" ← {}", Text.cell(column, old));
    return Text.format("*{}", value).in(Tone.ACCENT).plus(was.in(Tone.MUTED));
  }
}
