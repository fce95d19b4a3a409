package dev.assay.profile.measure;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kind of a value: by its type where it has one, and otherwise by its pattern. */
public enum ValueKind {
  DATETIME("9{1,4}[-/.]99?[-/.]9{1,4}[ A]99?:99.*"),
  DATE(
      "9999[-/.]99?[-/.]99?|99?[-/.]99?[-/.]9999|99?/99?/99|99?[ -][Aa]{3,9}[ -]99(?:99)?|[Aa]{3,9} 99?,? 9999"),
  TIME("99?:99(?::99)?(?: ?[Aa][.]?[Aa][.]?)?"),
  NUMBER("-?9+(?:[.]9+)?"),
  PERCENTAGE(ValueKind.DIGITS + "%"),
  CURRENCY("[-(]?(?:\\p{Sc}|AAA ) ?" + ValueKind.DIGITS + "[)]?|" + ValueKind.DIGITS + "\\p{Sc}"),
  QUANTITY(ValueKind.DIGITS + "(?:°A?|a{1,6}| [Aa]{1,6})[²³./a]{0,3}"),
  TEXT,
  BOOLEAN,
  TIMESTAMP,
  INTERVAL,
  BYTES,
  GEOGRAPHY,
  JSON,
  ARRAY,
  STRUCT,
  NOT_FINITE,
  /** The main kind of a column with no value. */
  EMPTY;

  private static final String DIGITS = "[-+]?9[9.,' ]*";

  /** The patterns that may be of any kind but text, for an engine to pick out. */
  static final String NOT_TEXT =
      Stream.of(values())
          .flatMap(kind -> Stream.ofNullable(kind.patterns))
          .map(Pattern::pattern)
          .collect(joining("|", "^ *(?:", ") *$"));

  private final @Nullable Pattern patterns;

  ValueKind() {
    patterns = null;
  }

  ValueKind(String patterns) {
    this.patterns = Pattern.compile(patterns);
  }

  public static ValueKind of(Type type) {
    if (type.isNumber()) {
      return NUMBER;
    }
    return type.is(Kind.STRING) ? TEXT : type.is(Kind.BOOL) ? BOOLEAN : valueOf(type.kind().name());
  }

  public static ValueKind ofPattern(String pattern) {
    if (pattern.indexOf('9') < 0) {
      return TEXT;
    }
    String bare = pattern.replaceAll("^ +| +$", "");
    return Stream.of(values())
        .filter(kind -> kind.patterns != null && kind.patterns.matcher(bare).matches())
        .findFirst()
        .orElse(TEXT);
  }

  /** The name in reports and JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
