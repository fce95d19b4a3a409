package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A value in another type.
 *
 * @param exact whether nothing was lost; it has a meaning only where the value is not NULL
 */
record TypeConversion(Expr value, Expr exact) {

  /** Where two types have nothing in common, only NULL converts. */
  static TypeConversion of(Expr value, Type from, Type to) {
    return of(value, from, to, 0);
  }

  /** A stored type, with the digits that its decimals need to hold the offered values too. */
  static Type widened(Type stored, Type offered) {
    if (stored.is(Kind.ARRAY) && offered.is(Kind.ARRAY)) {
      return Type.array(widened(stored.element(), offered.element()));
    }
    if (stored.is(Kind.STRUCT)) {
      return Type.struct(
          stored.fields().stream()
              .map(
                  own ->
                      field(offered, own.name())
                          .map(
                              other ->
                                  new Type.Field(own.name(), widened(own.type(), other.type())))
                          .orElse(own))
              .toList());
    }
    if (!stored.isDecimal() || !(offered.isNumber() || offered.is(Kind.STRING))) {
      return stored;
    }
    int wanted =
        offered.isDecimal() || offered.is(Kind.INT64) ? offered.scale() : DecimalTypes.WIDEST;
    int room = DecimalTypes.WIDEST - (stored.precision() - stored.scale());
    int scale = Math.max(stored.scale(), Math.min(wanted, room));
    if (stored.is(Kind.BIGNUMERIC)) {
      return Type.bigNumeric(DecimalTypes.WIDEST, scale);
    }
    scale = Math.min(scale, Type.NUMERIC_SCALE);
    int whole =
        offered.isDecimal() || offered.is(Kind.INT64)
            ? Math.max(stored.precision() - stored.scale(), offered.precision() - offered.scale())
            : Type.NUMERIC_WHOLE_DIGITS;
    return Type.numeric(Math.min(whole, Type.NUMERIC_WHOLE_DIGITS) + scale, scale);
  }

  /** Whether the conversion would lose something of this value. */
  Expr loses(Expr original) {
    return exact.equals(Sql.TRUE)
        ? Sql.FALSE
        : Sql.expr("{0} IS NOT NULL AND {1} IS NOT TRUE", original, exact);
  }

  private static TypeConversion of(Expr value, Type from, Type to, int depth) {
    if (from.equals(to)) {
      return new TypeConversion(value, Sql.TRUE);
    } else if (from.isNumber() && to.isNumber()) {
      return ofNumber(value, from, to);
    } else if (to.is(Kind.STRING)
        && (from.is(Kind.JSON) || (from.isOrderable() && !from.is(Kind.BYTES)))) {
      return new TypeConversion(EngineText.of(value, from), Sql.TRUE);
    } else if (from.is(Kind.STRING) && (to.isNumber() || to.isTemporal() || to.is(Kind.BOOL))) {
      return ofText(value, to);
    } else if (isCivil(from) && isCivil(to)) {
      Expr converted = Sql.expr("CAST({0} AS {1})", value, to);
      return new TypeConversion(
          converted, Sql.expr("CAST({0} AS {1}) = {2}", converted, from, value));
    } else if (from.is(Kind.ARRAY) && to.is(Kind.ARRAY)) {
      return ofArray(value, from, to, depth);
    } else if (hasNamedFields(from) && hasNamedFields(to)) {
      return ofStruct(value, from, to, depth);
    }
    return new TypeConversion(Sql.nullOf(to), Sql.FALSE);
  }

  /** It goes by way of text, since no cast names a decimal's digits. */
  private static TypeConversion ofNumber(Expr value, Type from, Type to) {
    Expr converted = read(Sql.expr("CAST({0} AS STRING)", value), to);
    Expr back = read(Sql.expr("CAST({0} AS STRING)", converted), from);
    return new TypeConversion(
        converted,
        Sql.and(List.of(Sql.expr("{0} = {1}", back, value), withinDigits(converted, to))));
  }

