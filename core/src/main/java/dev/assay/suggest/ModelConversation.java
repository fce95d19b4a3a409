package dev.assay.suggest;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.words.ColumnValues;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks a model for one step, and tells it what was wrong until a step type-checks. */
final class ModelConversation {
  private static final int MOST_ANSWERS = 3;
  private static final int LONGEST_VALUE = 120;
  private static final List<String> VERBS = List.of("set", "filter", "rename", "drop", "dedupe");
  private static final String INSTRUCTIONS =
      """
      Turn the request into one step of a data cleaning recipe. Answer with one JSON object and
      nothing else, in one of these forms:
      {"set": {"<column, new or existing>": "<GoogleSQL expression>"}}
      {"filter": "<GoogleSQL condition for the rows to keep>"}
      {"rename": {"<old>": "<new>"}} or {"drop": ["<column>"]}
      {"dedupe": {"key": ["<column>"], "keep": "first" or "last"}}, with no key for whole rows
      Use BigQuery's GoogleSQL, with SAFE_CAST and SAFE.PARSE_ functions, and no subqueries.
      Put odd names in backticks. In patterns, 9 is a digit, A a capital and a another letter.
      """;

  private final Asker.Request request;
  private final StringBuilder prompt = new StringBuilder(INSTRUCTIONS).append("\nColumns:\n");

  ModelConversation(Asker.Request request, Schema schema, ColumnValues values) {
    this.request = request;
    for (Column column : schema.columns()) {
      prompt.append(Sql.text(Sql.column(column.name()))).append(' ').append(column.type());
      if (column.type().isOrderable()) {
        prompt.append(' ').append(Json.array(described(values.sample(column.name()))));
      }
      prompt.append('\n');
    }
    request
        .column()
        .ifPresent(
            name ->
                prompt
                    .append("\nUnless it names another, the request is about the column ")
                    .append(name)
                    .append('.'));
    prompt.append("\nRequest: ").append(request.words());
  }

  /** {@code check} fails for a step that would not run, without reading a row. */
  Proposal propose(UnaryOperator<String> model, Consumer<Proposal> check) {
    String problem = "";
    for (int i = 0; i < MOST_ANSWERS; i++) {
      String answer = model.apply(prompt.toString());
      try {
        ProposedStep step = step(answer);
        Proposal proposal =
            new Proposal(
                request.column(),
                step.description(),
                step,
                Proposal.Purpose.REQUESTED,
                Optional.empty(),
                Optional.empty());
        check.accept(proposal);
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

  private List<String> described(ValueCounts values) {
    ValueCounts shown =
        request.sharesValues()
            ? values
            : values.by(value -> Texts.pattern(value).replaceAll("[^\\x20-\\x7e]", "a"));
    return shown.top(5).stream()
        .map(text -> text.substring(0, Math.min(text.length(), LONGEST_VALUE)))
        .toList();
  }

  /** Models wrap their answer in thoughts, fences and prose, or give a bare expression. */
  private ProposedStep step(String answer) {
    String text =
        answer
            .replaceFirst("(?s).*</think>", "")
            .replaceFirst("(?s).*?```\\w*\\s*(.*?)```.*", "$1")
            .strip();
    Matcher object = Pattern.compile("(?s)\\{\\s*\".*}").matcher(text);
    boolean isYaml = text.matches("(?s)(- |\\{)?[a-z]+:\\s.*");
    if (!isYaml && (text.matches("(?s)\\w+\\(.*") || !object.find())) {
      return new ProposedStep.Assign(request.column().orElse("result"), expression(text));
    }
    YamlNode node = YamlFile.parse(isYaml ? text : object.group(), Path.of("answer"));
    return step(node.isList() && node.items().size() == 1 ? node.items().get(0) : node);
  }

  private static ProposedStep step(YamlNode node) {
    node.allowKeys(Stream.concat(VERBS.stream(), Stream.of("why")).toList());
    YamlNode.Entry entry = node.oneOf(VERBS);
    YamlNode body = entry.value();
    return switch (entry.key()) {
      case "set" -> new ProposedStep.Assign(byKey(body, value -> expression(value.text())));
      case "filter" -> new ProposedStep.Filter(expression(body.text()));
      case "rename" -> new ProposedStep.Rename(byKey(body, YamlNode::text));
      case "drop" -> new ProposedStep.Drop(body.texts());
      default ->
          new ProposedStep.Dedupe(
              body.allowKeys("key", "keep").find("key").map(YamlNode::texts).orElse(List.of()),
              body.find("keep")
                  .filter(keep -> keep.choice(List.of("first", "last")).equals("last"))
                  .isPresent());
    };
  }

  private static <V> Map<String, V> byKey(YamlNode map, Function<YamlNode, V> read) {
    Map<String, V> values = new LinkedHashMap<>();
    map.entries().forEach(entry -> values.put(entry.key(), read.apply(entry.value())));
    return values;
  }

  private static Expr expression(String text) {
    return Sql.parseExpr(text, Place.startOf("answer"));
  }
}
