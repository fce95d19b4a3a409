package dev.assay.studio.form;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Figures;
import dev.assay.studio.web.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One value of a YAML item, as the inputs of a form. What the inputs hold is a list of cells.
 *
 * @param name its keys from the item down, joined by points
 * @param inputs what the one or two inputs of a row take
 * @param modes the write modes in which it has a meaning; empty for all. With {@code -stored}, a
 *     mode counts only for a table of a database or warehouse.
 */
public record Field(
    String name,
    String label,
    Shape shape,
    List<Input> inputs,
    List<String> choices,
    String hint,
    boolean required,
    List<String> modes) {
  /** How the cells make up the value. */
  public enum Shape {
    ONE,
    /** A tick box, for true. */
    FLAG,
    LIST,
    /** A map, with a row for each entry. */
    PAIRS,
    /** A map of lists, with a row for each member and then its key. */
    GROUPS,
    /** Two ends, either of which may be open. */
    RANGE
  }

  /** What one input takes. */
  public enum Input {
    TEXT,
    /** A cell's value. The word NULL stands for none, and in quotes for itself. */
    VALUE,
    COLUMN,
    TYPE,
    CHOICE,
    SQL
  }

  private static final String NULL = "NULL";
  private static final String NULL_AS_TEXT = "'NULL'";

  static Field of(String name, String label, Shape shape, Input... inputs) {
    return new Field(name, label, shape, List.of(inputs), List.of(), "", false, List.of());
  }

  static Field text(String name, String label) {
    return of(name, label, Shape.ONE, Input.TEXT);
  }

  static Field sql(String name, String label) {
    return of(name, label, Shape.ONE, Input.SQL);
  }

  static Field column(String name, String label) {
    return of(name, label, Shape.ONE, Input.COLUMN);
  }

  static Field columns(String name, String label) {
    return of(name, label, Shape.LIST, Input.COLUMN);
  }

  static Field texts(String name, String label) {
    return of(name, label, Shape.LIST, Input.TEXT);
  }

  static Field flag(String name, String label) {
    return of(name, label, Shape.FLAG, Input.TEXT);
  }

  /** The first choice is what holds if the file says nothing. */
  static Field choice(String name, String label, String... choices) {
    return new Field(
        name, label, Shape.ONE, List.of(Input.CHOICE), List.of(choices), "", false, List.of());
  }

  Field hint(String example) {
    return new Field(name, label, shape, inputs, choices, example, required, modes);
  }

  /** It must be filled in wherever the map that holds it is there at all. */
  Field needed() {
    return new Field(name, label, shape, inputs, choices, hint, true, modes);
  }

  Field under(String key) {
    return new Field(key + "." + name, label, shape, inputs, choices, hint, required, modes);
  }

  Field inModes(String... writeModes) {
    return new Field(name, label, shape, inputs, choices, hint, required, List.of(writeModes));
  }

  List<String> path() {
    return List.of(name.split("\\."));
  }

  /** The name of its inputs, which cannot meet that of another field of the request. */
  public String inputName() {
    return "item." + name;
  }

  public boolean repeats() {
    return shape == Shape.LIST || shape == Shape.PAIRS || shape == Shape.GROUPS;
  }

  /** The cells that show a value; empty if the inputs cannot hold it as it is. */
  Optional<List<String>> cellsOf(Object value) {
    List<Object> parts = partsOf(value);
    List<String> cells = new ArrayList<>();
    for (Object part : parts) {
      Optional<String> cell = cellOf(part, inputs.get(cells.size() % inputs.size()));
      if (cell.isEmpty()) {
        return Optional.empty();
      }
      cells.add(cell.get());
    }
    return Optional.of(cells).filter(all -> all.size() % inputs.size() == 0);
  }

  private List<Object> partsOf(Object value) {
    if (value instanceof Map<?, ?> map && (shape == Shape.PAIRS || shape == Shape.GROUPS)) {
      List<Object> parts = new ArrayList<>();
      map.forEach(
          (key, each) -> {
            if (shape == Shape.PAIRS) {
              parts.addAll(List.of(key, each));
            } else {
              listed(each).forEach(member -> parts.addAll(List.of(member, key)));
            }
          });
      return parts;
    }
    return shape == Shape.LIST || shape == Shape.RANGE ? listed(value) : List.of(value);
  }

  private static List<Object> listed(Object value) {
    return value instanceof List<?> items ? List.copyOf(items) : List.of(value);
  }

  private Optional<String> cellOf(Object part, Input input) {
    if (part instanceof Optional<?>) {
      return shape == Shape.RANGE
          ? Optional.of("")
          : Optional.of(NULL).filter(word -> input == Input.VALUE);
    }
    if (!(part instanceof String text) || text.isEmpty()) {
      return Optional.empty();
    }
    if (input == Input.VALUE && text.equals(NULL)) {
      return Optional.of(NULL_AS_TEXT);
    }
    boolean fits =
        switch (input) {
          case SQL -> !text.contains("\r");
          case CHOICE -> choices.contains(text);
          case VALUE -> !text.equals(NULL_AS_TEXT) && text.matches("[^\r\n]*");
          case TEXT, COLUMN, TYPE ->
              shape == Shape.FLAG ? text.matches("true|false") : text.matches("[^\r\n]*");
        };
    return Optional.of(input == Input.SQL ? text.strip() : text).filter(unused -> fits);
  }

  /** The value that cells give; empty if they are blank. */
  Optional<Object> valueOf(List<String> cells) {
    List<List<String>> rows =
        rows(cells).stream().filter(row -> !String.join("", row).isEmpty()).toList();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    if (shape != Shape.RANGE && rows.stream().anyMatch(row -> row.contains(""))) {
      throw Refusal.at(
          inputName(), firstHalfEmpty(cells), Optional.empty(), "Fill in both sides, or neither.");
    }
    return switch (shape) {
      case FLAG -> Optional.of(part(rows.get(0), 0)).filter("true"::equals);
      case ONE ->
          Optional.of(part(rows.get(0), 0))
              .filter(value -> choices.indexOf(rows.get(0).get(0)) != 0);
      case LIST -> Optional.of(rows.stream().map(row -> part(row, 0)).toList());
      case RANGE -> Optional.of(List.of(part(rows.get(0), 0), part(rows.get(0), 1)));
      case PAIRS -> Optional.of(pairs(rows));
      case GROUPS ->
          Optional.of(
              rows.stream()
                  .collect(
                      Collectors.groupingBy(
                          row -> row.get(1),
                          LinkedHashMap::new,
                          Collectors.mapping(row -> part(row, 0), Collectors.toList()))));
    };
  }

  private int firstHalfEmpty(List<String> cells) {
    return IntStream.range(0, cells.size())
        .filter(i -> cells.get(i).isEmpty() && !cells.get(i ^ 1).isEmpty())
        .findFirst()
        .orElse(0);
  }

  private Map<String, Object> pairs(List<List<String>> rows) {
    Map<String, Object> pairs = new LinkedHashMap<>();
    for (List<String> row : rows) {
      if (pairs.keySet().stream().anyMatch(row.get(0)::equalsIgnoreCase)) {
        throw Refusal.of(inputName(), row.get(0) + " is there twice.");
      }
      pairs.put(row.get(0), part(row, 1));
    }
    return pairs;
  }

  private Object part(List<String> row, int at) {
    String cell = row.get(at);
    boolean isValue = inputs.get(at) == Input.VALUE;
    if (cell.isEmpty() || (isValue && cell.equals(NULL))) {
      return Optional.empty();
    }
    return isValue && cell.equals(NULL_AS_TEXT) ? NULL : cell;
  }

  /** Its label and value in a few words; empty if it is blank. */
  Optional<String> summary(List<List<String>> rows) {
    String value =
        rows.stream()
            .map(
                row ->
                    shape == Shape.LIST && inputs.get(0) == Input.TEXT
                        ? Figures.setOff(row.get(0))
                        : String.join(shape == Shape.RANGE ? " … " : " ", row))
            .collect(joining(", "));
    if (String.join("", rows.get(0)).isEmpty() || (shape == Shape.FLAG && !value.equals("true"))) {
      return Optional.empty();
    }
    return Optional.of(shape == Shape.FLAG ? label : label + ": " + value);
  }

  /** The cells a row at a time. With none, there is one blank row. */
  public List<List<String>> rows(List<String> cells) {
    int width = inputs.size();
    return cells.size() < width
        ? List.of(Collections.nCopies(width, ""))
        : IntStream.range(0, cells.size() / width)
            .mapToObj(row -> cells.subList(row * width, (row + 1) * width))
            .toList();
  }
}
