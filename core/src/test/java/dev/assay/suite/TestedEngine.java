package dev.assay.suite;

import dev.assay.session.Settings;

/** An engine, as the shared suites reach it. */
public interface TestedEngine {
  TestedEngine DUCKDB =
      new TestedEngine() {
        @Override
        public Settings settings() {
          return new Settings();
        }

        @Override
        public String table(String name) {
          return name;
        }
      };

  Settings settings();

  /** The location of a table in the engine's own storage. */
  String table(String name);

  /** The location of a view over such tables. */
  default String view(String name) {
    return table(name);
  }

  /** What the engine's SQL calls that table. */
  default String nameInSql(String location) {
    return location.substring(location.lastIndexOf('.') + 1);
  }
}
