package dev.assay.sql.function;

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

/** String, regular expression and JSON functions whose best text depends on a literal argument. */
final class Strings {
  private Strings() {}

  static String like(Lowering call) {
    if (!(call.known(1) instanceof String pattern) || pattern.contains("\\")) {
      return call.java();
    }
    return call.fill("({0} LIKE {1})");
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

  /**
   * DuckDB's own trim knows spaces, and is far faster than one by a list, which tabs and line ends
   * need.
   */
  static String trim(Lowering call) {
    if (!call.isDuckDb()) {
      return call.fill("{name}({spaces}, {0})");
    }
    return "CASE WHEN regexp_matches("
        + call.argument(0)
        + ", '[\\t-\\r\\x{85}\\x{2028}\\x{2029}]')"
        + call.fill(" THEN {name}({0}, {spaces}) ELSE {name}({0}) END");
  }

  static String split(Lowering call) {
    return call.fill(
        call.known(1) != null
            ? "string_split({*})"
            : "CASE WHEN {1} IS NOT NULL THEN string_split({*}) END");
  }

  static String regex(Lowering call) {
    if (!(call.known(1) instanceof String regex)) {
      return call.java();
    }
    boolean extracts =
        !call.name().equals("REGEXP_CONTAINS") && !call.name().equals("REGEXP_REPLACE");
    int group;
    try {
      Regexes.compile(regex);
      group = extracts ? Regexes.extractedGroup(regex) : 0;
      if (!extracts && call.arguments().size() > 2 && call.known(2) instanceof String with) {
        Regexes.checkReplacement(regex, with);
      }
    } catch (ValueException e) {
      if (call.modifiers().safe()) {
        throw e;
      }
      throw new CallException(e.getMessage());
    }
    if (call.name().equals("REGEXP_CONTAINS")) {
      return call.isDuckDb()
          ? call.fill("regexp_matches({0}, {1})")
          : "(" + call.argument(0) + " RLIKE " + call.string(Regexes.forJava(regex)) + ")";
    }
    if (!call.isDuckDb()) {
      return call.java();
    }
    if (call.name().equals("REGEXP_REPLACE")) {
      return call.known(2) == null ? call.java() : call.fill("regexp_replace({0}, {1}, {2}, 'g')");
    }
    if (call.type().is(Kind.ARRAY)) {
      return group == 0 && !Regexes.compile(regex).matcher("").find() && !regex.contains("\\b")
          ? call.fill("regexp_extract_all({0}, {1})")
          : call.java();
    }
    return call.fill(
        "COALESCE(nullif(regexp_extract({0}, {1}, "
            + group
            + "), ''), regexp_extract_all({0}, {1}, "
            + group
            + ")[1])");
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
      if (next == call.arguments().size()) {
        throw new CallException("FORMAT has more % marks than values.");
      }
      pieces.add(formatted(call, conversion, next++));
    }
    if (next < call.arguments().size()) {
      throw new CallException("FORMAT has more values than % marks.");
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
    boolean fits =
        letter.equals("t")
            || call.operands().get(index).isNull()
            || (letter.equals("s")
                ? type.is(Kind.STRING)
                : letter.matches("[dioxX]")
                    ? type.is(Kind.INT64)
                    : type.isNumber() && !type.is(Kind.INT64));
    if (!fits) {
      throw new CallException(
          "FORMAT cannot write "
              + type
              + " with "
              + conversion.group()
              + ". Use %t, or CAST the value.",
          true);
    }
    if (conversion.group().matches("%[sd]")) {
      return call.cast(call.argument(index));
    }
    String text =
        Wire.call(
            call,
            "FORMAT",
            Type.STRING,
            List.of(Type.STRING, type),
            List.of(call.string(conversion.group()), call.argument(index)));
    return letter.equals("t") ? "COALESCE(" + text + ", 'NULL')" : text;
  }

  /** DuckDB agrees about strings in valid JSON, and rewrites numbers. */
  static String jsonValue(Lowering call) {
    if (!(call.known(1) instanceof String path)) {
      return call.java();
    }
    boolean simple =
        JsonPaths.steps(call.name(), path).stream()
                .allMatch(step -> step.toString().matches("\\w+"))
            && path.matches("[$.\\w\\[\\]]+");
    return simple && call.isDuckDb()
        ? call.fill(
                "CASE WHEN json_valid({0}) THEN invoke(lambda j_: CASE WHEN starts_with(j_, '\"') AND NOT contains(j_, '\\') THEN j_[2:-2] END, CAST(json_extract({0}, {1}) AS VARCHAR)) END")
            .transform(quick -> "COALESCE(" + quick + ", " + call.java() + ")")
        : call.java();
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
              + call.pick(
                  "array_to_string(list_transform(" + value + ", lambda " + item + ": ",
                  "array_join(transform(" + value + ", " + item + " -> ")
              + json(call, item, type.element(), depth + 1)
              + "), ',') || ']'";
    } else if (type.is(Kind.STRUCT)) {
      StringJoiner members =
          new StringJoiner(
              " || ',' || ", "CASE WHEN " + value + " IS NOT NULL THEN '{' || ", " || '}' END");
      for (int i = 0; i < type.fields().size(); i++) {
        members.add(
            call.string(Values.jsonString(type.fields().get(i).name()) + ":")
                + " || "
                + json(
                    call,
                    Literals.field(value, type, i, call.dialect()),
                    type.fields().get(i).type(),
                    depth));
      }
      text = members.toString();
    } else {
      text = Wire.call(call, "TO_JSON_STRING", Type.STRING, List.of(type), List.of(value));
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
