package dev.assay.spelling;

import dev.assay.spelling.NumberText.Trait;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Numbers written with one decimal mark and the given traits.
 *
 * @param digits the most digits before the mark
 * @param scale the most digits after it, trailing zeros aside
 */
public record NumberSpelling(Form form, char mark, Set<Trait> traits, int digits, int scale)
    implements Spelling {
  public static final int NUMERIC_DIGITS = 29;
  public static final int NUMERIC_SCALE = 9;
  private static final int UNLIMITED = 64;

  public enum Form {
    WHOLE,
    DECIMAL,
    FLOAT
  }

  public static NumberSpelling whole(char mark, Set<Trait> traits) {
    return new NumberSpelling(Form.WHOLE, mark, withoutExponents(traits), 19, 0);
  }

  public static NumberSpelling decimal(char mark, Set<Trait> traits, int digits, int scale) {
    Set<Trait> allowed = withoutExponents(traits);
    allowed.add(Trait.DECIMAL_MARK);
    return new NumberSpelling(Form.DECIMAL, mark, allowed, digits, scale);
  }

  public static NumberSpelling floating(char mark, Set<Trait> traits) {
    Set<Trait> allowed = EnumSet.of(Trait.DECIMAL_MARK, Trait.EXPONENT);
    allowed.addAll(traits);
    return new NumberSpelling(Form.FLOAT, mark, allowed, UNLIMITED, UNLIMITED);
  }

  /** Every way of writing a number that the type holds without loss. */
  public static NumberSpelling any(Type type, char mark) {
    Set<Trait> all = EnumSet.allOf(Trait.class);
    if (type.isDecimal()) {
      return decimal(mark, all, type.precision() - type.scale(), type.scale());
    }
    return type.equals(Type.INT64) ? whole(mark, all) : floating(mark, all);
  }

  /** Whether it reads a cell such as 1.234, which the other decimal mark would read differently. */
  public boolean admitsTwoReadings() {
    return has(Trait.GROUPED_BY_OTHER_MARK)
        || scale >= 3
        || (has(Trait.DECIMAL_MARK) && hasSurplusZeros());
  }

  private boolean hasSurplusZeros() {
    return form != Form.DECIMAL || has(Trait.SURPLUS_ZEROS);
  }

  /** The same type and size, with other traits. */
  public NumberSpelling allowing(Set<Trait> others) {
    return switch (form) {
      case WHOLE -> whole(mark, others);
      case DECIMAL -> decimal(mark, others, digits, scale);
      case FLOAT -> floating(mark, others);
    };
  }

  @Override
  public Type type() {
    return switch (form) {
      case WHOLE -> Type.INT64;
      case DECIMAL -> Type.numeric(digits + scale, scale);
      case FLOAT -> Type.FLOAT64;
    };
  }

  @Override
  public boolean hasOneTextPerValue() {
    return form == Form.WHOLE && traits.isEmpty();
  }

  @Override
  public Optional<Object> read(String cell) {
    NumberText number = NumberText.parse(Cells.trim(cell), mark);
    if (number == null
        || !traits.containsAll(number.traits())
        || number.digits() > digits
        || (hasSurplusZeros() ? number.scale() : number.decimals()) > scale) {
      return Optional.empty();
    }
    return switch (form) {
      case WHOLE ->
          number.fitsLong() && !number.plain().startsWith(".") && !number.plain().startsWith("-.")
              ? Optional.of(number.value().longValue())
              : Optional.empty();
      case DECIMAL -> Optional.of(number.value().setScale(scale, RoundingMode.UNNECESSARY));
      case FLOAT ->
          number.survivesFloat() ? Optional.of(Double.valueOf(number.plain())) : Optional.empty();
    };
  }

  @Override
  public Expr convert(Expr cell) {
    return convert(cell, value -> value);
  }

  @Override
  public Expr convert(Expr cell, UnaryOperator<Expr> check) {
    Expr trimmed = Sql.expr("TRIM({0})", cell);
    Expr matches = Sql.expr("REGEXP_CONTAINS({0}, {1}) AND LENGTH({0}) <= 64", trimmed, pattern());
    Expr text = normalised(trimmed);
    Expr value = cast(text);
    if (form == Form.FLOAT) {
      value = Sql.expr("IF({0}, {1}, NULL)", survivesFloat(text, value), value);
    }
    Expr any = check.apply(Sql.expr("CASE WHEN {0} THEN {1} END", matches, value));
    return mark != '.' && form != Form.WHOLE
        ? any
        : Cells.tidyOr(cell, printsTheSame(cell), cast(cell), any);
  }

  @Override
  public Expr convertVerified(Expr cell) {
    return Sql.expr("COALESCE({0}, {1})", cast(normalised(cell)), convert(cell));
  }

  @Override
  public Optional<Expr> bareCast(Expr cell) {
    return form == Form.WHOLE || (form == Form.DECIMAL && mark == '.')
        ? Optional.of(cast(cell))
        : Optional.empty();
  }

  @Override
  public Expr plain(Expr cell) {
    boolean signs = has(Trait.BRACKETS) || has(Trait.TRAILING_MINUS);
    Expr text = normalised(signs ? Sql.expr("TRIM({0})", cell) : cell);
    return Sql.expr("CAST({0} AS {1})", text, form == Form.DECIMAL ? Type.NUMERIC : type());
  }

  /** A test that passes nearly every cell of a tidy column, at a fraction of a regex's cost. */
  private Expr printsTheSame(Expr cell) {
    return switch (form) {
      case WHOLE -> Sql.expr("ASSAY.TRUSTED_TEXT({0}) = {1}", cast(cell), cell);
      case DECIMAL -> Sql.expr("STARTS_WITH(ASSAY.TRUSTED_TEXT({0}), {1})", cast(cell), cell);
      case FLOAT ->
          Sql.expr(
              "ASSAY.TRUSTED_TEXT({0}) = {1} AND ABS({0}) BETWEEN 1e-4 AND 1e6", cast(cell), cell);
    };
  }

  private Expr cast(Expr text) {
    return Sql.expr("ASSAY.TRUSTED_CAST({0}, {1})", text, Sql.nullOf(type()));
  }

  private static Expr survivesFloat(Expr text, Expr value) {
    Expr written = significantDigits(text);
    return Sql.expr(
        "CASE WHEN LENGTH({0}) <= 15 THEN TRUE WHEN {0} = {1} THEN TRUE ELSE {0} IN ({2}, {3}, {4}) END",
        Stream.concat(
                Stream.of(written),
                Stream.of("%.16e", "%.15e", "%.18e", "%.17e")
                    .map(format -> significantDigits(Sql.expr("FORMAT({0}, {1})", format, value))))
            .toArray());
  }

  private static Expr significantDigits(Expr text) {
    return Sql.expr("TRIM(REGEXP_REPLACE({0}, r'[eE].*|[^0-9]', ''), '0')", text);
  }

  /** A trimmed cell as GoogleSQL writes numbers, or NULL when it is not written this way. */
  Expr normalisedIfWritten(Expr text) {
    return Sql.expr("IF(REGEXP_CONTAINS({0}, {1}), {2}, NULL)", text, pattern(), normalised(text));
  }

  private Expr normalised(Expr cell) {
    Expr text = cell;
    String separators = separators();
    if (separators.length() == 1) {
      text = Sql.expr("REPLACE({0}, {1}, '')", text, separators);
    } else if (!separators.isEmpty()) {
      text = Sql.expr("REGEXP_REPLACE({0}, {1}, '')", text, "[" + separators + "]");
    }
    if (mark == ',' && has(Trait.DECIMAL_MARK)) {
      text = Sql.expr("REPLACE({0}, ',', '.')", text);
    }
    if (has(Trait.UNICODE_MINUS)) {
      text = Sql.expr("REPLACE({0}, '−', '-')", text);
    }
    if (has(Trait.BRACKETS) || has(Trait.TRAILING_MINUS)) {
      text = Sql.expr("REGEXP_REPLACE({0}, r'^\\(?(.*)[-)]$', r'-\\1')", text);
    }
    if (form == Form.WHOLE && has(Trait.DECIMAL_MARK)) {
      text = Sql.expr("REGEXP_REPLACE({0}, r'\\.0*$', '')", text);
    }
    return text;
  }

  private String separators() {
    return (has(Trait.GROUPED_BY_OTHER_MARK) ? String.valueOf(NumberText.otherMark(mark)) : "")
        + (has(Trait.GROUPED_BY_SPACE) ? NumberText.SPACES : "")
        + (has(Trait.GROUPED_BY_APOSTROPHE) ? NumberText.APOSTROPHES : "");
  }

  /** The grammar of {@link NumberText}, narrowed to these traits. The cast checks the size. */
  String pattern() {
    String body = withFraction(wholePattern());
    if (form == Form.FLOAT) {
      String power = "[01]?\\d?\\d";
      String bare = has(Trait.BARE_EXPONENT) ? withFraction(ungrouped()) : marked(ungrouped());
      body =
          "(?:"
              + body
              + "|"
              + withFraction(ungrouped())
              + "[eE][-+]"
              + power
              + "|"
              + bare
              + "[eE]"
              + power
              + ")";
    }
    String signs = "-" + (has(Trait.PLUS) ? "+" : "") + (has(Trait.UNICODE_MINUS) ? "−" : "");
    return "^(?:["
        + signs
        + "]?"
        + body
        + (has(Trait.BRACKETS) ? "|\\(" + body + "\\)" : "")
        + (has(Trait.TRAILING_MINUS) ? "|" + body + "-" : "")
        + ")$";
  }

  private String withFraction(String whole) {
    return has(Trait.DECIMAL_MARK) ? "(?:" + whole + "|" + marked(whole) + ")" : whole;
  }

  private String marked(String whole) {
    String point = "[" + mark + "]";
    if (form == Form.WHOLE) {
      return whole + point + "0*";
    }
    String fraction = form == Form.FLOAT ? "\\d+" : scale == 0 ? "" : "\\d{1," + scale + "}";
    if (form == Form.DECIMAL && has(Trait.SURPLUS_ZEROS)) {
      fraction += scale == 0 ? "0+" : "0*";
    }
    return fraction.isEmpty()
        ? whole + point
        : "(?:" + whole + point + "(?:" + fraction + ")?|" + point + fraction + ")";
  }

  private String ungrouped() {
    return has(Trait.LEADING_ZEROS) ? "(?:\\d+)" : "(?:0|[1-9]\\d*)";
  }

  private String wholePattern() {
    List<String> ways = new ArrayList<>(List.of(ungrouped()));
    if (has(Trait.GROUPED_BY_OTHER_MARK)) {
      ways.add(thousands(String.valueOf(NumberText.otherMark(mark))));
      if (mark == '.') {
        ways.add("[1-9]\\d?(?:,\\d\\d)+,\\d{3}");
      }
    }
    if (has(Trait.GROUPED_BY_SPACE)) {
      ways.add(thousands(NumberText.SPACES));
    }
    if (has(Trait.GROUPED_BY_APOSTROPHE)) {
      ways.add(thousands(NumberText.APOSTROPHES));
    }
    return "(?:" + String.join("|", ways) + ")";
  }

  private static String thousands(String separators) {
    return "[1-9]\\d{0,2}(?:[" + separators + "]\\d{3})+";
  }

  private boolean has(Trait trait) {
    return traits.contains(trait);
  }

  private static Set<Trait> withoutExponents(Set<Trait> traits) {
    Set<Trait> rest = EnumSet.noneOf(Trait.class);
    rest.addAll(traits);
    rest.remove(Trait.EXPONENT);
    rest.remove(Trait.BARE_EXPONENT);
    return rest;
  }
}
