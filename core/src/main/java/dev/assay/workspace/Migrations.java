package dev.assay.workspace;

import java.util.List;
import java.util.function.Consumer;

/** Brings a workspace's catalog from any earlier format to the present one. */
final class Migrations {
  /** The step at position N makes format N + 1. A step that has been released never changes. */
  private static final List<Consumer<Workspace>> STEPS =
      List.of(Migrations::create, Migrations::addRunRecords);

  static final int FORMAT = STEPS.size();

  private Migrations() {}

  /** All steps are one transaction, so a process that is killed leaves the old format whole. */
  static void apply(Workspace workspace) {
    workspace.execute("BEGIN IMMEDIATE");
    // Another process may have been first.
    STEPS.stream().skip(formatOf(workspace)).forEach(step -> step.accept(workspace));
    workspace.execute("PRAGMA user_version = " + FORMAT);
    workspace.execute("COMMIT");
  }

  static int formatOf(Workspace workspace) {
    return Integer.parseInt(workspace.execute("PRAGMA user_version").get(0).get(0));
  }

  private static void create(Workspace workspace) {
    workspace.execute(
        """
        CREATE TABLE relations (name TEXT PRIMARY KEY COLLATE NOCASE, kind TEXT NOT NULL,
          definition TEXT NOT NULL, expires INTEGER NOT NULL)""");
    workspace.execute(
        """
        CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,
          name TEXT NOT NULL, started INTEGER NOT NULL, millis INTEGER NOT NULL,
          status TEXT NOT NULL, result TEXT NOT NULL)""");
    workspace.execute(
        "CREATE TABLE entries (area TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (area, name))");
  }

  private static void addRunRecords(Workspace workspace) {
    for (String column : List.of("feed", "day", "data", "record")) {
      workspace.execute("ALTER TABLE runs ADD COLUMN " + column + " TEXT");
    }
    workspace.execute("CREATE INDEX runs_of_feed ON runs (feed, day)");
    FormatOneRuns.migrate(workspace);
  }
}
