package dev.assay.recipe.plan;

import dev.assay.recipe.step.Stage;
import dev.assay.sql.analysis.Lineage;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows the lineage of one step's query back through its stand-in tables, to the sources. */
final class StepTracer {
  private final String input;
  private final PlannedColumns before;
  private final Map<String, PlannedColumns> standIns = new HashMap<>();

  StepTracer(String input, PlannedColumns before) {
    this.input = input;
    this.before = before;
    standIns.put(input, before);
  }

  /** Gives the name for a side table's stand-in. */
  String add(PlannedColumns other) {
    String name = Symbol.of("other", standIns.size()).name();
    standIns.put(name, other);
    return name;
  }

  PlannedColumns columns(QueryAnalysis analysis, Stage stage) {
    List<PlannedColumn> columns = new ArrayList<>();
    List<Column> all = analysis.schema().all();
    for (int i = 0; i < all.size(); i++) {
      Column column = all.get(i);
      if (!column.isInternal()) {
        boolean hidden =
            before.schema().find(column.name()).filter(Column::hidden).isPresent()
                && stage.hides(column.name());
        columns.add(column(hidden ? column.asHidden() : column, analysis.columns().get(i)));
      }
    }
    return new PlannedColumns(columns);
  }

  private PlannedColumn column(Column column, Lineage lineage) {
    Dependence dependence = dependence(lineage);
    Optional<String> copyOf =
        inputColumns(lineage.copyOf()).stream()
            .findFirst()
            .filter(name -> lineage.inputs().size() == 1);
    return new PlannedColumn(
        column,
        dependence.reads(),
        copyOf,
        lineage.aggregated(),
        dependence.sources(),
        copyOf.flatMap(before::find).flatMap(PlannedColumn::original),
        dependence.volatility());
  }

  Dependence dependence(Lineage lineage) {
    return new Dependence(
        inputColumns(lineage.inputs()),
        sources(lineage.inputs()),
        lineage.inputs().stream()
            .flatMap(read -> behind(read).stream())
            .map(PlannedColumn::volatility)
            .reduce(lineage.volatility(), Volatility::and));
  }

  /** A table that a step's SQL names is a source itself. */
  Set<Read> sources(Set<Read> reads) {
    Set<Read> sources = new LinkedHashSet<>();
    for (Read read : reads) {
      if (standIns.containsKey(read.table())) {
        behind(read).ifPresent(column -> sources.addAll(column.sources()));
      } else {
        sources.add(read);
      }
    }
    return sources;
  }

  private Optional<PlannedColumn> behind(Read read) {
    return Optional.ofNullable(standIns.get(read.table()))
        .flatMap(table -> table.find(read.column()));
  }

  private Set<String> inputColumns(Set<Read> reads) {
    return reads.stream()
        .filter(read -> read.table().equals(input) && !Symbol.isInternal(read.column()))
        .map(Read::column)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
