package dev.assay.suggest.words;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Figures;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The phrases that are understood, and what each means for one table. */
final class PhraseBook {
  /** A column's new value, and a title that has {@code {}} for the names of the columns. */
  record Rewrite(String title, Expr value, Optional<String> target) {
    Rewrite(String title, Expr value) {
      this(title, value, Optional.empty());
    }
  }

  private record Entry(Phrase phrase, Function<Phrase.Match, Optional<Proposal>> meaning) {}

  static final String REMOVE = "(remove|delete|strip [out|off]|drop|cut [off]|get rid of|take out)";
  static final String KEEP = "(keep [only|just]|only keep|extract [only|just]|take|get|pull out)";
  static final String MAKE = "(make|convert|change|turn|set|put|write|format|cast|parse|read)";

  /** The columns that a phrase is about, where they may stand inside it. */
  static final String IT =
      "[it|them|this [column]|the (values|text|column)|everything|[all] {columns}]";

  private static final String WITHIN = "[(in|of|from|for|on) (it|this column|{columns})]";
  private static final String TARGET =
      "[(in|into|as|to) [a] (new column [called|named]|column (called|named)) {name}]";

  final Schema schema;
  final Vocabulary vocabulary;
  final ColumnValues values;
  final RowCondition conditions;
  private final Optional<Column> selected;
  private final List<Entry> entries = new ArrayList<>();

  PhraseBook(Schema schema, Optional<Column> selected, ColumnValues values) {
    this.schema = schema;
    this.selected = selected;
    this.values = values;
    vocabulary = new Vocabulary(schema);
    conditions = new RowCondition(vocabulary, values);
  }

  /** Each step that the tokens, all of them, can mean. */
  List<Proposal> meanings(List<RequestToken> tokens) {
    Map<Object, Proposal> found = new LinkedHashMap<>();
    for (Entry entry : entries) {
      for (Phrase.Match match : entry.phrase().matches(tokens, vocabulary)) {
        entry
            .meaning()
            .apply(match)
            .ifPresent(proposal -> found.putIfAbsent(proposal.step().written(), proposal));
      }
    }
    return List.copyOf(found.values());
  }

  /** Adds a phrase that is about rows, or whole columns. */
  void step(String pattern, Function<Phrase.Match, Optional<Proposal>> meaning) {
    entries.add(new Entry(new Phrase(pattern), meaning));
  }

  /**
   * Adds a phrase that gives new values to the columns that are named, or else the selected one.
   */
  void rewrite(String pattern, BiFunction<Column, Phrase.Match, Optional<Rewrite>> meaning) {
    step(
        "[(in|for) {columns} [,|:]] (" + pattern + ")" + WITHIN + TARGET,
        match -> assigned(match, subjects(match), meaning));
  }

  /** The columns that the match names, or else the selected one, or else the only one. */
  List<Column> subjects(Phrase.Match match) {
    if (match.has("columns")) {
      return vocabulary.columns(match.get("columns"));
    }
    return selected
        .map(List::of)
        .or(() -> Optional.of(schema.columns()).filter(all -> all.size() == 1))
        .orElseGet(() -> holdingSign(match));
  }

  /** With no column named or selected, the only one that holds the sign is meant. */
  private List<Column> holdingSign(Phrase.Match match) {
    List<Column> holding =
        Optional.ofNullable(match.slots().get("sign")).flatMap(Vocabulary::sign).stream()
            .flatMap(
                sign ->
                    schema.columns().stream()
                        .filter(column -> column.type().is(Kind.STRING) && holds(column, sign)))
            .toList();
    return holding.size() == 1 ? holding : List.of();
  }

  boolean holds(Column column, String text) {
    return values.sample(column.name()).values().stream().anyMatch(cell -> cell.contains(text));
  }

  Optional<Column> selected() {
    return selected;
  }

  private Optional<Proposal> assigned(
      Phrase.Match match,
      List<Column> columns,
      BiFunction<Column, Phrase.Match, Optional<Rewrite>> meaning) {
    Map<String, Expr> assignments = new LinkedHashMap<>();
    List<String> titles = new ArrayList<>();
    for (Column column : columns) {
      Rewrite rewrite = meaning.apply(column, match).orElse(null);
      if (rewrite == null) {
        return Optional.empty();
      }
      Optional<String> target =
          match.has("name") ? Optional.of(RequestToken.typed(match.get("name"))) : rewrite.target();
      if (target.flatMap(schema::find).isPresent()
          || assignments.put(target.orElse(column.name()), rewrite.value()) != null) {
        return Optional.empty();
      }
      titles.add(rewrite.title() + target.map(name -> ", in the new column " + name).orElse(""));
    }
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    String names = Figures.list(columns.stream().map(Column::name).toList());
    String title =
        Set.copyOf(titles).size() == 1
            ? titles.get(0).replace("{}", names)
            : IntStream.range(0, titles.size())
                .mapToObj(i -> titles.get(i).replace("{}", columns.get(i).name()))
                .collect(joining(". "));
    return requested(
        Optional.of(columns.get(0).name()), title, new ProposedStep.Assign(assignments));
  }

  static Optional<Proposal> requested(Optional<String> column, String title, ProposedStep step) {
    return Optional.of(
        new Proposal(
            column, title, step, Proposal.Purpose.REQUESTED, Optional.empty(), Optional.empty()));
  }

  static Optional<Proposal> requested(ProposedStep step) {
    return Optional.of(Proposal.ofTable(step, Proposal.Purpose.REQUESTED));
  }
}
