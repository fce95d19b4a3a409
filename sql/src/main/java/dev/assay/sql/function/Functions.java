package dev.assay.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.error.Names;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Resolves operators, casts and functions against the function table. Names are in capitals. */
public final class Functions {
  /** Where a function may stand. An aggregate may also have OVER. */
  public enum Role {
    SCALAR,
    AGGREGATE,
    WINDOW
  }

  private record Entry(String family, List<String> rows) {}

  private static final Map<String, Entry> TABLE = load();
  private static final Map<String, List<Signature>> SIGNATURES = new ConcurrentHashMap<>();

  private Functions() {}

  public static Resolved resolve(String name, List<Operand> operands, Modifiers modifiers) {
    if (name.startsWith("$CASE")) {
      return Conditionals.caseOf(name, operands);
    }
    Signature.Fit fit = closest(name, operands);
    Signature signature = fit.signature();
    boolean aggregates = role(name) != Role.SCALAR;
    boolean collects =
        name.equals("ARRAY_AGG") || name.equals("STRING_AGG") || name.equals("ARRAY_CONCAT_AGG");
    if (((modifiers.ordered() || modifiers.limit() != null) && !collects)
        || (modifiers.distinct() && role(name) != Role.AGGREGATE)
        || (modifiers.ignoreNulls()
            && !name.equals("ARRAY_AGG")
            && !signature.duckDb().contains("{nulls}"))
        || (modifiers.windowed() && !aggregates)) {
      throw new CallException(
          shown(name)
              + " takes no "
              + (modifiers.windowed() && !aggregates
                  ? "OVER"
                  : modifiers.ignoreNulls()
                      ? "IGNORE NULLS"
                      : modifiers.distinct() ? "DISTINCT" : "ORDER BY or LIMIT")
              + ".");
    }
    boolean safeForm = name.startsWith("SAFE_") || name.startsWith("$SAFE_");
    Modifiers actual = safeForm ? Modifiers.SAFE : modifiers;
    return Lowering.resolved(
        name,
        operands,
        fit.operands(),
        ResultTypes.of(fit),
        actual,
        aggregates,
        call -> {
          String body = call.pick(signature.duckDb(), signature.spark());
          if (body.equals("refused")) {
            throw call.refusal(shown(name) + signature.describe());
          }
          try {
            return body.startsWith("@")
                ? Bodies.named(body.substring(1)).apply(call)
                : call.fill(body);
          } catch (ValueException e) {
            return call.fail(e.getMessage());
          }
        });
  }

  public static Resolved cast(Operand operand, Type target, boolean safe) {
    return Casts.explicit(operand, target, safe);
  }

  /** The value of a literal such as {@code DATE '2024-01-05'}. */
  public static Operand typedLiteral(Type type, String text) {
    try {
      Object value = Conversions.cast(text, type.kind());
      return Operand.constant(Casts.narrowed(type, Values.typeOf(value)), value);
    } catch (ValueException e) {
      throw new CallException(e.getMessage());
    }
  }

  public static Role role(String name) {
    Entry entry = TABLE.get(name);
    String family = entry == null ? "" : entry.family();
    return family.equals("Window")
        ? Role.WINDOW
        : family.contains("ggregate") ? Role.AGGREGATE : Role.SCALAR;
  }

  /** Whether the argument at this position is a bare word, such as a date part. */
  public static boolean takesWordAt(String name, int index) {
    return TABLE.containsKey(name)
        && signatures(name).stream()
            .anyMatch(signature -> signature.parameter(index).equals("WORD"));
  }

  /** The names that users can call, by family. */
  public static Map<String, List<String>> families() {
    Map<String, List<String>> families = new LinkedHashMap<>();
    TABLE.forEach(
        (name, entry) -> {
          if (!name.startsWith("$") && !name.startsWith("ASSAY.")) {
            families.computeIfAbsent(entry.family(), family -> new ArrayList<>()).add(name);
          }
        });
    return families;
  }

  /** An ORDER BY item that sorts as GoogleSQL does: NULL, then NaN, then the rest. */
  public static String sortKey(Type type, String text, boolean descending, boolean nullsFirst) {
    // Both engines sort NaN highest, so it comes lowest in the reverse order of the negation.
    boolean negated = type.is(Kind.FLOAT64);
    return (negated ? "(-" + text + ")" : text)
        + (descending != negated ? " DESC" : " ASC")
        + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }

  private static Signature.Fit closest(String name, List<Operand> operands) {
    Signature.Fit best = null;
    for (Signature signature : signatures(name)) {
      Signature.Fit fit = signature.fit(operands);
      if (fit != null && (best == null || fit.cost() < best.cost())) {
        best = fit;
      }
    }
    if (best != null) {
      return best;
    }
    String given =
        operands.stream().map(operand -> operand.type().toString()).collect(joining(", "));
    String advice =
        name.equals("$-") && operands.stream().allMatch(operand -> operand.type().isTemporal())
            ? "The INTERVAL between two times is not supported. Use DATE_DIFF or TIMESTAMP_DIFF."
            : name.startsWith("$")
                ? "Convert a value with CAST or SAFE_CAST."
                : "It takes "
                    + signatures(name).stream()
                        .map(Signature::describe)
                        .distinct()
                        .collect(joining(" or "))
                    + ".";
    throw new CallException(shown(name) + " cannot take (" + given + "). " + advice, true);
  }

  private static String shown(String name) {
    return name.startsWith("$") ? "The operator " + name.substring(1).replace('_', ' ') : name;
  }

  private static List<Signature> signatures(String name) {
    Entry entry = TABLE.get(name);
    if (entry == null) {
      throw new CallException(
          "The function "
              + name
              + " is unknown, or not supported."
              + Names.didYouMean(
                  name, families().values().stream().flatMap(List::stream).toList()));
    }
    return SIGNATURES.computeIfAbsent(
        name, key -> entry.rows().stream().map(row -> Signature.parse(name, row)).toList());
  }

  private static Map<String, Entry> load() {
    Map<String, Entry> table = new LinkedHashMap<>();
    try (BufferedReader rows =
        new BufferedReader(
            new InputStreamReader(
                requireNonNull(Functions.class.getResourceAsStream("functions.txt")), UTF_8))) {
      String family = "";
      for (String row = rows.readLine(); row != null; row = rows.readLine()) {
        if (row.startsWith("## ")) {
          family = row.substring(3);
        } else if (!row.isEmpty() && !row.startsWith("#")) {
          for (String name : row.substring(0, row.indexOf('(')).split(" ")) {
            table.putIfAbsent(name, new Entry(family, new ArrayList<>()));
            requireNonNull(table.get(name)).rows().add(row);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }
}