  /** Text is a value only in the spelling that the value would be given: 007 is not 7. */
  private static TypeConversion ofText(Expr text, Type to) {
    Expr converted = to.isDecimal() ? read(text, to) : Sql.expr("SAFE_CAST({0} AS {1})", text, to);
    Expr spelled = EngineText.of(converted, to);
    Expr exact =
        to.isDecimal() || to.is(Kind.FLOAT64)
            ? Sql.expr("{0} = {1}", StoredText.withoutZeros(spelled), StoredText.withoutZeros(text))
            : Sql.expr("{0} = REPLACE({1}, ' ', 'T')", spelled, text);
    return new TypeConversion(converted, Sql.and(List.of(exact, withinDigits(converted, to))));
  }

  private static Expr read(Expr text, Type type) {
    return Sql.expr("ASSAY.TRUSTED_CAST({0}, {1})", text, Sql.nullOf(type));
  }

  /** An engine whose decimals all have the same digits has not applied the column's own yet. */
  private static Expr withinDigits(Expr number, Type type) {
    return !type.isDecimal() || type.equals(Type.NUMERIC) || type.equals(Type.BIGNUMERIC)
        ? Sql.TRUE
        : Sql.expr(
            "REGEXP_CONTAINS(CAST({0} AS STRING), {1})",
            number,
            "^-?(0|\\d{0,%d})(\\.\\d{0,%d})?$"
                .formatted(type.precision() - type.scale(), type.scale()));
  }

  private static TypeConversion ofArray(Expr array, Type from, Type to, int depth) {
    Symbol each = Symbol.of("element", depth);
    TypeConversion element = of(each.column(), from.element(), to.element(), depth + 1);
    return new TypeConversion(
        Sql.expr(
            "IF({0} IS NULL, NULL, ARRAY(SELECT {1} FROM UNNEST({0}) AS {2} WITH OFFSET AS {3} ORDER BY {3}))",
            array, element.value, each, Symbol.of("offset", depth)),
        Sql.expr(
            "NOT EXISTS(SELECT 1 FROM UNNEST({0}) AS {1} WHERE {2})",
            array, each, element.loses(each.column())));
  }

  /** Fields are matched by name. One that is not offered is NULL. */
  private static TypeConversion ofStruct(Expr struct, Type from, Type to, int depth) {
    List<Expr> fields = new ArrayList<>();
    List<Expr> losses = new ArrayList<>();
    for (Type.Field wanted : to.fields()) {
      Optional<Type.Field> offered = field(from, wanted.name());
      Expr value = Sql.nullOf(wanted.type());
      if (offered.isPresent()) {
        Expr original = new Expr.Field(struct, wanted.name(), Spot.NONE);
        TypeConversion conversion = of(original, offered.get().type(), wanted.type(), depth);
        losses.add(conversion.loses(original));
        value = conversion.value;
      }
      fields.add(Sql.as(value, wanted.name()));
    }
    from.fields().stream()
        .filter(offered -> field(to, offered.name()).isEmpty())
        .map(extra -> Sql.expr("{0} IS NOT NULL", new Expr.Field(struct, extra.name(), Spot.NONE)))
        .forEach(losses::add);
    return new TypeConversion(
        Sql.expr("IF({0} IS NULL, NULL, STRUCT({1}))", struct, fields),
        Sql.expr("NOT {0}", Sql.or(losses)));
  }

  private static Optional<Type.Field> field(Type struct, String name) {
    return struct.fields().stream()
        .filter(field -> field.name().equalsIgnoreCase(name))
        .findFirst();
  }

  private static boolean hasNamedFields(Type type) {
    return type.is(Kind.STRUCT)
        && type.fields().stream().noneMatch(field -> field.name().isEmpty());
  }

  private static boolean isCivil(Type type) {
    return type.is(Kind.DATE) || type.is(Kind.DATETIME);
  }
}
