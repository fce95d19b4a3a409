package dev.assay.sql.tree;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.error.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a table or result, in order. Names are found in any case. */
public final class Schema {
  private final List<String> allNames;
  private final IntPredicate hidden;
  private final List<Column> all;
  private final int[] visible;
  private final boolean showsWrittenText;
  private final Map<String, Integer> positions;
  private final Set<String> repeated;

  public Schema(List<Column> all) {
    this(List.copyOf(all), all.stream().map(Column::name).toList());
  }

  private Schema(List<Column> all, List<String> names) {
    this(names, i -> all.get(i).hidden(), all);
  }

  private Schema(List<String> names, IntPredicate hidden, List<Column> all) {
    this.allNames = names;
    this.hidden = hidden;
    this.all = all;
    positions = new HashMap<>();
    repeated = new HashSet<>();
    visible = IntStream.range(0, names.size()).filter(hidden.negate()).toArray();
    showsWrittenText = IntStream.of(visible).anyMatch(i -> Symbol.isWritten(names.get(i)));
    for (int i = 0; i < names.size(); i++) {
      if (positions.putIfAbsent(key(names.get(i)), i) != null) {
        repeated.add(key(names.get(i)));
      }
    }
  }

  private Schema(Schema names, List<Column> all) {
    allNames = names.allNames;
    hidden = names.hidden;
    visible = names.visible;
    showsWrittenText = names.showsWrittenText;
    positions = names.positions;
    repeated = names.repeated;
    this.all = all;
  }

  /** A schema that works out each column only when it is asked for, so unused ones cost nothing. */
  public static Schema lazy(List<String> names, IntPredicate hidden, IntFunction<Column> column) {
    return new Schema(names, hidden, new LazyList<>(names.size(), column));
  }

  /** The same names, and other columns for them. */
  public Schema retyped(IntFunction<Column> column) {
    return new Schema(this, new LazyList<>(all.size(), column));
  }

  boolean showsWrittenText() {
    return showsWrittenText;
  }

  /** As the rows are once stored: a column is still inferred only beside its cells as written. */
  public Schema withoutWrittenText() {
    return retyped(
        i -> {
          Column column = all.get(i);
          return column.typing() == Column.Typing.INFERRED
                  && indexOf(Symbol.written(column.name()).name()) < 0
              ? new Column(column.name(), column.type(), column.hidden())
              : column;
        });
  }

  /** With a name of its own for each column, as BigQuery gives them. */
  public Schema uniquelyNamed() {
    if (repeated.isEmpty() && indexOf("") < 0) {
      return this;
    }
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>(positions.keySet());
    Map<String, Integer> copies = new HashMap<>();
    for (String own : allNames) {
      String name = own;
      if (own.isEmpty() || indexOf(own) != names.size()) {
        do {
          int copy = copies.merge(key(own), 1, Integer::sum);
          name = own.isEmpty() ? "f" + (copy - 1) + "_" : own + "_" + copy;
        } while (!taken.add(key(name)));
      }
      names.add(name);
    }
    return lazy(names, hidden, i -> all.get(i).named(names.get(i)));
  }

  public static Schema of(Column... columns) {
    return new Schema(List.of(columns));
  }

  /** The form in which names that differ only by case are equal. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Hidden columns too. */
  public List<Column> all() {
    return all;
  }

  public List<Column> columns() {
    return visible.length == all.size()
        ? all
        : LazyList.view(visible.length, i -> all.get(visible[i]));
  }

  public List<String> names() {
    return visible.length == all.size()
        ? allNames
        : LazyList.view(visible.length, i -> allNames.get(visible[i]));
  }

  /** The positions, in {@link #all}, of the columns that are not hidden. */
  public IntStream visible() {
    return IntStream.of(visible);
  }

  public String name(int position) {
    return allNames.get(position);
  }

  public boolean isHidden(int position) {
    return hidden.test(position);
  }

  /** The position, in {@link #all}, of the first column of this name; otherwise -1. */
  public int indexOf(String name) {
    return positions.getOrDefault(key(name), -1);
  }

  public boolean isRepeated(String name) {
    return repeated.contains(key(name));
  }

  public Optional<Column> find(String name) {
    int position = indexOf(name);
    return position < 0 ? Optional.empty() : Optional.of(all.get(position));
  }

  public Optional<Column> find(Symbol symbol) {
    return find(symbol.name());
  }

  public boolean has(Symbol symbol) {
    return find(symbol).isPresent();
  }

  /** The column of this name, or an error that offers the nearest one. */
  public Column require(String name, @Nullable Place place) {
    return find(name)
        .orElseThrow(
            () ->
                new AssayException(
                    place, "There is no column " + name + "." + hint(name, names())));
  }

  /** The nearest name, or else a few of those that exist. */
  public static String hint(String name, List<String> names) {
    List<String> known = names.stream().filter(each -> !Symbol.isInternal(each)).toList();
    String nearest = Names.didYouMean(name, known);
    if (!nearest.isEmpty() || known.isEmpty()) {
      return nearest;
    }
    return " The names are "
        + String.join(", ", known.subList(0, Math.min(12, known.size())))
        + (known.size() > 12 ? " and more." : ".");
  }

  /** The name, with as many underscores added as it takes for no column to have it. */
  public String unused(String name) {
    return indexOf(name) >= 0 ? unused(name + "_") : name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema schema && all.equals(schema.all);
  }

  @Override
  public int hashCode() {
    return all.hashCode();
  }

  @Override
  public String toString() {
    return columns().stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", "));
  }

  /** The column that a user named, or an error at that place. */
  public Column require(Expr.Name name) {
    return require(name.name(), name.spot().place());
  }
}
