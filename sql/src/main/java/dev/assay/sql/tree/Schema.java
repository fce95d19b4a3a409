package dev.assay.sql.tree;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.error.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns of a table or result, in order. Names are found in any case. */
public final class Schema {
  private final List<Column> all;
  private final List<Column> visible = new ArrayList<>();
  private final Map<String, Column> byName = new HashMap<>();

  public Schema(List<Column> all) {
    this.all = List.copyOf(all);
    for (Column column : all) {
      byName.putIfAbsent(key(column.name()), column);
      if (!column.hidden()) {
        visible.add(column);
      }
    }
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
    return Collections.unmodifiableList(visible);
  }

  public List<String> names() {
    return visible.stream().map(Column::name).toList();
  }

  public Optional<Column> find(String name) {
    return Optional.ofNullable(byName.get(key(name)));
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
    return find(name).isPresent() ? unused(name + "_") : name;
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
    return visible.stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", "));
  }

  /** The column that a user named, or an error at that place. */
  public Column require(Expr.Name name) {
    return require(name.name(), name.spot().place());
  }
}
