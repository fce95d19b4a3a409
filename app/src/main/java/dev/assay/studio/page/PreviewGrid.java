package dev.assay.studio.page;

import dev.assay.recipe.Preview;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.tree.Column;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A preview as the Prepare page shows it. */
final class PreviewGrid {
  private static final int HEADER_BARS = 12;

  private PreviewGrid() {}

  static String effect(Preview preview) {
    return (preview.whole() ? "All rows: " : "Sample: ")
        + (preview.isCutOff() ? "at least " : "")
        + Figures.count(preview.rowsOut(), "row")
        + (preview.rowsIn() == preview.rowsOut() ? "" : " of " + Figures.count(preview.rowsIn()))
        + (preview.rowsChanged() == 0
            ? ""
            : ", " + Figures.count(preview.rowsChanged()) + " changed")
        + (preview.turnedToText().isEmpty() ? "" : ". " + turnedToText(preview));
  }

  /** One new value that is no number does this to a whole column. */
  static String turnedToText(Preview preview) {
    return "All of " + Figures.list(preview.turnedToText(), 3) + " becomes text";
  }

  private static String size(Preview preview) {
    String rows = Figures.count(preview.rowsOut(), "row");
    if (preview.whole() || preview.isCutOff()) {
      return (preview.whole() ? "All " : "The first ") + rows;
    }
    return preview.rowsOut() == preview.rowsSampled()
        ? "A sample of " + rows
        : rows + " from a sample of " + Figures.count(preview.rowsSampled());
  }

  /**
   * A preview as the grid takes it. Cells go by position, so that no name can clash with the grid's
   * own.
   */
  static Json of(Preview preview) {
    List<Column> columns = preview.schema().columns();
    List<Integer> shown = IntStream.range(0, columns.size()).boxed().toList();
    return Json.object()
        .put("step", preview.step())
        .put("title", preview.title())
        .put("effect", effect(preview))
        .put("size", size(preview))
        .put("caveat", preview.partial() ? preview.caveat() : "")
        .put(
            "columns",
            Json.array(
                shown,
                i ->
                    header(
                            columns.get(i),
                            preview.rows().stream().map(line -> line.cells().get(i)).toList())
                        .put("position", i)
                        .put("changed", preview.changedColumns().contains(columns.get(i).name()))))
        .put(
            "rows",
            Json.array(
                preview.rows(),
                line ->
                    Json.object()
                        .put("row", line.row())
                        .put("cells", line.cells())
                        .putIfPresent(
                            "before",
                            line.before().isEmpty()
                                ? null
                                : line.before().entrySet().stream()
                                    .collect(
                                        Collectors.toMap(
                                            old -> old.getKey().toString(),
                                            Map.Entry::getValue)))));
  }

  private static Json header(Column column, List<@Nullable String> cells) {
    List<String> filled = cells.stream().filter(Objects::nonNull).toList();
    List<Long> bars =
        column.type().isNumber()
            ? histogram(
                filled.stream()
                    .mapToDouble(cell -> cell.matches("-?\\d.*") ? Double.parseDouble(cell) : 0)
                    .sorted()
                    .toArray())
            : filled.stream()
                .collect(Collectors.groupingBy(cell -> cell, Collectors.counting()))
                .values()
                .stream()
                .sorted(Comparator.reverseOrder())
                .limit(HEADER_BARS)
                .toList();
    int width =
        Math.max(
            column.name().length(),
            filled.stream().limit(200).mapToInt(String::length).max().orElse(0));
    return Json.object()
        .put("name", column.name())
        .put("type", column.type().kind().name())
        .put("number", column.type().isNumber())
        .put(
            "missing",
            filled.size() == cells.size()
                ? ""
                : Figures.percent(cells.size() - filled.size(), cells.size()))
        .put("bars", bars)
        .put("characters", width);
  }

  /** The far ends share the outer bars, so that one slip does not flatten the rest. */
  private static List<Long> histogram(double[] sorted) {
    long[] bars = new long[HEADER_BARS];
    for (double value : sorted) {
      double low = sorted[sorted.length / 50];
      double high = sorted[sorted.length - 1 - sorted.length / 50];
      bars[
          (int)
              Math.max(
                  0,
                  Math.min(
                      HEADER_BARS - 1,
                      (value - low) / Math.max(high - low, Double.MIN_NORMAL) * HEADER_BARS))]++;
    }
    return LongStream.of(bars).boxed().toList();
  }
}
