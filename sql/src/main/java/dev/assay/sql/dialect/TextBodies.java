package dev.assay.sql.dialect;

import dev.assay.sql.function.CallException;
import dev.assay.sql.runtime.JsonPaths;
import dev.assay.sql.runtime.Printf;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.text.Normalizer;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** String, regular expression and JSON functions whose best text depends on a literal argument. */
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
    String any = call.name().endsWith("ANY") ? "TRUE" : "FALSE";
    String test =
        call.with(
                "$LIKE",
                Type.BOOL,
                List.of(Type.STRING, Type.STRING),
                List.of(call.argument(0), "p_"))
            .java();
    String results =
        call.syntax()
            .transform(
                call.argument(1),
                "p_",
                "CASE " + test + " WHEN " + any + " THEN 2 WHEN NOT " + any + " THEN 0 ELSE 1 END");
    return call.fill("CASE WHEN COALESCE({size:1}, 0) <= 0 THEN NOT " + any)
        + " WHEN array_contains("
        + results
        + ", 2) THEN "
        + any
        + " WHEN NOT array_contains("
        + results
        + ", 1) THEN NOT "
        + any
        + " END";
  }

  /** Lower case is the same as folding for plain Latin and Cyrillic text. */
  static String containsSubstring(Lowering call) {
    if (!(call.known(1) instanceof String sought)) {
      throw new CallException(
          "CONTAINS_SUBSTR looks for a string literal. For a column, use STRPOS.");
    }
    return "CASE WHEN "
        + call.matches(call.argument(0), "[ -~\\x{400}-\\x{45f}\\x{490}\\x{491}]*")
        + " THEN contains(lower("
        + call.argument(0)
        + "), "
        + call.string(Texts.fold(sought, Normalizer.Form.NFKC))
        + ") ELSE "
        + call.java()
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

  static String format(Lowering call) {
    if (!(call.known(0) instanceof String format)) {
      throw call.refusal("FORMAT with a format that is not a literal");
    }
    StringJoiner pieces = new StringJoiner(" || ", "(", ")");
    Matcher conversion = Printf.CONVERSION.matcher(format);
    int end = 0;
    int next = 1;
    for (; conversion.find(); end = conversion.end()) {
      pieces.add(call.string(format.substring(end, conversion.start())));
      if (conversion.group().equals("%%")) {
        pieces.add("'%'");
        continue;
      }
      pieces.add(formatted(call, conversion, next++));
    }
    return pieces.add(call.string(format.substring(end))).toString();
  }

  private static String formatted(Lowering call, Matcher conversion, int index) {
    Type type = call.typeOf(index);
    String letter = conversion.group(4);
    if (!letter.matches("[dioxXfFeEgGst]")
        || conversion.group(1).contains("#")
        || !type.isOrderable()
        || type.is(Kind.BYTES)
        || (conversion.group(1).contains("'") && letter.matches("[oxX]"))
        || (letter.equals("t") && conversion.group().length() > 2)) {
      throw call.refusal("FORMAT with " + conversion.group() + " of " + type);
    }
    if (conversion.group().matches("%[sd]")) {
      return call.cast(call.argument(index));
    }
    String text =
        call.with(
                "FORMAT",
                Type.STRING,
                List.of(Type.STRING, type),
                List.of(call.string(conversion.group()), call.argument(index)))
            .java();
    return letter.equals("t") ? "COALESCE(" + text + ", 'NULL')" : text;
  }

  /** A literal path that is wrong fails even for NULL. */
  static String jsonValue(Lowering call) {
    if (call.known(1) instanceof String path) {
      JsonPaths.steps(call.name(), path);
    }
    return call.java();
  }

  static String toJson(Lowering call) {
    return json(call, call.argument(0), call.typeOf(0), 0);
  }

  private static String json(Lowering call, String value, Type type, int depth) {
    String text;
    if (type.is(Kind.ARRAY)) {
      String item = "j" + depth + "_";
      text =
          "'[' || "
              + call.syntax()
                  .joined(
                      call.syntax()
                          .transform(value, item, json(call, item, type.element(), depth + 1)),
                      "','")
              + " || ']'";
    } else if (type.is(Kind.STRUCT)) {
      StringJoiner members =
          new StringJoiner(
              " || ',' || ", "CASE WHEN " + value + " IS NOT NULL THEN '{' || ", " || '}' END");
      for (int i = 0; i < type.fields().size(); i++) {
        members.add(
            call.string(Values.jsonString(type.fields().get(i).name()) + ":")
                + " || "
                + json(
                    call, call.syntax().field(value, type, i), type.fields().get(i).type(), depth));
      }
      text = members.toString();
    } else {
      text = call.with("TO_JSON_STRING", Type.STRING, List.of(type), List.of(value)).java();
      if (type.is(Kind.STRING)) {
        text =
            "CASE WHEN "
                + call.matches(value, "[^\"\\\\\\x00-\\x1f]*")
                + " THEN '\"' || "
                + value
                + " || '\"' ELSE "
                + text
                + " END";
      }
    }
    return "COALESCE(" + text + ", 'null')";
  }
}
