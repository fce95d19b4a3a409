package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.Sql;
import dev.assay.sql.function.Operand;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The numbers that can be worked out from a row's numbers, in the formats that the outputs show.
 */
final class NumberPieces {
  /** A number of each row, in GoogleSQL and in Java. */
  private record Amount(
      Supplier<Expr> sql, Function<Inputs, @Nullable BigDecimal> value, double cost, String note) {
    Amount then(double more, UnaryOperator<BigDecimal> java, String template, Object... arguments) {
      return new Amount(
          () ->
              Sql.expr(
                  template,
                  Stream.concat(
                          Stream.of(sql.get()),
                          Stream.of(arguments)
                              .map(
                                  each ->
                                      each instanceof BigDecimal number ? literal(number) : each))
                      .toArray()),
          row -> {
            BigDecimal number = value.apply(row);
            return number == null ? null : java.apply(number);
          },
          cost + more,
          note);
    }

    Amount named(String name) {
      return new Amount(sql, value, cost, name);
    }
  }

  /** Known conversions, as a factor or a divisor. */
  private static final List<String> CONVERSIONS =
      List.of(
          "/60 seconds to minutes",
          "/3600 seconds to hours",
          "/24 hours to days",
          "/7 days to weeks",
          "/12 months to years",
          "*60 minutes to seconds",
          "*24 days to hours",
          "*12 feet to inches",
          "*1.609344 miles to kilometres",
          "*1.60934 miles to kilometres",
          "*1.609 miles to kilometres",
          "/1.609344 kilometres to miles",
          "/1.609 kilometres to miles",
          "*2.54 inches to centimetres",
          "/2.54 centimetres to inches",
          "*0.3048 feet to metres",
          "/0.3048 metres to feet",
          "*0.45359237 pounds to kilograms",
          "/0.45359237 kilograms to pounds",
          "*3.785411784 gallons to litres",
          "*28.349523125 ounces to grams",
          "/1024 bytes to kibibytes",
          "/1048576 bytes to mebibytes",
          "/100 ",
          "*100 ",
          "/1000 ",
          "*1000 ",
          "/1000000 ",
          "/10 ",
          "*10 ",
          "*-1 ");

  private static final List<String> STEPS =
      List.of(
          "1", "10", "5", "100", "1000", "50", "0.5", "25", "20", "0.1", "0.25", "0.05", "0.01",
          "500", "250", "200", "2", "15", "30", "10000", "5000", "100000");
  private static final Pattern WRITTEN = Pattern.compile("\\d+(?:,\\d{3})*(?:\\.\\d+)?");
  private final Goal goal;
  private final List<List<BigDecimal>> wanted;
  private final List<Piece> found = new ArrayList<>();

  private NumberPieces(Goal goal) {
    this.goal = goal;
    wanted =
        goal.examples().stream()
            .map(
                example ->
                    Stream.of(example.output(), example.output().replace(".", "").replace(',', '.'))
                        .flatMap(text -> WRITTEN.matcher(text).results())
                        .map(number -> new BigDecimal(number.group().replace(",", "")))
                        .distinct()
                        .toList())
            .toList();
  }

  static List<Piece> of(Goal goal, List<Piece> columns) {
    NumberPieces pieces = new NumberPieces(goal);
    if (pieces.wanted.stream().anyMatch(List::isEmpty)) {
      return List.of();
    }
    List<Amount> sources =
        columns.stream().flatMap(column -> pieces.sources(column).stream()).limit(12).toList();
    for (Amount source : sources) {
      pieces.offer(source);
      pieces.scaled(source);
      pieces.rounded(source);
      pieces.fitted(source);
    }
    for (Amount first : sources) {
      for (Amount second : sources) {
        if (!first.equals(second)) {
          pieces.combined(first, second);
        }
      }
    }
    return pieces.found;
  }

