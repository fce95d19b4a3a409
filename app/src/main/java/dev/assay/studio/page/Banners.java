package dev.assay.studio.page;

import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.ReadingChange;
import dev.assay.studio.work.TableFiles;
import dev.assay.studio.work.TextFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What each page says of how the open table is read. It is asked for again after every edit.
 *
 * @param tried the reading options that the tab has changed and not saved; empty if none
 * @param unsavedIn the files that exist and lack those changes
 * @param saved a sentence on the options that the table's files give; empty if they give none
 * @param ofAnotherDay the feed's files, if they name another day's file and this one has none
 * @param ofEveryDay the paths of those that name each day's file, by a pattern or a parameter
 */
public record Banners(
    String tried,
    List<String> unsavedIn,
    String saved,
    List<String> ofAnotherDay,
    List<String> ofEveryDay) {
  static final Banners NONE = new Banners("", List.of(), "", List.of(), List.of());

  static Banners of(Backend backend, OpenTable table) {
    return new Banners(
        ReadingChange.between(table.saved(), table.source().options()).text(),
        ReadingRoutes.unsaved(backend, table).keySet().stream()
            .filter(TextFile::exists)
            .map(TextFile::name)
            .toList(),
        table.savedIn().map(file -> saved(backend, table, file)).orElseGet(() -> chosen(table)),
        FeedRoutes.ofAnotherDay(backend, table).stream().map(TextFile::name).toList(),
        new TableFiles(backend.files(table.links()), table.source())
            .ofEveryDay(table).stream().map(backend.files()::relative).toList());
  }

  private static String chosen(OpenTable table) {
    String part = ReadingChange.between(ReadOptions.NONE, table.saved()).text();
    return part.isEmpty() ? "" : "It is read with " + part + ".";
  }

  private static String saved(Backend backend, OpenTable table, Path leading) {
    boolean fromRecipe = leading.equals(table.recipe());
    Path other = fromRecipe ? table.checks() : table.recipe();
    Optional<ReadOptions> differing =
        OpenTable.sourceIn(backend.files(table.links()), other)
            .map(SourceSpec::options)
            .filter(own -> !own.equals(table.saved()));
    if (differing.isEmpty()) {
      return table.saved().equals(ReadOptions.NONE)
          ? ""
          : "It is read " + words(table.saved(), leading);
    }
    return (fromRecipe ? "Verdict reads it " : "Prepare and Run read it ")
        + words(differing.get(), other)
        + " The other pages read it "
        + words(table.saved(), leading);
  }

  private static String words(ReadOptions options, Path file) {
    String given = ReadingChange.between(ReadOptions.NONE, options).text();
    return "with "
        + (given.isEmpty() ? "no options" : given)
        + ", as "
        + file.getFileName()
        + " says.";
  }
}
