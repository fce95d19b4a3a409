package dev.assay.sql.dialect;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.Locale;

/** Fills in a body of a function table, whose head explains the marks. */
final class Template {
  private static final String SPACES =
      " \t\n\013\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

  private Template() {}

  static String fill(String template, Lowering call) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (int open = template.indexOf('{'); open >= 0; open = template.indexOf('{', at)) {
      int close = template.indexOf('}', open);
      text.append(template, at, open).append(mark(template.substring(open + 1, close), call));
      at = close + 1;
    }
    return text.append(template, at, template.length()).toString();
  }

  private static String mark(String mark, Lowering call) {
    String detail = mark.substring(mark.indexOf(':') + 1);
    List<String> all = call.arguments();
    return switch (mark.contains(":") ? mark.substring(0, mark.indexOf(':') + 1) : mark) {
      case "*" -> String.join(", ", all);
      case "rest" -> String.join(", ", all.subList(1, all.size()));
      case "join:" -> String.join(" " + detail + " ", all);
      case "anyNull" -> "(" + String.join(" IS NULL OR ", all) + " IS NULL)";
      case "type" -> call.syntax().typeName(call.type());
      case "text" -> call.syntax().typeName(Type.STRING);
      case "div" -> call.syntax().wholeDivision();
      case "size:" -> call.syntax().size(call.argument(Integer.parseInt(detail)));
      case "name" -> call.name().toLowerCase(Locale.ROOT);
      case "java" -> call.java();
      case "java:" -> call.java(detail);
      case "fail:" -> call.fail(detail);
      case "micros:" -> call.micros(Integer.parseInt(detail));
      case "finite:" ->
          "(abs(" + call.argument(Integer.parseInt(detail)) + ") <= " + FloatBodies.LARGEST + ")";
      case "nan:" -> holdsNan(call, Integer.parseInt(detail));
      case "distinct" -> call.modifiers().distinct() ? "DISTINCT " : "";
      case "nulls" -> call.modifiers().nulls() == Expr.Nulls.IGNORE ? " IGNORE NULLS" : "";
      case "over" -> over(call.suffixes());
      case "spaces" -> call.string(SPACES);
      default -> call.argument(Integer.parseInt(mark));
    };
  }

  private static String holdsNan(Lowering call, int index) {
    Type type = call.typeOf(index);
    return type.equals(Type.array(Type.FLOAT64))
        ? "array_contains(" + call.argument(index) + ", CAST('NaN' AS DOUBLE))"
        : type.equals(Type.FLOAT64) ? "isnan(" + call.argument(index) + ")" : "FALSE";
  }

  /** What follows an aggregate's bracket. */
  private static String over(Lowering.Suffixes suffixes) {
    return (suffixes.filters().isEmpty()
            ? ""
            : " FILTER (WHERE " + String.join(" AND ", suffixes.filters()) + ")")
        + (suffixes.window().isEmpty() ? "" : " OVER " + suffixes.window());
  }
}
