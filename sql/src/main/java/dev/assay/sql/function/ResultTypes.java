package dev.assay.sql.function;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the result that a row of the function table states. */
final class ResultTypes {
  private ResultTypes() {}

  static Type of(
      String function, String result, List<Overload.Passed> arguments, @Nullable Type variable) {
    return switch (result) {
      case "T" -> requireNonNull(variable);
      case "ARRAY<T>" -> arrayOf(requireNonNull(variable));
      case "FIRST" -> arguments.get(0).type();
      case "DEC" -> {
        Overload.Passed second = arguments.get(Math.min(1, arguments.size() - 1));
        yield DecimalTypes.result(
            function, arguments.get(0).type(), second.type(), second.operand().value());
      }
      case "PART" ->
          Type.named(String.valueOf(arguments.get(0).operand().value()))
              .filter(Type::isTemporal)
              .orElse(Type.INT64);
      case "WIDE" -> Type.bigNumeric(DecimalTypes.WIDEST, 18);
      case "SUMMED<T>" -> {
        Type weight = arguments.get(1).type();
        yield Type.array(
            Type.struct(
                List.of(
                    new Type.Field("value", requireNonNull(variable)),
                    new Type.Field(
                        "sum",
                        weight.isDecimal()
                            ? DecimalTypes.result("SUM", weight, weight, null)
                            : weight))));
      }
      case "COUNTED<T>" ->
          Type.array(
              Type.struct(
                  List.of(
                      new Type.Field("value", requireNonNull(variable)),
                      new Type.Field("count", Type.INT64))));
      default -> named(result);
    };
  }

  /** A scalar type, or an array of one. */
  static Type named(String type) {
    return type.startsWith("ARRAY<")
        ? Type.array(named(type.substring(6, type.length() - 1)))
        : Type.named(type).orElseThrow();
  }

  private static Type arrayOf(Type element) {
    if (element.is(Kind.ARRAY)) {
      throw new CallException("An array cannot hold arrays. Put the inner one in a STRUCT.");
    }
    return Type.array(element);
  }
}
