package dev.assay.sql.dialect;

import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Operand;
import dev.assay.sql.runtime.ByteStrings;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;

/** Functions of BYTES. */
final class ByteBodies {
  private static final int HASH_DIGITS = 15;

  private ByteBodies() {}

  /** The string function of the same name, with one character for each byte. */
  static String asText(Lowering call) {
    List<Operand> operands = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (Operand operand : call.operands()) {
      String known =
          operand.value() instanceof Values.Bytes bytes
              ? ByteStrings.asCharacters(bytes.bytes())
              : null;
      Type type = swapped(operand.type(), Type.BYTES, Type.STRING);
      texts.add(
          known != null
              ? call.string(known)
              : converted(call, call.argument(texts.size()), operand.type(), Type.BYTES));
      operands.add(
          known != null
              ? Operand.constant(Type.STRING, known)
              : type.equals(operand.type()) ? operand : Operand.of(type));
    }
    Type result = swapped(call.type(), Type.BYTES, Type.STRING);
    String text =
        call.sortedBy(call.argument(0), texts.get(0)).calling(call.name(), operands, texts);
    return result.equals(call.type()) ? text : converted(call, text, result, Type.STRING);
  }

  private static Type swapped(Type type, Type from, Type to) {
    return type.is(Kind.ARRAY)
        ? Type.array(swapped(type.element(), from, to))
        : type.equals(from) ? to : type;
  }

  /** Bytes as characters, or characters as bytes. A value of another type stays as it is. */
  private static String converted(Lowering call, String value, Type type, Type from) {
    if (type.is(Kind.ARRAY)) {
      return call.syntax().transform(value, "b_", converted(call, "b_", type.element(), from));
    }
    if (!type.equals(from)) {
      return value;
    }
    return from.is(Kind.BYTES)
        ? call.javaOf("TO_CHARACTERS", Type.STRING, value, from)
        : call.javaOf("OF_CHARACTERS", Type.BYTES, value, from);
  }

  static String sketch(Lowering call) {
    if (!(call.known(1) instanceof Long precision) || precision < 10 || precision > 24) {
      throw new CallException("The precision of HLL_COUNT.INIT is a literal from 10 to 24.");
    }
    Type type = call.typeOf(0);
    String text =
        type.is(Kind.BYTES)
            ? call.fill("hex({0})")
            : call.convert(call.argument(0), type, Type.STRING);
    String hashes =
        call.fill("count({0}){over}")
            + " > 0 THEN "
            + call.syntax()
                .joined(
                    smallest(
                        call,
                        "substring(md5(" + text + "), 1, " + HASH_DIGITS + ")",
                        1L << precision),
                    "''");
    return call.with(
            "HLL_INIT",
            Type.BYTES,
            List.of(Type.STRING, Type.INT64, Type.STRING),
            List.of("CASE WHEN " + hashes + " END", call.argument(1), call.string(type.toString())))
        .java();
  }

  private static String smallest(Lowering call, String hash, long count) {
    Lowering.Sorting order =
        new Lowering.Sorting(new SortKey(Terms.nullOf(Type.STRING), false, true), hash);
    Modifiers first =
        new Modifiers(
            false, true, Expr.Nulls.IGNORE, null, List.of(), null, List.of(), count, null);
    Lowering.Suffixes suffixes =
        new Lowering.Suffixes(
            first, List.of(order), call.suffixes().filters(), call.suffixes().window());
    return new Lowering(
            call.site(),
            "ARRAY_AGG",
            List.of(Operand.of(Type.STRING)),
            List.of(hash),
            Type.array(Type.STRING),
            suffixes)
        .run("list");
  }

  static String mergedSketches(Lowering call) {
    String all =
        call.calling(
            "STRING_AGG",
            List.of(Operand.of(Type.STRING), Operand.literal(",")),
            List.of(call.fill("hex({0})"), "','"));
    String merged = call.javaOf(call.name(), call.type(), all, Type.STRING);
    return call.type().is(Kind.INT64) ? "COALESCE(" + merged + ", 0)" : merged;
  }
}
