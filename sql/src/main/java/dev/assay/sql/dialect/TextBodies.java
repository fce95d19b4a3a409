package dev.assay.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.function.CallException;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** String and regular expression functions whose best text depends on a literal argument. */
public final class TextBodies {
  private TextBodies() {}

  static String like(Lowering call) {
    if (!(call.known(1) instanceof String pattern) || pattern.contains("\\")) {
      return call.java();
    }
    return call.fill("({0} LIKE {1})");
  }

  /** LIKE ANY or LIKE ALL of an array. A NULL pattern leaves open what the others do not settle. */
  static String likeEach(Lowering call) {
    String outcome = call.name().endsWith("ANY") ? "TRUE" : "FALSE";
    String test =
        call.with(
                "$LIKE",
                Type.BOOL,
                List.of(Type.STRING, Type.STRING),
                List.of(call.argument(0), "p_"))
            .java();
    return call.fill("CASE WHEN COALESCE({size:1}, 0) <= 0 THEN NOT " + outcome)
        + " ELSE "
        + any(call.syntax().transform(call.argument(1), "p_", ranked(test, outcome)), outcome)
        + " END";
  }

  static String containsSubstring(Lowering call) {
    if (call.operands().get(1).isNull()) {
      throw new CallException("CONTAINS_SUBSTR cannot look for NULL.");
    }
    return contains(call, call.argument(0), call.typeOf(0), 0);
  }

  /** Lower case is the same as folding for plain Latin and Cyrillic text. */
  private static String contains(Lowering call, String value, Type type, int depth) {
    if (type.is(Kind.STRUCT)) {
      return IntStream.range(0, type.fields().size())
          .mapToObj(
              i ->
                  contains(
                      call,
                      call.syntax().field(value, type, i),
                      type.fields().get(i).type(),
                      depth))
          .collect(joining(" OR ", "(", ")"));
    } else if (type.is(Kind.ARRAY)) {
      String item = "s" + depth + "_";
      return any(
          call.syntax()
              .transform(
                  value, item, ranked(contains(call, item, type.element(), depth + 1), "TRUE")),
          "TRUE");
    } else if (type.is(Kind.JSON)) {
      return call.with(
              "JSON_CONTAINS_SUBSTR",
              Type.BOOL,
              List.of(type, Type.STRING, Type.STRING),
              List.of(value, call.argument(1), call.argument(2)))
          .java();
    } else if (type.is(Kind.BYTES) || type.is(Kind.GEOGRAPHY)) {
      throw new CallException("CONTAINS_SUBSTR cannot look through " + type + ".");
    }
    String text = call.convert(value, type, Type.STRING);
    String java =
        call.with(
                "CONTAINS_SUBSTR",
                Type.BOOL,
                List.of(Type.STRING, Type.STRING),
                List.of(text, call.argument(1)))
            .java();
    return call.known(1) instanceof String sought
        ? "CASE WHEN "
            + call.matches(text, "[ -~\\x{400}-\\x{45f}\\x{490}\\x{491}]*")
            + " THEN contains(lower("
            + text
            + "), "
            + call.string(Texts.fold(sought, Normalizer.Form.NFKC))
            + ") ELSE "
            + java
            + " END"
        : java;
  }

  /** 2 for a test that has the outcome, 0 for one that has the other, and 1 for NULL. */
  private static String ranked(String test, String outcome) {
    return "CASE "
        + test
        + " WHEN "
        + outcome
        + " THEN 2 WHEN NOT "
        + outcome
        + " THEN 0 ELSE 1 END";
  }

  /** The outcome if any test has it; else NULL if any is NULL; else the other. */
  private static String any(String ranks, String outcome) {
    return "CASE WHEN array_contains("
        + ranks
        + ", 2) THEN "
        + outcome
        + " WHEN NOT array_contains("
        + ranks
        + ", 1) THEN NOT "
        + outcome
        + " END";
  }

  static String regex(Lowering call) {
    literalRegex(call);
    return call.java();
  }

  /** The pattern, if it is a literal. A bad one is an error before the query runs. */
  public static @Nullable String literalRegex(Lowering call) {
    if (!(call.known(1) instanceof String regex)) {
      return null;
    }
    try {
      Regexes.compile(regex);
      if (call.name().equals("REGEXP_REPLACE") && call.known(2) instanceof String with) {
        Regexes.checkReplacement(regex, with);
      } else if (!call.name().equals("REGEXP_REPLACE") && !call.name().equals("REGEXP_CONTAINS")) {
        Regexes.extractedGroup(regex);
      }
    } catch (ValueException e) {
      throw call.isSafe() ? e : new CallException(e.getMessage());
    }
    return regex;
  }
}
