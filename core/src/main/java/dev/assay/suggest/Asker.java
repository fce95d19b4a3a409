package dev.assay.suggest;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Json;
import dev.assay.source.Sample;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The job behind {@code assay ask}: words to a step, by a model or by the built-in phrases. */
public final class Asker {
  /**
   * {@code sharesValues} lets a few cells go to the model. Without it, only names, types and masked
   * patterns do.
   */
  public record Request(
      String words, Optional<String> column, Optional<LanguageModel> model, boolean sharesValues) {}

  private static final int MOST_ANSWERS = 3;
  private static final int ROWS_SEEN = 300;
  private static final String INSTRUCTIONS =
      """
 Turn the request into one step of a data cleaning recipe. Answer with one JSON object and nothing else, in one of these forms:
 {"set": {"<column, new or existing>": "<GoogleSQL expression>"}}
 {"filter": "<GoogleSQL condition for the rows to keep>"}
 {"rename": {"<old>": "<new>"}}, {"drop": ["<column>"]} or {"dedupe": {}}
 Use BigQuery's GoogleSQL, with SAFE_CAST and SAFE.PARSE_ functions, and no subqueries. Put odd names in backticks.
 In patterns, 9 is a digit, A a capital and a another letter.
 """;

  private final Job job;

  public Asker(Job job) {
    this.job = job;
  }

  public Suggestions ask(SourceSpec spec, Request request) {
    Map<String, String> answers = new HashMap<>();
    // The job may run again, and must not pay for the same question twice.
    Optional<LanguageModel> model =
        request
            .model()
            .map(
                own ->
                    new LanguageModel() {
                      @Override
                      public String name() {
                        return own.name();
                      }

                      @Override
                      public String answer(String prompt) {
                        return answers.computeIfAbsent(prompt, own::answer);
                      }
                    });
    return job.read(
        () ->
            ask(
                job.catalog().open(spec).table(),
                new Request(request.words(), request.column(), model, request.sharesValues())));
  }

  public Suggestions ask(Table table, Request request) {
    Optional<String> column =
        request.column().map(name -> table.schema().require(name, null).name());
    Sample sample =
        StoredSource.sample(
            job.engine().query(Sql.query("SELECT * FROM {0} LIMIT {1}", table, ROWS_SEEN)), false);
    Trials trials = new Trials(job, table);
    if (request.model().isPresent()) {
      return new Suggestions(
          table.name(),
          trials.of(List.of(ofModel(request, column, table.schema(), sample, trials))),
          List.of(),
          "From the model "
              + request.model().get().name()
              + ", which saw the columns' names, types and "
              + (request.sharesValues() ? "a few values." : "masked patterns."));
    }
    List<Proposal> found = new Phrases(request.words(), table.schema(), sample).proposals(column);
    if (found.isEmpty()) {
      throw new AssayException(
          "No model is set up, and no built-in transformation matches those words. Name the column and say, for example, \"remove everything before the pipe\", \"upper case\" or \"seconds to minutes\"; or set ASSAY_MODEL.");
    }
    try {
      return new Suggestions(
          table.name(),
          trials.of(found),
          List.of(),
          "No model is set up, so the words were matched to the built-in transformations.");
    } catch (SqlException e) {
      throw new SqlException(
          Spot.NONE,
          "The transformation that matches those words does not suit the column's type. Convert the column first, with a step from assay suggest.",
          e.columns());
    }
  }

  private Proposal ofModel(
      Request request, Optional<String> column, Schema schema, Sample sample, Trials trials) {
    StringBuilder prompt = new StringBuilder(INSTRUCTIONS).append("\nColumns:\n");
    for (Column each : schema.columns()) {
      prompt
          .append(Sql.text(Sql.column(each.name())))
          .append(' ')
          .append(each.type())
          .append(
              each.type().isOrderable()
                  ? " " + Json.array(described(sample.cells(each.name()), request.sharesValues()))
                  : "")
          .append('\n');
    }
    prompt
        .append(column.map(name -> "\nThe request is about the column " + name + ".").orElse(""))
        .append("\nRequest: ")
        .append(request.words());
    String problem = "";
    for (int i = 0; i < MOST_ANSWERS; i++) {
      String answer = request.model().orElseThrow().answer(prompt.toString());
      try {
        Proposal proposal =
            new Proposal(
                column,
                request.words(),
                step(answer, column),
                Proposal.Rank.PARSE,
                Optional.empty());
        trials.check(proposal);
        return proposal;
      } catch (AssayException e) {
        problem = e.problem();
        prompt
            .append("\n\nYou answered: ")
            .append(answer)
            .append("\nThat fails: ")
            .append(problem)
            .append("\nAnswer again.");
      }
    }
    throw new AssayException(
        "The model gave no step that works, in "
            + MOST_ANSWERS
            + " tries. The last failed with: "
            + problem
            + " Word the request differently.");
  }

  private static List<String> described(List<@Nullable String> cells, boolean sharesValues) {
    ValueCounts values = ValueCounts.ofCells(cells);
    return (sharesValues
            ? values
            : values.by(value -> Texts.pattern(value).replaceAll("[^\\x20-\\x7e]", "a")))
        .top(5).stream().map(text -> text.substring(0, Math.min(text.length(), 120))).toList();
  }

  private static Map<String, Object> step(String answer, Optional<String> column) {
    String text =
        answer
            .replaceFirst("(?s).*</think>", "")
            .replaceFirst("(?s).*?```\\w*\\s*(.*?)```.*", "$1")
            .strip();
    Object plain =
        text.contains("{") && !text.matches("(?s)\\w+\\(.*")
            ? YamlFile.parse(
                    text.startsWith("{") || !text.contains("{\"")
                        ? text
                        : text.substring(text.indexOf('{'), text.lastIndexOf('}') + 1),
                    Path.of("answer"))
                .plain()
            : text.matches("(?s)(- )?[a-z]+:\\s.*")
                ? YamlFile.parse(text, Path.of("answer")).plain()
                : Map.of("set", Map.of(column.orElse("result"), text));
    Object single = plain instanceof List<?> list && list.size() == 1 ? list.get(0) : plain;
    Map<String, Object> step = new LinkedHashMap<>();
    if (single instanceof Map<?, ?> map) {
      map.forEach((verb, body) -> step.put(verb.toString(), body));
    }
    return step;
  }
}
