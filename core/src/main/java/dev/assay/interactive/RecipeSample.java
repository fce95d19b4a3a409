package dev.assay.interactive;

import dev.assay.job.Job;
import dev.assay.recipe.Preview;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.AgreedOptions;
import dev.assay.source.type.TypedSource;
import dev.assay.suggest.Asker;
import dev.assay.suggest.SampleSuggester;
import dev.assay.suggest.Suggestions;
import dev.assay.suggest.step.Suggestion;
import dev.assay.yaml.YamlEdit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;

/** The first rows of a source, on which recipes are tried. A recipe need not have been saved. */
public final class RecipeSample extends Loaded {
  private final SampleSuggester sample;

  public RecipeSample(Job job) {
    super(job);
    sample = new SampleSuggester(job);
  }

  /** The sample after a step, from 1, or else after the last. Later steps are not even read. */
  public Preview preview(YamlEdit recipe, OptionalInt step) {
    YamlEdit first = firstSteps(recipe, step);
    return sample.preview(read(first), StepSummary.listIn(first).size());
  }

  /** The same rows for half the work, since what the last step has changed need not be marked. */
  public Preview outcome(YamlEdit recipe, OptionalInt step) {
    return sample.outcome(read(firstSteps(recipe, step)));
  }

  /** The names of the columns of that preview, which cost much less. */
  public List<String> columnsAfter(YamlEdit recipe, OptionalInt step) {
    return sample.columns(read(firstSteps(recipe, step)));
  }

  /**
   * A later row may give a column another type than the first ones do. Where the counts have met
   * one, this reads all rows for their types, and says that earlier previews no longer hold.
   */
  public boolean learnFrom(RecipeCounts counts, YamlEdit recipe) {
    return sample.retype(read(recipe), counts.source());
  }

  /** What the user should know about the tables that those steps read, and about no others. */
  public List<String> notices(YamlEdit recipe, OptionalInt step) {
    List<SourceSpec> tables = read(firstSteps(recipe, step)).reads();
    return job.read(
        () ->
            tables.stream()
                .map(job.catalog()::open)
                .flatMap(
                    table ->
                        Stream.concat(
                            table.source().reading().notices().stream(), table.notices().stream()))
                .map(job.session().secrets()::mask)
                .distinct()
                .toList());
  }

  private static YamlEdit firstSteps(YamlEdit recipe, OptionalInt step) {
    YamlEdit first = recipe;
    int steps = StepSummary.listIn(recipe).size();
    while (steps > step.orElse(steps)) {
      first = first.delete(List.of("steps"), --steps);
    }
    return first;
  }

  /** What could follow the last step. */
  public List<Suggestion> suggestions(YamlEdit recipe) {
    return sample.suggestions(read(recipe));
  }

  /** The step that gives these cells of a column, which go by position in the preview, from 0. */
  public List<Suggestion> implied(YamlEdit recipe, String column, Map<Integer, String> cells) {
    return sample.implied(read(recipe), column, cells);
  }

  public Suggestions ask(YamlEdit recipe, Asker.Request request) {
    return sample.ask(read(recipe), request);
  }

  /** The ways to join another table, the likeliest first. */
  public List<Suggestion> joins(YamlEdit recipe, SourceSpec other) {
    return sample.joins(read(recipe), other);
  }

  /** The names of a source's columns, which need no scan. */
  public List<String> columns(SourceSpec source) {
    return ofSource(source, found -> found.table().schema().names());
  }

  /** The decimal mark and the date order of a source's first rows, where its columns agree. */
  public ReadOptions spelling(SourceSpec source) {
    job.requireCurrent();
    return job.read(
        () -> {
          TypedSource typed = job.catalog().open(source);
          return AgreedOptions.of(
              typed.source().table().schema().names().stream()
                  .filter(typed.source()::isText)
                  .map(typed::proposal)
                  .toList());
        });
  }

  /** How a source is read, as far as its first rows tell. */
  public Reading reading(SourceSpec source) {
    return ofSource(source, Source::reading);
  }

  private <T> T ofSource(SourceSpec source, Function<Source, T> fact) {
    job.requireCurrent();
    return job.read(() -> fact.apply(job.catalog().open(source).source()));
  }

  /** Whether counting all of a source is quick and free, as it is not on BigQuery or Spark. */
  public boolean countsCheaply(SourceSpec source) {
    job.catalog().expect(source.location());
    return job.engines().isEmbedded();
  }

  /** The recipe as GoogleSQL. */
  public String sql(YamlEdit recipe) {
    return RecipeCompiler.compile(job, read(recipe), RecipeCompiler.Target.BIGQUERY);
  }

  private Recipe read(YamlEdit recipe) {
    job.requireCurrent();
    return Recipe.of(job, recipe.root(), Optional.empty());
  }
}
