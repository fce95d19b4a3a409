package dev.assay.sql.print;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Prints columns as CREATE TABLE declares them. */
public final class ColumnPrinter {
  private ColumnPrinter() {}

  public static String definition(ColumnDefinition column) {
    Fragment value = column.defaultValue();
    String description = column.description();
    List<String> options = new ArrayList<>();
    if (description != null) {
      options.add("description=" + GoogleSql.string(description));
    }
    if (column.halfEven()) {
      options.add("rounding_mode='ROUND_HALF_EVEN'");
    }
    return name(column)
        + type(column, ColumnPrinter::definition)
        + (value == null ? "" : " DEFAULT " + value.text())
        + (column.required() ? " NOT NULL" : "")
        + (options.isEmpty() ? "" : " OPTIONS(" + String.join(", ", options) + ")");
  }

  /** The type, with its limits. */
  public static String type(ColumnDefinition column) {
    return type(column, part -> name(part) + type(part) + (part.required() ? " NOT NULL" : ""));
  }

  private static String type(ColumnDefinition column, Function<ColumnDefinition, String> part) {
    Kind kind = column.type().kind();
    return kind == Kind.ARRAY || kind == Kind.STRUCT
        ? column.parts().stream().map(part).collect(joining(", ", kind + "<", ">"))
        : kind + column.limitsText();
  }

  private static String name(ColumnDefinition column) {
    return column.name().isEmpty() ? "" : GoogleSql.name(column.name()) + " ";
  }
}
