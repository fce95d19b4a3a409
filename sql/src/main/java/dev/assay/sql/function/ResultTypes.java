package dev.assay.sql.function;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/** Works out the result that a row of the function table states. */
final class ResultTypes {
  private ResultTypes() {}

  static Type of(Signature.Fit fit) {
    String result = fit.signature().result();
    List<Operand> operands = fit.operands();
    return switch (result) {
      case "T" -> requireNonNull(fit.variable());
      case "ARRAY<T>" -> arrayOf(requireNonNull(fit.variable()));
      case "FIRST" -> operands.get(0).type();
      case "DEC" -> Decimals.resultType(fit.signature().name(), operands);
      case "PART" ->
          Type.named(String.valueOf(operands.get(0).value()))
              .filter(Type::isTemporal)
              .orElse(Type.INT64);
      case "COUNTED<T>" ->
          Type.array(
              Type.struct(
                  List.of(
                      new Type.Field("value", requireNonNull(fit.variable())),
                      new Type.Field("count", Type.INT64))));
      default ->
          result.startsWith("ARRAY<")
              ? Type.array(Type.named(result.substring(6, result.length() - 1)).orElseThrow())
              : Type.named(result).orElseThrow();
    };
  }

  private static Type arrayOf(Type element) {
    if (element.is(Kind.ARRAY)) {
      throw new CallException("An array cannot hold arrays. Put the inner one in a STRUCT.");
    }
    return Type.array(element);
  }
}
