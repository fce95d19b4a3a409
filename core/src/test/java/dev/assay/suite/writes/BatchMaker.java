package dev.assay.suite.writes;

import dev.assay.suite.writes.ModelType.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes up the inputs of one destination, each a file and the steps that give it its types. */
final class BatchMaker {
  /** How a batch's columns differ from the destination's. */
  enum Drift {
    NONE,
    SHUFFLED,
    /** A column has no value, and the wrong type. */
    EMPTIED,
    /** Whole numbers come as FLOAT64. */
    WHOLE_FLOATS,
    /** A fraction comes for a column of whole numbers. */
    FRACTION,
    /** A date comes for a column of whole numbers. */
    WRONG_TYPE,
    ADDED,
    ADDED_UNASKED,
    DROPPED
  }

  /** A line of an input. Its values are by column, and lack NULLs. */
  record Line(Map<String, Value> values, boolean valid) {}

  record Input(Map<String, ModelType> columns, List<Line> lines, Drift drift) {}

  static final String SERIAL = "serial";
  static final String NUMBER = "number";

  /** Names that could meet a keyword, or a column of Assay's own. */
  private static final List<String> NAMES =
      List.of(
          "select", "fate", "Position", "c0", "place", "key", "all", "_assay_row", "n", "batch");

  private final Random random;
  private final List<ModelType> kinds;
  private final TableModel.Policy policy;
  private final List<Line> sent = new ArrayList<>();
  private final List<String> names = new ArrayList<>(NAMES);
  private final ModelType markKind;
  private int serial;
  private int mark = 5;

  /** Those that the destination has. */
  Map<String, ModelType> columns = new LinkedHashMap<>();

  BatchMaker(Random random, Set<ModelType> kinds, TableModel.Policy policy) {
    this.random = random;
    this.kinds = kinds.stream().sorted().toList();
    this.policy = policy;
    Collections.shuffle(names, random);
    markKind = random.nextBoolean() ? ModelType.DATE : ModelType.INT64;
    columns.put(TableModel.KEY, ModelType.STRING);
    columns.put(TableModel.MARK, markKind);
    columns.put(SERIAL, ModelType.INT64);
    columns.put(NUMBER, ModelType.INT64);
    for (int i = 1 + random.nextInt(2); i > 0; i--) {
      columns.put(names.remove(0), pick(this.kinds));
    }
  }

  Input next(Drift drift) {
    Map<String, ModelType> own = new LinkedHashMap<>(columns);
    if (drift == Drift.ADDED || drift == Drift.ADDED_UNASKED) {
      own.put(names.remove(0), pick(kinds));
    } else if (drift == Drift.DROPPED) {
      own.remove(NUMBER);
    }
    List<Line> lines = new ArrayList<>();
    Set<Value> keys = new HashSet<>();
    for (int i = sent.isEmpty() || drift != Drift.NONE ? 1 + random.nextInt(5) : random.nextInt(6);
        i > 0;
        i--) {
      Line line = line(own, drift);
      if (!policy.keyed()
          || keys.add(line.values().get(TableModel.KEY))
          || random.nextInt(12) == 0) {
        lines.add(line);
        if (!policy.keyed() && random.nextInt(6) == 0) {
          lines.add(line);
        }
      }
    }
    if (drift != Drift.FRACTION && drift != Drift.WRONG_TYPE) {
      sent.addAll(lines);
    }
    return new Input(own, lines, drift);
  }

  /** An earlier input with new lines at its end. */
  Input grown(Input earlier) {
    List<Line> lines = new ArrayList<>(earlier.lines());
    lines.add(new Line(line(columns, Drift.NONE).values(), true));
    return new Input(columns, lines, Drift.NONE);
  }

