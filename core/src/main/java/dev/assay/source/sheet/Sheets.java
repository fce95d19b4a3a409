package dev.assay.source.sheet;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import dev.assay.source.layout.FrontMatter;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.GridReader;
import dev.assay.sql.tree.Schema;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the sheet of a workbook, and reads its table. */
final class Sheets {
  private Sheets() {}

  static TextPart read(
      InputFile file, String format, Workbook workbook, ReadOptions options, Scratch scratch)
      throws IOException {
    List<Workbook.Tab> tabs = workbook.tabs();
    if (tabs.isEmpty()) {
      throw new AssayException(
          file.name() + " has no sheet with cells. Check that it was saved in full.");
    }
    int tab =
        options.sheet().isPresent()
            ? named(file, tabs, options.sheet().get())
            : firstWithTable(workbook, tabs);
    String name = tabs.get(tab).name();
    List<String> others =
        IntStream.range(0, tabs.size())
            .filter(i -> i != tab)
            .mapToObj(i -> tabs.get(i).name() + (tabs.get(i).visible() ? "" : " (hidden)"))
            .toList();
    List<String> notices =
        others.isEmpty() || options.sheet().isPresent()
            ? List.of()
            : List.of(
                "Read the sheet "
                    + name
                    + " of "
                    + file.name()
                    + ". The sheet option reads another: "
                    + Figures.list(others, 20)
                    + ".");
    SheetGrid.About about =
        new SheetGrid.About(
            file.name(),
            format + ", sheet " + name,
            tabs.stream().map(Workbook.Tab::name).toList(),
            notices);
    TextPart part =
        GridReader.read(
            file, new SheetGrid(workbook, tab, Grid.Medium.SHEET, about), options, scratch);
    if (part.columns().isEmpty() && options.sheet().isPresent()) {
      throw new AssayException(
          "The sheet "
              + name
              + " of "
              + file.name()
              + " has no cells."
              + (others.isEmpty() ? "" : " The others are " + Figures.list(others, 20) + "."));
    }
    return part;
  }

  static AssayException unsound(InputFile file, String format, Exception cause) {
    return new AssayException(
        file.name()
            + " is not a sound "
            + format
            + " workbook, and may have been cut short. Fetch it again, or open it in a spreadsheet and save it.",
        cause);
  }

  private static int named(InputFile file, List<Workbook.Tab> tabs, String wanted) {
    List<String> names = tabs.stream().map(Workbook.Tab::name).toList();
    return IntStream.concat(
            IntStream.range(0, names.size())
                .filter(i -> names.get(i).strip().equalsIgnoreCase(wanted.strip())),
            IntStream.range(0, names.size()).filter(i -> wanted.equals(String.valueOf(i + 1))))
        .findFirst()
        .orElseThrow(
            () ->
                new AssayException(
                    file.name() + " has no sheet " + wanted + "." + Schema.hint(wanted, names)));
  }

  /** The first visible sheet with a table. Failing that, one of notes, and last a hidden one. */
  private static int firstWithTable(Workbook workbook, List<Workbook.Tab> tabs) throws IOException {
    if (tabs.size() == 1) {
      return 0;
    }
    int best = 0;
    int bestRank = -1;
    for (int tab = 0; tab < tabs.size(); tab++) {
      boolean visible = tabs.get(tab).visible();
      String name = tabs.get(tab).name();
      FrontMatter.Content content =
          FrontMatter.of(
              new SheetGrid(workbook, tab, Grid.Medium.SHEET, SheetGrid.About.NOTHING),
              name,
              tabs.stream().map(Workbook.Tab::name).filter(other -> !other.equals(name)).toList());
      if (visible && content == FrontMatter.Content.TABLE) {
        return tab;
      }
      int rank =
          switch (content) {
            case NOTHING -> 0;
            case NOTES -> visible ? 3 : 1;
            case TABLE_OF_NOTES -> visible ? 4 : 2;
            case LOOSE_TABLE, TABLE -> visible ? 5 : 2;
          };
      if (rank > bestRank) {
        best = tab;
        bestRank = rank;
      }
    }
    return best;
  }
}
