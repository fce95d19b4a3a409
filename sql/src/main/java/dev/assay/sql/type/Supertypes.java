package dev.assay.sql.type;

import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that holds the values of two others. */
public final class Supertypes {
  private Supertypes() {}

  /** The narrowest type that both coerce to, or null when there is none. */
  public static @Nullable Type of(Type first, Type second) {
    if (first.equals(second)) {
      return first;
    } else if (first.isNumber() && second.isNumber()) {
      return ofNumbers(first, second);
    } else if (first.is(Kind.ARRAY) && first.sameAs(second)) {
      Type element = of(first.element(), second.element());
      return element == null ? null : Type.array(element);
    } else if (first.is(Kind.STRUCT) && second.is(Kind.STRUCT)) {
      return ofStructs(first.fields(), second.fields());
    }
    boolean civil = first.is(Kind.DATE) && second.is(Kind.DATETIME);
    return civil || (first.is(Kind.DATETIME) && second.is(Kind.DATE)) ? Type.DATETIME : null;
  }

  private static Type ofNumbers(Type first, Type second) {
    if (first.is(Kind.FLOAT64) || second.is(Kind.FLOAT64)) {
      return Type.FLOAT64;
    }
    int scale = Math.max(first.scale(), second.scale());
    int whole = Math.max(first.precision() - first.scale(), second.precision() - second.scale());
    return first.is(Kind.BIGNUMERIC) || second.is(Kind.BIGNUMERIC)
        ? Type.bigNumeric(whole + scale, scale)
        : Type.numeric(whole + scale, scale);
  }

  private static @Nullable Type ofStructs(List<Type.Field> first, List<Type.Field> second) {
    if (first.size() != second.size()) {
      return null;
    }
    List<Type.Field> fields = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      Type type = of(first.get(i).type(), second.get(i).type());
      if (type == null) {
        return null;
      }
      fields.add(new Type.Field(first.get(i).name(), type));
    }
    return Type.struct(fields);
  }
}