  /** A new line, or else an earlier one, perhaps with a cell changed. */
  private Line line(Map<String, ModelType> own, Drift drift) {
    boolean isNew = sent.isEmpty() || policy.mode().equals("append") || random.nextBoolean();
    Line earlier =
        isNew ? new Line(Map.of(), !policy.hasRejects() || random.nextInt(6) > 0) : pick(sent);
    Map<String, Value> values = new HashMap<>(earlier.values());
    values.keySet().retainAll(own.keySet());
    String changed = random.nextBoolean() ? "" : pick(List.copyOf(own.keySet()));
    own.forEach(
        (name, kind) -> {
          if (isNew || name.equals(changed) || !columns.containsKey(name)) {
            values.remove(name);
            if (name.equals(SERIAL) || random.nextInt(6) > 0) {
              values.put(name, value(name, kind));
            }
          }
        });
    switch (drift) {
      case EMPTIED -> values.remove(NUMBER);
      case WHOLE_FLOATS -> values.put(NUMBER, new Value("100", "100"));
      case FRACTION -> values.put(NUMBER, new Value("1.5e-30", "1.5e-30"));
      case WRONG_TYPE -> values.put(NUMBER, ModelType.DATE.values.get(0));
      case NONE, SHUFFLED, ADDED, ADDED_UNASKED, DROPPED -> {}
    }
    return new Line(values, earlier.valid());
  }

  private Value value(String name, ModelType kind) {
    if (name.equals(SERIAL)) {
      serial++;
      return new Value(String.valueOf(serial), String.valueOf(serial));
    }
    if (name.equals(TableModel.MARK)) {
      mark = Math.min(28, mark + random.nextInt(2));
      int own = mark - (random.nextInt(4) == 0 ? random.nextInt(5) : 0);
      String day = "2026-01-%02d".formatted(own);
      return markKind == ModelType.DATE
          ? new Value("DATE '" + day + "'", day)
          : new Value("" + own, "" + own);
    }
    return pick(
        kind.values.stream()
            .filter(each -> !name.equals(TableModel.KEY) || !each.text().isEmpty())
            .toList());
  }

  /** Each cell names its value, which a step then puts in its place. */
  static String csv(Input input) {
    StringBuilder text =
        new StringBuilder("valid," + String.join(",", input.columns().keySet()) + "\n");
    for (Line line : input.lines()) {
      text.append(line.valid() ? "yes" : "no");
      input
          .columns()
          .keySet()
          .forEach(name -> text.append(',').append(code(line.values().get(name))));
      text.append('\n');
    }
    return text.toString();
  }

  /** The steps, as JSON. {@code stamp} is an expression for a column of load times, or empty. */
  String steps(Input input, String stamp) {
    Map<String, String> set = new LinkedHashMap<>();
    input.columns().forEach((name, kind) -> set.put(name, expression(name, kind, input)));
    List<String> order = new ArrayList<>(input.columns().keySet());
    if (!stamp.isEmpty()) {
      set.put("loaded", stamp);
      order.add(0, "loaded");
    }
    if (input.drift() == Drift.SHUFFLED) {
      Collections.shuffle(order, random);
    }
    return ModelType.MAPPER
        .valueToTree(
            List.of(Map.of("validate", "valid = 'yes'"), Map.of("set", set), Map.of("keep", order)))
        .toString();
  }

  private static String expression(String name, ModelType kind, Input input) {
    Set<Value> values = new LinkedHashSet<>();
    boolean drifts = name.equals(NUMBER);
    if (drifts && input.drift() == Drift.EMPTIED) {
      return "CAST(NULL AS STRING)";
    }
    if (!drifts || !Set.of(Drift.FRACTION, Drift.WRONG_TYPE).contains(input.drift())) {
      // These give the column its type, and a decimal its digits, whichever values it has.
      values.addAll(kind == ModelType.NUMERIC ? kind.values : kind.values.subList(0, 1));
    }
    input.lines().stream()
        .map(line -> line.values().get(name))
        .filter(Objects::nonNull)
        .forEach(values::add);
    String cases =
        values.stream()
            .map(value -> " WHEN '" + code(value) + "' THEN " + value.sql())
            .collect(Collectors.joining("", "CASE `" + name + "`", " END"));
    return drifts && input.drift() == Drift.WHOLE_FLOATS ? "CAST(" + cases + " AS FLOAT64)" : cases;
  }

  private static String code(Value value) {
    return value == null ? "none" : "v" + Integer.toHexString(value.sql().hashCode());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
