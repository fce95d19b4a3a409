package dev.assay.sql.function;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.function.Operand.Form;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The conversions that GoogleSQL makes without being asked. */
public final class Coercions {
  private Coercions() {}

  /** The type that all the operands coerce to, as the branches of a UNION or a CASE must. */
  public static Optional<Type> supertype(List<Operand> all) {
    List<Operand> operands =
        all.stream().filter(operand -> operand.form() != Form.FAILURE).toList();
    if (operands.stream().anyMatch(operand -> !operand.fields().isEmpty())) {
      return ofStructs(
          operands.stream()
              .filter(operand -> operand.form() != Form.UNTYPED || !operand.isNull())
              .toList());
    }
    Type firm = null;
    for (Operand operand : operands) {
      if (!isPliable(operand)) {
        firm = firm == null ? operand.type() : Supertypes.of(firm, operand.type());
        if (firm == null) {
          return Optional.empty();
        }
      }
    }
    Type common = firm;
    for (Operand operand : operands) {
      if (isPliable(operand) && operand.form() != Form.UNTYPED) {
        common = common == null ? operand.type() : widen(common, operand, firm);
        if (common == null) {
          return Optional.empty();
        }
      }
    }
    for (Operand operand : operands) {
      if (operand.form() == Form.UNTYPED && operand.value() != null) {
        common = common == null ? operand.type() : common;
        return common.is(Kind.ARRAY) ? Optional.of(common) : Optional.empty();
      }
    }
    return Optional.of(common == null ? Type.INT64 : common);
  }

  /** Field by field, under the names of the first. */
  private static Optional<Type> ofStructs(List<Operand> structs) {
    List<Type.Field> names = structs.get(0).type().fields();
    if (structs.stream().anyMatch(struct -> struct.type().fields().size() != names.size())) {
      return Optional.empty();
    }
    List<Type.Field> fields = new ArrayList<>();
    for (Type.Field name : names) {
      Optional<Type> type =
          supertype(structs.stream().map(struct -> struct.field(fields.size())).toList());
      if (type.isEmpty()) {
        return Optional.empty();
      }
      fields.add(new Type.Field(name.name(), type.get()));
    }
    return Optional.of(Type.struct(fields));
  }

  public static boolean canCoerce(Operand operand, Type target) {
    List<Operand> fields = operand.fields();
    if (!fields.isEmpty()) {
      return fields.size() == target.fields().size()
          && IntStream.range(0, fields.size())
              .allMatch(i -> canCoerce(fields.get(i), target.fields().get(i).type()));
    }
    if (operand.form() == Form.KEYWORD || operand.form() == Form.FAILURE) {
      return operand.form() == Form.FAILURE;
    } else if (operand.form() == Form.UNTYPED) {
      return operand.value() == null || target.is(Kind.ARRAY);
    } else if (isPliable(operand) && literalCoerces(operand, target)) {
      return true;
    }
    Type common = Supertypes.of(operand.type(), target);
    return common != null && common.sameAs(target);
  }

  /** The supertype, or an error that starts with the rule which is broken. */
  public static Type common(List<Operand> operands, String rule) {
    return supertype(operands)
        .orElseThrow(
            () ->
                CallException.mismatch(
                    operands.stream()
                        .filter(operand -> operand.form() != Form.UNTYPED)
                        .map(operand -> operand.type().toString())
                        .distinct()
                        .collect(
                            joining(
                                " and ", rule + ", and here they are ", ". Convert with CAST."))));
  }

  private static boolean isPliable(Operand operand) {
    Type type = operand.type();
    return operand.form() == Form.UNTYPED
        || (operand.form() == Form.PARAMETER && type.is(Kind.STRING))
        || (operand.form() == Form.LITERAL
            && (type.is(Kind.STRING) || type.is(Kind.INT64) || type.is(Kind.FLOAT64)));
  }

  private static @Nullable Type widen(Type common, Operand literal, @Nullable Type firm) {
    if (firm == null || !literalCoerces(literal, common)) {
      return Supertypes.of(common, literal.type());
    }
    return common.isDecimal() ? Supertypes.of(common, narrowest(literal)) : common;
  }

  /** The decimal type that just holds an operand that is an integer, a decimal or a literal. */
  static Type narrowest(Operand operand) {
    if (operand.isNull()) {
      return Type.numeric(1, 0);
    } else if (operand.value() instanceof Number && !operand.type().isDecimal()) {
      return Values.typeOf(Conversions.cast(operand.exact(), Kind.NUMERIC));
    }
    Type type = operand.type();
    return type.isDecimal() ? type : Type.numeric(type.precision(), 0);
  }

  private static boolean literalCoerces(Operand literal, Type target) {
    if (literal.value() instanceof Double number) {
      return target.isDecimal() && Math.abs(number) < 1e29;
    }
    return literal.type().is(Kind.STRING)
        ? target.isTemporal()
        : literal.type().is(Kind.INT64) && target.isDecimal();
  }
}
