package dev.assay.recipe.export;

import dev.assay.destination.Destination;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.RecipePlan;
import dev.assay.recipe.plan.SourceNames;
import dev.assay.report.Json;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A recipe as the {@code .dp.sqlx} file of a BigQuery data preparation. */
public final class DataPreparation {
  private final Placeholders code = new Placeholders();
  private final Job job;
  private final RecipePlan plan;
  private final Load load;
  private final PrintedSources sources;

  public DataPreparation(Job job, RecipePlan plan) {
    this.job = job;
    this.plan = plan;
    load = new Load(plan);
    sources =
        new PrintedSources(
            job, plan, PlainTarget.BIGQUERY, name -> code.token(Sqlx.defaultTable(name)));
  }

  public String text() {
    String config = Sqlx.config(config());
    String body = new PipeSyntax(plan, sources, code).text();
    if (plan.pipeline().allSteps().anyMatch(step -> !step.stage().guards().isEmpty())) {
      job.notice(
          "A data preparation does not stop, as a run does, at a join or lookup that multiplies rows, or at a correction whose row is gone.");
    }
    return config + code.fill(Sqlx.body(sources.notes() + body)) + "\n";
  }

  private List<String> config() {
    List<String> settings = new ArrayList<>(List.of("type: \"dataPreparation\""));
    settings.addAll(Sqlx.naming(load.nameParts(), "project", "dataset", "name"));
    plan.recipe()
        .rejects()
        .ifPresent(rejects -> settings.add("errorTable: {" + errorTable(rejects) + "}"));
    plan.recipe()
        .destination()
        .flatMap(this::loadMode)
        .ifPresent(mode -> settings.add("loadMode: {" + mode + "}"));
    return settings;
  }

  private static String errorTable(Destination rejects) {
    List<String> parts = Load.nameParts(rejects);
    return String.join(
        ", ",
        Sqlx.naming(
            parts.isEmpty() ? List.of(SourceNames.plain(rejects.name())) : parts,
            "project",
            "dataset",
            "name"));
  }

  private Optional<String> loadMode(Destination target) {
    return switch (target.mode()) {
      case REPLACE -> Optional.empty();
      case APPEND -> Optional.of("mode: \"APPEND\"");
      case MERGE ->
          Optional.of("mode: \"MERGE\", uniqueKey: " + Json.array(target.key(), this::column));
      case INCREMENTAL ->
          Optional.of(
              "mode: \"%s\", incrementalColumn: %s"
                  .formatted(
                      incrementalMode(target), Json.of(column(target.column().orElseThrow()))));
      case VIEW ->
          throw new AssayException(
              target.place(),
              "A data preparation writes a table. For a view, use --dialect dataform.");
    };
  }

  private static String incrementalMode(Destination target) {
    return switch (target.take()) {
      case GREATER -> "MAXIMUM";
      case UNSEEN -> "UNIQUE";
      case NEW ->
          throw new AssayException(
              target.place(),
              "A data preparation would lose the new rows that tie with the high mark. To accept that, set take: greater. Or use mode: merge, or --dialect dataform.");
    };
  }

  private String column(Expr.Name name) {
    return Dialect.BIGQUERY.columnName(plan.schema().require(name).name());
  }
}
