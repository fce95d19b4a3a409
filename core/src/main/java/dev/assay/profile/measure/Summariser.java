package dev.assay.profile.measure;

import dev.assay.sql.type.Values;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Puts a column's summary together. It takes two rounds, since bins depend on quantiles. */
public final class Summariser {
  private final CellReader reader;
  private final Measurement.Taker taker;
  private final Supplier<Optional<Extent>> extent;
  private final Supplier<Quantiles> quantiles;

  /** Asks for the first round's measurements. */
  public Summariser(CellReader reader, Measurement.Taker taker) {
    this.reader = reader;
    this.taker = taker;
    extent = taker.ask(Extent.of(reader));
    quantiles = taker.ask(Quantiles.of(reader));
  }

  /** The summary of values that Java holds; empty where there are none. */
  public static Optional<Summary> of(CellReader reader, SortedValues values) {
    return new Summariser(reader, values.taker()).askSecondRound().map(Supplier::get);
  }

  /** Call it once the first round is answered. It is empty where there is no value. */
  public Optional<Supplier<Summary>> askSecondRound() {
    return extent.get().map(this::askSecondRound);
  }

  private Supplier<Summary> askSecondRound(Extent found) {
    Supplier<Histogram> histogram = taker.ask(Histogram.of(found, quantiles.get()));
    Optional<Supplier<Summary.Totals>> totals =
        reader.type().isNumber() ? Optional.of(askTotals(found)) : Optional.empty();
    return () ->
        new Summary(
            Values.shown(found.min()),
            Values.shown(found.max()),
            IntStream.range(0, Quantiles.PERCENTS.size())
                .mapToObj(
                    i ->
                        new Summary.Quantile(
                            Quantiles.PERCENTS.get(i) / 100.0,
                            Values.shown(quantiles.get().values().get(i))))
                .toList(),
            histogram.get().bins(),
            totals.map(Supplier::get));
  }

  private Supplier<Summary.Totals> askTotals(Extent found) {
    Supplier<Sum> sum = taker.ask(Sum.of(reader, found));
    Supplier<Deviation> deviation = taker.ask(Deviation.of(found, quantiles.get()));
    Supplier<Signs> signs = taker.ask(Signs.MEASUREMENT);
    return () ->
        new Summary.Totals(
            sum.get().text(),
            sum.get().mean(found.rows()),
            deviation.get().value(),
            signs.get().zeros(),
            signs.get().negatives());
  }
}
