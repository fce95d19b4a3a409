package dev.assay.suggest.fill;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Rounds a number to a multiple, and finds the ends of the range that holds it.
 *
 * @param wanted the numbers in each example's output
 * @param ranges whether each output shows several
 */
record NumberBuckets(List<List<BigDecimal>> wanted, boolean ranges, Consumer<Amount> offer) {
  private static final List<BigDecimal> STEPS =
      Stream.of(
              "1 10 5 100 1000 50 0.5 25 20 0.1 0.25 0.05 0.01 0.001 500 250 200 2 15 30 10000 5000 100000"
                  .split(" "))
          .map(BigDecimal::new)
          .toList();

  private enum Way {
    ROUND(RoundingMode.HALF_UP, 0),
    FLOOR(RoundingMode.FLOOR, 0.1),
    CEIL(RoundingMode.CEILING, 0.15),
    TRUNC(RoundingMode.DOWN, 0.15);

    final RoundingMode mode;
    final double cost;

    Way(RoundingMode mode, double cost) {
      this.mode = mode;
      this.cost = cost;
    }

    Amount multiple(Amount source, BigDecimal step, double more) {
      return source.then(
          more + cost,
          number -> Amount.divide(number, step).setScale(0, mode).multiply(step),
          name() + (step.compareTo(BigDecimal.ONE) == 0 ? "({0})" : "({0} / {1}) * {1}"),
          step);
    }
  }

  void of(Amount source) {
    List<BigDecimal> steps = steps();
    for (int i = 0; i < steps.size(); i++) {
      for (Way way : Way.values()) {
        // A range holds its number, so it is seldom found by rounding to the nearest.
        double cost = 0.7 + 0.02 * i + (ranges && way == Way.ROUND ? 0.5 : 0);
        Amount multiple = way.multiple(source, steps.get(i), cost);
        offer.accept(multiple);
        if (way != Way.TRUNC) {
          otherEnds(multiple, way, steps.get(i));
        }
      }
    }
    if (ranges && wanted.size() > 1) {
      offsetRanges(source);
    }
  }

  /** The usual steps, then the one that divides every example's first number. */
  private List<BigDecimal> steps() {
    List<BigDecimal> steps = new ArrayList<>(STEPS);
    BigDecimal common =
        new BigDecimal(
            wanted.stream()
                .map(numbers -> numbers.get(0).toBigInteger())
                .reduce(BigInteger.ZERO, BigInteger::gcd));
    if (wanted.size() > 1 && common.signum() > 0 && !steps.contains(common)) {
      steps.add(common);
    }
    return steps;
  }

  /** A range's end follows from its start, also for a number that lies on the edge. */
  private void otherEnds(Amount multiple, Way way, BigDecimal step) {
    BigDecimal unit = BigDecimal.ONE.movePointLeft(step.scale());
    BigDecimal cent = new BigDecimal("0.01");
    for (BigDecimal shift :
        List.of(
            step,
            step.subtract(unit),
            step.negate(),
            unit.subtract(step),
            unit,
            unit.negate(),
            cent.negate(),
            step.subtract(cent),
            step.subtract(new BigDecimal("0.1")))) {
      boolean isEnd =
          way == Way.FLOOR
              && shift.signum() > 0
              && (shift.compareTo(step) == 0 || shift.compareTo(unit) != 0);
      if (shift.signum() != 0) {
        offer.accept(multiple.plus(shift, ranges && isEnd ? 0.02 : 0.35));
      }
    }
  }

  /** Ranges such as 18-27 and 28-37, whose width and start the first example gives. */
  private void offsetRanges(Amount source) {
    if (wanted.get(0).size() < 2) {
      return;
    }
    BigDecimal low = wanted.get(0).get(0);
    BigDecimal span = wanted.get(0).get(1).subtract(low);
    for (BigDecimal width : List.of(span, span.add(BigDecimal.ONE.movePointLeft(span.scale())))) {
      if (span.signum() > 0) {
        BigDecimal offset = low.remainder(width);
        // Of 9 and 10, the round width is the likelier.
        double cost = STEPS.stream().anyMatch(step -> step.compareTo(width) == 0) ? 1.2 : 1.5;
        Amount multiple =
            Way.FLOOR.multiple(
                offset.signum() == 0 ? source : source.plus(offset.negate(), 0), width, cost);
        offer.accept(offset.signum() == 0 ? multiple : multiple.plus(offset, 0));
        offer.accept(multiple.plus(offset.add(span), 0.02));
      }
    }
  }
}
