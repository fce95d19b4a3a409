package dev.assay.sql.function;

import dev.assay.sql.runtime.Printf;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;

/** What some functions ask of their arguments, beyond what a row of the function table can say. */
final class ArgumentChecks {
  private ArgumentChecks() {}

  /** {@code given} are the operands without those that were named. */
  static void check(String function, List<Operand> given) {
    switch (function) {
      case "FORMAT" -> format(given);
      case "JSON_SET", "JSON_ARRAY_APPEND", "JSON_ARRAY_INSERT" ->
          pairs(function, given.subList(1, given.size()), "path");
      case "JSON_OBJECT" -> {
        if (given.size() != 2
            || !given.get(0).type().equals(Type.array(Type.STRING))
            || !given.get(1).type().is(Kind.ARRAY)) {
          pairs(function, given, "key");
        }
      }
      case "LAG", "LEAD" -> count(function, given, 1, 0);
      case "NTH_VALUE", "APPROX_TOP_COUNT" -> count(function, given, 1, 1);
      case "APPROX_TOP_SUM" -> count(function, given, 2, 1);
      case "NTILE" -> count(function, given, 0, 1);
      case "COSINE_DISTANCE", "EUCLIDEAN_DISTANCE" -> vectors(function, given);
      case "$EXTRACT" -> {
        if (given.get(1).value() instanceof String) {
          throw new CallException(
              "EXTRACT cannot tell the type of text. Put DATE, TIME, DATETIME or TIMESTAMP before it.");
        }
      }
      case "LAST_DAY" -> {
        if (given.size() > 1
            && !String.valueOf(given.get(1).value()).matches("(ISO)?(WEEK.*|YEAR)|MONTH|QUARTER")) {
          throw new CallException("LAST_DAY takes WEEK or a longer part.");
        }
      }
      case "STRING_AGG" -> {
        if (given.size() > 1 && given.get(1).isNull()) {
          throw new CallException("STRING_AGG cannot take NULL for its delimiter.");
        }
      }
      case "$CAST_FORMAT" -> castFormat(given);
      default -> {}
    }
  }

  private static void pairs(String function, List<Operand> given, String first) {
    if (given.size() % 2 != 0) {
      throw new CallException(function + " takes a value after each " + first + ".");
    }
    for (int i = 0; i < given.size(); i += 2) {
      if (!Coercions.canCoerce(given.get(i), Type.STRING)) {
        throw CallException.mismatch(
            "Each "
                + first
                + " of "
                + function
                + " is a STRING, and one is "
                + given.get(i).type()
                + ".");
      }
    }
  }

  private static void count(String function, List<Operand> given, int position, long least) {
    Operand number = position < given.size() ? given.get(position) : Operand.literal(least);
    boolean constant = number.isKnown() || function.startsWith("APPROX");
    if (constant
        && !(number.value() instanceof Long value
            && value >= least
            && value <= Integer.MAX_VALUE)) {
      throw new CallException(
          function + " takes a literal number from " + least + " to 2,147,483,647 there.");
    }
  }

  private static void vectors(String function, List<Operand> given) {
    for (Operand vector : given) {
      Type element = vector.type().is(Kind.ARRAY) ? vector.type().element() : Type.FLOAT64;
      List<Type.Field> pair = element.fields();
      if (!(pair.size() == 2 ? pair.get(1).type() : element).isNumber()) {
        throw CallException.mismatch(
            function + " takes arrays of FLOAT64, or of pairs of a dimension and a FLOAT64.");
      }
    }
  }

  private static void castFormat(List<Operand> given) {
    Type from =
        given.get(0).isNull() && !given.get(1).type().is(Kind.STRING)
            ? Type.STRING
            : given.get(0).type();
    Type to = given.get(1).type();
    Type other = from.is(Kind.STRING) ? to : from;
    if (from.is(Kind.STRING) == to.is(Kind.STRING)
        || !(other.isTemporal()
            || other.is(Kind.BYTES)
            || (from.isNumber() && to.is(Kind.STRING)))) {
      throw CallException.mismatch("A CAST from " + from + " to " + to + " takes no FORMAT.");
    }
    if (given.size() > 3 && !other.is(Kind.TIMESTAMP)) {
      throw new CallException("Only a TIMESTAMP takes AT TIME ZONE.");
    }
  }

  private static void format(List<Operand> operands) {
    if (!(operands.get(0).value() instanceof String format)) {
      return;
    }
    Iterator<Operand> values = operands.subList(1, operands.size()).iterator();
    for (Matcher mark = Printf.CONVERSION.matcher(format); mark.find(); ) {
      // Each star takes a width or a precision.
      String letters =
          mark.group().equals("%%")
              ? ""
              : mark.group().replaceAll("[^*]", "").replace('*', 'd')
                  + (mark.group(4) + "?").charAt(0);
      for (int i = 0; i < letters.length(); i++) {
        if (!values.hasNext()) {
          throw new CallException("FORMAT has more % marks than values.");
        }
        Operand value = values.next();
        if (value.form() != Operand.Form.UNTYPED && !fits(letters.charAt(i), value.type())) {
          throw CallException.mismatch(
              "FORMAT cannot write "
                  + value.type()
                  + " with "
                  + mark.group()
                  + ". Use %t, or CAST the value.");
        }
      }
    }
    if (values.hasNext()) {
      throw new CallException("FORMAT has more values than % marks.");
    }
  }

  private static boolean fits(char letter, Type type) {
    return switch (letter) {
      case 's' -> type.is(Kind.STRING);
      case 'p', 'P' -> type.is(Kind.JSON);
      case 'd', 'i', 'o', 'x', 'X' -> type.is(Kind.INT64);
      case 'f', 'F', 'e', 'E', 'g', 'G' -> type.isNumber() && !type.is(Kind.INT64);
      default -> true;
    };
  }
}
