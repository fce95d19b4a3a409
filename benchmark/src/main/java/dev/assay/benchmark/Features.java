package dev.assay.benchmark;

import dev.assay.Assay;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.Settings;
import dev.assay.suggest.Asker;
import dev.assay.suggest.Suggester;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The features that are timed. Each method lays out its files in a folder of the workspace. */
record Features(Sales sales, Path root, Path folder) {
  private static final String STEPS = "[{filter: quantity > 0}, {set: {total: price * quantity}}]";
  private static final String MEASURE = "measure: {sum: price * quantity}\n";
  private static final int EARLIER_RUNS = 8;

  static Map<String, Function<Features, Feature>> all() {
    Map<String, Function<Features, Feature>> all = new LinkedHashMap<>();
    for (String ending : Sales.ENDINGS) {
      all.put("profile " + ending, each -> each.profile(ending));
    }
    all.put("profile --cells", Features::cells);
    for (String ending : List.of("csv", "parquet", "db#sales")) {
      for (String mode : List.of("replace", "append", "incremental", "merge")) {
        all.put(mode + " " + ending, each -> each.write(mode, ending));
      }
    }
    all.put("suggest", Features::suggest);
    all.put("fill", Features::fill);
    all.put("ask", Features::ask);
    all.put("script", Features::script);
    all.put("DML", Features::dml);
    all.put("build", Features::build);
    all.put("lineage", Features::lineage);
    all.put("compare", Features::compare);
    all.put("reconcile", Features::reconcile);
    all.put("drift", Features::drift);
    all.put("history", Features::history);
    return all;
  }

  private Feature profile(String ending) {
    String table = place(ending);
    return Feature.of(assay -> assay.profile(table), "profile", table)
        .onPage(studio -> studio.get("/profile/body", table));
  }

  private Feature cells() {
    String table = place("csv");
    ProfileOptions options = ProfileOptions.DEFAULT.withCells(folder.resolve("cells.csv"));
    return Feature.of(
        assay -> assay.profile(assay.source(table), options),
        "profile",
        table,
        "--cells",
        name("cells.csv"));
  }

  /** A tenth as many rows as are stored. In the modes that allow it, half of them are there. */
  private Feature write(String mode, String ending) {
    int rows = sales.rows();
    int first = mode.equals("append") ? rows : rows - rows / 20;
    int end = first + rows / 10;
    String stored = mode.equals("replace") ? name("new." + ending) : place(ending);
    Sales.write(mode.equals("replace") ? 0 : first, end, folder.resolve("batch.csv"));
    String recipe =
        file(
            "load.recipe.yaml",
            "{assay: 1, source: batch.csv, steps: [{filter: quantity > 0}], destination: {%s: '%s', mode: %s%s}}"
                .formatted(
                    ending.contains("#") ? "table" : "path",
                    stored.substring(name("").length()),
                    mode,
                    Map.of("incremental", ", column: id", "merge", ", key: [id]")
                        .getOrDefault(mode, "")));
    return Feature.of(assay -> assay.run(root.resolve(recipe)), "run", recipe)
        .onPage(
            studio -> {
              String version = StudioClient.hidden("version", studio.get("/steps", recipe));
              studio.post("/run/start", recipe, StudioClient.field("saved", version));
            })
        .leaving(end, stored);
  }

  private Feature suggest() {
    String table = place("csv");
    return Feature.of(
            assay -> assay.suggest(assay.source(table), Suggester.Options.DEFAULT),
            "suggest",
            table)
        .onPage(studio -> studio.get("/suggest/column", table));
  }

  private Feature fill() {
    String table = name("examples.csv");
    Data.export(
        "SELECT *, IF(id < 3, CONCAT(shop, '/', SUBSTR(sku, 5)), NULL) AS code FROM t ORDER BY id",
        sales.file("csv"),
        root.resolve(table));
    Optional<Path> filled = Optional.of(folder.resolve("filled.csv"));
    return Feature.of(
            assay -> assay.fill(assay.source(table), "code", filled),
            "fill",
            table,
            "--column",
            "code",
            "-o",
            name("filled.csv"))
        .leaving(sales.rows(), name("filled.csv"));
  }

  private Feature ask() {
    String table = place("csv");
    String words = "remove rows where price is below 10";
    Asker.Request request = new Asker.Request(words, Optional.empty(), Optional.empty(), false);
    return Feature.of(assay -> assay.ask(assay.source(table), request), "ask", table, words)
        .onPage(studio -> studio.post("/suggest/ask", table, StudioClient.field("words", words)));
  }

