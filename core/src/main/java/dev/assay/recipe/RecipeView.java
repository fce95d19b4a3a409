package dev.assay.recipe;

import dev.assay.connector.StoredDefinitions;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.plan.SourceNames;
import dev.assay.recipe.plan.SourceRows;
import dev.assay.recipe.step.RowStage;
import dev.assay.report.Json;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A recipe as GoogleSQL over its sources' names: what a run reports, and what a view stores. */
final class RecipeView {
  private final Job job;
  private final RecipePlan plan;
  private final SourceNames names = new SourceNames();

  RecipeView(Job job, RecipePlan plan) {
    this.job = job;
    this.plan = plan;
  }

  /** The steps alone, over tables that have the types which Assay reads the sources with. */
  String text() {
    return job.session().secrets().maskSql(Sql.text(plan.steps(this::named).result()));
  }

  /** For the workspace, where the view's files are read in their order, as by a run. */
  Json definition() {
    job.folder().requireWorkspace();
    Query query =
        plan.steps(source -> plan.usesOrder() ? named(source).numbering() : named(source))
            .guardedResult();
    return new StoredDefinitions(job.folder())
        .viewDefinition(
            Sql.text(Sql.withValues(withRowNamedApart(query))),
            plan.recipe().base().toAbsolutePath(),
            names.all());
  }

  /** Text has no symbols, so the rows' number gets a name that no column has at any step. */
  private Query withRowNamedApart(Query query) {
    Set<String> taken = new HashSet<>();
    plan.pipeline()
        .withOthers()
        .flatMap(
            each ->
                Stream.concat(
                    Stream.of(each.start()), each.steps().stream().map(PlannedStep::after)))
        .forEach(columns -> columns.schema().names().forEach(name -> taken.add(Schema.key(name))));
    String apart =
        Stream.iterate(Symbol.shown(Symbol.ROW.name()), name -> name + "_")
            .filter(name -> !taken.contains(name))
            .findFirst()
            .orElseThrow();
    return Trees.rewrite(
        query, node -> renamed(node, name -> name.equals(Symbol.ROW.name()) ? apart : name));
  }

  private static Expr renamed(Expr node, UnaryOperator<String> change) {
    if (node instanceof Expr.Name column) {
      return new Expr.Name(change.apply(column.name()), column.spot());
    } else if (node instanceof Expr.Field field) {
      return new Expr.Field(field.of(), change.apply(field.name()), field.spot());
    } else if (node instanceof Expr.Alias item) {
      return new Expr.Alias(item.value(), change.apply(item.name()));
    } else if (node instanceof Expr.Star star) {
      return new Expr.Star(
          star.of(),
          star.except().stream().map(change).toList(),
          star.replace(),
          star.renamed(),
          star.spot());
    }
    return node;
  }

  /** For an engine that keeps views of its own. */
  Query overEngineTables() {
    for (PipelinePlan each : plan.pipeline().withOthers().toList()) {
      if (!each.source().typed().source().files().isEmpty()) {
        throw new AssayException(
            each.pipeline().place(),
            "A view on this engine cannot follow the local file "
                + each.source().spec().location()
                + ". Load it to a table first.");
      }
    }
    return plan.steps(SourceRows::stage).guardedResult();
  }

  private RowStage named(SourceRows source) {
    From table =
        new From.Named(
            names.of(source), null, name -> Optional.of(source.typed().table()), Spot.NONE);
    List<Expr> items =
        source.withFileName()
            ? List.of(Expr.Star.ALL, Sql.as(Sql.column(Source.FILE_NAME), Source.FILE_NAME))
            : List.of(Expr.Star.ALL);
    return RowStage.of(table, items, RowStage.Reach.OWN_ROW);
  }
}
