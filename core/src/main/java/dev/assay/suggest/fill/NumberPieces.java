package dev.assay.suggest.fill;

import static dev.assay.suggest.fill.Amount.divide;
import static dev.assay.suggest.fill.Amount.nine;
import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.runtime.Regexes;
import dev.assay.suggest.step.UnitConversion;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The numbers that can be worked out from a row's numbers, in the formats that the outputs show.
 */
final class NumberPieces {

  /** Factors that have no one meaning. */
  private static final List<Long> SCALES = List.of(100L, 1000L, 1_000_000L, 10L);

  /** As people round the mile. */
  private static final List<UnitConversion> ROUGH_MILES =
      Stream.of("1.609", "1.60934")
          .map(BigDecimal::new)
          .flatMap(
              factor ->
                  Stream.of(
                      new UnitConversion("miles", "kilometres", false, factor),
                      new UnitConversion("kilometres", "miles", true, factor)))
          .toList();

  private static final Pattern WRITTEN = Pattern.compile("\\d+(?:,\\d{3})*(?:\\.\\d+)?");
  private final Goal goal;
  private final List<List<BigDecimal>> wanted;
  private final NumberLayouts layouts;

  private NumberPieces(Goal goal) {
    this.goal = goal;
    layouts = new NumberLayouts(goal);
    wanted =
        goal.examples().stream()
            .map(
                example ->
                    Stream.of(
                            example.output(),
                            example.output().replaceAll("[. ]", "").replace(',', '.'),
                            example.output().replaceAll("[' ]", ""))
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
      new NumberBuckets(pieces.wanted, pieces.showsSeveral(), pieces::offer).of(source);
      pieces.fitted(source);
      pieces.durations(source);
      pieces.layouts.offerScientific(source);
    }
    columns.forEach(pieces::counts);
    for (Amount first : sources) {
      for (Amount second : sources) {
        if (!first.equals(second)) {
          pieces.combined(first, second);
        }
      }
    }
    return pieces.layouts.found();
  }

  private List<Amount> sources(Piece column) {
    List<String> cells = goal.values(column);
    if (cells == null) {
      return List.of();
    }

    if (Stream.concat(
            cells.stream(), goal.others().stream().map(column::of).filter(Objects::nonNull))
        .allMatch(cell -> Amount.cast(cell) != null)) {
      return List.of(Amount.of(column));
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
        .map(text -> Amount.of(text.remembered()))
        .toList();
  }

  /** The characters, the listed items and the words of a text. */
  private void counts(Piece column) {
    if (goal.examples().size() < 2) {
      return;
    }
    offer(
        Amount.of(
            column.then(
                1.2,
                text -> String.valueOf(text.codePointCount(0, text.length())),
                "LENGTH({0})")));
    for (String mark : List.of(",", ";", "|")) {
      if (requireNonNullElse(goal.values(column), List.<String>of()).stream()
          .anyMatch(text -> text.contains(mark))) {
        offer(
            Amount.of(
                column.then(
                    1.2,
                    text -> String.valueOf(text.split(Pattern.quote(mark), -1).length),
                    "ARRAY_LENGTH(SPLIT({0}, {1}))",
                    mark)));
      }
    }
    offer(
        Amount.of(
            column.then(
                1.3,
                text -> String.valueOf(Regexes.compile("\\S+").matcher(text).results().count()),
                "ARRAY_LENGTH(REGEXP_EXTRACT_ALL({0}, r'\\S+'))")));
  }

  /** The hours, minutes and seconds of a length of time, for outputs that show several numbers. */
  private void durations(Amount source) {
    if (!showsSeveral()) {
      return;
    }
    BigDecimal sixty = BigDecimal.valueOf(60);
    Amount minutes =
        source.then(0.5, number -> number.divideToIntegralValue(sixty), "DIV({0}, 60)");
    offer(minutes);
    offer(minutes.then(0.1, number -> number.remainder(sixty), "MOD({0}, 60)"));
    offer(minutes.then(0.1, number -> number.divideToIntegralValue(sixty), "DIV({0}, 60)"));
    offer(source.then(0.6, number -> number.remainder(sixty), "MOD({0}, 60)"));
  }

  private boolean showsSeveral() {
    return goal.examples().stream()
        .allMatch(example -> WRITTEN.matcher(example.output()).results().count() > 1);
  }

  private void scaled(Amount source, boolean divides, BigDecimal factor, String name) {
    Amount scaled =
        (divides
                ? source.then(0.7, number -> divide(number, factor), "{0} / {1}", factor)
                : source.then(0.7, number -> nine(number.multiply(factor)), "{0} * {1}", factor))
            .named(name);
    offer(scaled);
    offer(scaled.then(0.2, number -> number.setScale(0, RoundingMode.FLOOR), "FLOOR({0})"));
    offer(scaled.then(0.5, number -> number.setScale(0, RoundingMode.CEILING), "CEIL({0})"));
  }

  private void scaled(Amount source) {
    for (UnitConversion known :
        Stream.concat(UnitConversion.ALL.stream(), ROUGH_MILES.stream()).toList()) {
      scaled(source, known.divides(), known.factor(), known.name());
    }
    for (long scale : SCALES) {
      scaled(source, true, BigDecimal.valueOf(scale), "");
      scaled(source, false, BigDecimal.valueOf(scale), "");
    }
    scaled(source, false, BigDecimal.valueOf(-1), "");
    BigDecimal ratio = new BigDecimal("1.8");
    BigDecimal freezing = BigDecimal.valueOf(32);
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
              2.5
                  + 0.5
                      * (slope.stripTrailingZeros().precision()
                          + intercept.stripTrailingZeros().precision()),
              number -> nine(number.multiply(slope)).add(intercept),
              "{0} * {1} + {2}",
              slope,
              intercept));
    }
  }

  private void combined(Amount first, Amount second) {
    offer(
        first.with(
            second, "{0} * 60 + {1}", (a, b) -> a.multiply(BigDecimal.valueOf(60)).add(b), 0.9));
    offer(first.with(second, "{0} * {1}", (a, b) -> nine(a.multiply(b)), 0.6));
    offer(first.with(second, "{0} + {1}", BigDecimal::add, 0.6));
    offer(first.with(second, "{0} - {1}", BigDecimal::subtract, 0.6));
    offer(
        first.with(
            second,
            "SAFE_DIVIDE(100 * {0}, {1})",
            (a, b) -> b.signum() == 0 ? null : divide(a.movePointRight(2), b),
            0.6));
    offer(
        first.with(
            second, "SAFE_DIVIDE({0}, {1})", (a, b) -> b.signum() == 0 ? null : divide(a, b), 0.6));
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
    layouts.offer(amount);
  }
}
