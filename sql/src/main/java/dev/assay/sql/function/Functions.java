package dev.assay.sql.function;

import static java.util.stream.Collectors.joining;

import dev.assay.error.Names;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;

/** Resolves operators and functions against the function table. Names are in capitals. */
public final class Functions {
  private static final Map<String, List<TableRow>> TABLE = new LinkedHashMap<>();
  private static final Map<String, List<Signature>> SIGNATURES = new ConcurrentHashMap<>();

  static {
    for (TableRow row : TableRow.beside(Functions.class)) {
      for (String name : row.names()) {
        TABLE.computeIfAbsent(name, key -> new ArrayList<>()).add(row);
      }
    }
  }

  private Functions() {}

  /** The closest fit. {@code names}, in small letters, are those of the last operands. */
  public static Overload resolve(String name, List<Operand> operands, List<String> names) {
    List<Signature> signatures = signatures(name);
    if (signatures.get(0).isCase()) {
      return caseOf(signatures.get(0), operands);
    }
    Overload best = null;
    for (Signature signature : signatures) {
      Overload fit = signature.fit(operands, names);
      if (fit != null && (best == null || fit.cost() < best.cost())) {
        best = fit;
      }
    }
    if (best == null) {
      throw mismatch(signatures, operands, names);
    }
    ArgumentChecks.check(name, operands.subList(0, operands.size() - names.size()));
    return best;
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

  public static boolean exists(String name) {
    return TABLE.containsKey(name);
  }

  /** Whether the function has a trait, whatever its arguments. */
  public static boolean is(String name, Trait trait) {
    return signatures(name).get(0).is(trait);
  }

  /** Whether the argument at this position is a bare word, such as a date part. */
  public static boolean takesWordAt(String name, int index) {
    return TABLE.containsKey(name)
        && signatures(name).stream().anyMatch(signature -> signature.takesWordAt(index));
  }

  /** Whether the argument at this position may be written as {@code INTERVAL 1 DAY}. */
  public static boolean takesStepAt(String name, int index) {
    return signatures(name).stream().anyMatch(signature -> signature.takesStepAt(index));
  }

  /** The names that users can call, by family. */
  public static Map<String, List<String>> families() {
    Map<String, List<String>> families = new LinkedHashMap<>();
    TABLE.forEach(
        (name, rows) -> {
          if (!name.startsWith("$") && !name.startsWith("ASSAY.")) {
            families.computeIfAbsent(rows.get(0).family(), family -> new ArrayList<>()).add(name);
          }
        });
    return families;
  }

  public static List<Signature> all() {
    return TABLE.keySet().stream().flatMap(name -> signatures(name).stream()).toList();
  }

  private static List<Signature> signatures(String name) {
    List<TableRow> rows = TABLE.get(name);
    if (rows == null) {
      throw new CallException(
          "The function "
              + name
              + " is unknown, or not supported."
              + Names.didYouMean(
                  name, families().values().stream().flatMap(List::stream).toList()));
    }
    return SIGNATURES.computeIfAbsent(
        name, key -> rows.stream().map(row -> new Signature(name, row)).toList());
  }

  private static CallException mismatch(
      List<Signature> signatures, List<Operand> operands, List<String> names) {
    StringJoiner given = new StringJoiner(", ", "(", ")");
    for (int i = 0, named = names.size() - operands.size(); i < operands.size(); i++, named++) {
      given.add((named < 0 ? "" : names.get(named) + " => ") + operands.get(i).type());
    }
    String advice =
        signatures.get(0).name().startsWith("$")
            ? "Convert a value with CAST or SAFE_CAST."
            : signatures.stream()
                .map(Signature::describe)
                .distinct()
                .collect(joining(" or ", "It takes ", "."));
    return CallException.mismatch(signatures.get(0) + " cannot take " + given + ". " + advice);
  }

  /** CASE has two common types: that of its tests, and that of its results. */
  private static Overload caseOf(Signature signature, List<Operand> given) {
    boolean onValue = signature.name().equals("$CASE_OF");
    List<Operand> tests = new ArrayList<>();
    List<Operand> results = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      (signature.passesOn(i, given.size()) ? results : tests).add(given.get(i));
    }
    if (!onValue) {
      tests.add(Operand.of(Type.BOOL));
    }
    Type tested =
        Coercions.common(
            tests,
            onValue ? "The values that CASE compares need one type" : "Each WHEN needs a BOOL");
    Type result = Coercions.common(results, "The results of CASE need one type");
    if (!tested.isComparable()) {
      throw new CallException("CASE cannot compare values of type " + tested + ".");
    }
    List<Overload.Passed> arguments = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      arguments.add(
          new Overload.Passed(
              i, given.get(i), signature.passesOn(i, given.size()) ? result : tested));
    }
    return new Overload(signature, arguments, result, 0);
  }
}
