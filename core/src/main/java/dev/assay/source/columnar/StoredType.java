package dev.assay.source.columnar;

import static dev.assay.engine.duckdb.DuckDbEngine.string;

import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a type as DuckDB describes it, read into a GoogleSQL type. */
public final class StoredType {
  private static final Pattern FIELD = Pattern.compile("\"((?:[^\"]|\"\")*)\" |([^ ]+) ");
  private final String text;
  private int at;

  private StoredType(String text) {
    this.text = text;
  }

  /** A map is an array of keys and values, as in BigQuery. */
  public static Type of(String name) {
    return new StoredType(name).type();
  }

  /** The SQL that gives a value of the stored type as the wanted one. */
  public static String convert(String value, String stored, Type wanted) {
    String plain = withLeaves(value, stored, leaf -> leaf);
    boolean flattened = wanted.is(Type.Kind.STRING) && !of(stored).isOrderable();
    return "CAST("
        + (flattened ? "to_json(" + plain + ")" : plain)
        + " AS "
        + Dialect.DUCKDB.typeName(wanted)
        + ")";
  }

  private Type type() {
    Type type;
    List<Type.Field> fields = new ArrayList<>();
    if (take("STRUCT(")) {
      do {
        fields.add(new Type.Field(fieldName(), type()));
      } while (take(", "));
      take(")");
      type = Type.struct(fields);
    } else if (take("MAP(")) {
      fields.add(new Type.Field("key", type()));
      take(", ");
      fields.add(new Type.Field("value", type()));
      take(")");
      type = Type.array(Type.struct(fields));
    } else {
      type = scalar();
    }
    while (take("[")) {
      at = text.indexOf(']', at) + 1;
      type = Type.array(type);
    }
    return type;
  }

  private Type scalar() {
    int start = at;
    while (at < text.length() && ",)[".indexOf(text.charAt(at)) < 0) {
      at = text.charAt(at) == '(' ? text.indexOf(')', at) + 1 : at + 1;
    }
    String name = text.substring(start, at);
    if (name.startsWith("DECIMAL(")) {
      String[] digits = name.substring(8, name.length() - 1).split(", ?");
      return Type.numeric(Integer.parseInt(digits[0]), Integer.parseInt(digits[1]));
    }
    return switch (name) {
      case "BOOLEAN" -> Type.BOOL;
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" ->
          Type.INT64;
      case "UBIGINT" -> Type.numeric(20, 0);
      case "FLOAT", "DOUBLE" -> Type.FLOAT64;
      case "BLOB" -> Type.BYTES;
      case "DATE" -> Type.DATE;
      case "TIME" -> Type.TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> Type.DATETIME;
      case "TIMESTAMP WITH TIME ZONE" -> Type.TIMESTAMP;
      case "JSON" -> Type.JSON;
      default -> Type.STRING;
    };
  }

  /**
   * The SQL of a value with each map turned into its entries, and each scalar in it as {@code
   * change} gives it. That is asked once for each, in the order of the type.
   */
  static String withLeaves(String value, String stored, UnaryOperator<String> change) {
    return new StoredType(stored).rebuilt(value, 0, change);
  }

  /** The same for the type that starts here. Parts that do not change are left as they are. */
  private String rebuilt(String value, int depth, UnaryOperator<String> change) {
    int start = at;
    type();
    String own = text.substring(start, at);
    String each = "e" + depth;
    if (own.endsWith("]")) {
      String element =
          new StoredType(own.substring(0, own.lastIndexOf('['))).rebuilt(each, depth + 1, change);
      return element.equals(each)
          ? value
          : "list_transform(" + value + ", lambda " + each + ": " + element + ")";
    }
    StoredType inner = new StoredType(own);
    if (inner.take("MAP(")) {
      String key = inner.rebuilt(each + ".key", depth + 1, change);
      inner.take(", ");
      return "list_transform(map_entries("
          + value
          + "), lambda "
          + each
          + ": struct_pack(\"key\" := "
          + key
          + ", \"value\" := "
          + inner.rebuilt(each + ".value", depth + 1, change)
          + "))";
    }
    return inner.take("STRUCT(") ? inner.rebuiltFields(value, depth, change) : change.apply(value);
  }

  private String rebuiltFields(String value, int depth, UnaryOperator<String> change) {
    StringJoiner fields =
        new StringJoiner(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END");
    boolean changed = false;
    do {
      String name = fieldName();
      String field = "struct_extract(" + value + ", " + string(name) + ")";
      String rebuilt = rebuilt(field, depth, change);
      changed |= !rebuilt.equals(field);
      fields.add(Dialect.DUCKDB.identifier(name) + " := " + rebuilt);
    } while (take(", "));
    return changed ? fields.toString() : value;
  }

  private String fieldName() {
    Matcher name = FIELD.matcher(text).region(at, text.length());
    if (!name.lookingAt()) {
      throw new IllegalStateException("No field name in " + text);
    }
    at = name.end();
    return name.group(1) == null ? name.group(2) : name.group(1).replace("\"\"", "\"");
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }
}
