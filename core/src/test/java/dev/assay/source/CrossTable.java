package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A generated table of figures, below titles and nested groups of names, and above notes. */
final class CrossTable {
  private static final List<List<String>> DIMENSIONS =
      List.of(
          List.of("2019", "2020", "2021"),
          List.of("Men", "Women"),
          List.of("Urban", "Rural", "Coastal"),
          List.of("15-24", "25-54", "55 and over"),
          List.of("Number", "Share of all"),
          List.of("输入", "输出"));
  private static final List<String> LABELS =
      List.of(
          "North",
          "South East",
          "Isle of Wight",
          "St. Helens",
          "Mid Wales",
          "West",
          "Fife",
          "Down",
          "Kent",
          "Avon");
  private static final List<String> TITLES =
      List.of(
          "Table 4",
          "People in work, by place of residence",
          "Erwerbstätige nach Region",
          "Released: 3 May 2026");
  private static final List<String> CAPTIONS =
      List.of("Thousands", "(per cent)", "单位：人", "Unit: persons");
  private static final List<String> NOTES =
      List.of(
          "Source: the labour survey",
          "1. The figures for 2020 were revised.",
          "nd : donnée non disponible.",
          "数据来源：统计局",
          "Die Zahlen sind auf hundert gerundet.",
          "* provisional",
          "_____");

  /** How a group's name is shown to cover its columns. */
  private enum Grouping {
    MERGED,
    FIRST_CELL,
    REPEATED
  }

  private record Merge(int top, int left, int bottom, int right) {}

  final List<String> names = new ArrayList<>();
  final int height;

  private final Random random;
  private final Grouping grouping;
  private final boolean sheet;
  private final List<List<String>> paths;
  private final List<List<String>> rows = new ArrayList<>();
  private final List<Merge> merges = new ArrayList<>();

  CrossTable(Random random) {
    this.random = random;
    grouping = pick(List.of(Grouping.values()));
    sheet = grouping == Grouping.MERGED || random.nextInt(4) == 0;
    height = 4 + random.nextInt(LABELS.size() - 3);
    paths = Lists.cartesianProduct(some(DIMENSIONS, 1 + random.nextInt(4)));
    addTitles();
    addHeader();
    addFigures();
    addNotes();
  }

  private void addTitles() {
    some(TITLES, random.nextInt(3)).forEach(title -> addRow().set(0, title));
    if (!rows.isEmpty() && random.nextBoolean()) {
      addRow();
    }
    if (!rows.isEmpty() && random.nextInt(3) == 0) {
      addRow().set(paths.size(), pick(CAPTIONS));
    }
  }

  private void addHeader() {
    int top = rows.size();
    int depth = paths.get(0).size();
    int gapAbove = depth > 1 && random.nextInt(4) == 0 ? 1 + random.nextInt(depth - 1) : -1;
    for (int level = 0; level < depth; level++) {
      if (level == gapAbove) {
        addRow();
      }
      addLevel(level);
    }
    boolean named = random.nextInt(4) > 0;
    boolean high = random.nextBoolean();
    rows.get(high ? top : rows.size() - 1).set(0, named ? "Region" : "");
    if (named && high && grouping == Grouping.MERGED && depth > 1) {
      merges.add(new Merge(top, 0, rows.size() - 1, 0));
    }
    names.add(named ? "Region" : "column_1");
    paths.forEach(path -> names.add(String.join(" ", path)));
  }

  private void addLevel(int level) {
    List<String> row = addRow();
    for (int first = 0; first < paths.size(); ) {
      List<String> group = paths.get(first).subList(0, level + 1);
      int size =
          (int) paths.stream().filter(path -> path.subList(0, level + 1).equals(group)).count();
      Collections.fill(
          row.subList(first + 1, first + 1 + (grouping == Grouping.REPEATED ? size : 1)),
          group.get(level));
      if (grouping == Grouping.MERGED && size > 1) {
        merges.add(new Merge(rows.size() - 1, first + 1, rows.size() - 1, first + size));
      }
      first += size;
    }
  }

  private void addFigures() {
    if (random.nextInt(4) == 0) {
      addRow();
    }
    int most = pick(List.of(100, 4000, 900_000));
    int scale = random.nextInt(2);
    for (String label : some(LABELS, height)) {
      List<String> row = addRow();
      row.replaceAll(
          cell ->
              random.nextInt(25) == 0
                  ? ".."
                  : BigDecimal.valueOf(random.nextInt(most), scale).toPlainString());
      row.set(0, label);
    }
  }

  private void addNotes() {
    if (random.nextBoolean()) {
      addRow();
    }
    some(NOTES, random.nextInt(4)).forEach(note -> addRow().set(0, note));
  }

  private List<String> addRow() {
    rows.add(new ArrayList<>(Collections.nCopies(paths.size() + 1, "")));
    return rows.get(rows.size() - 1);
  }

  byte[] saved() throws IOException {
    if (!sheet) {
      return toString().getBytes(UTF_8);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(out, "test", null)) {
      Worksheet cells = book.newWorksheet("Table");
      for (int row = 0; row < rows.size(); row++) {
        for (int column = 0; column <= paths.size(); column++) {
          if (!rows.get(row).get(column).isEmpty()) {
            cells.value(row, column, rows.get(row).get(column));
          }
        }
      }
      merges.forEach(
          merge -> cells.range(merge.top(), merge.left(), merge.bottom(), merge.right()).merge());
    }
    return out.toByteArray();
  }

  @Override
  public String toString() {
    return rows.stream().map(row -> String.join(";", row) + "\n").collect(joining());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private <T> List<T> some(List<T> choices, int count) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }
}
