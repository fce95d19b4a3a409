package dev.assay.sql.function;

import dev.assay.sql.function.Operand.Form;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** Which casts exist, and what can be known of their results. */
public final class Casts {
  private Casts() {}

  /** The result of a CAST that was written. */
  public static Operand explicit(Operand operand, Type wanted, boolean safe) {
    boolean untyped = operand.form() == Form.UNTYPED && (operand.isNull() || wanted.is(Kind.ARRAY));
    if (!untyped && operand.form() != Form.FAILURE && !exists(operand.type(), wanted)) {
      throw CallException.mismatch(
          "There is no cast from " + operand.type() + " to " + wanted + ".");
    }
    Operand cast =
        exactly(operand, narrowed(wanted, untyped ? Type.numeric(1, 0) : operand.type()), safe);
    return cast.value() instanceof BigDecimal value
        ? Operand.constant(narrowed(wanted, Values.typeOf(value)), value)
        : cast;
  }

  /** The result of a conversion that the user did not write, to exactly this type. */
  public static Operand coercion(Operand operand, Type target) {
    return exactly(operand, target, false);
  }

  /** A decimal type with only the digits that values of the source type need. */
  static Type narrowed(Type wanted, Type source) {
    if (!(wanted.equals(Type.NUMERIC) || wanted.equals(Type.BIGNUMERIC))
        || !(source.isDecimal() || source.is(Kind.INT64))) {
      return wanted;
    }
    Type same =
        wanted.is(Kind.NUMERIC)
            ? Type.numeric(source.precision(), source.scale())
            : Type.bigNumeric(source.precision(), source.scale());
    return same.kind() == wanted.kind() ? same : wanted;
  }

  private static Operand exactly(Operand operand, Type target, boolean safe) {
    boolean scalar = !target.is(Kind.ARRAY) && !target.is(Kind.STRUCT);
    Object value = operand.value();
    if (!operand.isKnown() || !(scalar || value == null || operand.form() == Form.UNTYPED)) {
      return Operand.of(target);
    }
    if (value == null || operand.type().equals(target) || !scalar) {
      return Operand.constant(target, value);
    }
    try {
      boolean digits = target.isDecimal() && operand.written() != null;
      return Operand.constant(
          target, Conversions.cast(digits ? operand.exact() : value, target.kind()));
    } catch (ValueException e) {
      if (!safe && operand.form() == Form.LITERAL) {
        throw CallException.mismatch(e.getMessage());
      }
      return safe ? Operand.constant(target, null) : Operand.of(target);
    }
  }

  public static boolean exists(Type from, Type to) {
    if (from.is(Kind.STRUCT) && to.is(Kind.STRUCT)) {
      return from.fields().size() == to.fields().size()
          && IntStream.range(0, to.fields().size())
              .allMatch(i -> exists(from.fields().get(i).type(), to.fields().get(i).type()));
    }
    if (from.sameAs(to) || (from.isNumber() && to.isNumber())) {
      return true;
    }
    if (from.is(Kind.STRING) || to.is(Kind.STRING)) {
      return from.isOrderable() && to.isOrderable();
    }
    if (from.isTemporal() && to.isTemporal()) {
      return !from.is(Kind.TIME) && !(from.is(Kind.DATE) && to.is(Kind.TIME));
    }
    return (from.is(Kind.BOOL) && to.is(Kind.INT64)) || (from.is(Kind.INT64) && to.is(Kind.BOOL));
  }
}
