package dev.assay.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.PlainDuckDb;
import dev.assay.testing.RandomRecipe;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Spark itself runs what {@code compile} prints for it, and gives the rows of a run. */
class CompiledRecipesTest {
  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("recipes.cases", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onGeneratedRecipes(long seed) throws SQLException {
    RandomRecipe generated =
        new RandomRecipe(
            seed,
            new RandomRecipe.Variant(
                RandomRecipe.HOSTILE_NAMES, "${x} */", false, RandomRecipe.Shape.UNORDERED));
    Path recipe =
        Fixtures.write(
            folder.resolve("r.recipe.yaml"),
            generated.write(folder) + "destination: {path: out.parquet, allow_empty: true}");
    String sql;
    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      assay.run(recipe);
      sql = assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.SPARK);
    }
    SparkSession spark = LocalSpark.SESSION.newSession();
    AssayOnSpark.registerFunctions(spark);
    for (String table : List.of("t", "side")) {
      spark
          .read()
          .option("header", true)
          .option("escape", "\"")
          .csv(folder.resolve(table + ".csv").toString())
          .createOrReplaceTempView(table);
    }
    try (PlainDuckDb duck = new PlainDuckDb()) {
      assertThat(spark.sql(sql).collectAsList())
          .as(sql)
          .map(row -> PlainDuckDb.line(IntStream.range(0, row.size()).mapToObj(row::get).toList()))
          .containsExactlyInAnyOrderElementsOf(duck.lines(folder.resolve("out.parquet"), ""));
    }
  }
}
