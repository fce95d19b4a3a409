package dev.assay.sql.compile;

import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a FROM clause offers. */
final class Scope {
  /** A value under a name, which is empty for an unnamed column. */
  record Binding(String name, Typed value, boolean hidden) {}

  /** A table's alias. {@code value} is the element, where the table is an array. */
  record Range(String alias, List<Binding> columns, @Nullable Typed value) {}

  static final Scope EMPTY = new Scope(List.of(), List.of(), null);

  final List<Binding> columns;
  final List<Range> ranges;

  /** The position in the array, when the clause is one UNNEST. */
  final @Nullable Typed position;

  private final Map<String, List<Binding>> byName = new HashMap<>();

  Scope(List<Binding> columns, List<Range> ranges, @Nullable Typed position) {
    this.columns = columns;
    this.ranges = ranges;
    this.position = position;
    columns.forEach(
        column ->
            byName
                .computeIfAbsent(Schema.key(column.name()), name -> new ArrayList<>())
                .add(column));
  }

  static Scope of(List<Binding> columns, @Nullable String alias) {
    return new Scope(
        columns, alias == null ? List.of() : List.of(new Range(alias, columns, null)), null);
  }

  @Nullable Binding column(String name, Spot spot) {
    List<Binding> found = byName.getOrDefault(Schema.key(name), List.of());
    if (found.size() > 1) {
      throw new SqlException(
          spot,
          "More than one column is called "
              + name
              + ". Put its table's alias before it, or rename one.");
    }
    return found.isEmpty() ? null : found.get(0);
  }

  @Nullable Range range(String alias) {
    for (Range range : ranges) {
      if (range.alias().equalsIgnoreCase(alias)) {
        return range;
      }
    }
    return null;
  }

  List<Binding> visible() {
    return columns.stream().filter(column -> !column.hidden()).toList();
  }

  List<String> names() {
    return visible().stream().map(Binding::name).toList();
  }
}
