package dev.assay.suggest;

import static java.util.Objects.requireNonNull;

import dev.assay.job.Job;
import dev.assay.privacy.Privacy;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.source.Sample;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Table;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.words.ColumnValues;
import dev.assay.suggest.words.RequestReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The job behind {@code assay ask}: words to a step, by a model or by the built-in phrases. */
public final class Asker {
  /**
   * {@code sharesValues} lets a few cells go to the model. Without it, only names, types and masked
   * patterns do.
   */
  public record Request(
      String words, Optional<String> column, Optional<LanguageModel> model, boolean sharesValues) {}

  private static final int ROWS_SEEN = 300;

  private final Job job;

  /** The job may run again, and must not pay for the same question twice. */
  private final Map<String, String> answers = new HashMap<>();

  public Asker(Job job) {
    this.job = job;
  }

  public Suggestions ask(SourceSpec spec, Request request) {
    return job.read(() -> ask(job.catalog().open(spec).table(), request));
  }

  Suggestions ask(Table table, Request request) {
    Optional<Column> column = request.column().map(name -> table.schema().require(name, null));
    ColumnValues values = new TableValues(table);
    StepPreviewer previewer = new StepPreviewer(job, table);
    Proposal proposal;
    String origin;
    if (request.model().isPresent()) {
      LanguageModel model = request.model().get();
      proposal =
          new ModelConversation(request, table.schema(), values)
              .propose(prompt -> answers.computeIfAbsent(prompt, model::answer), previewer::check);
      origin =
          "From the model "
              + model.name()
              + ", which saw the columns' names, types and "
              + (request.sharesValues() ? "a few values." : "masked patterns.");
    } else {
      proposal = new RequestReader(table.schema(), column, values).read(request.words());
      origin = "No model is set up, so the words were matched to the built-in transformations.";
    }
    return new Suggestions(
        table.name(),
        previewer.of(List.of(proposal)),
        List.of(),
        origin,
        List.of(),
        Privacy.ofSources(job.catalog().sources()));
  }

  private final class TableValues implements ColumnValues {
    private final Table table;
    private final Sample sample;
    private final Map<List<String>, List<String>> sought = new HashMap<>();

    TableValues(Table table) {
      this.table = table;
      sample =
          StoredSource.sample(
              job.engine().query(Sql.query("SELECT * FROM {0} LIMIT {1}", table, ROWS_SEEN)),
              false);
    }

    @Override
    public ValueCounts sample(String column) {
      return ValueCounts.ofCells(sample.cells(column));
    }

    @Override
    public List<String> spellings(String column, String text) {
      return sought.computeIfAbsent(
          List.of(column, text),
          key ->
              job
                  .engine()
                  .query(
                      Sql.query(
                          "SELECT DISTINCT {0} FROM {1} WHERE LOWER(TRIM({0})) = LOWER({2}) ORDER BY 1",
                          Sql.column(column), table, text))
                  .stream()
                  .map(row -> (String) requireNonNull(row.get(0)))
                  .toList());
    }
  }
}
