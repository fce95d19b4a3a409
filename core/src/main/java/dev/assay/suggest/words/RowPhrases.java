package dev.assay.suggest.words;

import static dev.assay.suggest.words.PhraseBook.requested;
import static java.util.stream.Collectors.joining;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.words.RowCondition.Stated;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Requests about which rows and columns there are. */
final class RowPhrases {

  private static final String KEEP =
      "([only] (keep|show|select) [only|just]|only|filter [to|for]) [all] [the]";
  private static final String REMOVE =
      "(remove|delete|drop|exclude|discard|filter out|leave out|get rid of) [all|any|every] [the]";
  private static final String WHERE = "(where|when|if|whose|with|in which|for which|that|which)";

  private final PhraseBook book;

  /** The words for rows. Those of a table that starts with order_id are also "orders". */
  private final String rows;

  private RowPhrases(PhraseBook book) {
    this.book = book;
    rows =
        book.schema.names().stream()
            .limit(1)
            .map(ColumnNames::words)
            .filter(words -> words.size() == 2 && words.get(1).equals("id"))
            .map(words -> "|" + words.get(0) + "s")
            .collect(joining("", "(rows|row|records|lines|entries", ")"));
  }

  static void addTo(PhraseBook book) {
    RowPhrases phrases = new RowPhrases(book);
    phrases.filters(KEEP, true);
    phrases.filters(REMOVE, false);
    phrases.duplicates();
    phrases.columns();
    book.step("{any}", phrases::period);
  }

  private void filters(String verb, boolean keeps) {
    Function<Optional<Stated>, Optional<Proposal>> filter =
        condition -> condition.flatMap(stated -> filter(stated, keeps));
    book.step(
        verb + "(" + rows + "[" + WHERE + "]|where) {any}",
        match -> filter.apply(book.conditions.of(match.get("any"), implied())));
    book.step(
        verb + "{any}" + rows + "[(in|of) {column}]|" + verb + rows + "with [a|an] {any} {column}",
        match -> filter.apply(described(match)));
    book.step(
        verb + rows + "(without [a|an]|with no|missing [a|an]|that have no) {column}",
        match -> filter.apply(named(match).map(RowCondition::missing)));
    book.step(
        verb + rows + "(with|that have) [a|an] {column}",
        match -> filter.apply(named(match).map(RowCondition::present)));
  }

  private static Optional<Proposal> filter(Stated condition, boolean keeps) {
    return requested(
        Optional.empty(),
        (keeps ? "Keep only" : "Remove") + " the rows where " + condition.words(),
        new ProposedStep.Filter((keeps ? condition : condition.negated()).sql()));
  }

  private Optional<Column> named(Phrase.Match match) {
    return book.vocabulary.column(match.get("column"));
  }

  /** "Negative rows", "rows with a missing city", or "paid rows" where one column holds "paid". */
  private Optional<Stated> described(Phrase.Match match) {
    List<RequestToken> words = match.get("any");
    Optional<Stated> ofColumn =
        (match.has("column") ? named(match) : book.selected())
            .flatMap(column -> book.conditions.test(column, words));
    if (ofColumn.isPresent() || match.has("column") || words.size() > 1) {
      return ofColumn;
    }
    List<Column> holding =
        book.schema.columns().stream()
            .filter(column -> column.type().is(Kind.STRING))
            .filter(
                column ->
                    book.values.sample(column.name()).values().stream().anyMatch(words.get(0)::is))
            .toList();
    return holding.size() == 1 ? book.conditions.test(holding.get(0), words) : Optional.empty();
  }

  /** The columns that a test with no name may be about: the selected one, and the only date. */
  private List<Column> implied() {
    List<Column> dates = book.schema.columns().stream().filter(Vocabulary::hasDay).toList();
    return Stream.concat(
            book.selected().stream(),
            dates.size() == 1 && book.selected().filter(Vocabulary::hasDay).isEmpty()
                ? dates.stream()
                : Stream.empty())
        .toList();
  }

  /** "After 2026-03-01" can only be about the rows to keep. */
  private Optional<Proposal> period(Phrase.Match match) {
    List<RequestToken> tokens = match.get("any");
    return Stream.of("after", "before", "since", "between").anyMatch(tokens.get(0)::is)
        ? book.conditions
            .of(tokens, implied().stream().filter(Vocabulary::hasDay).toList())
            .flatMap(stated -> filter(stated, true))
        : Optional.empty();
  }

  private void duplicates() {
    String dedupe =
        "("
            + REMOVE
            + "[exact] (duplicates|copies|(duplicate|duplicated|repeated) ("
            + rows
            + "|{columns}))|(dedupe|dedup|deduplicate) [[the] (rows|table)]|keep [only] one row)"
            + "[(by|on|of|in|per|based on|for each|with the same) {columns}]";
    String keeping = "[,|;] [and|but] (keep|keeping) [only] [the]";
    book.step(
        dedupe + "[" + keeping + "first [one|row|occurrence]]", match -> dedupe(match, false));
    book.step(dedupe + keeping + "last [one|row|occurrence]", match -> dedupe(match, true));
    String ofEach = "[row] (of each|for each|per) {columns}";
    book.step("keep [only] the first" + ofEach, match -> dedupe(match, false));
    book.step("keep [only] the last" + ofEach, match -> dedupe(match, true));
  }

  private Optional<Proposal> dedupe(Phrase.Match match, boolean keepsLast) {
    List<String> key = match.has("columns") ? names(book.subjects(match)) : List.of();
    return requested(new ProposedStep.Dedupe(key, keepsLast));
  }

  private void columns() {
    book.step(
        "(drop|remove|delete|get rid of) ({columns}|[the|this] column)",
        match -> drop(names(book.subjects(match))));
    book.step(
        "(keep [only|just]|only keep|select) {columns}",
        match -> {
          List<String> others = new ArrayList<>(book.schema.names());
          others.removeAll(names(book.subjects(match)));
          return drop(others);
        });
    book.step(
        "rename [it|[the|this] column|{columns}] (to|as) {name}",
        match -> {
          List<Column> columns = book.subjects(match);
          String to = RequestToken.typed(match.get("name"));
          return columns.size() != 1
              ? Optional.empty()
              : requested(new ProposedStep.Rename(Map.of(columns.get(0).name(), to)));
        });
  }

  private static Optional<Proposal> drop(List<String> names) {
    return names.isEmpty() ? Optional.empty() : requested(new ProposedStep.Drop(names));
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
