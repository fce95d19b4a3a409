package dev.assay.suggest.fill;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a program: GoogleSQL that gives text, and the same in Java, for the search.
 *
 * @param cost how surprising it is, so that the simplest program wins
 * @param moment for a part of a date, the date and the format element, so that neighbours can be
 *     joined
 * @param number for a plain number, the same value before it is made text
 * @param note the name of a known conversion, or empty
 */
record Piece(
    Supplier<Expr> sql,
    Function<Inputs, @Nullable String> value,
    double cost,
    Optional<MomentPart> moment,
    Optional<Supplier<Expr>> number,
    String note) {
  /** One element of a format, applied to a date. The two ends of a range are of one family. */
  record MomentPart(Supplier<Expr> of, Object family, String element) {}

  Piece(Supplier<Expr> sql, Function<Inputs, @Nullable String> value, double cost) {
    this(sql, value, cost, Optional.empty(), Optional.empty(), "");
  }

  static Piece constant(String text, double cost) {
    return new Piece(() -> Sql.literal(text), new Fixed(text), cost);
  }

  private record Fixed(String text) implements Function<Inputs, @Nullable String> {
    @Override
    public String apply(Inputs row) {
      return text;
    }
  }

  /** The st, nd, rd or th of the digits {0}. */
  static final String ORDINAL_ENDING =
      "CASE WHEN {0} LIKE '%1_' THEN 'th' WHEN {0} LIKE '%1' THEN 'st' WHEN {0} LIKE '%2' THEN 'nd' WHEN {0} LIKE '%3' THEN 'rd' ELSE 'th' END";

  static String ordinalEnding(String digits) {
    return digits.matches(".*1.")
        ? "th"
        : digits.endsWith("1")
            ? "st"
            : digits.endsWith("2") ? "nd" : digits.endsWith("3") ? "rd" : "th";
  }

  boolean isConstant() {
    return value instanceof Fixed;
  }

  @Nullable String of(Inputs row) {
    return value.apply(row);
  }

  /** This piece, passed through a template whose {0} it is. */
  Piece then(
      double more, Function<String, @Nullable String> java, String template, Object... arguments) {
    return new Piece(
        () ->
            Sql.expr(template, Stream.concat(Stream.of(sql.get()), Stream.of(arguments)).toArray()),
        row -> {
          String text = of(row);
          return text == null ? null : java.apply(text);
        },
        cost + more);
  }

  Piece extract(String regex, double more) {
    Pattern pattern = Regexes.compile(regex);
    return then(
        more,
        text -> {
          Matcher found = pattern.matcher(text);
          return found.find() ? found.group(found.groupCount()) : null;
        },
        "REGEXP_EXTRACT({0}, {1})",
        regex);
  }

  Piece replace(String regex, String with, double more) {
    JavaCall call = JavaCall.safe("REGEXP_REPLACE", Type.STRING, Type.STRING, Type.STRING);
    return then(
        more,
        text -> call.apply(new String[] {text, regex, with}),
        "REGEXP_REPLACE({0}, {1}, {2})",
        regex,
        with);
  }

  /** The same piece, working each row out only once. */
  Piece remembered() {
    IdentityHashMap<Inputs, Optional<String>> known = new IdentityHashMap<>();
    return new Piece(
        sql,
        row -> known.computeIfAbsent(row, key -> Optional.ofNullable(of(key))).orElse(null),
        cost,
        moment,
        number,
        note);
  }
}
