package dev.assay.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.PlainDuckDb;
import dev.assay.testing.RandomRecipe;
import dev.assay.testing.RandomRecipe.Shape;
import dev.assay.testing.RandomRecipe.Variant;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must not change a recipe's result. {@code -Drecipes.cases} sets the number of recipes. */
class GeneratedRecipesTest {
  private static final String HOSTILE_COMMENT =
      "The _file_name, CURRENT_DATE() and RAND() are words; so are SELECT c0 c1 c4 ) OVER ( */ -- \\ ${x} {{ y }}\nand this.";

  private static final List<Shape> FILES =
      List.of(Shape.PLAIN, Shape.NO_HEADER, Shape.BARE_COMMAS, Shape.SEMICOLONS);

  @TempDir Path folder;
  private int folders;

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("recipes.cases", 8));
  }

  /** A run's rows in their order, and its accounts. */
  private record Ran(List<String> rows, List<Object> accounts) {}

  private static Path recipe(Path in, String text, String destination) {
    return Fixtures.write(in.resolve("r.recipe.yaml"), text + "destination: " + destination + "\n");
  }

  private static Ran run(Assay assay, Path in, String text, PlainDuckDb duck) throws SQLException {
    RunResult result = assay.run(recipe(in, text, "{path: out.parquet, allow_empty: true}"));
    return new Ran(
        duck.lines(in.resolve("out.parquet"), RandomRecipe.UNRELATED),
        result.steps().stream()
            .<Object>map(
                step ->
                    List.of(
                        step.counts(), List.copyOf(step.changed().values()), step.measureAfter()))
            .toList());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyVariantAndEveryWayOfRunningGivesTheSameRows(long seed) throws SQLException {
    Shape shape = FILES.get((int) (seed % FILES.size()));
    try (PlainDuckDb duck = new PlainDuckDb()) {
      Ran plain = inEveryWay(seed, new Variant(RandomRecipe.PLAIN_NAMES, "", false, shape), duck);
      Ran hostile =
          inEveryWay(
              seed,
              new Variant(RandomRecipe.HOSTILE_NAMES, HOSTILE_COMMENT, true, Shape.PLAIN),
              duck);
      assertThat(hostile).isEqualTo(plain);
    }
  }

  private Ran inEveryWay(long seed, Variant variant, PlainDuckDb duck) {
    Path in = folder.resolve("case" + folders++);
    String text = new RandomRecipe(seed, variant).write(in);
    try (Assay assay = Assay.open(new Settings().directory(in))) {
      Ran ran = run(assay, in, text, duck);
      String sql =
          assay.compile(
              in.resolve("r.recipe.yaml"), Optional.empty(), RecipeCompiler.Target.DUCKDB);
      assertThat(duck.lines(sql, RandomRecipe.UNRELATED))
          .as(text)
          .containsExactlyInAnyOrderElementsOf(ran.rows());
      assay.run(recipe(in, text, "{table: followed, mode: view}"));
      assay.sql("SELECT * FROM followed", Place.startOf("view"), in.resolve("view.parquet"));
      assertThat(duck.lines(in.resolve("view.parquet"), RandomRecipe.UNRELATED))
          .as(text)
          .containsExactlyInAnyOrderElementsOf(ran.rows());
      // The view has made a workspace, and with it a cache, which the run before has filled.
      assertThat(run(assay, in, text, duck)).as(text).isEqualTo(ran);
      return ran;
    } catch (AssayException | SQLException e) {
      throw new AssertionError(text, e);
    }
  }
}
