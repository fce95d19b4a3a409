package dev.assay.recipe.export;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.job.Job;
import dev.assay.recipe.RecipePlan;
import dev.assay.recipe.plan.PlainQuery;
import dev.assay.recipe.plan.SourceNames;
import dev.assay.recipe.plan.SourceRows;
import dev.assay.recipe.step.RowStage;
import dev.assay.report.Addresses;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads a recipe's sources in SQL that runs without Assay, and says where it cannot. */
final class PrintedSources {
  private final Job job;
  private final RecipePlan plan;
  private final PlainTarget target;
  private final UnaryOperator<String> loadedAs;
  private final SourceNames names = new SourceNames();
  private final Set<String> notes = new LinkedHashSet<>();

  /** {@code loadedAs} gives the SQL for the table that a file has been loaded to, by its name. */
  PrintedSources(Job job, RecipePlan plan, PlainTarget target, UnaryOperator<String> loadedAs) {
    this.job = job;
    this.plan = plan;
    this.target = target;
    this.loadedAs = loadedAs;
  }

  /** A source, with its text converted as an analyst would write it. */
  RowStage start(SourceRows source) {
    if (standalone(source).isPresent()) {
      return plan.usesOrder() ? reading(source).numbering() : reading(source);
    }
    plan.firstRelyingOnOrder().ifPresent(step -> job.notice(PlainQuery.NO_FILE_ORDER));
    return reading(source);
  }

  private Optional<Table> standalone(SourceRows source) {
    return target.readsFiles() ? source.typed().source().standalone() : Optional.empty();
  }

  private RowStage reading(SourceRows source) {
    return source
        .stage(
            standalone(source).orElseGet(() -> table(source)),
            column -> value(source.typed(), column))
        .rejecting(source.misfits());
  }

  /**
   * A plain cast raises at a bad cell. Where those are rejected, any spelling is read, as by a run.
   */
  private Expr value(TypedSource typed, String column) {
    return target.readsFiles()
            && typed.misfit(column).filter(when -> !when.equals(Sql.FALSE)).isPresent()
        ? typed.value(column)
        : typed.plainValue(column);
  }

  /** A query in which the tables that a step's own SQL names are read like the sources. */
  Query withNamedTables(Query query) {
    return Trees.rewriteTables(query, this::printed);
  }

  Expr withNamedTables(Expr expr) {
    return Trees.rewriteTables(expr, this::printed);
  }

  private From printed(From from) {
    if (!(from instanceof From.Named named) || named.catalog().find(named.name()).isEmpty()) {
      return from;
    }
    SourceSpec spec = new SourceSpec(named.name(), plan.recipe().base(), ReadOptions.NONE);
    SourceRows source = SourceRows.whole(job, spec);
    String alias = named.name().substring(named.name().lastIndexOf('.') + 1);
    return new From.Derived(
        reading(source).query(List.of()), requireNonNullElse(named.alias(), alias));
  }

  /** Comment lines on the sources that the SQL does not read itself. */
  String notes() {
    return notes.stream()
        .map(note -> "-- " + note.replaceAll("\\R|[{$]", " ") + "\n")
        .collect(joining());
  }

  private Table table(SourceRows source) {
    String name = names.of(source);
    Dialect dialect = target.dialect();
    List<Column> columns =
        source.raw().schema().all().stream()
            .filter(column -> !column.hidden() || (source.withFileName() && !column.isInternal()))
            .toList();
    List<String> labels =
        columns.stream()
            .map(
                column ->
                    dialect.identifier(
                        column.hidden() ? column.name() : dialect.columnName(column.name())))
            .toList();
    return new Table(name, new Schema(columns), new Table.Stored(relation(source, name), labels));
  }

  private String relation(SourceRows source, String name) {
    String location = source.shown();
    if (!Locations.namesFiles(source.spec())
        && !Addresses.tableName(location).matches("(?s).*(://|#).*")) {
      return target.table(Addresses.tableName(location));
    }

    if (target.readsFiles()) {
      String note =
          "SQL cannot read %s as Assay does. Load its cells, as written, to the table %s first."
              .formatted(location, name);
      job.notice(note);
      notes.add(note);
    } else {
      notes.add(name + " is " + location + ", loaded as a table with its cells as written.");
    }
    return loadedAs.apply(name);
  }
}
