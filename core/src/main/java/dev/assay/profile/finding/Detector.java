package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;

/** Looks for one kind of trouble in a table, and reports what it finds there. */
interface Detector {
  void search(InspectedTable table);

  /** A detector that looks at one column at a time. */
  interface OfColumn extends Detector {
    void search(InspectedTable table, InspectedColumn column);

    @Override
    default void search(InspectedTable table) {
      for (InspectedColumn column : table.columns()) {
        search(table, column);
      }
    }
  }

  /** A detector of how the values of a text column are written. */
  interface OfText extends Detector {
    /**
     * Searches one column.
     *
     * @param values those that no earlier detector has claimed; never empty
     */
    void search(InspectedTable table, InspectedColumn column, ValueCounts values);

    @Override
    default void search(InspectedTable table) {
      for (InspectedColumn column : table.columns()) {
        if (column.isText() && !column.sound().isEmpty()) {
          search(table, column, column.sound());
        }
      }
    }
  }
}
