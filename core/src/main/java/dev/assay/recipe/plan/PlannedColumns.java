package dev.assay.recipe.plan;

import dev.assay.destination.VolatileColumns;
import dev.assay.source.type.Keys;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns between two steps, the hidden ones too. */
public final class PlannedColumns {
  private final Map<String, PlannedColumn> byName = new LinkedHashMap<>();
  private final Schema schema;

  PlannedColumns(List<PlannedColumn> columns) {
    columns.forEach(column -> byName.put(Schema.key(column.name()), column));
    schema = new Schema(columns.stream().map(PlannedColumn::column).toList());
  }

  public Schema schema() {
    return schema;
  }

  public Stream<PlannedColumn> stream() {
    return byName.values().stream();
  }

  public Optional<PlannedColumn> find(String name) {
    return Optional.ofNullable(byName.get(Schema.key(name)));
  }

  /** The source's columns behind a key. A computed one gets a name that no source has. */
  public Keys.Side key(SourceRows source, List<String> names) {
    String computed = Symbol.of("computed").name();
    return new Keys.Side(
        source.typed(),
        names.stream()
            .map(name -> find(name).flatMap(PlannedColumn::original).orElse(computed))
            .toList());
  }

  /** Those that differ from run to run. */
  public VolatileColumns varying() {
    return new VolatileColumns(keys(column -> true), keys(column -> !column.sources().isEmpty()));
  }

  private Set<String> keys(Predicate<PlannedColumn> test) {
    return stream()
        .filter(column -> !column.volatility().isStable() && test.test(column))
        .map(column -> Schema.key(column.name()))
        .collect(Collectors.toSet());
  }
}
