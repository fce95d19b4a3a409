package dev.assay.sql.parse;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;

/** Replaces chosen literals in GoogleSQL, and leaves the rest of its text as it is. */
public final class LiteralFilter {
  private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "FROM");
  private static final Set<String> CLAUSES =
      Set.of("SELECT", "FROM", "WHERE", "JOIN", "GROUP", "HAVING", "QUALIFY", "ORDER", "LIMIT");

  private final List<Token> tokens;
  private final BiPredicate<String, Collection<String>> isChosen;
  private final List<Token> chosen = new ArrayList<>();
  private int at;

  private LiteralFilter(List<Token> tokens, BiPredicate<String, Collection<String>> isChosen) {
    this.tokens = tokens;
    this.isChosen = isChosen;
  }

  /**
   * Of text that is not GoogleSQL, all from its first quote is replaced.
   *
   * @param isChosen is given a literal's value, and the names in its select item or clause
   */
  public static String replace(
      String sql, BiPredicate<String, Collection<String>> isChosen, String replacement) {
    LiteralFilter walk;
    try {
      walk = new LiteralFilter(new Lexer(sql, Place.startOf("")).tokens(), isChosen);
    } catch (AssayException e) {
      return sql.replaceFirst("(?s)['\"].*", Matcher.quoteReplacement(replacement));
    }
    while (walk.at < walk.tokens.size()) {
      walk.query(Set.of());
    }
    walk.chosen.sort(Comparator.comparingInt(Token::start));
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (Token token : walk.chosen) {
      out.append(sql, copied, token.start());
      out.append(token.sort() == Token.Sort.NUMBER ? replacement : "'" + replacement + "'");
      copied = token.end();
    }
    return out.append(sql, copied, sql.length()).toString();
  }

  /** Reads to the end of a query, whose literals also stand beside the names of the outer item. */
  private void query(Set<String> outer) {
    Set<String> names = new HashSet<>(outer);
    List<Token> literals = new ArrayList<>();
    int depth = 0;
    while (at < tokens.size() && depth >= 0) {
      Token token = tokens.get(at++);
      if (token.is("(") && QUERY_STARTS.contains(tokens.get(at).upper())) {
        query(names);
      } else if (token.is("(") || token.is("[")) {
        depth++;
      } else if (token.is(")") || token.is("]")) {
        depth--;
      } else if (depth == 0 && endsAnItem(token)) {
        choose(literals, names);
        names.retainAll(outer);
      } else if (token.isName() && !isFunctionOrType(tokens.get(at))) {
        names.add(token.text());
      } else if (isLiteral(token)) {
        literals.add(token);
      }
    }
    choose(literals, names);
  }

  private void choose(List<Token> literals, Set<String> names) {
    literals.stream().filter(token -> isChosen.test(token.text(), names)).forEach(chosen::add);
    literals.clear();
  }

  /** Judges a name by what follows it, as in {@code TRIM(} and {@code DATE '2026-01-01'}. */
  private static boolean isFunctionOrType(Token next) {
    return next.is("(") || next.sort() == Token.Sort.STRING;
  }

  private boolean endsAnItem(Token token) {
    boolean distinctFrom = token.is("FROM") && at > 1 && tokens.get(at - 2).is("DISTINCT");
    return token.is(",")
        || (token.sort() == Token.Sort.WORD && CLAUSES.contains(token.upper()) && !distinctFrom);
  }

  /** A number of a few digits gives nobody away. */
  private static boolean isLiteral(Token token) {
    return token.sort() == Token.Sort.NUMBER
        ? token.text().length() > 4
        : (token.sort() == Token.Sort.STRING || token.sort() == Token.Sort.BYTES)
            && !token.text().isBlank();
  }
}
