package dev.assay.source.layout;

import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the names of columns from what a header says. */
public final class HeaderNames {
  private static final Pattern BREAKS = Pattern.compile("\\s*[\\p{Cntrl}\u2028\ufeff]+\\s*");

  private HeaderNames() {}

  /** Names that are filled, on one line, and different in any case. */
  public static List<String> distinct(List<String> written, int width) {
    List<String> tidy = written.stream().map(HeaderNames::tidy).toList();
    Set<String> reserved = tidy.stream().map(Schema::key).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>();
    Map<String, Integer> lastCopies = new HashMap<>();
    List<String> names = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      String own = i < tidy.size() ? tidy.get(i) : "";
      String wanted = own.isEmpty() ? "column_" + (i + 1) : own;
      String name = wanted;
      while ((!name.equals(own) && reserved.contains(Schema.key(name)))
          || !taken.add(Schema.key(name))) {
        name = wanted + "_" + (lastCopies.merge(Schema.key(wanted), 1, Integer::sum) + 1);
      }
      names.add(name);
    }
    return names;
  }

  private static String tidy(String name) {
    boolean plain = true;
    for (int i = 0; plain && i < name.length(); i++) {
      plain = name.charAt(i) >= ' ' && name.charAt(i) < 0x7f;
    }
    return (plain ? name : BREAKS.matcher(name).replaceAll(" ").replace('\u00a0', ' ')).strip();
  }

  /**
   * One name for each column from the rows of a header. A group's name goes before those under it.
   */
  static List<String> joined(List<LayoutRow> levels) {
    if (levels.size() == 1) {
      return levels.get(0).raw.cells();
    }
    int width = levels.stream().mapToInt(level -> level.raw.width()).max().orElse(0);
    List<List<String>> parts = Stream.<List<String>>generate(ArrayList::new).limit(width).toList();
    BitSet groupStarts = new BitSet();
    boolean typed = isTypedInLines(levels, width);

    for (int depth = 0; depth < levels.size(); depth++) {
      LayoutRow level = levels.get(depth);
      List<LayoutRow> below = levels.subList(depth + 1, levels.size());
      boolean headsAll =
          level.filled() == 1 && !below.isEmpty() && level.first() == below.get(0).first();
      String[] labels =
          level.raw.spans().isEmpty()
              ? spreadRight(level, typed && !headsAll ? List.of() : below, groupStarts, width)
              : spreadOverMerges(level, width);
      for (int column = 0; column < width; column++) {
        if (!labels[column].isEmpty() && !parts.get(column).contains(labels[column])) {
          parts.get(column).add(labels[column]);
        }
        if (level.has(column)) {
          groupStarts.set(column);
        }
      }
    }
    return parts.stream().map(own -> String.join(" ", own)).toList();
  }

  /** Whether each column has a name of its own, which is typed over as many rows as it needs. */
  private static boolean isTypedInLines(List<LayoutRow> levels, int width) {
    List<List<String>> stacks =
        IntStream.range(0, width)
            .mapToObj(
                column ->
                    levels.stream()
                        .map(level -> level.cell(column))
                        .dropWhile(String::isEmpty)
                        .toList())
            .filter(stack -> !stack.isEmpty())
            .toList();
    return levels.size() > 2
        && stacks.stream().noneMatch(stack -> stack.contains(""))
        && stacks.stream().distinct().count() == stacks.size()
        && stacks.stream().filter(stack -> stack.size() > 1).count() * 2 > stacks.size();
  }

  private static String[] spreadOverMerges(LayoutRow level, int width) {
    String[] labels = IntStream.range(0, width).mapToObj(level::cell).toArray(String[]::new);
    for (RawRow.ColumnRange span : level.raw.spans()) {
      for (int column = span.first() + 1; column <= Math.min(span.last(), width - 1); column++) {
        labels[column] = labels[span.first()];
      }
    }
    return labels;
  }

  /** Where no cells are merged, a label covers the empty ones after it that have names below. */
  private static String[] spreadRight(
      LayoutRow level, List<LayoutRow> below, BitSet groupStarts, int width) {
    String[] labels = new String[width];
    String group = "";
    for (int column = 0; column < width; column++) {
      int at = column;
      boolean hasNamesBelow =
          below.stream()
              .anyMatch(
                  row ->
                      row.has(at)
                          && !(row.isMergedWith(level) && row.cell(at).equals(level.cell(at))));
      labels[column] =
          level.has(column) || groupStarts.get(column) || !hasNamesBelow
              ? level.cell(column)
              : group;
      group =
          hasNamesBelow
              ? labels[column]
              : level.filled() == 1 && column > level.first() ? group : "";
    }
    return labels;
  }
}
