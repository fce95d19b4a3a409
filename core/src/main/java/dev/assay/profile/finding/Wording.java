package dev.assay.profile.finding;

import dev.assay.report.Figures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The phrases that findings share. */
final class Wording {
  private static final int LISTED = 3;
  private static final int LONGEST = 40;

  private Wording() {}

  static String rows(long count) {
    return Figures.count(count, "row");
  }

  static String percent(double share) {
    return Figures.percent(share);
  }

  static String quoted(String value) {
    boolean cut = value.codePointCount(0, value.length()) > LONGEST;
    return "'"
        + (cut ? value.substring(0, value.offsetByCodePoints(0, LONGEST)) + "…" : value)
        + "'";
  }

  /** The first few, as "a, b and c" or "a, b, c and 4 more". */
  static String list(Collection<String> items) {
    List<String> shown =
        new ArrayList<>(
            items.stream().limit(items.size() == LISTED + 1 ? LISTED + 1 : LISTED).toList());
    if (items.size() > shown.size()) {
      shown.add(Figures.count(items.size() - shown.size()) + " more");
    }
    int last = shown.size() - 1;
    return last < 1
        ? String.join("", shown)
        : String.join(", ", shown.subList(0, last)) + " and " + shown.get(last);
  }

  static String values(Collection<String> values) {
    return list(values.stream().map(Wording::quoted).toList());
  }

  static String names(List<InspectedColumn> columns) {
    return list(columns.stream().map(InspectedColumn::name).toList());
  }

  /** The first few corrections, as "'pro' for 'Pro'". */
  static String corrections(Map<String, String> proposals) {
    return list(
        proposals.entrySet().stream()
            .map(
                entry ->
                    quoted(entry.getKey())
                        + (entry.getValue().isEmpty() ? "" : " for " + quoted(entry.getValue())))
            .toList());
  }

  /** Some cells of a row of the sample, as "floor = 8, floor_count = 5". */
  static String cells(int row, List<InspectedColumn> columns) {
    return columns.stream()
        .map(column -> column.name() + " = " + Objects.toString(column.cell(row), "NULL"))
        .collect(Collectors.joining(", "));
  }
}
