package dev.assay.recipe.export;

import dev.assay.job.Job;
import dev.assay.recipe.RecipePlan;
import dev.assay.report.Json;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A recipe as a dbt model for BigQuery. It names its sources itself, and needs no other file. */
public final class DbtModel {
  private final Placeholders code = new Placeholders();
  private final Load load;
  private final PrintedSources sources;

  public DbtModel(Job job, RecipePlan plan) {
    load = new Load(plan);
    sources =
        new PrintedSources(
            job,
            plan,
            PlainTarget.BIGQUERY,
            name -> code.token("`{{ target.schema }}." + name + "`"));
  }

  public String text() {
    Query query = code.withVariables(load.batch(sources), DbtModel::variable);
    String batch = escaped(Sql.script(query, Dialect.BIGQUERY).text());
    String body =
        load.fresh(code.token("{{ this }}"))
            .map(
                fresh ->
                    """
                    WITH %1$s AS (
                    %2$s
                    )

                    {%% if is_incremental() %%}
                    %3$s
                    {%% else %%}
                    SELECT * FROM %1$s
                    {%% endif %%}"""
                        .formatted(Load.BATCH, batch, escaped(fresh)))
            .orElse(batch);
    return "{{ config(" + config() + ") }}\n\n" + sources.notes() + code.fill(body) + "\n";
  }

  private String config() {
    List<String> settings = new ArrayList<>(List.of("materialized='" + load.kind() + "'"));
    List<String> name = load.nameParts();
    if (!name.isEmpty()) {
      settings.add("alias='" + name.get(name.size() - 1) + "'");
    }
    if (!load.keys().isEmpty()) {
      String delete = load.deleteNullKeys("{{ this }}", "{{ sql }}");
      settings.add("unique_key=" + Json.array(load.keys(), key -> key));
      settings.add("pre_hook=" + Json.of("{% if is_incremental() %}" + delete + "{% endif %}"));
    }
    return String.join(settings.size() > 2 ? ",\n  " : ", ", settings);
  }

  private static String variable(Parameter parameter) {
    Optional<String> otherwise =
        Placeholders.isRunDate(parameter)
            ? Optional.of("run_started_at.strftime('%Y-%m-%d')")
            : Placeholders.defaultOf(parameter).map(value -> Json.of(value).toString());
    return "{{ var('%s'%s) | string | tojson }}"
        .formatted(parameter.name(), otherwise.map(value -> ", " + value).orElse(""));
  }

  /** SQL in which Jinja finds nothing of its own. */
  private static String escaped(String sql) {
    return sql.replaceAll("\\{([{%#])", "{{ '{$1' }}");
  }
}
