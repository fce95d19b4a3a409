package dev.assay.connector.database;

import dev.assay.recipe.RunResult;
import dev.assay.suite.EngineSuite;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A test with a table of its own in a database. */
abstract class InDatabase extends EngineSuite {
  protected final TestedDatabase database;
  protected final String name = "t" + UUID.randomUUID().toString().replace("-", "");

  InDatabase(TestedDatabase database) {
    super(database);
    this.database = database;
  }

  protected String location() {
    return database.table(name);
  }

  /** Runs the database's own SQL, in which $t is this test's table. */
  protected List<String> direct(String... statements) {
    return database.run(
        Stream.of(statements).map(sql -> sql.replace("$t", name)).toArray(String[]::new));
  }

  /** Runs GoogleSQL, in which $t is this test's table. */
  protected List<String> ask(String query) {
    return lines(query.replace("$t", "`" + location() + "`"));
  }

  protected List<String> types() {
    return assay.sql("SELECT * FROM `" + location() + "`").schema().columns().stream()
        .map(column -> column.type().toString())
        .toList();
  }

  protected RunResult load(String csv, String options) {
    write("in.csv", csv);
    return assay.run(
        write(
            "r.recipe.yaml",
            "{assay: 1, source: in.csv, steps: [], destination: {table: '"
                + location()
                + "', "
                + options
                + "}}"));
  }

  protected Path recipe(String file, String source, String rest) {
    return write(file + ".recipe.yaml", "{assay: 1, source: '" + source + "', " + rest + "}");
  }

  protected static String into(String key, String table) {
    return key + ": {table: '" + table + "'}";
  }

  protected void copy(String source, String destination) {
    assay.run(
        recipe("copy", source, "steps: [{filter: n = 1}], " + into("destination", destination)));
  }
}
