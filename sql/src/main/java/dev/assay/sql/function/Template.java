package dev.assay.sql.function;

import java.util.List;
import java.util.Locale;

/** Fills in a body of the function table, whose head explains the marks. */
final class Template {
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
      case "type" -> TypeNames.of(call.type(), call.dialect());
      case "text" -> call.pick("VARCHAR", "STRING");
      case "div" -> call.pick("//", "div");
      case "name" -> call.name().toLowerCase(Locale.ROOT);
      case "java" -> call.java();
      case "java:" -> call.java(detail);
      case "fail:" -> call.fail(detail);
      case "micros:" ->
          Wire.micros(
              call.argument(Integer.parseInt(detail)),
              call.typeOf(Integer.parseInt(detail)),
              call.dialect());
      case "distinct" -> call.modifiers().distinct() ? "DISTINCT " : "";
      case "nulls" -> call.modifiers().ignoreNulls() ? " IGNORE NULLS" : "";
      case "over" -> call.clauses().over().isEmpty() ? "" : " OVER " + call.clauses().over();
      case "spaces" ->
          call.string(
              " \t\n\013\f\r\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000");
      default -> call.argument(Integer.parseInt(mark));
    };
  }
}
