package dev.assay.testing;

import static java.util.stream.Collectors.joining;

import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small table and a recipe for it, from a seed. The same seed gives the same work under any names
 * for the columns, so that variants which must not differ can be compared.
 */
public final class RandomRecipe {
  public static final IntFunction<String> PLAIN_NAMES = column -> "c" + column;
  public static final String UNRELATED = "unrelated";

  private static final List<String> HOSTILE =
      List.of(
          "assay__fate",
          "_ASSAY_ROW",
          "select",
          "a b",
          "input",
          "other",
          "it's",
          "_assay_old",
          "_assay_example",
          "assay_present",
          "problem",
          "n",
          "größe",
          "row",
          "x--y",
          "_assay_element",
          "source",
          "{0}",
          "example",
          "_file_name_",
          "assay__1",
          "$row",
          "label",
          "step",
          "a\"b",
          "reason",
          "found",
          "100%");
  public static final IntFunction<String> HOSTILE_NAMES =
      column -> HOSTILE.get(column % HOSTILE.size()) + "_".repeat(column / HOSTILE.size());

  private static final int SOURCE_COLUMNS = 5;
  private static final int SIDE_KEY = 5;
  private static final int SIDE_VALUE = 6;

  /** How the source file is laid out. */
  public enum Shape {
    PLAIN,
    NO_HEADER,
    BARE_COMMAS,
    SEMICOLONS,
    /** Plain, for an engine that knows no file order: each dedupe sorts by every column. */
    UNORDERED,
    /** The recipe reads the tables t and side, which the caller makes of the files. */
    STORED
  }

  /** What may change without changing the result. */
  public record Variant(
      IntFunction<String> names, String why, boolean unrelatedColumn, Shape shape) {
    public static final Variant PLAIN = new Variant(PLAIN_NAMES, "", false, Shape.PLAIN);
  }

  private enum Sort {
    WHOLE,
    MONEY,
    WORD,
    DAY,
    MESSY
  }

  /** {@code written} is whether it still has the cells of the file. */
  private record Field(int id, Sort sort, boolean written) {}

  private final Random random;
  private final Variant variant;
  private final List<Field> fields = new ArrayList<>();
  private final List<Map<String, Object>> steps = new ArrayList<>();
  private final List<List<String>> rows = new ArrayList<>();
  private int nextId = SIDE_VALUE + 1;
  private boolean reshaped;
  private boolean joined;

  public RandomRecipe(long seed, Variant variant) {
    random = new Random(seed * 7919);
    this.variant = variant;
    for (int i = 0; i < SOURCE_COLUMNS; i++) {
      fields.add(new Field(i, Sort.values()[i], true));
    }
    rows.add(List.of("100", "1.50", "red", "25/01/2026", "x"));
    for (int i = 0; i < 11; i++) {
      rows.add(random.nextInt(6) == 0 ? pick(rows) : row());
    }
    for (int wanted = 2 + random.nextInt(6); steps.size() < wanted; ) {
      addStep();
    }
  }

  private List<String> row() {
    return List.of(
        pick(List.of("9", "10", "100", "2", "7")),
        pick(List.of("1.50", "20.25", "-3.00", "9.99", "")),
        pick(List.of("red", "Red", "blue", "it's", "a/b", "")),
        pick(List.of("25/01/2026", "03/02/2026", "14/12/2025", "")),
        pick(List.of("4", "15", "300", "x", "")));
  }

  /** Writes the tables, and gives the recipe's text up to its destination. */
  public String write(Path folder) {
    String delimiter = variant.shape() == Shape.SEMICOLONS ? ";" : ",";
    List<String> header =
        new ArrayList<>(IntStream.range(0, SOURCE_COLUMNS).mapToObj(this::name).toList());
    List<String> extra = variant.unrelatedColumn() ? List.of("007") : List.of();
    extra.forEach(unused -> header.add(UNRELATED));
    List<String> lines = new ArrayList<>();
    if (variant.shape() != Shape.NO_HEADER) {
      lines.add(header.stream().map(RandomRecipe::quoted).collect(joining(delimiter)));
    }
    rows.forEach(
        row -> lines.add(Stream.concat(row.stream(), extra.stream()).collect(joining(delimiter))));
    if (variant.shape() == Shape.BARE_COMMAS) {
      lines.add(4, ",".repeat(header.size() - 1));
    }
    Fixtures.write(folder.resolve("t.csv"), String.join("\n", lines) + "\n");
    Fixtures.write(
        folder.resolve("side.csv"),
        quoted(name(SIDE_KEY)) + "," + quoted(name(SIDE_VALUE)) + "\n9,nine\n10,ten\n55,none\n");
    Map<String, Object> recipe = new LinkedHashMap<>();
    recipe.put("assay", 1);
    recipe.put("source", source());
    recipe.put("measure", Map.of("name", "money", "sum", sql(1)));
    recipe.put("steps", steps);
    recipe.put("rejects", Map.of("path", "rejects.csv", "max", "1000%"));
    return YamlText.block(recipe);
  }

  private Object source() {
    if (variant.shape() == Shape.STORED) {
      return "t";
    }
    return Map.of("path", "t.csv", "header", variant.shape() != Shape.NO_HEADER, "decimal", ".");
  }

  private static String quoted(String cell) {
    return "\"" + cell.replace("\"", "\"\"") + "\"";
  }