  private List<Amount> sources(Piece column) {
    List<String> cells = goal.values(column);
    if (cells == null) {
      return List.of();
    }
    String plain = "-?\\d{1,20}(?:\\.\\d{1,9})?";
    if (Stream.concat(
            cells.stream(), goal.others().stream().map(column::of).filter(Objects::nonNull))
        .allMatch(cell -> cell.matches(plain))) {
      return List.of(amount(column, "CAST"));
    }
    List<Piece> texts = new ArrayList<>();
    for (int k : new int[] {1, 2, -1, 3}) {
      texts.add(
          TextPieces.token(
                  column, "-?\\d+(?:,\\d{3})*(?:\\.\\d+)?".substring(k == 1 ? 0 : 2), k, 0.3)
              .then(0, text -> text.replace(",", ""), "REPLACE({0}, ',', '')"));
    }
    texts.add(
        column
            .extract("-?[\\d.]*\\d,\\d+", 0.5)
            .then(
                0,
                text -> text.replace(".", "").replace(',', '.'),
                "REPLACE(REPLACE({0}, '.', ''), ',', '.')"));
    Set<List<String>> seen = new HashSet<>();
    return texts.stream()
        .filter(text -> goal.values(text) != null && seen.add(goal.values(text)))
        .map(text -> amount(text.remembered(), "SAFE_CAST"))
        .toList();
  }

  private static Amount amount(Piece text, String cast) {
    return new Amount(
        () ->
            Sql.expr(
                cast + "({0} AS NUMERIC)",
                text.sql().get() instanceof Expr.Cast asText ? asText.value() : text.sql().get()),
        row -> {
          String digits = text.of(row);
          return digits == null || !digits.matches("-?\\d{1,28}(\\.\\d+)?")
              ? null
              : nine(new BigDecimal(digits));
        },
        text.cost() + 0.4,
        "");
  }

  private void scaled(Amount source) {
    for (String conversion : CONVERSIONS) {
      BigDecimal factor = new BigDecimal(conversion.substring(1, conversion.indexOf(' ')));
      Amount scaled =
          (conversion.startsWith("/")
                  ? source.then(0.7, number -> divide(number, factor), "{0} / {1}", factor)
                  : source.then(0.7, number -> nine(number.multiply(factor)), "{0} * {1}", factor))
              .named(conversion.substring(conversion.indexOf(' ') + 1));
      offer(scaled);
      offer(scaled.then(0.2, number -> number.setScale(0, RoundingMode.FLOOR), "FLOOR({0})"));
      offer(scaled.then(0.5, number -> number.setScale(0, RoundingMode.CEILING), "CEIL({0})"));
    }
    BigDecimal ratio = new BigDecimal("1.8");
    BigDecimal freezing = BigDecimal.valueOf(32);
    BigDecimal sixty = BigDecimal.valueOf(60);
    offer(
        source
            .then(0.8, number -> number.multiply(ratio).add(freezing), "{0} * {1} + 32", ratio)
            .named("Celsius to Fahrenheit"));
    offer(
        source
            .then(
                0.8, number -> divide(number.subtract(freezing), ratio), "({0} - 32) / {1}", ratio)
            .named("Fahrenheit to Celsius"));
    offer(source.then(0.6, BigDecimal::abs, "ABS({0})"));
    offer(source.then(0.75, number -> number.add(BigDecimal.ONE), "{0} + 1"));
    offer(source.then(0.75, number -> number.subtract(BigDecimal.ONE), "{0} - 1"));
    offer(source.then(1, number -> number.remainder(sixty), "MOD({0}, 60)"));
  }

