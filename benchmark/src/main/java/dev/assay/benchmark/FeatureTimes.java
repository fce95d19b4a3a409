package dev.assay.benchmark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.session.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Each feature on a small and a large table, through the command line, the API and the studio. Each
 * is timed once, in a workspace, on files that the workspace has not seen.
 */
final class FeatureTimes {
  private static final int SMALL = 600;
  private static final int LARGE = Integer.getInteger("large", 300_000);
  private static final String CHOSEN = System.getProperty("features", ".*");

  private final Data data;
  private final Path root;
  private final Stopwatch watch;
  private int folders;

  FeatureTimes(Data data, Stopwatch watch) {
    this.data = data;
    root = data.folder.resolve("features");
    this.watch = watch.in(root);
  }

  void throughEachInterface() {
    empty(root);
    watch.run(watch.command("init"));
    Stopwatch.heading(
        "Feature",
        "Small: command, s",
        "API, s",
        "Studio, s",
        "Large: command, s",
        "API, s",
        "Studio, s");
    try (StudioClient studio = new StudioClient(watch)) {
      Features.all()
          .forEach(
              (name, feature) -> {
                if (name.matches(CHOSEN)) {
                  rowOrReason(name, feature, studio);
                }
              });
    }
  }

  /** A feature that fails does not cost the others their figures. */
  private void rowOrReason(String name, Function<Features, Feature> ready, StudioClient studio) {
    try {
      row(name, ready, studio);
    } catch (IllegalStateException | AssayException e) {
      Stopwatch.row(name, "failed: " + e.toString().strip().replace('\n', ' '));
    }
  }

  private void row(String name, Function<Features, Feature> ready, StudioClient studio) {
    List<Object> cells = new ArrayList<>(List.of(name));
    for (int rows : List.of(SMALL, LARGE)) {
      Supplier<Feature> fresh = () -> ready.apply(inNewFolder(rows));
      Feature first = fresh.get();
      cells.add(time(first, feature -> watch.run(command(feature))));
      cells.add(time(fresh.get(), feature -> withAssay(feature.call())));
      cells.add(
          first.onPage().isEmpty()
              ? Double.NaN
              : time(fresh.get(), feature -> feature.onPage().orElseThrow().accept(studio)));
    }
    Stopwatch.row(cells.toArray());
  }

  /** The last folder is emptied, or a build of the whole workspace would find its recipes. */
  private Features inNewFolder(int rows) {
    empty(root.resolve("t" + folders));
    Path folder = root.resolve("t" + ++folders);
    empty(folder);
    return new Features(new Sales(data, rows), root, folder);
  }

  private double time(Feature feature, Consumer<Feature> way) {
    double seconds = Stopwatch.once(() -> way.accept(feature));
    feature.proof().ifPresent(script -> withAssay(assay -> assay.sql(script)));
    return seconds;
  }

  private List<String> command(Feature feature) {
    return watch.command(feature.command().toArray(String[]::new));
  }

  private void withAssay(Consumer<Assay> work) {
    try (Assay assay = Assay.open(new Settings().directory(root))) {
      work.accept(assay);
    }
  }

  private static void empty(Path folder) {
    try {
      MoreFiles.deleteDirectoryContents(
          Files.createDirectories(folder), RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
