package dev.assay.suite;

import dev.assay.Assay;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the suites share: a folder, and Assay open on it with the engine under test. */
public abstract class EngineSuite {
  @TempDir protected Path folder;
  protected Assay assay;
  protected final TestedEngine engine;
  private final List<Query> queries = new CopyOnWriteArrayList<>();

  protected EngineSuite(TestedEngine engine) {
    this.engine = engine;
  }

  @BeforeEach
  void open() {
    assay = Assay.open(engine.settings().directory(folder).watcher(queries::add));
  }

  @AfterEach
  void close() {
    // A test that lacks its server is skipped before Assay opens.
    if (assay != null) {
      assay.close();
    }
  }

  protected Path write(String name, String text) {
    return Fixtures.write(folder.resolve(name), text);
  }

  /** A name that no other test uses, in the engine's own storage. */
  protected String newTable() {
    return engine.table("t" + UUID.randomUUID().toString().replace("-", ""));
  }

  protected String newView() {
    return engine.view("v" + UUID.randomUUID().toString().replace("-", ""));
  }

  /** Copies a file into a table of the engine, and gives its location. */
  protected String stored(String csv) {
    String table = newTable();
    write("load.csv", csv);
    assay.run(
        write(
            "load.recipe.yaml",
            "{assay: 1, source: load.csv, steps: [], destination: {table: '" + table + "'}}"));
    queries.clear();
    return table;
  }

  /** Each row of a query, as its cells' text. */
  protected List<String> lines(String query) {
    return Fixtures.lines(assay.sql(query));
  }

  /** How often queries have read a table since it was stored. */
  protected long scansOf(String table) {
    return queries.stream()
        .map(query -> Sql.compile(query, Dialect.BIGQUERY).text())
        .mapToLong(
            text ->
                Pattern.compile(Pattern.quote(engine.nameInSql(table)))
                    .matcher(text)
                    .results()
                    .count())
        .sum();
  }
}
