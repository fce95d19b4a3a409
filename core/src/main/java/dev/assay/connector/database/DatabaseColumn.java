package dev.assay.connector.database;

import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column of a database, on its way to the embedded engine as text.
 *
 * @param declared its type in the database's words
 * @param select the database's SQL for its value
 * @param types what it may be read as, the best first. It is STRING if its values fit none.
 */
record DatabaseColumn(String name, String declared, String select, List<Type> types) {
  /** Stands for a decimal with as many digits as the values have. */
  static final Type ANY_DECIMAL = Type.BIGNUMERIC;

  private static final Pattern SIZE = Pattern.compile("\\w+\\((\\d{1,9})");

  /** The type of a decimal column that declares these digits; a precision of 0 declares none. */
  static Type decimal(int precision, int scale) {
    return precision < 1 || precision > DecimalTypes.WIDEST || scale < 0 || scale > precision
        ? ANY_DECIMAL
        : Type.numeric(precision, scale);
  }

  /** The first word of its declaration. */
  String baseType() {
    return declared.split("[( ]")[0];
  }

  /** The number in brackets after that word, such as a length. */
  OptionalInt size() {
    Matcher found = SIZE.matcher(declared);
    return found.lookingAt()
        ? OptionalInt.of(Integer.parseInt(found.group(1)))
        : OptionalInt.empty();
  }

  /** The type that the declaration promises. */
  Type type() {
    return types.get(0);
  }
}
