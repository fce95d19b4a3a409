package dev.assay.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.runtime.Printf;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.stream.IntStream;

/** FORMAT, as the pieces of its literal format joined together. */
final class FormatBodies {
  private FormatBodies() {}

  static String format(Lowering call) {
    if (call.operands().get(0).isNull()) {
      return call.cast("NULL");
    }
    if (!(call.known(0) instanceof String format)) {
      throw call.refusal("FORMAT with a format that is not a literal");
    }
    StringJoiner pieces = new StringJoiner(" || ", "(", ")");
    Matcher conversion = Printf.CONVERSION.matcher(format);
    int end = 0;
    for (int next = 1; conversion.find(); end = conversion.end()) {
      pieces.add(call.string(format.substring(end, conversion.start())));
      if (conversion.group().equals("%%")) {
        pieces.add("'%'");
        continue;
      }
      StringJoiner mark = new StringJoiner(" || ", "(", ")");
      String[] parts = conversion.group().split("\\*", -1);
      for (int i = 0; i < parts.length; i++) {
        (i == 0 ? mark : mark.add(call.cast(call.argument(next++)))).add(call.string(parts[i]));
      }
      pieces.add(formatted(call, conversion, mark.toString(), next++));
    }
    return pieces.add(call.string(format.substring(end))).toString();
  }

  private static String formatted(Lowering call, Matcher conversion, String mark, int index) {
    String letter = conversion.group(4);
    String value = call.argument(index);
    if (!letter.matches("[dioxXfFeEgGstTpP]")) {
      throw call.refusal("FORMAT with " + conversion.group());
    }
    boolean plain = conversion.group().length() == 2;
    if (plain && letter.matches("[sd]")) {
      return call.cast(value);
    }
    if (!letter.matches("[tTpP]")) {
      return printf(call, mark, value, call.typeOf(index));
    }
    String text =
        letter.equals("P")
            ? call.javaOf("JSON_PRETTY", Type.STRING, value, Type.JSON)
            : letter.equals("p")
                ? call.cast(value)
                : shown(call, value, call.typeOf(index), letter, 0);
    return plain
        ? text
        : printf(call, "replace(" + mark + ", '" + letter + "', 's')", text, Type.STRING);
  }

  /** %t or %T, which show any value, and NULL too. */
  private static String shown(Lowering call, String value, Type type, String letter, int depth) {
    String text;
    if (type.is(Kind.ARRAY)) {
      String item = "f" + depth + "_";
      text =
          "'[' || "
              + call.syntax()
                  .joined(
                      call.syntax()
                          .transform(
                              value, item, shown(call, item, type.element(), letter, depth + 1)),
                      "', '")
              + " || ']'";
    } else if (type.is(Kind.STRUCT)) {
      String open = type.fields().size() == 1 && letter.equals("T") ? "'STRUCT(' || " : "'(' || ";
      text =
          IntStream.range(0, type.fields().size())
              .mapToObj(
                  i ->
                      shown(
                          call,
                          call.syntax().field(value, type, i),
                          type.fields().get(i).type(),
                          letter,
                          depth))
              .collect(
                  joining(
                      " || ', ' || ",
                      "CASE WHEN " + value + " IS NOT NULL THEN " + open,
                      " || ')' END"));
    } else {
      text =
          type.is(Kind.INT64) || type.is(Kind.BOOL)
              ? call.cast(value)
              : printf(call, "'%" + letter + "'", value, type);
    }
    return "COALESCE(" + text + ", 'NULL')";
  }

  private static String printf(Lowering call, String mark, String value, Type type) {
    return call.with("FORMAT", Type.STRING, List.of(Type.STRING, type), List.of(mark, value))
        .java();
  }
}
