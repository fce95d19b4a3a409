package dev.assay.suggest;

import dev.assay.job.Job;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.recipe.Preview;
import dev.assay.recipe.Previewer;
import dev.assay.recipe.Recipe;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.suggest.draft.DraftSource;
import dev.assay.suggest.step.Suggestion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A sample of one source, kept loaded while a recipe for it is put together. */
public final class SampleSuggester {
  private final Job job;
  private final Previewer previewer;
  private final Map<Object, List<Suggestion>> suggested = new HashMap<>();

  public SampleSuggester(Job job) {
    this.job = job;
    previewer = new Previewer(job);
  }

  public Preview preview(Recipe recipe, int step) {
    return job.read(() -> previewer.preview(recipe, step));
  }

  public Preview outcome(Recipe recipe) {
    return job.read(() -> previewer.outcome(recipe));
  }

  /** As {@link Previewer#retype}. */
  public boolean retype(Recipe recipe, Schema inARun) {
    boolean changed = job.read(() -> previewer.retype(recipe, inARun));
    if (changed) {
      suggested.clear();
    }
    return changed;
  }

  public List<String> columns(Recipe recipe) {
    return job.read(() -> previewer.columns(recipe));
  }

  /** What could follow the recipe's last step, with counts of the sample. */
  public List<Suggestion> suggestions(Recipe recipe) {
    return suggested.computeIfAbsent(
        List.of(recipe.pipeline().source(), recipe.pipeline().actions()),
        unused ->
            job.read(
                () ->
                    new Suggester(job)
                        .of(
                            new Profiler(job)
                                .load(
                                    job.catalog().adopt(previewer.result(recipe), ReadOptions.NONE),
                                    ProfileOptions.DEFAULT))));
  }

  /** The step that edits to a column's cells imply. They are by position in the sample, from 0. */
  public List<Suggestion> implied(Recipe recipe, String column, Map<Integer, String> edits) {
    List<Preview.Line> shown = outcome(recipe).rows();
    Map<Long, String> byRow = new TreeMap<>();
    edits.forEach(
        (position, text) -> {
          if (position < shown.size()) {
            byRow.put(shown.get(position).row() - 1, text);
          }
        });
    return job.read(
        () -> {
          Table result = previewer.result(recipe);
          Table rows =
              result.schema().has(Symbol.ROW)
                  ? result
                  : job.engines().numbered(Sql.columns(result.schema().names()), result);
          return new StepPreviewer(job, rows)
              .of(Filler.ofEdits(job.engine(), rows, column, byRow).stream().toList());
        });
  }

  public Suggestions ask(Recipe recipe, Asker.Request request) {
    return job.read(() -> new Asker(job).ask(previewer.result(recipe), request));
  }

  /** The ways to join another table, the likeliest first. */
  public List<Suggestion> joins(Recipe recipe, SourceSpec other) {
    return job.read(
        () ->
            JoinFinder.between(
                    job.engine(), previewer.result(recipe), job.catalog().open(other).table())
                .stream()
                .map(key -> key.suggestion(DraftSource.locationFrom(recipe.path(), other)))
                .toList());
  }
}
