package dev.assay.source.type;

import dev.assay.error.AssayException;
import dev.assay.spelling.BoolSpelling;
import dev.assay.spelling.NumberSpelling;
import dev.assay.spelling.NumberText.Trait;
import dev.assay.spelling.SerialDates;
import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TemporalSpelling;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.type.Type;
import java.util.EnumSet;
import java.util.List;

/**
 * How a column's text is read as a type that the user declared.
 *
 * @param serials whether a number among its dates is a count of days
 * @param dayZeros the days from which its files count those
 */
record DeclaredSpellings(
    String column, Evidence evidence, boolean serials, List<DayZero> dayZeros) {
  Spelling of(Type type) {
    String name = type.toString();
    return switch (name.startsWith("NUMERIC") ? "NUMERIC" : name) {
      case "STRING" -> TextSpelling.AS_WRITTEN;
      case "BOOL" -> BoolSpelling.TRUE_OR_FALSE;
      case "INT64", "FLOAT64" -> NumberSpelling.any(type, evidence.numbers.mark());
      case "NUMERIC" -> decimals();
      case "DATE", "TIME", "DATETIME", "TIMESTAMP" -> datesAs(type);
      default ->
          throw new AssayException(
              "The text of column "
                  + column
                  + " cannot be read as "
                  + type
                  + ". Use STRING, INT64, NUMERIC, FLOAT64, BOOL, DATE, TIME, DATETIME or"
                  + " TIMESTAMP.");
    };
  }

  private Spelling decimals() {
    NumberJudge numbers = evidence.numbers;
    return evidence.isMostly(numbers.numbers())
        ? new GrowingSpelling(
            numbers.decimal().allowing(EnumSet.allOf(Trait.class)), numbers.widestDecimal())
        : numbers.widestDecimal();
  }

  private Spelling datesAs(Type type) {
    TemporalJudge temporals = evidence.temporals;
    if (temporals.isAmbiguous()) {
      throw new AssayException(
          "In column " + column + ", day and month cannot be told apart. Set date-order.");
    }
    TemporalSpelling written = temporals.spellingFor(type, temporals.orders().get(0));
    if (!serials || type.equals(Type.TIME)) {
      return written;
    }
    if (dayZeros.size() < 2) {
      return new SerialDates(written, dayZeros.stream().findFirst().orElse(DayZero.IN_1899));
    }
    if (evidence.values.stream().anyMatch(SerialDates::isSerial)) {
      throw new AssayException(
          "Column "
              + column
              + " has serial numbers, which some of these files count from 1900 and others from 1904. Read the two kinds apart.");
    }
    return written;
  }
}
