package dev.assay.sql.bind;

import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Casts;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a value to a column, variable or argument of a declared type. */
final class Assigning {
  private Assigning() {}

  /** A decimal keeps only the digits that it needs, since no local engine has all BIGNUMERIC's. */
  static Term to(Term value, Type type, String holder, Spot spot) {
    Operand operand = value.operand();
    if (value instanceof Term.Compose parts && !parts.declared() && hasShapeOf(parts, type)) {
      return partByPart(parts, type, holder, spot);
    } else if (operand.isNull() && Coercions.canCoerce(operand, type)) {
      return Terms.nullOf(narrowest(type));
    } else if (type.isDecimal() && value.type().sameAs(type)) {
      return value;
    } else if (type.is(Kind.BIGNUMERIC) && Coercions.canCoerce(operand, type)) {
      return new Term.Convert(value, Casts.explicit(operand, type, false), Term.Manner.CAST, spot);
    }
    return Fitting.as(
        value,
        operand.form() == Operand.Form.UNTYPED ? narrowest(type) : type,
        spot,
        own -> holder + " is " + type + ", and this is " + own + ". Convert it with CAST.");
  }

  private static boolean hasShapeOf(Term.Compose value, Type type) {
    return value.type().kind() == type.kind()
        && value.type().fields().size() == type.fields().size();
  }

  /** What is written in brackets takes its types from where it goes. */
  private static Term partByPart(Term.Compose value, Type type, String holder, Spot spot) {
    List<Term> parts = value.parts();
    if (type.is(Kind.STRUCT)) {
      List<Type.Field> fields = type.fields();
      return Terms.struct(
          fields.stream().map(Type.Field::name).toList(),
          IntStream.range(0, parts.size())
              .mapToObj(
                  i ->
                      to(
                          parts.get(i),
                          fields.get(i).type(),
                          holder + "." + fields.get(i).name(),
                          spot))
              .toList());
    }
    List<Term> elements =
        Fitting.common(
            Terms.map(parts, part -> to(part, type.element(), holder + "[]", spot)),
            spot,
            "The elements of an array need one type");
    return new Term.Compose(elements, Type.array(elements.get(0).type()), true);
  }

  private static Type narrowest(Type type) {
    return type.withLeaves(leaf -> leaf.is(Kind.BIGNUMERIC) ? Type.bigNumeric(1, 0) : leaf);
  }
}