  /** To a multiple, and the ends of the bucket that holds the number. */
  private void rounded(Amount source) {
    for (int i = 0; i < STEPS.size(); i++) {
      BigDecimal step = new BigDecimal(STEPS.get(i));
      for (Map.Entry<String, RoundingMode> way :
          List.of(
              Map.entry("ROUND", RoundingMode.HALF_UP),
              Map.entry("FLOOR", RoundingMode.FLOOR),
              Map.entry("CEIL", RoundingMode.CEILING),
              Map.entry("TRUNC", RoundingMode.DOWN))) {
        Amount multiple =
            source.then(
                0.7
                    + 0.02 * i
                    + (way.getKey().equals("ROUND")
                        ? 0
                        : way.getKey().equals("FLOOR") ? 0.1 : 0.15),
                number -> divide(number, step).setScale(0, way.getValue()).multiply(step),
                way.getKey() + (i == 0 ? "({0})" : "({0} / {1}) * {1}"),
                step);
        offer(multiple);
        BigDecimal unit = BigDecimal.ONE.movePointLeft(step.scale());
        if (!way.getKey().equals("TRUNC")) {
          for (BigDecimal shift :
              List.of(
                  step,
                  step.subtract(unit),
                  step.negate(),
                  unit.subtract(step),
                  unit,
                  unit.negate(),
                  new BigDecimal("-0.01"),
                  step.subtract(new BigDecimal("0.01")))) {
            if (shift.signum() != 0) {
              offer(
                  multiple.then(
                      0.35,
                      number -> number.add(shift),
                      shift.signum() > 0 ? "{0} + {1}" : "{0} - {1}",
                      shift.abs()));
            }
          }
        }
      }
    }
  }

  /**
   * A factor or an offset read from the examples themselves, if it is a short number that more than
   * one confirms.
   */
  private void fitted(Amount source) {
    List<BigDecimal> inputs =
        goal.examples().stream()
            .map(
                example ->
                    requireNonNullElse(source.value().apply(example.inputs()), BigDecimal.ZERO))
            .toList();
    int last = inputs.size() - 1;
    int largest = inputs.indexOf(Collections.max(inputs, Comparator.comparing(BigDecimal::abs)));
    for (BigDecimal output : wanted.get(largest)) {
      for (int digits = 1; digits <= (last == 0 ? 2 : 5); digits++) {
        BigDecimal input = inputs.get(largest);
        MathContext brief = new MathContext(digits);
        double cost = 1.6 + 0.3 * digits;
        BigDecimal offset = output.subtract(input).round(brief).stripTrailingZeros();
        if (last > 0 && offset.signum() != 0) {
          offer(
              source.then(
                  cost,
                  number -> number.add(offset),
                  offset.signum() > 0 ? "{0} + {1}" : "{0} - {1}",
                  offset.abs()));
        }
        if (input.signum() == 0 || output.signum() == 0) {
          continue;
        }
        BigDecimal factor = nine(output.divide(input, brief));
        BigDecimal divisor = nine(input.divide(output, brief));
        offer(source.then(cost, number -> nine(number.multiply(factor)), "{0} * {1}", factor));
        if (divisor.signum() != 0) {
          offer(source.then(cost + 0.05, number -> divide(number, divisor), "{0} / {1}", divisor));
        }
      }
    }
    if (last < 2 || inputs.get(0).compareTo(inputs.get(1)) == 0) {
      return;
    }
    BigDecimal slope =
        nine(
            wanted
                .get(1)
                .get(0)
                .subtract(wanted.get(0).get(0))
                .divide(inputs.get(1).subtract(inputs.get(0)), new MathContext(4)));
    BigDecimal intercept =
        nine(
            wanted.get(0).get(0).subtract(slope.multiply(inputs.get(0))).round(new MathContext(5)));
    if (slope.signum() != 0) {
      offer(
          source.then(
              4.5,
              number -> nine(number.multiply(slope)).add(intercept),
              "{0} * {1} + {2}",
              slope,
              intercept));
    }
  }

