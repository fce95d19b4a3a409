package dev.assay.yaml;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * A value as it was typed, which gets its type from the column that it meets.
 *
 * @param text empty for null
 */
public record Scalar(Optional<String> text, Spot spot) {
  public static Scalar of(YamlNode node) {
    return new Scalar(
        node.isNull() ? Optional.empty() : Optional.of(node.text()), new Spot(node.place()));
  }

  public boolean isNull() {
    return text.isEmpty();
  }

  /** A literal of this type; of text where it is none, which then fails to compile beside it. */
  public Expr as(Type type) {
    return text.map(written -> literal(written, type)).orElse(Sql.literal(null));
  }

  /** Whether it is null, or a value of this type. */
  public boolean fits(Type type) {
    return isNull() || type.is(Kind.STRING) || !as(type).equals(as(Type.STRING));
  }

  static Expr literal(String text, Type type) {
    try {
      return Sql.literal(
          type.is(Kind.INT64) && text.matches("-?\\d{1,18}")
              ? (Object) Long.valueOf(text)
              : type.isNumber() && !type.is(Kind.FLOAT64)
                  ? new BigDecimal(text)
                  : Conversions.cast(text, type.kind()));
    } catch (NumberFormatException | ValueException e) {
      return Sql.literal(text);
    }
  }
}
