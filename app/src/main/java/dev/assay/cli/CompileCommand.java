package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.Assay;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.report.Json;
import dev.assay.session.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(header = "Print a recipe as SQL, one named CTE a step.")
final class CompileCommand extends AssayCommand {
  @Parameters(paramLabel = "FILE", description = "The recipe.")
  String file = "";

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description = "bigquery (the default), duckdb, spark, dbt, dataform or dataprep.")
  RecipeCompiler.@Nullable Target dialect;

  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      description = "Compile for this source instead of the file's own.")
  @Nullable String source;

  @Mixin SourceOptions reading = new SourceOptions();

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings);
  }

  @Override
  List<String> formats() {
    return List.of("text", "json", "dbt", "dataform");
  }

  @Override
  int run(Assay assay) {
    RecipeCompiler.Target target =
        format().equals("dbt")
            ? RecipeCompiler.Target.DBT
            : format().equals("dataform")
                ? RecipeCompiler.Target.DATAFORM
                : requireNonNullElse(dialect, targetOfOutput());
    String sql = assay.compile(path(file), reading.ofOptional(assay, source), target);
    emit(format().equals("json") ? Json.object().put("sql", sql).pretty() + "\n" : sql);
    return Main.DONE;
  }

  private RecipeCompiler.Target targetOfOutput() {
    String name = String.valueOf(output);
    if (name.endsWith(".dp.sqlx")) {
      return RecipeCompiler.Target.DATAPREP;
    }
    return name.endsWith(".sqlx") ? RecipeCompiler.Target.DATAFORM : RecipeCompiler.Target.BIGQUERY;
  }
}
