package dev.assay.destination;

import dev.assay.spelling.DateOrder;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.TemporalText;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The types that the columns of a text file show, by the way their cells are spelled. */
final class ApparentTypes {
  private static final Set<String> NOT_FINITE =
      Set.of("nan", "inf", "-inf", "NaN", "Infinity", "-Infinity");
  private static final Set<NumberText.Trait> PLAIN =
      Set.of(NumberText.Trait.DECIMAL_MARK, NumberText.Trait.EXPONENT);

  private final Map<Integer, Type> types = new HashMap<>();

  /** Empty for a column that has shown no value. JSON stands for any nested type. */
  Optional<Type> of(int column) {
    return Optional.ofNullable(types.get(column));
  }

  /** A cell that only its text can tell about. */
  void see(int column, String text) {
    if (!text.isEmpty() && !Type.STRING.equals(types.get(column))) {
      see(column, typeOf(text));
    }
  }

  /** A cell that the file marks as text, and so is no number or truth value. */
  void seeString(int column, String text) {
    if (!Type.STRING.equals(types.get(column))) {
      see(column, NOT_FINITE.contains(text) ? Type.FLOAT64 : temporalOrText(text));
    }
  }

  void see(int column, Type type) {
    types.merge(column, type, ApparentTypes::join);
  }

  private static Type join(Type one, Type other) {
    if (one.isNumber() && other.isNumber() && !one.equals(other)) {
      return one.is(Kind.FLOAT64) || other.is(Kind.FLOAT64) ? Type.FLOAT64 : Type.NUMERIC;
    }
    return one.equals(other) ? one : Type.STRING;
  }

  static Type typeOf(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Type.BOOL;
    }
    if (NOT_FINITE.contains(text)) {
      return Type.FLOAT64;
    }
    NumberText number = NumberText.parse(text, '.');
    // 1e22 is how a large FLOAT64 may be written, where 12E3 is a code.
    if (number != null
        && number.hasExponent()
        && text.indexOf('e') == (text.startsWith("-") ? 2 : 1)) {
      return Type.FLOAT64;
    }
    if (number == null || !PLAIN.containsAll(number.traits())) {
      return temporalOrText(text);
    }
    if (number.hasExponent()) {
      return Type.FLOAT64;
    }
    return number.traits().isEmpty() && number.fitsLong() ? Type.INT64 : Type.NUMERIC;
  }

  private static Type temporalOrText(String text) {
    TemporalText moment = TemporalText.parse(text);
    if (moment == null) {
      return Type.STRING;
    }
    String time = moment.timeLayout();
    if (moment.dateLayout().isEmpty()) {
      return time.startsWith("%H:%M:") && moment.offset() == null ? Type.TIME : Type.STRING;
    }
    if (!moment.dateLayout().equals("%Y-%m-%d") || moment.date(DateOrder.YMD) == null) {
      return Type.STRING;
    }
    if (time.isEmpty()) {
      return Type.DATE;
    }
    if (!time.startsWith("%H:%M:", 1)) {
      return Type.STRING;
    }
    return moment.offset() == null ? Type.DATETIME : Type.TIMESTAMP;
  }
}
