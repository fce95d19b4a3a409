package dev.assay.suggest;

import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.recipe.Preview;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.Sketch;
import dev.assay.session.Session;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A sample of one source, kept loaded while a recipe for it is put together. */
public final class Workbench {
  private final Session session;
  private final Sketch sketch;
  private final Map<Object, List<Suggestion>> suggested = new HashMap<>();

  public Workbench(Session session) {
    this.session = session;
    sketch = new Sketch(session);
  }

  public Preview preview(Recipe recipe, int step) {
    return session.resume(() -> sketch.preview(recipe, step));
  }

  /** What could follow the recipe's last step, with counts of the sample. */
  public List<Suggestion> suggestions(Recipe recipe) {
    return suggested.computeIfAbsent(
        recipe.feed().steps().stream()
            .map(step -> List.of(step.verb(), step.node().plain()))
            .toList(),
        unused ->
            session.resume(
                () ->
                    new Suggester(session)
                        .of(
                            new Profiler(session)
                                .study(
                                    session.adopt(sketch.result(recipe), ReadOptions.NONE),
                                    ProfileOptions.DEFAULT))));
  }

  /** The step that edits to a column's cells imply. They are by position in the sample, from 0. */
  public List<Suggestion> implied(Recipe recipe, String column, Map<Integer, String> edits) {
    Preview shown = preview(recipe, recipe.feed().steps().size());
    List<Proposal> found =
        Filler.ofEdits(
                shown.schema(),
                shown.rows().stream().map(Preview.Line::cells).toList(),
                column,
                edits)
            .stream()
            .toList();
    return session.resume(() -> new Trials(session, sketch.result(recipe)).of(found));
  }

  public Suggestions ask(Recipe recipe, Asker.Request request) {
    return session.resume(() -> new Asker(session).ask(sketch.result(recipe), request));
  }

  /** The ways to join another table, the likeliest first. */
  public List<Suggestion> joins(Recipe recipe, SourceSpec other) {
    return session.resume(
        () ->
            JoinKey.between(session.engine(), sketch.result(recipe), session.open(other).table())
                .stream()
                .map(key -> key.suggestion(Drafts.locationFrom(recipe.path(), other)))
                .toList());
  }
}
