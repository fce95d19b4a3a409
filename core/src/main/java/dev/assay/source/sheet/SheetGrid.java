package dev.assay.source.sheet;

import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.source.file.ReadAhead;
import dev.assay.source.layout.CellKind;
import dev.assay.source.layout.CellRow;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.RawRow;
import dev.assay.source.layout.RawRows;
import dev.assay.source.sheet.Workbook.MergedCell;
import dev.assay.source.sheet.Workbook.SheetRow;
import dev.assay.source.sheet.Workbook.SheetRows;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.SerialDates.DayZero;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One sheet, from its first filled row to its last. A merged label applies to all its rows. */
final class SheetGrid implements Grid {
  private final Workbook workbook;
  private final int tab;
  private final Medium medium;
  private final About about;
  private long uncalculated;

  /** What a reading says about the file and the choice of sheet. */
  record About(String file, String description, List<String> sheets, List<String> notices) {
    static final About NOTHING = new About("", "", List.of(), List.of());
  }

  SheetGrid(Workbook workbook, int tab, Medium medium, About about) {
    this.workbook = workbook;
    this.tab = tab;
    this.medium = medium;
    this.about = about;
  }

  @Override
  public RawRows rows() throws IOException {
    return new FilledRows(workbook.rows(tab));
  }

  @Override
  public Medium medium() {
    return medium;
  }

  @Override
  public String description() {
    return about.description();
  }

  @Override
  public ReadOptions options() {
    return ReadOptions.of(
        tab < about.sheets().size() ? Map.of("sheet", about.sheets().get(tab)) : Map.of());
  }

  @Override
  public DayZero dayZero() {
    return workbook.numbers().dayZero();
  }

  @Override
  public boolean storesFractions() {
    return workbook.numbers().hasWrittenFractions();
  }

  @Override
  public List<String> sheets() {
    return about.sheets();
  }

  @Override
  public List<String> notices() {
    List<String> all = new ArrayList<>(about.notices());
    if (uncalculated > 0) {
      all.add(
          "In "
              + about.file()
              + ", "
              + Figures.count(uncalculated, "formula was", "formulas were")
              + " never calculated, and read as NULL. Open the file in a spreadsheet and save it.");
    }
    return all;
  }

  /** A merged cell that reaches further down, and what it says there. */
  private record Reaching(MergedCell merge, long firstRow, String label) {}

  private final class FilledRows implements RawRows {
    private static final int BYTES_A_CELL = 16;

    private final SheetRows in;
    private final ReadAhead<SheetRow> ahead;
    private final List<Reaching> reaching = new ArrayList<>();
    private @Nullable CellRow coming;
    private long last = -1;

    FilledRows(SheetRows in) {
      this.in = in;
      ahead = new ReadAhead<>(in::next, row -> row.cells().size() * BYTES_A_CELL);
    }

    @Override
    public @Nullable RawRow next() throws IOException {
      for (SheetRow row; coming == null && (row = ahead.next()) != null; ) {
        coming = filled(row);
      }
      CellRow row = coming;
      if (row != null && last >= 0 && last + 1 < row.line()) {
        return new CellRow(++last, List.of());
      }
      coming = null;
      last = row == null ? last : row.line();
      return row;
    }

    /** The row with the labels that reach into it; null if it has nothing of its own. */
    private @Nullable CellRow filled(SheetRow row) {
      reaching.removeIf(each -> each.merge().lastRow() < row.number());
      CellRow own = new CellRow(row.number(), row.cells());
      if (reaching.isEmpty() && row.merges().isEmpty()) {
        return own.isBlank() ? null : own;
      }
      List<String> cells = new ArrayList<>(row.cells());
      for (Reaching each : reaching) {
        int column = each.merge().firstColumn();
        cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), ""));
        cells.set(column, cells.get(column).isEmpty() ? each.label() : cells.get(column));
      }
      List<Integer> inherited = reaching.stream().map(each -> each.merge().firstColumn()).toList();
      for (MergedCell merge : row.merges()) {
        String value = merge.firstColumn() < cells.size() ? cells.get(merge.firstColumn()) : "";
        boolean once = isAmount(value) && !isLeadingYear(cells, merge.firstColumn());
        reaching.add(new Reaching(merge, row.number(), once ? "" : value));
      }
      List<RawRow.ColumnRange> spans =
          reaching.stream()
              .map(Reaching::merge)
              .filter(merge -> merge.lastColumn() > merge.firstColumn())
              .map(merge -> new RawRow.ColumnRange(merge.firstColumn(), merge.lastColumn()))
              .toList();
      long mergedFrom =
          reaching.stream()
              .filter(each -> !each.label().isBlank())
              .mapToLong(Reaching::firstRow)
              .min()
              .orElse(row.number());
      return own.isBlank() ? null : new CellRow(row.number(), cells, spans, mergedFrom, inherited);
    }

    /** A year that starts its row is the label of the months or quarters beside it. */
    private static boolean isLeadingYear(List<String> cells, int column) {
      return CellKind.isYear(cells.get(column))
          && cells.subList(0, column).stream().allMatch(String::isEmpty);
    }

    /** A merged number counts once. A code such as 007 is a label. */
    private static boolean isAmount(String cell) {
      NumberText number = NumberText.parse(cell.strip(), '.');
      return CellKind.of(cell) == CellKind.NUMBER
          && (number == null || !number.has(NumberText.Trait.LEADING_ZEROS));
    }

    @Override
    public void close() throws IOException {
      ahead.close();
      uncalculated = Math.max(uncalculated, in.uncalculated());
      in.close();
    }
  }
}
