package dev.assay.recipe.export;

import dev.assay.job.Job;
import dev.assay.recipe.RecipePlan;
import dev.assay.report.Json;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;

/** A recipe as a SQLX file of Dataform. It names its sources itself, and needs no declarations. */
public final class DataformTable {
  private final Placeholders code = new Placeholders();
  private final Load load;
  private final PrintedSources sources;

  public DataformTable(Job job, RecipePlan plan) {
    load = new Load(plan);
    sources =
        new PrintedSources(
            job, plan, PlainTarget.BIGQUERY, name -> code.token(Sqlx.defaultTable(name)));
  }

  public String text() {
    Query query = code.withVariables(load.batch(sources), Sqlx::variable);
    String batch = Sql.script(query, Dialect.BIGQUERY).text();
    String body =
        load.fresh(code.token("${self()}"))
            .map(fresh -> incremental(batch, fresh))
            .orElseGet(() -> Sqlx.body(batch));
    return Sqlx.config(config()) + Sqlx.body(sources.notes()) + code.fill(body) + "\n";
  }

  private List<String> config() {
    List<String> settings = new ArrayList<>(List.of("type: \"" + load.kind() + "\""));
    settings.addAll(Sqlx.naming(load.nameParts(), "database", "schema", "name"));
    if (!load.keys().isEmpty()) {
      settings.add("uniqueKey: " + Json.array(load.keys(), key -> key));
    }
    return settings;
  }

  /** The query is a function, as the deletion before a merge needs it too. */
  private String incremental(String batch, String fresh) {
    String rows =
        """
        js {
        const rows = () => `WITH %1$s AS (
        %2$s
        )

        ${when(incremental(), `%3$s`, `SELECT * FROM %1$s`)}`;
        }

        """
            .formatted(Load.BATCH, Sqlx.literal(batch), Sqlx.literal(fresh));
    if (load.keys().isEmpty()) {
      return rows + "${rows()}";
    }
    String delete =
        Sqlx.literal(load.deleteNullKeys(code.token("${self()}"), code.token("${rows()}")));
    return rows + "pre_operations {\n${when(incremental(), `" + delete + "`)}\n}\n\n${rows()}";
  }
}
