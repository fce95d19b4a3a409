package dev.assay.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.runtime.JsonPaths;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The JSON functions that are put together from several calls. */
final class JsonBodies {
  private JsonBodies() {}

  /** A literal path that is wrong fails even for NULL. */
  static String value(Lowering call) {
    if (call.known(1) instanceof String path) {
      JsonPaths.steps(call.name(), path);
    }
    return call.java();
  }

  static String toJsonString(Lowering call) {
    String compact = text(call, 0);
    if (Boolean.FALSE.equals(call.known(1))) {
      return compact;
    }
    return call.fill("CASE WHEN {1} THEN ")
        + call.javaOf("JSON_PRETTY", Type.STRING, compact, Type.STRING)
        + call.fill(" WHEN NOT {1} THEN ")
        + compact
        + " END";
  }

  static String toJson(Lowering call) {
    return call.fill("CASE WHEN {1} IS NOT NULL THEN ")
        + parsed(call, encoded(call, call.argument(0), call.typeOf(0), call.argument(1), 0))
        + " END";
  }

  static String array(Lowering call) {
    return parsed(call, listed(call, IntStream.range(0, call.arguments().size())));
  }

  static String object(Lowering call) {
    int size = call.arguments().size();
    boolean ofArrays = size == 2 && call.typeOf(0).is(Kind.ARRAY);
    String keys =
        ofArrays ? stored(call, 0) : listed(call, IntStream.range(0, size).filter(i -> i % 2 == 0));
    String values =
        ofArrays ? stored(call, 1) : listed(call, IntStream.range(0, size).filter(i -> i % 2 == 1));
    return call.with(
            "JSON_OBJECT", Type.JSON, List.of(Type.STRING, Type.STRING), List.of(keys, values))
        .java();
  }

  /** JSON_SET, JSON_ARRAY_APPEND and JSON_ARRAY_INSERT: one call for each path and value. */
  static String edit(Lowering call) {
    String flag = call.argument(call.arguments().size() - 1);
    String json = call.argument(0);
    for (int i = 1; i < call.arguments().size() - 1; i += 2) {
      boolean flagged = call.name().equals("JSON_SET") || call.typeOf(i + 1).is(Kind.ARRAY);
      json =
          call.with(
                  call.name(),
                  Type.JSON,
                  List.of(Type.JSON, Type.STRING, Type.STRING, Type.BOOL, Type.BOOL),
                  List.of(
                      json,
                      path(call, i, "FALSE"),
                      stored(call, i + 1),
                      flagged ? "COALESCE(" + flag + ", FALSE)" : "FALSE",
                      "(" + flag + " IS NULL)"))
              .java();
    }
    return json;
  }

  static String remove(Lowering call) {
    String json = call.argument(0);
    for (int i = 1; i < call.arguments().size(); i++) {
      json =
          call.with(
                  call.name(),
                  Type.JSON,
                  List.of(Type.JSON, Type.STRING),
                  List.of(json, text(call, i)))
              .java();
    }
    return json;
  }

  static String stripNulls(Lowering call) {
    List<String> arguments =
        List.of(
            call.argument(0),
            path(call, 1, call.fill("{2} IS NULL OR {3} IS NULL")),
            call.fill("COALESCE({2}, FALSE)"),
            call.fill("COALESCE({3}, FALSE)"));
    return call.withArguments(arguments).java();
  }

  /** A function of arrays, which Java is given as JSON. */
  static String ofArrays(Lowering call) {
    List<String> texts =
        IntStream.range(0, call.arguments().size())
            .mapToObj(
                i ->
                    call.typeOf(i).equals(Type.array(Type.FLOAT64))
                        ? floats(call, call.argument(i))
                        : "nullif(" + text(call, i) + ", 'null')")
            .toList();
    return call.with(
            call.name(), call.type(), Collections.nCopies(texts.size(), Type.STRING), texts)
        .java();
  }

  /** In the engine's own digits, which spares each number a trip to Java. */
  private static String floats(Lowering call, String array) {
    String quoted =
        "COALESCE('\"' || " + call.syntax().cast("f_", Type.STRING) + " || '\"', 'null')";
    return "('[' || "
        + call.syntax().joined(call.syntax().transform(array, "f_", quoted), "','")
        + " || ']')";
  }

  private static String path(Lowering call, int index, String ignored) {
    return "CASE WHEN " + ignored + " THEN 'null' ELSE " + text(call, index) + " END";
  }

  private static String parsed(Lowering call, String text) {
    return call.with(
            "PARSE_JSON", Type.JSON, List.of(Type.STRING, Type.STRING), List.of(text, "'round'"))
        .java();
  }

  private static String listed(Lowering call, IntStream positions) {
    String items = positions.mapToObj(i -> stored(call, i)).collect(joining(" || ',' || "));
    return items.isEmpty() ? "'[]'" : "('[' || " + items + " || ']')";
  }

  /** An argument as TO_JSON_STRING writes it. */
  private static String text(Lowering call, int index) {
    return encoded(call, call.argument(index), call.typeOf(index), "", 0);
  }

  /** An argument as TO_JSON stores it. */
  private static String stored(Lowering call, int index) {
    return encoded(call, call.argument(index), call.typeOf(index), "FALSE", 0);
  }

  /** {@code stringifies} is TO_JSON's setting for wide numbers, or empty for TO_JSON_STRING. */
  private static String encoded(
      Lowering call, String value, Type type, String stringifies, int depth) {
    String text;
    if (type.is(Kind.ARRAY)) {
      String item = "j" + depth + "_";
      text =
          "'[' || "
              + call.syntax()
                  .joined(
                      call.syntax()
                          .transform(
                              value,
                              item,
                              encoded(call, item, type.element(), stringifies, depth + 1)),
                      "','")
              + " || ']'";
    } else if (type.is(Kind.STRUCT)) {
      StringJoiner members =
          new StringJoiner(
              " || ',' || ", "CASE WHEN " + value + " IS NOT NULL THEN '{' || ", " || '}' END");
      for (int i = 0; i < type.fields().size(); i++) {
        Type.Field field = type.fields().get(i);
        members.add(
            call.string(Values.jsonString(field.name()) + ":")
                + " || "
                + encoded(
                    call, call.syntax().field(value, type, i), field.type(), stringifies, depth));
      }
      text = members.toString();
    } else {
      text = scalar(call, value, type, stringifies);
    }
    return "COALESCE(" + text + ", 'null')";
  }

  private static String scalar(Lowering call, String value, Type type, String stringifies) {
    if (type.is(Kind.BOOL) || type.is(Kind.JSON)) {
      return call.syntax().cast(value, Type.STRING);
    }
    String java =
        type.isNumber() && !stringifies.isEmpty()
            ? call.with(
                    "TO_JSON", Type.STRING, List.of(type, Type.BOOL), List.of(value, stringifies))
                .java()
            : call.javaOf("TO_JSON_STRING", Type.STRING, value, type);
    if (type.is(Kind.INT64)) {
      return "CASE WHEN "
          + value
          + " BETWEEN -9000000000000000 AND 9000000000000000 THEN "
          + call.syntax().cast(value, Type.STRING)
          + " ELSE "
          + java
          + " END";
    }
    return type.is(Kind.STRING)
        ? "CASE WHEN "
            + call.matches(value, "[^\"\\\\\\x00-\\x1f]*")
            + " THEN '\"' || "
            + value
            + " || '\"' ELSE "
            + java
            + " END"
        : java;
  }
}
