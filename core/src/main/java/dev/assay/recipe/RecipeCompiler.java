package dev.assay.recipe;

import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.recipe.export.DataPreparation;
import dev.assay.recipe.export.DataformTable;
import dev.assay.recipe.export.DbtModel;
import dev.assay.recipe.export.PrintedSources;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Trees;
import java.nio.file.Path;
import java.util.Optional;

/** Prints a recipe as SQL, to run without Assay. */
public final class RecipeCompiler {
  /** The forms that a recipe can be printed in. The last three wrap BigQuery's SQL. */
  public enum Target {
    BIGQUERY,
    DUCKDB,
    SPARK,
    DBT,
    DATAFORM,
    DATAPREP
  }

  private static final String JAVA_ON_DUCKDB =
      """
      -- Assay computes rare values in Java. Without it, such a value stops the query.
      CREATE OR REPLACE TEMP MACRO assay_call(f, a, b, c, d, e) AS
        CASE WHEN a || b || c || d || e IS NOT NULL THEN CAST(error('Only Assay can compute ' || f || ' of ' || a) AS VARCHAR) END;

      """;
  private static final String JAVA_ON_SPARK =
      "-- First call dev.assay.spark.AssayOnSpark.registerFunctions(spark).\n";

  private RecipeCompiler() {}

  public static String compile(Job job, Path file, Optional<SourceSpec> source, Target target) {
    return compile(job, Recipe.withOpenParameters(job, file, source), target);
  }

  public static String compile(Job job, Recipe recipe, Target target) {
    return job.read(
        () -> {
          // The SQL has no guards that could put a type right later, so all rows judge them now.
          var unused = new Verifier(job).verified(() -> RecipePlan.of(job, recipe).query());
          RecipePlan plan = RecipePlan.of(job, recipe);
          String text =
              switch (target) {
                case BIGQUERY -> forEngine(job, plan, Dialect.BIGQUERY, "");
                case DUCKDB -> forEngine(job, plan, Dialect.DUCKDB, JAVA_ON_DUCKDB);
                case SPARK -> forEngine(job, plan, Dialect.SPARK, JAVA_ON_SPARK);
                case DBT -> new DbtModel(job, plan).text();
                case DATAFORM -> new DataformTable(job, plan).text();
                case DATAPREP -> new DataPreparation(job, plan).text();
              };
          return job.session().secrets().mask(text);
        });
  }

  private static String forEngine(Job job, RecipePlan plan, Dialect dialect, String ifJava) {
    PrintedSources sources = new PrintedSources(job, plan, dialect, dialect::identifier);
    Query query =
        Trees.rewrite(
            sources.withNamedTables(plan.steps(sources::start).guardedResult()),
            node ->
                node instanceof Expr.Param param && param.bound() != null
                    ? new Expr.Param(param.name(), param.bound().leftOpen(), param.spot())
                    : node);
    Compiled compiled = Sql.script(query, dialect);
    return sources.notes() + (compiled.callsJava() ? ifJava : "") + compiled.text() + "\n";
  }
}
