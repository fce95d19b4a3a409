package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;

/** Looks for one kind of trouble in a table, and reports what it finds to the survey. */
interface Detector {
  void search(Survey survey);

  /** A detector that looks at one column at a time. */
  interface OfColumn extends Detector {
    void search(Survey survey, SurveyedColumn column);

    @Override
    default void search(Survey survey) {
      for (SurveyedColumn column : survey.columns()) {
        search(survey, column);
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
    void search(Survey survey, SurveyedColumn column, ValueCounts values);

    @Override
    default void search(Survey survey) {
      for (SurveyedColumn column : survey.columns()) {
        if (column.isText() && !column.sound().isEmpty()) {
          search(survey, column, column.sound());
        }
      }
    }
  }
}
