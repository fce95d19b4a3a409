package dev.assay.recipe.importing;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.Recipe;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlFile;
import java.nio.file.Path;
import java.util.Optional;

/** The job behind {@code assay import}. */
public final class Importer {
  private Importer() {}

  /** The text of a recipe that gives the same table as a {@code .dp.sqlx} or {@code .dp.yaml}. */
  public static String recipeOf(Job job, Path file) {
    String name = Schema.key(String.valueOf(file.getFileName()));
    Preparation preparation;
    if (name.endsWith(".sqlx")) {
      preparation = SqlxPreparation.read(job.folder().allow(file), job::notice);
    } else if (name.endsWith(".dp.yaml") || name.endsWith(".dp.yml")) {
      preparation = YamlPreparation.read(YamlFile.read(job.folder().allow(file)), job::notice);
    } else {
      throw new AssayException(
          file
              + " is not named like a BigQuery data preparation, which ends in .dp.sqlx or .dp.yaml.");
    }
    String recipe = preparation.recipe(String.valueOf(file.getFileName()));
    // A mistake is found now, and not at the first run.
    Recipe.of(
        job,
        YamlFile.parse(recipe, Path.of("the recipe of " + file.getFileName())),
        Optional.empty());
    return recipe;
  }
}