  private Feature script() {
    return sql(
        """
        DECLARE n INT64 DEFAULT 0;
        DECLARE total NUMERIC DEFAULT 0;
        CREATE TEMP TABLE sold AS SELECT * FROM `%s`;
        WHILE n < 20 DO
          SET total = total + (SELECT SUM(price) FROM sold WHERE MOD(id, 20) = n);
          SET n = n + 1;
        END WHILE;
        SELECT total"""
            .formatted(place("csv")));
  }

  private Feature dml() {
    String table = "shop." + folder.getFileName();
    return sql("""
            CREATE TABLE %1$s AS SELECT * FROM `%2$s`;
            UPDATE %1$s SET price = price + 1 WHERE quantity = 5;
            DELETE %1$s WHERE MOD(id, 10) = 0;
            MERGE %1$s AS t USING `%2$s` AS s ON t.id = s.id WHEN NOT MATCHED THEN INSERT ROW;
            SELECT COUNT(*) FROM %1$s"""
            .formatted(table, place("csv")))
        .leaving(sales.rows(), table);
  }

  private static Feature sql(String script) {
    return Feature.of(assay -> assay.sql(script), "sql", script)
        .onPage(studio -> studio.post("/query/run", "", StudioClient.field("sql", script)));
  }

  private Feature build() {
    project();
    return Feature.of(assay -> assay.build(root), "build")
        .onPage(studio -> studio.post("/project/build", "", ""))
        .leaving(5, name("sizes.csv"));
  }

  private Feature lineage() {
    project();
    return Feature.of(assay -> assay.lineage(root), "lineage")
        .onPage(studio -> studio.post("/project/lineage", "", ""));
  }

  /** A recipe, and a check and a summary of what it writes. */
  private void project() {
    place("csv");
    String recipe = "{assay: 1, source: %s, steps: %s, destination: {path: %s}}";
    file("clean.recipe.yaml", recipe.formatted("sales.csv", STEPS, "clean.parquet"));
    file("clean.checks.yaml", "assay: 1\nsource: clean.parquet\nkey: [id]\n" + MEASURE);
    String summary = "[{sql: 'SELECT quantity, SUM(total) AS total FROM input GROUP BY 1'}]";
    file("sizes.recipe.yaml", recipe.formatted("clean.parquet", summary, "sizes.csv"));
  }

  private Feature compare() {
    String first = place("csv");
    String second = later();
    return Feature.of(
        assay -> assay.compare(assay.source(first), assay.source(second), List.of("id")),
        "compare",
        first,
        second,
        "--key",
        "id");
  }

  private Feature reconcile() {
    later();
    return check("{name: same, reconcile: {by: [receipt], sum: price, with: later.csv}}");
  }

  private Feature drift() {
    Feature check = check("{name: usual, drift: {}}");
    Path checks = folder.resolve("sales.checks.yaml");
    for (int run = 1; run <= EARLIER_RUNS; run++) {
      Path earlier = folder.resolve("earlier" + run + ".csv");
      Sales.write(run, 600 + 2 * run, earlier);
      Settings settings = new Settings().directory(root).runDate(LocalDate.of(2026, 10, run));
      try (Assay assay = Assay.open(settings)) {
        assay.check(checks, Optional.of(assay.source(earlier.toString())), Optional.empty());
      }
    }
    return check;
  }

  private Feature history() {
    String feed = drift().command().get(1);
    return Feature.of(assay -> assay.history(Optional.of(feed), Optional.empty()), "history", feed)
        .onPage(studio -> studio.get("/history", feed));
  }

  private Feature check(String rule) {
    place("csv");
    String checks =
        file(
            "sales.checks.yaml",
            "assay: 1\nsource: sales.csv\n" + MEASURE + "rules: [" + rule + "]\n");
    return Feature.of(assay -> assay.check(root.resolve(checks)), "check", checks)
        .onPage(studio -> studio.get("/verdict/body", checks));
  }

  /** The same table, but for a hundredth of its rows at each end. */
  private String later() {
    int shift = sales.rows() / 100;
    Sales.write(shift, sales.rows() + shift, folder.resolve("later.csv"));
    return name("later.csv");
  }

  /** Copies the sales here in one format, and gives their location. */
  private String place(String ending) {
    String fileEnding = ending.replaceFirst("#.*", "");
    try {
      Files.copy(sales.file(fileEnding), folder.resolve("sales." + fileEnding));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return name("sales." + ending);
  }

  private String file(String name, String text) {
    try {
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return name(name);
  }

  /** A file of the folder, as it is named from the workspace. */
  private String name(String file) {
    return folder.getFileName() + "/" + file;
  }
}
