package dev.assay.query;

import dev.assay.connector.TableDeclaration;
import dev.assay.connector.WorkspaceConnector;
import dev.assay.job.Job;
import dev.assay.report.Addresses;
import dev.assay.report.Figures;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Dml;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import java.util.Optional;

/** Runs one INSERT, UPDATE, DELETE, MERGE or TRUNCATE, as a whole or not at all. */
final class DmlRunner {
  private final ScriptRun run;
  private final Session session;
  private final Dml statement;

  DmlRunner(ScriptRun run, Dml statement) {
    this.run = run;
    this.statement = statement;
    session = run.session();
  }

  /** Gives the number of rows that it added, changed or removed. */
  long run() {
    NamedRelation target = target();
    // The table must go to the engine that the other sources need.
    statement.queries().stream()
        .flatMap(query -> Trees.tablesNamed(query).stream())
        .forEach(table -> session.engines().follow(table.name()));
    return target.change(job -> change(job, target));
  }

  private NamedRelation target() {
    String name = statement.table().name();
    boolean outside =
        Relations.match(name, session.namedTables().given().keySet()).isPresent()
            || name.contains("/")
            || name.contains("#")
            || Locations.namesFiles(session.folder().spec(name));
    return NamedRelation.existing(run, name, outside)
        .orElseThrow(
            () ->
                wrong(
                    outside
                        ? " is not one table of the workspace, and DML changes nothing else, least of all a file. Copy it with CREATE TABLE name AS SELECT, or use a recipe."
                        : " is no table of the workspace. Write its dataset too, or make it with CREATE TABLE."));
  }

  private long change(Job job, NamedRelation target) {
    StoredRelation old = target.current().orElseThrow(() -> wrong(" has just been dropped."));
    if (!old.isTable()) {
      throw wrong(" holds no rows of its own, and DML changes only a table.");
    }
    if (old.kind() == Ddl.Kind.SNAPSHOT_TABLE) {
      throw wrong(
          " is a snapshot, which never changes. Make a table of it with CREATE TABLE name CLONE.");
    }
    job.catalog().stopCaching();
    TableDeclaration declared = TableDeclaration.of(old);
    Table rows =
        job.isDryRun() && !target.temporary()
            ? job.catalog().stored(old.name()).table()
            : WorkspaceConnector.rowsOf(old.name(), old, session);
    RowEdits edits = new RowEdits(run, rows, declared.columnsOf(rows.schema()));
    new DmlPlanner(edits, statement.table()).plan(statement);
    if (job.isDryRun()) {
      edits.estimate();
      return 0;
    }
    long count = edits.count();
    if (count > 0) {
      String file = run.commits().write(job, edits.result(), target.temporary());
      target.becomes(
          Optional.of(old.with(declared.with(edits.columns()).definition(file))),
          "Changed " + Figures.count(count, "row") + " of " + old.name() + ".");
    }
    return count;
  }

  private SqlException wrong(String problem) {
    return new SqlException(
        statement.table().spot(), Addresses.withoutSecrets(statement.table().name()) + problem);
  }
}
