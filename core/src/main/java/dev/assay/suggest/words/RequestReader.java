package dev.assay.suggest.words;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.suggest.step.Proposal;
import java.util.List;
import java.util.Optional;

/** Turns a request into the one step that uses every word of it, or refuses. */
public final class RequestReader {
  private static final int MOST_TOKENS = 50;
  private static final List<String> COURTESIES = List.of("please", ".", "!", ",");

  private final PhraseBook book;

  /** {@code selected} is the column that is meant where the words name none. */
  public RequestReader(Schema schema, Optional<Column> selected, ColumnValues values) {
    book = new PhraseBook(schema, selected, values);
    RowPhrases.addTo(book);
    TextPhrases.addTo(book);
    NumberPhrases.addTo(book);
    ValuePhrases.addTo(book);
  }

  public Proposal read(String request) {
    List<RequestToken> tokens = RequestToken.allOf(request);
    List<Proposal> meanings = tokens.size() > MOST_TOKENS ? List.of() : meanings(tokens);
    if (meanings.size() > 1) {
      throw new AssayException(
          "Those words can mean more than one step: "
              + meanings.stream().map(each -> '"' + each.title() + '"').collect(joining(", or "))
              + ". Say it in another way.");
    }
    return meanings.stream().findFirst().orElseThrow(() -> refusal(tokens));
  }

  /** A last sign is punctuation only if the request makes no sense with it. */
  private List<Proposal> meanings(List<RequestToken> tokens) {
    int size = tokens.size();
    if (size == 0) {
      return List.of();
    }
    if (tokens.get(0).is("please")) {
      return meanings(tokens.subList(1, size));
    }
    List<Proposal> found = book.meanings(tokens);
    return found.isEmpty() && COURTESIES.stream().anyMatch(tokens.get(size - 1)::is)
        ? meanings(tokens.subList(0, size - 1))
        : found;
  }

  private AssayException refusal(List<RequestToken> tokens) {
    for (int end = Math.min(tokens.size() - 1, MOST_TOKENS); end > 1; end--) {
      if (book.meanings(tokens.subList(0, end)).size() == 1) {
        return new AssayException(
            "No model is set up, and the built-in transformations do not understand \""
                + RequestToken.typed(tokens.subList(end, tokens.size()))
                + "\". Ask for one step at a time, put text in quotes, or set ASSAY_MODEL.");
      }
    }
    return new AssayException(
        "No model is set up, and no built-in transformation matches all of those words and the"
            + " column's type. Name the column, convert it first if its numbers or dates are text,"
            + " and put values in quotes. Say, for example, \"upper case city\" or \"keep rows where"
            + " amount is over 5\"; or set ASSAY_MODEL.");
  }
}
