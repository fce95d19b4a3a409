package dev.assay.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.report.Json;
import dev.assay.source.ReadOptions;
import dev.assay.sql.Dialect;
import dev.assay.testing.InFolder;
import dev.assay.testing.Programs;
import dev.assay.yaml.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Dataform's own compiler reads what Assay prints, offline, and Assay then runs what comes out. */
class DataformTest extends InFolder {
  private static final String WHY =
      "C:\\new\\u `it's` ${x} \\${y} {{ z }} */ config { js {\n---\n\\";
  private static final String TEXT = "a\\b ${x} `q` \"it's\" -- {{ y }}";

  private void export(String name, RecipeCompiler.Target target, String steps, String more) {
    Path recipe =
        write(
            name + ".recipe.yaml",
            "assay: 1\nparams: {least: {type: INT64, default: 0}}\nsource: raw.csv\nsteps:\n"
                + YamlText.block(
                    List.of(
                        Map.of("filter", "n >= @least", "why", WHY),
                        Map.of("set", Map.of("it's --", Dialect.BIGQUERY.string(TEXT)))))
                + steps
                + "\n"
                + more);
    write("project/definitions/" + name + ".sqlx", assay.compile(recipe, Optional.empty(), target));
  }

  private Json compileProject() throws IOException {
    Path program =
        Programs.find("dataform", "@dataform/cli and @dataform/core with npm --global")
            .toRealPath();
    Path core = program.getParent().resolveSibling("core");
    for (String file : List.of("package.json", "bundle.js")) {
      write("project/node_modules/@dataform/core/" + file, Files.readString(core.resolve(file)));
    }
    write("project/package.json", "{\"dependencies\": {\"@dataform/core\": \"3\"}}");
    write(
        "project/dataform.json",
        "{\"warehouse\": \"bigquery\", \"defaultDatabase\": \"p\", \"defaultSchema\": \"ds\", \"defaultLocation\": \"EU\", \"vars\": {\"least\": \"1\"}}");
    Programs.run(
        folder.resolve("project"),
        List.of("sh", "-c", "\"$0\" compile --json > ../graph.json", program));
    return Json.parse(Files.readString(folder.resolve("graph.json")));
  }

  private static Json action(Json graph, String list, String name) {
    return graph.get(list).elements().stream()
        .filter(each -> each.get("target").get("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private void table(String name, String csv) {
    write(name + ".csv", csv);
    assay.table(
        name,
        assay
            .source(name + ".csv")
            .withOptions(ReadOptions.of(Map.of("types", "n=STRING,k=STRING,v=STRING"))));
  }

  @Test
  void compilesAloneAndLoadsAsAssayDoes() throws IOException {
    write("raw.csv", "n,k,v\n1,a,x\n");
    String rename = "- rename: {k: \"key (1)\"}";
    export("whole", RecipeCompiler.Target.DATAFORM, "", "destination: {table: ds.whole}");
    export(
        "merged",
        RecipeCompiler.Target.DATAFORM,
        rename,
        "destination: {table: ds.merged, mode: merge, key: [\"key (1)\"]}");
    export(
        "growing",
        RecipeCompiler.Target.DATAFORM,
        "",
        "destination: {table: ds.growing, mode: incremental, column: n}");
    export(
        "prepared",
        RecipeCompiler.Target.DATAPREP,
        "- validate: n < 3",
        "rejects: {table: ds.errors}\ndestination: {table: ds.prepared}");
    Json graph = compileProject();

    table("ds.raw", "n,k,v\n0,z,below the variable\n1,a,x\n2,,y\n");
    String whole = action(graph, "tables", "whole").get("query").asText();
    assertThat(whole).contains("-- C:\\new\\u `it's` ${x} \\${y} {{ z }}");
    assertThat(lines(whole)).containsExactly("1|a|x|" + TEXT, "2|NULL|y|" + TEXT);
    Json prepared = action(graph, "dataPreparations", "prepared");
    assertThat(prepared.get("errorTable").get("name").asText()).isEqualTo("errors");
    assertThat(lines(prepared.get("query").asText())).isEqualTo(lines(whole));

    Json merged = action(graph, "tables", "merged");
    Json growing = action(graph, "tables", "growing");
    assay.sql("CREATE TABLE p.ds.merged AS " + merged.get("query").asText());
    assay.sql("CREATE TABLE p.ds.growing AS " + growing.get("query").asText());
    table("ds.raw", "n,k,v\n1,a,x\n2,,changed\n3,c,new\n");
    assertThat(
            lines(
                "SELECT "
                    + merged.get("uniqueKey").get(0).asText()
                    + ", v FROM ("
                    + merged.get("incrementalQuery").asText()
                    + ")"))
        .containsExactlyInAnyOrder("NULL|changed", "c|new");
    assertThat(
            lines(
                merged.get("incrementalPreOps").get(0).asText().replaceFirst("DELETE", "SELECT v")))
        .containsExactly("y");
    assertThat(lines("SELECT v FROM (" + growing.get("incrementalQuery").asText() + ")"))
        .containsExactlyInAnyOrder("changed", "new");

    table("ds.raw", "n,k,v\n1,,late\n5,,again\n");
    assertThatThrownBy(() -> lines(merged.get("query").asText()))
        .hasMessageContaining("repeats the key");
    assertThatThrownBy(() -> lines(growing.get("incrementalQuery").asText()))
        .hasMessageContaining("late");
  }
}
