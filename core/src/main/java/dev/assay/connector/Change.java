package dev.assay.connector;

import dev.assay.engine.Engine;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import java.util.List;

/** What a write does to a table. Its values have been found to fit the types of their columns. */
public sealed interface Change {
  /**
   * The columns that are written. The table's own come first, in its order, less the {@linkplain
   * StoredTable#defaulted defaulted} ones that are left out. Any others are to be added.
   */
  Schema schema();

  /**
   * These rows take the place of all others, in a table that is made if there is none.
   *
   * @param engine runs the query, and need not be the target's
   */
  record Replace(Schema schema, Engine engine, Query rows) implements Change {}

  /**
   * Rows are added to a table that exists, and others take the place of those with their key. All
   * other rows stay exactly as they are.
   *
   * @param updates each has the key of exactly one stored row; NULL equals NULL
   * @param positions where the stored rows are numbered, the number of the one that each update
   *     replaces, rising, and in the order of the updates
   */
  record Edit(
      Schema schema,
      Query inserts,
      long inserted,
      Query updates,
      long updated,
      List<String> key,
      Query positions)
      implements Change {
    /** The updates, and then the inserts. */
    public Query rows() {
      return updated == 0
          ? inserts
          : Sql.query("SELECT * FROM {0} UNION ALL SELECT * FROM {1}", updates, inserts);
    }
  }
}
