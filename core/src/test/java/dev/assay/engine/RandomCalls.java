package dev.assay.engine;

import static java.util.stream.Collectors.joining;

import dev.assay.reference.BuiltIn;
import dev.assay.sql.function.Functions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes queries from the evaluator's own signatures. An argument is a column, a typed literal or a
 * bare one. An aggregate gets every modifier, and a scalar stands in windows, groups and joins.
 */
final class RandomCalls {
  private static final int ROWS = 4;
  private static final Map<String, String> POOLS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("STRING", "S"),
              Map.entry("INT64", "I"),
              Map.entry("FLOAT64", "F"),
              Map.entry("NUMERIC", "N"),
              Map.entry("BOOL", "B"),
              Map.entry("DATE", "D"),
              Map.entry("TIME", "T"),
              Map.entry("DATETIME", "M"),
              Map.entry("TIMESTAMP", "Z"),
              Map.entry("BYTES", "Y"),
              Map.entry("JSON", "J"),
              Map.entry("INTERVAL", "V")));
  private static final Set<String> WORDS =
      Set.of("DateTimestampPart", "NormalizeMode", "RoundingMode");
  private static final Map<String, String> OPERATORS =
      Stream.of(
              "ADD #+#",
              "SUBTRACT #-#",
              "MULTIPLY #*#",
              "DIVIDE #/#",
              "UNARY_MINUS -#",
              "EQUAL #=#",
              "NOT_EQUAL #!=#",
              "LESS #<#",
              "GREATER_OR_EQUAL #>=#",
              "BETWEEN # BETWEEN # AND #",
              "LIKE # LIKE #",
              "CONCAT_OP #||#",
              "IN_ARRAY # IN UNNEST(#)",
              "IS_DISTINCT_FROM # IS DISTINCT FROM #",
              "BITWISE_AND #&#",
              "BITWISE_OR #|#",
              "BITWISE_XOR #^#",
              "BITWISE_NOT ~#",
              "BITWISE_LEFT_SHIFT #<<#",
              "BITWISE_RIGHT_SHIFT #>>#",
              "ARRAY_AT_OFFSET #[OFFSET(#)]",
              "SAFE_ARRAY_AT_ORDINAL #[SAFE_ORDINAL(#)]",
              "COUNT_STAR COUNT(*)",
              "INTERVAL INTERVAL # #",
              "EXTRACT EXTRACT(2 FROM #)")
          .collect(
              Collectors.toMap(
                  each -> "$" + each.substring(0, each.indexOf(' ')),
                  each -> each.substring(each.indexOf(' ') + 1)));

  private final RandomSql grammar;
  private final Random random;
  private final List<BuiltIn> signatures;
  private final List<String> columns = new ArrayList<>();

  RandomCalls(long seed, List<BuiltIn> all, Pattern names) {
    grammar = new RandomSql(seed);
    random = new Random(seed);
    signatures =
        all.stream()
            .filter(each -> names.matcher(each.name()).matches() && isComparable(each))
            .sorted(Comparator.comparing(BuiltIn::toString))
            .toList();
  }

  /** Those that Assay has a name for, with a steady answer, of types that it holds. */
  private static boolean isComparable(BuiltIn function) {
    String name = function.name();
    return (OPERATORS.containsKey(name) || (!name.startsWith("$") && Functions.exists(name)))
        && !name.matches("CURRENT_.*|RAND|GENERATE_UUID|ERROR|APPROX_.*|.*_BASE32|HLL_.*|GROUPING")
        && !isBeyondBigQuery(function)
        && function.arguments().stream()
            .map(slot -> slot.type().replaceAll("ARRAY<|>", ""))
            .allMatch(
                type -> type.equals("ANY") || POOLS.containsKey(type) || WORDS.contains(type));
  }

  /** The evaluator lets some functions take more types than BigQuery's manual gives them. */
  private static boolean isBeyondBigQuery(BuiltIn function) {
    String first = function.arguments().isEmpty() ? "" : function.arguments().get(0).type();
    return (function.name().equals("STRING") && !first.equals("JSON"))
        || (function.name().startsWith("PERCENTILE_") && !function.mode().equals("ANALYTIC"))
        || (function.name().endsWith("_BUCKET")
            && !function.name().matches(first + "_BUCKET|RANGE_BUCKET"));
  }

  int signatures() {
    return signatures.size();
  }

  /** The signatures take turns. */
  String query(int turn) {
    BuiltIn function = signatures.get(turn % signatures.size());
    columns.clear();
    List<String> arguments = arguments(function);
    boolean scalar = function.mode().equals("SCALAR");
    int setting = scalar ? random.nextInt(8) : 0;
    String body =
        scalar ? around(scalar(function, arguments), setting) : ofRows(function, arguments);
    List<String> rows = new ArrayList<>();
    for (int id = 0; id < (scalar && setting > 2 ? 1 : ROWS); id++) {
      StringJoiner row =
          new StringJoiner(", ", "SELECT ", "").add(id + " AS id").add(id / 2 + " AS k");
      for (int i = 0; i < columns.size(); i++) {
        row.add(typed(columns.get(i), setting > 2) + " AS c" + i);
      }
      rows.add(row.toString());
    }
    return "WITH t AS (" + String.join(" UNION ALL ", rows) + ") " + body;
  }

  private static String around(String call, int setting) {
    return switch (setting) {
      case 0 ->
          "SELECT id, COUNT(*) OVER (PARTITION BY "
              + call
              + "), RANK() OVER (ORDER BY "
              + call
              + ") FROM t";
      case 1 -> "SELECT " + call + " AS v, COUNT(*) FROM t GROUP BY v";
      case 2 ->
          "SELECT id, other FROM t JOIN (SELECT id AS other, "
              + call
              + " AS v FROM t) ON "
              + call
              + " = v";
      default -> "SELECT " + call + " FROM t";
    };
  }

  private String scalar(BuiltIn function, List<String> arguments) {
    String form = OPERATORS.get(function.name());
    if (form == null) {
      return (random.nextInt(5) == 0 ? "SAFE." : "")
          + function.name()
          + "("
          + String.join(", ", arguments)
          + ")";
    }
    Iterator<String> each = arguments.iterator();
    String text = form.replace("2", arguments.size() > 1 ? arguments.get(1) : "DAY");
    return "("
        + Pattern.compile("#")
            .matcher(text)
            .replaceAll(
                hole ->
                    Matcher.quoteReplacement(" " + (each.hasNext() ? each.next() : "NULL") + " "))
        + ")";
  }

  private String ofRows(BuiltIn function, List<String> arguments) {
    boolean windowed = function.mode().equals("ANALYTIC") || random.nextInt(3) == 0;
    boolean collects = function.name().endsWith("_AGG");
    boolean distinct = random.nextInt(4) == 0 && !arguments.isEmpty();
    String modifier =
        function.name().equals("ANY_VALUE")
            ? " HAVING MAX id"
            : random.nextInt(3) == 0 ? " " + grammar.expand("«modifier»") : "";
    String order =
        collects
            ? " ORDER BY "
                + (distinct ? arguments.get(0) : "id")
                + " "
                + grammar.expand("«order»")
                + (random.nextBoolean() ? " LIMIT 2" : "")
            : "";
    String name = function.name().equals("$COUNT_STAR") ? "COUNT(*" : function.name() + "(";
    String call =
        name
            + (distinct ? "DISTINCT " : "")
            + String.join(", ", arguments)
            + modifier
            + order
            + ")";
    String frame = grammar.expand("«frame»");
    return windowed
        ? "SELECT id, "
            + call
            + " OVER ("
            + (function.name().equals("ROW_NUMBER") ? "ORDER BY id" : frame)
            + ") FROM t"
        : random.nextBoolean()
            ? "SELECT k, " + call + " FROM t GROUP BY k"
            : "SELECT " + call + " FROM t WHERE id >= " + random.nextInt(ROWS + 1);
  }

  private List<String> arguments(BuiltIn function) {
    String any = List.copyOf(POOLS.keySet()).get(random.nextInt(POOLS.size()));
    List<String> arguments = new ArrayList<>();
    boolean ended = false;
    for (BuiltIn.Slot slot : function.arguments()) {
      boolean left = slot.optional() && (random.nextBoolean() || (ended && slot.name().isEmpty()));
      ended |= left;
      for (int copies = left ? 0 : slot.repeated() ? 1 + random.nextInt(2) : 1;
          copies > 0;
          copies--) {
        boolean afterAmount =
            slot.type().equals("DateTimestampPart")
                && !function.name().startsWith("$")
                && function.name().matches(".*_(ADD|SUB|ARRAY)");
        String value =
            argument(
                slot,
                slot.type().replace("ANY", any),
                function.name().matches("LAG|LEAD|NTH_VALUE|NTILE") && !arguments.isEmpty());
        // The evaluator drops the high bits of a part, and so makes a date of what is none.
        if (function.name().matches("DATE|TIME|DATETIME") && slot.type().equals("INT64")) {
          value = "MOD(" + value + ", 1000000000)";
        }
        arguments.add(
            afterAmount
                ? "INTERVAL " + arguments.remove(arguments.size() - 1) + " " + value
                : slot.name().isEmpty() ? value : slot.name() + " => " + value);
      }
    }
    return arguments;
  }

  private String argument(BuiltIn.Slot slot, String type, boolean constant) {
    if (WORDS.contains(type)) {
      return grammar.expand("«" + type + "»");
    }
    int way = random.nextInt(10);
    if (way < 5 && !slot.constant() && !constant) {
      columns.add(type);
      return "c" + (columns.size() - 1);
    }
    return way < 7 ? typed(type, true) : "(" + bare(type, true) + ")";
  }

  private String typed(String type, boolean awkward) {
    return "CAST(" + bare(type, awkward) + " AS " + type + ")";
  }

  private String bare(String type, boolean awkward) {
    if (random.nextInt(12) == 0) {
      return "NULL";
    }
    if (type.startsWith("ARRAY<")) {
      String element = type.substring(6, type.length() - 1);
      return Stream.generate(() -> typed(element, false))
          .limit(random.nextInt(4))
          .collect(joining(", ", type + "[", "]"));
    }
    return type.equals("STRING") && awkward && random.nextInt(3) == 0
        ? grammar.expand("«text»")
        : grammar.value(POOLS.get(type), awkward && random.nextBoolean());
  }
}
