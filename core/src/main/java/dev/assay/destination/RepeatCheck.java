package dev.assay.destination;

import dev.assay.connector.StoredTable;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Table;

/**
 * Stops an append of an input that was appended before, as it is or when it was shorter. Rows may
 * also be equal by chance, but not where a file that has grown has its old ones: at either end.
 */
final class RepeatCheck {
  private RepeatCheck() {}

  /**
   * Gives the number of rows that equal stored ones and are taken to be new all the same.
   *
   * @param matched the batch, from {@link RowMatcher#byContent}
   */
  static long require(Destination destination, Engine engine, Table matched, StoredTable stored) {

    Row found =
        engine
            .query(
                Sql.query(
                    """
                    SELECT COUNT(*) AS batch, COUNTIF($same) AS known, COUNT(DISTINCT $all) AS different,
                      COUNTIF($row <= $first_new AND $same) AS leading, COUNTIF($row >= $last_new AND $same) AS trailing
                    FROM {0} CROSS JOIN (SELECT MIN($row) AS $first_new, MAX($row) AS $last_new FROM {0} WHERE NOT $same)""",
                    matched))
            .single();
    long known = found.getLong("known");
    if (known == 0) {
      return 0;
    }
    long batch = found.getLong("batch");
    if (known == batch) {
      throw stop(destination, "Every row of this input is", "been appended before");
    }
    boolean atAnEnd = found.getLong("leading") + found.getLong("trailing") > 0;
    boolean rowsAreUnique = found.getLong("different") == batch;
    if (known == stored.count() || atAnEnd || (known > 1 && rowsAreUnique)) {
      throw stop(
          destination,
          Figures.count(known)
              + " of this input's "
              + Figures.count(batch, "row")
              + (known == 1 ? " is" : " are"),
          "grown since it was appended");
    }
    return known;
  }

  private static AssayException stop(Destination destination, String rows, String cause) {
    return new RunStopped(
            destination.place(),
            "%s in %s already, so it seems to have %s.".formatted(rows, destination.name(), cause))
        .advising(
            Remedy.Kind.ALLOW_REPEAT,
            "To add only the new rows, use mode incremental or merge. To append them all, use --append-again or allow_repeat: true.");
  }
}