  private void combined(Amount first, Amount second) {
    Map<String, BinaryOperator<BigDecimal>> operators =
        new TreeMap<>(
            Map.of(
                "{0} + {1}",
                BigDecimal::add,
                "{0} - {1}",
                BigDecimal::subtract,
                "{0} * {1}",
                (a, b) -> nine(a.multiply(b)),
                "SAFE_DIVIDE({0}, {1})",
                NumberPieces::divide,
                "SAFE_DIVIDE(100 * {0}, {1})",
                (a, b) -> divide(a.movePointRight(2), b)));
    operators.forEach(
        (template, java) ->
            offer(
                new Amount(
                    () -> Sql.expr(template, first.sql().get(), second.sql().get()),
                    row -> {
                      BigDecimal a = first.value().apply(row);
                      BigDecimal b = second.value().apply(row);
                      return a == null
                              || b == null
                              || (b.signum() == 0 && template.startsWith("SAFE"))
                          ? null
                          : java.apply(a, b);
                    },
                    first.cost() + second.cost() + 0.6,
                    "")));
  }

  /** Keeps the formats in which every output holds the number. */
  private void offer(Amount amount) {
    for (int i = 0; i < wanted.size(); i++) {
      BigDecimal value = amount.value().apply(goal.examples().get(i).inputs());
      if (value == null
          || wanted.get(i).stream()
              .noneMatch(
                  number ->
                      number.compareTo(value.abs().setScale(number.scale(), RoundingMode.HALF_UP))
                          == 0)) {
        return;
      }
    }
    format(amount, "", 0);
    for (int places = 0; places <= 6; places++) {
      int scale = places;
      format(
          amount.then(
              0.15 + 0.01 * places,
              number -> number.setScale(scale, RoundingMode.HALF_UP),
              places == 0 ? "ROUND({0})" : "ROUND({0}, {1})",
              places),
          "",
          0);
      format(amount, "%." + places + "f", 0.14);
      format(amount, "%'." + places + "f", 0.2);
      for (int width = 2; width <= 10; width++) {
        format(amount, "%0" + (width + (places == 0 ? 0 : places + 1)) + "." + places + "f", 0.45);
      }
    }
  }

  private void format(Amount amount, String format, double cost) {
    JavaCall printf = JavaCall.of("FORMAT safe STRING NUMERIC");
    Function<Inputs, @Nullable String> text =
        row -> {
          BigDecimal number = amount.value().apply(row);
          return number == null
              ? null
              : format.isEmpty()
                  ? Values.text(number)
                  : printf.apply(new String[] {format, number.toPlainString()});
        };
    Optional<Supplier<Expr>> number =
        format.isEmpty()
            ? Optional.of(amount.sql())
            : format.startsWith("%.")
                ? Optional.of(
                    () -> Sql.expr("ROUND({0}, {1})", amount.sql().get(), format.charAt(2) - '0'))
                : Optional.empty();
    Piece piece =
        new Piece(
            () ->
                format.isEmpty()
                    ? Sql.expr("CAST({0} AS STRING)", amount.sql().get())
                    : Sql.expr("FORMAT({0}, {1})", format, amount.sql().get()),
            text,
            amount.cost() + cost,
            Optional.empty(),
            number,
            amount.note());
    if (goal.admits(piece, false)) {
      found.add(piece);
    }
    if (format.startsWith("%0")) {
      return;
    }
    Piece continental =
        piece.then(
            0.4,
            digits -> digits.replace(',', '_').replace('.', ',').replace('_', '.'),
            "TRANSLATE({0}, '.,', ',.')");
    if (goal.admits(continental, false)) {
      found.add(continental);
    }
  }

  private static Expr literal(BigDecimal number) {
    return number.stripTrailingZeros().scale() <= 0
            && number.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) < 0
        ? Sql.literal(number.longValue())
        : new Expr.Literal(Operand.fractional(number.stripTrailingZeros(), number.doubleValue()));
  }

  private static BigDecimal divide(BigDecimal number, BigDecimal by) {
    return number.divide(by, Type.NUMERIC_SCALE, RoundingMode.HALF_UP);
  }

  private static BigDecimal nine(BigDecimal number) {
    return number.setScale(Type.NUMERIC_SCALE, RoundingMode.HALF_UP);
  }
}
