package dev.assay.source.sheet;

import dev.assay.source.sheet.Workbook.MergedCell;
import dev.assay.source.sheet.Workbook.SheetRow;
import dev.assay.source.sheet.Workbook.SheetRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The cells of an xls sheet, which may come in any order. Rows and columns count from 0. */
final class PlacedCells {
  private final SortedMap<Integer, List<String>> rows = new TreeMap<>();
  private final Map<Integer, List<MergedCell>> merges = new HashMap<>();

  void put(int row, int column, String text) {
    List<String> cells = rows.computeIfAbsent(row, key -> new ArrayList<>());
    cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
    cells.set(column, text);
  }

  void merge(int firstRow, MergedCell merge) {
    rows.computeIfAbsent(firstRow, key -> new ArrayList<>());
    merges.computeIfAbsent(firstRow, key -> new ArrayList<>()).add(merge);
  }

  SheetRows rows() {
    Iterator<SheetRow> each =
        rows.entrySet().stream()
            .map(
                row ->
                    new SheetRow(
                        row.getKey() + 1L,
                        row.getValue(),
                        merges.getOrDefault(row.getKey(), List.of())))
            .iterator();
    return () -> each.hasNext() ? each.next() : null;
  }
}
