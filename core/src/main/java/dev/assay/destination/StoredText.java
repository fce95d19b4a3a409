package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;

/** Reads the cells of a file that keeps values as text, in the spellings that are written there. */
final class StoredText {
  /** Holds every number that one writer gives an exponent and another does not. */
  private static final Type PLAIN_NUMBER = Type.bigNumeric(38, 17);

  private StoredText() {}

  /**
   * One text for all the spellings of a value, such as 2.5 and 2.50. It never rounds, and a cell
   * that is not of the type stays as it is.
   */
  static Expr canonical(Expr cell, Type type) {
    if (type.isNumber()) {
      Expr real = cast(cell, Type.FLOAT64);
      Expr plain = Sql.expr("ASSAY.TRUSTED_TEXT({0})", cast(cell, PLAIN_NUMBER));
      return Sql.expr(
          "CASE WHEN NOT REGEXP_CONTAINS({0}, '[eEnN]') THEN {1} WHEN {2} = {3} THEN {4} ELSE IFNULL(ASSAY.TRUSTED_TEXT({3}), {0}) END",
          cell, withoutZeros(cell), cast(plain, Type.FLOAT64), real, withoutZeros(plain));
    }
    if (type.isTemporal() && !type.is(Kind.DATE)) {
      return Sql.expr("IFNULL(ASSAY.TRUSTED_TEXT({0}), {1})", cast(cell, type), cell);
    }
    return type.is(Kind.BOOL) ? Sql.expr("LOWER({0})", cell) : cell;
  }

  static Expr withoutZeros(Expr number) {
    return Sql.expr(
        "IF(STRPOS({0}, '.') > 0 AND STRPOS({0}, 'e') = 0, RTRIM(RTRIM({0}, '0'), '.'), {0})",
        number);
  }

  /** A cell's value, or NULL if it is not of the type. */
  static Expr value(Expr cell, Type type) {
    return type.is(Kind.ARRAY) || type.is(Kind.STRUCT) ? ofJson(cell, type, 0) : scalar(cell, type);
  }

  private static Expr scalar(Expr cell, Type type) {
    if (type.is(Kind.BYTES)) {
      return Sql.expr("SAFE.FROM_BASE64({0})", cell);
    }
    if (type.is(Kind.JSON)) {
      return Sql.expr(
          "IFNULL(SAFE.PARSE_JSON({0}, wide_number_mode => 'round'), PARSE_JSON(NULLIF(TO_JSON_STRING({0}), 'null')))",
          cell);
    }
    // Only for whole numbers would the engine's own cast round.
    return type.is(Kind.INT64) ? Sql.expr("SAFE_CAST({0} AS INT64)", cell) : cast(cell, type);
  }

  private static Expr ofJson(Expr json, Type type, int depth) {
    Expr value;
    if (type.is(Kind.ARRAY)) {
      Symbol each = Symbol.of("element", depth);
      value =
          Sql.expr(
              "ARRAY(SELECT {0} FROM UNNEST(JSON_QUERY_ARRAY({1})) AS {2} WITH OFFSET AS {3} ORDER BY {3})",
              ofJson(each.column(), type.element(), depth + 1),
              json,
              each,
              Symbol.of("offset", depth));
    } else if (type.is(Kind.STRUCT)) {
      value =
          Sql.expr(
              "STRUCT({0})",
              type.fields().stream()
                  .map(
                      field ->
                          Sql.as(ofJson(member(json, field), field.type(), depth), field.name()))
                  .toList());
    } else {
      return scalar(type.is(Kind.JSON) ? json : Sql.expr("JSON_VALUE({0})", json), type);
    }
    return Sql.expr(
        "IF(STARTS_WITH({0}, {1}), {2}, NULL)", json, type.is(Kind.ARRAY) ? "[" : "{", value);
  }

  private static Expr member(Expr json, Type.Field field) {
    return Sql.expr("JSON_QUERY({0}, {1})", json, "$." + Values.jsonString(field.name()));
  }

  static Expr cast(Expr cell, Type type) {
    return Sql.expr("ASSAY.TRUSTED_CAST({0}, {1})", cell, Sql.nullOf(type));
  }
}
