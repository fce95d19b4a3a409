package dev.assay.profile.finding;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The phrases that findings share. Every cell that they quote is marked. */
final class Wording {
  private static final int LISTED = 3;
  private static final int LONGEST = 40;
  private static final int CONTEXT = 12;

  private Wording() {}

  static String rows(long count) {
    return Figures.count(count, "row");
  }

  static Text quoted(InspectedColumn column, String value) {
    return Text.quoted(column.name(), value);
  }

  static Text cell(InspectedColumn column, Object value) {
    return Text.cell(column.name(), value);
  }

  /** The first few, as "a, b and c" or "a, b, c and 4 more". */
  static <T> Text list(Collection<T> items, Function<T, ?> show) {
    List<Object> shown = new ArrayList<>();
    items.stream()
        .limit(items.size() == LISTED + 1 ? LISTED + 1 : LISTED)
        .map(show)
        .forEach(shown::add);
    if (items.size() > shown.size()) {
      shown.add(Figures.count(items.size() - shown.size()) + " more");
    }
    return Text.list(shown);
  }

  /** The first few values of a column. Their number is told only if every value is known. */
  static Text values(InspectedColumn column, Collection<String> values) {
    return some(column, values, value -> quoted(column, value));
  }

  static Text numbers(InspectedColumn column, Collection<String> values) {
    return some(column, values, value -> cell(column, value));
  }

  static Text names(List<InspectedColumn> columns) {
    return list(columns, InspectedColumn::name);
  }

  /** The first few corrections, as "'pro' for 'Pro'". */
  static Text corrections(
      InspectedColumn column,
      Collection<String> values,
      Function<String, @Nullable String> proposal) {
    return some(
        column,
        values,
        value -> {
          String meant = proposal.apply(value);
          if (meant == null) {
            return quoted(column, value);
          }
          return pair(column, value, " for ", meant);
        });
  }

  /** Two values that are alike. Of long ones it shows the part that differs. */
  static Text pair(InspectedColumn column, String first, String between, String second) {
    boolean cut = Math.max(first.length(), second.length()) > LONGEST;
    int from = cut ? Arrays.mismatch(first.toCharArray(), second.toCharArray()) : 0;
    return Text.join(between, List.of(near(column, first, from), near(column, second, from)));
  }

  /** A value from a little before one of its characters. */
  static Text near(InspectedColumn column, String value, int index) {
    int start = index < LONGEST - CONTEXT ? 0 : index - CONTEXT;
    start -= start > 0 && Character.isLowSurrogate(value.charAt(start)) ? 1 : 0;
    return quoted(column, start == 0 ? value : "…" + value.substring(start));
  }

  static Text some(InspectedColumn column, Collection<String> values, Function<String, Text> show) {
    return column.isComplete()
        ? list(values, show)
        : Text.format("such as {}", Text.list(values.stream().limit(LISTED).map(show).toList()));
  }

  /** Some cells of an inspected row, as "floor = 8, floor_count = 5". */
  static Text cells(int row, List<InspectedColumn> columns) {
    return Text.join(
        ", ",
        columns.stream()
            .map(
                column ->
                    Text.format(
                        "{} = {}",
                        column.name(),
                        Text.cell(column.name(), column.cells().value(row))))
            .toList());
  }

  /** A colon and the cells of the first of some inspected rows, or nothing. */
  static Text example(List<Integer> rows, List<InspectedColumn> columns) {
    return rows.isEmpty() ? Text.EMPTY : Text.format(": {}", cells(rows.get(0), columns));
  }

  static List<String> examples(List<Integer> rows, List<InspectedColumn> columns) {
    return rows.stream().limit(LONGEST).map(row -> cells(row, columns).toString()).toList();
  }
}
