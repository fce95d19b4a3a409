package dev.assay.profile;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The kind of a value: by its type where it has one, and otherwise by its pattern. */
final class Kinds {
  /** Longer text has no pattern worth showing. */
  static final int LONGEST_PATTERN = 40;

  static final String TEXT = "text";
  private static final String NUMBER = "[-+]?9[9.,' ]*";
  private static final Map<String, Pattern> SHAPES = new LinkedHashMap<>();

  static {
    SHAPES.put("datetime", Pattern.compile("9{1,4}[-/.]99?[-/.]9{1,4}[ A]99?:99.*"));
    SHAPES.put(
        "date",
        Pattern.compile(
            "9999[-/.]99?[-/.]99?|99?[-/.]99?[-/.]9999|99?/99?/99|99?[ -][Aa]{3,9}[ -]99(?:99)?|[Aa]{3,9} 99?,? 9999"));
    SHAPES.put("time", Pattern.compile("99?:99(?::99)?(?: ?[Aa][.]?[Aa][.]?)?"));
    SHAPES.put("number", Pattern.compile("-?9+(?:[.]9+)?"));
    SHAPES.put("percentage", Pattern.compile(NUMBER + "%"));
    SHAPES.put(
        "currency",
        Pattern.compile("[-(]?(?:\\p{Sc}|AAA )" + " ?" + NUMBER + "[)]?|" + NUMBER + "\\p{Sc}"));
    SHAPES.put("quantity", Pattern.compile(NUMBER + "(?:°A?|a{1,6}| [Aa]{1,6})[²³./a]{0,3}"));
  }

  /** The patterns that may be of any kind but text, for an engine to pick out. */
  static final String NOT_TEXT =
      SHAPES.values().stream().map(Pattern::pattern).collect(joining("|", "^ *(?:", ") *$"));

  private Kinds() {}

  static String of(Type type) {
    return type.isNumber()
        ? "number"
        : type.is(Kind.STRING)
            ? TEXT
            : type.is(Kind.BOOL) ? "boolean" : type.kind().name().toLowerCase(Locale.ROOT);
  }

  static String ofPattern(String pattern) {
    if (pattern.indexOf('9') >= 0) {
      for (Map.Entry<String, Pattern> shape : SHAPES.entrySet()) {
        if (shape.getValue().matcher(pattern.strip()).matches()) {
          return shape.getKey();
        }
      }
    }
    return TEXT;
  }

  /** Empty for long text. */
  static String pattern(String value) {
    return value.length() > LONGEST_PATTERN
            && value.codePointCount(0, value.length()) > LONGEST_PATTERN
        ? ""
        : Texts.pattern(value);
  }

  /** The same in SQL. The commonest patterns of a sample are tried first, which is cheaper. */
  static Expr pattern(Expr value, List<String> sample) {
    Map<String, Long> counts = new HashMap<>();
    sample.forEach(cell -> counts.merge(pattern(cell), 1L, Long::sum));
    List<Expr> cases =
        new ArrayList<>(
            List.of(Sql.expr("LENGTH({0}) > {1}", value, LONGEST_PATTERN), Sql.literal("")));
    for (Counted usual : Counted.top(counts, 4)) {
      if (!usual.value().isEmpty() && usual.count() * 12 > sample.size()) {
        cases.addAll(
            List.of(
                Sql.expr(
                    "REGEXP_CONTAINS({0}, {1})",
                    value,
                    "^"
                        + Regexes.quote(usual.value())
                            .replace("9", "[0-9]")
                            .replace("a", "[a-z]")
                            .replace("A", "[A-Z]")
                        + "$"),
                Sql.literal(usual.value())));
      }
    }
    return Sql.caseWhen(cases, Sql.expr("ASSAY.PATTERN({0})", value));
  }
}
