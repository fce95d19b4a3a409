package dev.assay.suggest.draft;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Figures;
import dev.assay.spelling.Quantity;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.suggest.step.Proposal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a column of text as numbers, with whatever units and marks it is written in. */
final class NumberConversion {
  /** Letters that multiply a number, as in 13K and $1.2M. */
  private static final Pattern MULTIPLIER = Pattern.compile("\\p{Sc}?(?:[kKMB]|bn|mn)|\\p{Sc}m");

  /** A leading zero or a dialling code: a label, however much it looks like a number. */
  private static final String CODE = "^(?:0\\d|\\+\\d{7,}$)";

  private final TextColumn column;
  private final Map<String, Quantity> numbers = new LinkedHashMap<>();
  private final List<String> units;
  private final Set<Quantity.Marks> marks;

  private NumberConversion(TextColumn column) {
    this.column = column;
    for (String value : column.values().values()) {
      Quantity.read(value).ifPresent(number -> numbers.put(value, number));
    }
    units =
        numbers.values().stream()
            .map(Quantity::unit)
            .filter(unit -> !unit.isEmpty())
            .distinct()
            .sorted()
            .toList();
    marks = numbers.values().stream().map(Quantity::marks).collect(Collectors.toSet());
  }

  static Optional<Conversion> of(TextColumn column) {
    if (!column.values().areQuantities()) {
      return Optional.empty();
    }
    NumberConversion own = new NumberConversion(column);
    return own.holdsAmounts() ? Optional.of(own.conversion()) : Optional.empty();
  }

  /** Accounts write a negative as (5.00) or 5.00-, and typesetters with a minus sign. */
  private static boolean hasOddSign(String value) {
    return value.contains("−") || value.startsWith("(") || value.endsWith("-");
  }

  /** Without its unit, 13K or "2 Seasons" beside "90 min" would be a wrong number. */
  private boolean holdsAmounts() {
    return column.values().share(numbers.keySet()) >= Conversion.MOST
        && !any(Pattern.compile(CODE).asPredicate())
        && !isRemark()
        && units.stream().noneMatch(MULTIPLIER.asMatchPredicate())
        && units.stream().allMatch(unit -> Quantity.isSameUnit(unit, units.get(0)));
  }

  /** A word after a few of the numbers, as in "12 combined", is no unit. */
  private boolean isRemark() {
    return units.stream().anyMatch(unit -> unit.length() > 6)
        && numbers.values().stream().filter(number -> !number.unit().isEmpty()).count() * 10
            < numbers.size();
  }

  private boolean any(Predicate<String> test) {
    return numbers.keySet().stream().anyMatch(test);
  }

  private Conversion conversion() {
    boolean whole =
        column.complete()
            && numbers.values().stream()
                .map(Quantity::number)
                .allMatch(number -> number.scale() <= 0 && number.precision() < 19);
    Type type = whole ? Type.INT64 : Type.NUMERIC;
    String title =
        "Read "
            + column.name()
            + " as numbers"
            + (units.isEmpty() ? "" : ", without " + Figures.list(units, 3));
    boolean needsRewriting = !units.isEmpty() || mixesMarks() || any(NumberConversion::hasOddSign);
    Proposal step =
        needsRewriting
            ? column.converted(title, Sql.expr("SAFE_CAST({0} AS {1})", plainText(), type))
            : column
                .cast(title, type, List.of(), decimalMark())
                .understanding(
                    Sql.expr("REGEXP_CONTAINS({0}, {1}) IS NOT TRUE", column.trimmed(), CODE));
    return new Conversion(
        doubt()
            .or(() -> Conversion.unread(column.values(), numbers.keySet()))
            .map(step::asking)
            .orElse(step),
        type);
  }

  private Optional<Character> decimalMark() {
    return marks.contains(Quantity.Marks.DECIMAL_COMMA)
        ? Optional.of(',')
        : Optional.of('.').filter(any -> marks.contains(Quantity.Marks.GROUPED));
  }

  private boolean mixesMarks() {
    return marks.contains(Quantity.Marks.DECIMAL_COMMA)
        && numbers.entrySet().stream()
            .anyMatch(
                number ->
                    number.getValue().marks() != Quantity.Marks.DECIMAL_COMMA
                        && number.getValue().number().scale() > 0
                        && !Quantity.readsTwoWays(number.getKey()));
  }

  private Optional<String> doubt() {
    if (units.size() > 1) {
      return Optional.of("Are " + Figures.list(units, 4) + " one unit?");
    }
    boolean isMoney = units.stream().allMatch(unit -> unit.matches("\\p{Sc}"));
    if (!isMoney && numbers.values().stream().anyMatch(number -> number.unit().isEmpty())) {
      return Optional.of("Are the numbers without a unit in " + units.get(0) + " too?");
    }
    List<String> either = numbers.keySet().stream().filter(Quantity::readsTwoWays).toList();
    boolean pointIsProven =
        units.equals(List.of("$"))
            || units.equals(List.of("£"))
            || any(value -> value.matches(".*(\\.|,.*,).*") && !either.contains(value));
    return either.isEmpty() || (pointIsProven && !marks.contains(Quantity.Marks.DECIMAL_COMMA))
        ? Optional.empty()
        : Optional.of("Does the mark in " + either.get(0) + " set off thousands or a fraction?");
  }

  /** The cell as a plain number, and NULL unless it is written as the values that were seen. */
  private Expr plainText() {
    Expr text =
        any(NumberConversion::hasOddSign)
            ? Sql.expr(
                "REGEXP_REPLACE(REPLACE({0}, '−', '-'), r'^\\(?(.*)[-)]$', r'-\\1')",
                column.trimmed())
            : column.trimmed();
    if (!units.isEmpty()) {
      String unit =
          units.stream()
              .sorted(Comparator.comparingInt(String::length).reversed())
              .map(Regexes::quote)
              .collect(joining("|", "(?:", ")"));
      text =
          Sql.expr(
              "REGEXP_REPLACE({0}, {1}, r'\\1')", text, "^([-+]?)" + unit + " ?| ?" + unit + "$");
    }
    if (mixesMarks()) {
      return Sql.expr("REGEXP_REPLACE({0}, r'^([-+]?\\d+),(\\d\\d?)$', r'\\1.\\2')", text);
    }
    if (marks.contains(Quantity.Marks.DECIMAL_COMMA)) {
      return Sql.expr("REPLACE(REGEXP_REPLACE({0}, r'[.\\pZ](\\d{3})', r'\\1'), ',', '.')", text);
    }
    return marks.contains(Quantity.Marks.GROUPED)
        ? Sql.expr("REGEXP_REPLACE({0}, {1}, r'\\1')", text, "[,'\\pZ](\\d{3})\\b")
        : text;
  }
}
