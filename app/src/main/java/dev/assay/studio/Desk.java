package dev.assay.studio;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.ProfileOptions;
import dev.assay.recipe.Recipe;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import dev.assay.suggest.SampleSuggester;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import io.javalin.http.Context;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The studio's sessions: new ones for single jobs, and a few kept with their rows loaded. */
final class Desk implements AutoCloseable {
  private static final int MOST_KEPT = 6;
  private final Supplier<Settings> settings;

  /** For paths and the workspace. It runs no job. */
  final Session files;

  final Edits edits = new Edits();
  private final Map<List<Object>, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);

  Desk(Supplier<Settings> settings) {
    this.settings = settings;
    files = newSession();
  }

  Session newSession() {
    return new Session(settings.get().notices(notice -> {}).watchingSources());
  }

  Session newDryRun() {
    return new Session(settings.get().notices(notice -> {}).dryRun());
  }

  Subject subject(Context request) {
    return Subject.of(
        files,
        new Form(request)
            .optional("open")
            .orElseThrow(() -> new AssayException("Open a file or table first.")));
  }

  /** Works on something loaded, which is made afresh whenever its key or its files have changed. */
  <T, R> R with(Class<T> type, Object key, Function<Job, T> load, BiFunction<Job, T, R> work) {
    Kept one;
    synchronized (kept) {
      one = kept.computeIfAbsent(List.of(type, key), unused -> new Kept());
      if (kept.size() > MOST_KEPT) {
        Kept oldest = requireNonNull(kept.remove(kept.keySet().iterator().next()));
        var unused = CompletableFuture.runAsync(oldest::close);
      }
    }
    return one.use(load, (job, loaded) -> work.apply(job, type.cast(loaded)));
  }

  <R> R withStudy(Subject subject, BiFunction<Job, LoadedProfile, R> work) {
    return with(
        LoadedProfile.class,
        subject.source(),
        job -> new Recorder(job).profile(subject.source(), ProfileOptions.DEFAULT),
        work);
  }

  /** Works on the sample, with a recipe whose text may not have been saved. */
  <R> R withBench(Subject subject, YamlEdit recipe, BiFunction<SampleSuggester, Recipe, R> work) {
    return with(
        SampleSuggester.class,
        subject.source(),
        SampleSuggester::new,
        (job, bench) -> work.apply(bench, Recipe.of(job, recipe.root(), Optional.empty())));
  }

  /** The recipe as it is saved, or as it would start. */
  YamlEdit recipe(Subject subject) {
    return Files.exists(subject.recipe())
        ? YamlEdit.read(subject.recipe())
        : YamlEdit.of(
            "assay: 1\n"
                + YamlText.block(
                    Map.of(
                        "source", subject.sourceFor(subject.recipe(), subject.source().options())))
                + "steps: []\n",
            subject.recipe());
  }

  /** Drops what is loaded. Nothing else notices that a remote table has changed. */
  void forget() {
    List<Kept> all;
    synchronized (kept) {
      all = List.copyOf(kept.values());
      kept.clear();
    }
    all.forEach(Kept::close);
  }

  @Override
  public void close() {
    forget();
    files.close();
  }

  private final class Kept {
    private volatile @Nullable Job job;
    private @Nullable Object loaded;

    synchronized <R> R use(Function<Job, ?> load, BiFunction<Job, Object, R> work) {
      if (Optional.ofNullable(job).filter(kept -> kept.catalog().isStale()).isPresent()) {
        close();
      }
      Job open = job == null ? Job.start(newSession()) : job;
      job = open;
      loaded = loaded == null ? load.apply(open) : loaded;
      return work.apply(open, loaded);
    }

    void close() {
      Job open = job;
      if (open != null) {
        open.engines().cancel();
      }
      synchronized (this) {
        if (open != null) {
          open.session().close();
        }
        job = null;
        loaded = null;
      }
    }
  }
}
