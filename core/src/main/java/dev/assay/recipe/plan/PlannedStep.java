package dev.assay.recipe.plan;

import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.sql.analysis.Read;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step that has been type-checked, with what it reads and writes.
 *
 * @param number its place in the pipeline, from 1
 * @param stage the step over stand-ins for its tables: to be looked at, and never run
 * @param others the plans of its side tables, in the order of {@link Action#others}
 * @param rows what it reads to decide which rows there are
 * @param asText the columns of sources whose cells it needs as written
 */
public record PlannedStep(
    int number,
    Step step,
    Stage stage,
    PlannedColumns before,
    PlannedColumns after,
    List<PipelinePlan> others,
    Dependence rows,
    Set<Read> asText) {
  /** The columns that it gives new values, or new names. */
  public List<String> writes() {
    return after.stream().filter(PlannedColumn::isWritten).map(PlannedColumn::name).toList();
  }

  /** The columns of its input that it does more with than pass on. */
  public Set<String> reads() {
    return Stream.concat(
            after.stream()
                .filter(PlannedColumn::isWritten)
                .flatMap(column -> column.reads().stream()),
            rows.reads().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public boolean keepsOrder() {
    return stage.keepsOrder();
  }

  /** Whether a row of its result may depend on several of its input's. */
  public boolean combinesRows() {
    boolean ofItsRow = stage instanceof RowStage each && each.reach() != RowStage.Reach.WINDOW;
    return !ofItsRow && step.action().combinesRows();
  }

  /** Whether each row of its result is one row of its input, by the same number. */
  public boolean keepsRows() {
    return stage instanceof RowStage each && each.reach() != RowStage.Reach.NEW_ROWS;
  }

  /** The name that a column of its input goes on under, if it goes on. */
  public Optional<String> successor(String column) {
    Optional<PlannedColumn> same = after.find(column);
    boolean assigned =
        stage instanceof RowStage each
            && each.assignments().stream().anyMatch(set -> set.column().equalsIgnoreCase(column));
    return same.filter(own -> assigned || own.copyOf().isEmpty() || !own.isWritten())
        .or(
            () ->
                after.stream()
                    .filter(other -> other.copyOf().filter(column::equalsIgnoreCase).isPresent())
                    .findFirst())
        .or(() -> same)
        .map(PlannedColumn::name);
  }
}
