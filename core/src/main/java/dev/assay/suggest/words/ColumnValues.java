package dev.assay.suggest.words;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.List;

/** What a request may ask about a table's cells. */
public interface ColumnValues {
  /** Some of a column's cells, as text. */
  ValueCounts sample(String column);

  /** The cells of a column of text that equal a text but for case, from all of its rows. */
  List<String> spellings(String column, String text);
}
