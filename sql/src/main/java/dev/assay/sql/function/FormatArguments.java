package dev.assay.sql.function;

import dev.assay.sql.runtime.Printf;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.regex.Matcher;

/** Holds FORMAT's values against the marks of a literal format. */
final class FormatArguments {
  private FormatArguments() {}

  static void check(List<Operand> operands) {
    if (!(operands.get(0).value() instanceof String format)) {
      return;
    }
    int next = 1;
    for (Matcher mark = Printf.CONVERSION.matcher(format); mark.find(); ) {
      if (mark.group().equals("%%")) {
        continue;
      }
      if (next == operands.size()) {
        throw new CallException("FORMAT has more % marks than values.");
      }
      Operand value = operands.get(next++);
      if (!value.isNull() && !fits(mark.group(4), value.type())) {
        throw CallException.mismatch(
            "FORMAT cannot write "
                + value.type()
                + " with "
                + mark.group()
                + ". Use %t, or CAST the value.");
      }
    }
    if (next < operands.size()) {
      throw new CallException("FORMAT has more values than % marks.");
    }
  }

  private static boolean fits(String letter, Type type) {
    return switch (letter) {
      case "s" -> type.is(Kind.STRING);
      case "d", "i", "o", "x", "X" -> type.is(Kind.INT64);
      case "f", "F", "e", "E", "g", "G" -> type.isNumber() && !type.is(Kind.INT64);
      default -> true;
    };
  }
}
