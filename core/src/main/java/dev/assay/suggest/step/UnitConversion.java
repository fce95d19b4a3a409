package dev.assay.suggest.step;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** A known factor between two units, which are named in the plural. */
public record UnitConversion(String from, String to, boolean divides, BigDecimal factor) {
  /** Each pair also converts back. */
  public static final List<UnitConversion> ALL =
      Stream.of(
              "minutes 60 seconds",
              "hours 3600 seconds",
              "hours 60 minutes",
              "days 24 hours",
              "weeks 7 days",
              "years 12 months",
              "feet 12 inches",
              "miles 1.609344 kilometres",
              "inches 2.54 centimetres",
              "feet 0.3048 metres",
              "pounds 0.45359237 kilograms",
              "gallons 3.785411784 litres",
              "ounces 28.349523125 grams",
              "kibibytes 1024 bytes",
              "mebibytes 1048576 bytes")
          .flatMap(UnitConversion::bothWays)
          .toList();

  /** Conversions that only move the point, and so cannot be told apart by their factor. */
  public static final List<UnitConversion> DECIMAL =
      Stream.of(
              "dollars 100 cents",
              "euros 100 cents",
              "pounds 100 pence",
              "metres 100 centimetres",
              "kilometres 1000 metres",
              "kilograms 1000 grams",
              "seconds 1000 milliseconds")
          .flatMap(UnitConversion::bothWays)
          .toList();

  private static Stream<UnitConversion> bothWays(String line) {
    List<String> parts = List.of(line.split(" "));
    BigDecimal factor = new BigDecimal(parts.get(1));
    return Stream.of(
        new UnitConversion(parts.get(2), parts.get(0), true, factor),
        new UnitConversion(parts.get(0), parts.get(2), false, factor));
  }

  public String name() {
    return from + " to " + to;
  }
}
