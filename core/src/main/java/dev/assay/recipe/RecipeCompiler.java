package dev.assay.recipe;

import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.recipe.export.DataPreparation;
import dev.assay.recipe.export.DataformTable;
import dev.assay.recipe.export.DbtModel;
import dev.assay.recipe.export.PlainTarget;
import dev.assay.source.SourceSpec;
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
                case BIGQUERY -> PlainTarget.BIGQUERY.script(job, plan);
                case DUCKDB -> PlainTarget.DUCKDB.script(job, plan);
                case SPARK -> PlainTarget.SPARK.script(job, plan);
                case DBT -> new DbtModel(job, plan).text();
                case DATAFORM -> new DataformTable(job, plan).text();
                case DATAPREP -> new DataPreparation(job, plan).text();
              };
          return job.session().secrets().maskSql(text);
        });
  }
}
