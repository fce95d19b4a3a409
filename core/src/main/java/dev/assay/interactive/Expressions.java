package dev.assay.interactive;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Functions;
import dev.assay.sql.tree.Expr;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an editor of GoogleSQL needs. */
public final class Expressions {
  private static final String QUOTED = "`[^`]*`|'(?:\\\\.|[^'\\\\])*'|\"(?:\\\\.|[^\"\\\\])*\"";

  private Expressions() {}

  public static Expr parse(String text, Place place) {
    return Sql.parseExpr(text, place);
  }

  public static String text(Expr expression) {
    return Sql.text(expression);
  }

  /** A column's name as an expression has it: in backticks, where it needs them. */
  public static String column(String name) {
    return Sql.text(Sql.column(name));
  }

  /** The names of the functions. */
  public static List<String> functions() {
    return Functions.families().values().stream().flatMap(List::stream).sorted().toList();
  }

  /**
   * Puts backticks round these columns where they were typed without, as in {@code Unit Price > 5}.
   * In text that is an expression already, a name is left alone if all its words mean something
   * there, as those of {@code net-tax} do beside columns called net and tax.
   */
  public static String withNamesQuoted(String text, List<String> columns) {
    if (columns.contains(text.strip())) {
      return column(text.strip());
    }
    boolean parses = parses(text);
    String names =
        columns.stream()
            .filter(name -> !column(name).equals(name) && name.matches("(?s).*[^\\w].*"))
            .filter(
                name ->
                    !parses || (containsIgnoringCase(text, name) && hasUnknownWord(name, columns)))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|"));
    if (names.isEmpty()) {
      return text;
    }
    return Pattern.compile("(?iu)(?<![\\p{L}\\w])(" + names + ")(?![\\p{L}\\w])|" + QUOTED)
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null ? found.group() : column(found.group(1))));
  }

  private static boolean containsIgnoringCase(String text, String part) {
    return text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
  }

  /** A word that needs backticks by itself is a keyword or a number. */
  private static boolean hasUnknownWord(String name, List<String> columns) {
    List<String> known = Stream.concat(columns.stream(), functions().stream()).toList();
    return Stream.of(name.split("[^\\p{L}\\w]+"))
        .anyMatch(
            word ->
                !word.isEmpty()
                    && column(word).equals(word)
                    && known.stream().noneMatch(word::equalsIgnoreCase));
  }

  private static boolean parses(String text) {
    try {
      parse(text, Place.startOf("expression"));
      return true;
    } catch (AssayException e) {
      return false;
    }
  }
}