  private void addStep() {
    switch (random.nextInt(15)) {
      case 0, 1 -> set();
      case 2 -> add("filter", condition());
      case 3 -> add("validate", condition());
      case 4 -> any(Sort.MESSY).ifPresent(this::cast);
      case 5 ->
          any(Sort.WORD)
              .ifPresent(
                  field ->
                      add(
                          "map",
                          Map.of(
                              "column",
                              name(field.id()),
                              "values",
                              Map.of("red", List.of("Red", "a/b")))));
      case 6 -> add("dedupe", Map.of());
      case 7 -> dedupe();
      case 8 -> any(Sort.WHOLE).filter(unused -> !joined).ifPresent(this::join);
      case 9 -> aggregate();
      case 10 -> rename();
      case 11 -> drop();
      case 12 -> union();
      case 13 -> any(Sort.WORD).ifPresent(this::unnest);
      default -> add("sql", "SELECT * FROM input AS rows_in WHERE " + condition());
    }
  }

  private void set() {
    Field from = pick(fields);
    String cell = sql(from.id());
    boolean asText = from.written() && random.nextBoolean() && variant.shape() != Shape.STORED;
    String value =
        asText
            ? "CONCAT('<', " + cell + ", '>')"
            : switch (from.sort()) {
              case WHOLE, MONEY -> cell + " * 2 + 1";
              case WORD, MESSY -> "UPPER(" + cell + ")";
              case DAY -> "DATE_ADD(" + cell + ", INTERVAL 9 DAY)";
            };
    Field to =
        new Field(
            asText || random.nextBoolean() ? nextId++ : from.id(),
            asText ? Sort.WORD : from.sort(),
            false);
    add("set", Map.of(name(to.id()), value));
    put(to);
  }

  private String condition() {
    Field field = pick(fields);
    String test =
        switch (field.sort()) {
          case WHOLE -> "%s < 50";
          case MONEY -> "%s > 0";
          case WORD -> "%s != 'blue'";
          case DAY -> "%s > DATE '2026-01-01'";
          case MESSY -> "IFNULL(%s, '') != '4'";
        };
    return test.formatted(sql(field.id()));
  }

  private void dedupe() {
    List<Field> order = new ArrayList<>(List.of(pick(fields)));
    if (variant.shape() == Shape.UNORDERED || variant.shape() == Shape.STORED) {
      order.addAll(fields);
    }
    add(
        "dedupe",
        Map.of(
            "key",
            name(pick(fields).id()),
            "order_by",
            order.stream().map(field -> sql(field.id())).toList(),
            "keep",
            pick(List.of("first", "last"))));
  }

  private void cast(Field field) {
    add("cast", Map.of(name(field.id()), "INT64"));
    put(new Field(field.id(), Sort.WHOLE, false));
  }

  private void join(Field key) {
    String type = pick(List.of("left", "inner", "full", "semi", "anti"));
    add(
        "join",
        Map.of(
            "type",
            type,
            "with",
            variant.shape() == Shape.STORED ? "side" : "side.csv",
            "as",
            "side_table",
            "on",
            sql(key.id()) + " = side_table." + sql(SIDE_KEY)));
    if (!type.matches("semi|anti")) {
      fields.addAll(
          List.of(new Field(SIDE_KEY, Sort.WHOLE, false), new Field(SIDE_VALUE, Sort.WORD, false)));
      joined = true;
      reshaped = true;
    }
  }

  private void aggregate() {
    Field key = pick(fields);
    Field value = pick(fields);
    Field most = new Field(nextId++, value.sort(), false);
    Field count = new Field(nextId++, Sort.WHOLE, false);
    Map<String, String> values = new LinkedHashMap<>();
    values.put(
        name(most.id()), (value.sort() == Sort.MONEY ? "SUM(" : "MAX(") + sql(value.id()) + ")");
    values.put(name(count.id()), "COUNT(*)");
    add("aggregate", Map.of("by", List.of(name(key.id())), "set", values));
    fields.clear();
    fields.addAll(List.of(new Field(key.id(), key.sort(), false), most, count));
    reshaped = true;
  }

  private void rename() {
    Field old = pick(fields);
    Field renamed = new Field(nextId++, old.sort(), old.written());
    add("rename", Map.of(name(old.id()), name(renamed.id())));
    fields.set(fields.indexOf(old), renamed);
    reshaped = true;
  }

  private void drop() {
    if (fields.size() > 2) {
      Field gone = fields.remove(random.nextInt(fields.size()));
      if (random.nextBoolean()) {
        add("drop", List.of(name(gone.id())));
      } else {
        add("keep", fields.stream().map(field -> name(field.id())).toList());
      }
      reshaped = true;
    }
  }

  private void union() {
    if (!reshaped && fields.stream().allMatch(Field::written)) {
      add("union", List.of(source()));
    }
  }

  private void unnest(Field field) {
    add("set", Map.of(name(field.id()), "SPLIT(" + sql(field.id()) + ", '/')"));
    add("unnest", name(field.id()));
    put(new Field(field.id(), Sort.WORD, false));
  }

  private void put(Field field) {
    int at = fields.stream().map(Field::id).toList().indexOf(field.id());
    if (at < 0) {
      fields.add(field);
    } else {
      fields.set(at, field);
    }
  }

  private void add(String verb, Object value) {
    Map<String, Object> step = new LinkedHashMap<>(Map.of(verb, value));
    if (!variant.why().isEmpty()) {
      step.put("why", variant.why());
    }
    steps.add(step);
  }

  private Optional<Field> any(Sort sort) {
    List<Field> found = fields.stream().filter(field -> field.sort() == sort).toList();
    return found.isEmpty() ? Optional.empty() : Optional.of(pick(found));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String name(int column) {
    return variant.shape() == Shape.NO_HEADER && column < SOURCE_COLUMNS
        ? "column_" + (column + 1)
        : variant.names().apply(column);
  }

  private String sql(int column) {
    return "`" + name(column) + "`";
  }
}
