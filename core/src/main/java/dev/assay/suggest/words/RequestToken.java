package dev.assay.suggest.words;

import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A word, number, date, sign or quoted text of a request. */
record RequestToken(Form form, String text, boolean followsSpace) {
  enum Form {
    WORD,
    NUMBER,
    DATE,
    QUOTED,
    SIGN
  }

  private static final Pattern ANY =
      Pattern.compile(
          "(?<![\\pL\\d])(?:'(?<single>[^']*)'(?!\\pL)|\"(?<double>[^\"]*)\"|`(?<ticked>[^`]*)`"
              + "|[“‘](?<curly>[^”’]*)[”’])"
              + "|(?<date>\\d{4}-\\d\\d-\\d\\d)(?![\\pL\\d])"
              + "|(?<number>(?:(?<![\\pL\\d])-)?\\d++(?:[.,]\\d++)*+k?+)(?![\\pL_]|-\\w)"
              + "|(?<word>[\\pL\\d_][\\pL\\pM\\d_]*(?:['’./@-][\\pL\\d_]+)*)"
              + "|[<>!=]=|<>|\\S");

  static List<RequestToken> allOf(String request) {
    List<RequestToken> tokens = new ArrayList<>();
    for (Matcher found = ANY.matcher(request); found.find(); ) {
      boolean spaced =
          found.start() > 0 && Character.isWhitespace(request.charAt(found.start() - 1));
      Optional<String> quoted =
          Stream.of("single", "double", "ticked", "curly")
              .map(found::group)
              .filter(Objects::nonNull)
              .findFirst();
      tokens.add(
          new RequestToken(
              quoted.isPresent() ? Form.QUOTED : formOf(found),
              quoted.orElse(found.group()),
              spaced));
    }
    return tokens;
  }

  private static Form formOf(Matcher found) {
    return Stream.of(Form.DATE, Form.NUMBER, Form.WORD)
        .filter(form -> found.group(Schema.key(form.name())) != null)
        .findFirst()
        .orElse(Form.SIGN);
  }

  /** The tokens as they were typed. */
  static String typed(List<RequestToken> tokens) {
    StringBuilder text = new StringBuilder();
    tokens.forEach(
        token -> text.append(token.followsSpace && !text.isEmpty() ? " " : "").append(token.text));
    return text.toString();
  }

  boolean is(String word) {
    return form != Form.QUOTED
        && text.length() == word.length()
        && text.replace('’', '\'').equalsIgnoreCase(word);
  }
}
