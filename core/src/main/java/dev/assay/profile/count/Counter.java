package dev.assay.profile.count;

import dev.assay.source.Sample;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Objects;

/** A way to count a table's cells. Ways differ in speed, and never in the profile they lead to. */
public interface Counter {
  /**
   * What to count.
   *
   * @param rows the cells as the source holds them: all its rows, or those that the user chose
   * @param columns the columns to keep at hand, of which the first {@code counted} are counted
   * @param sample some of the rows, which may guide a plan and nothing else
   */
  record Request(
      TypedSource source,
      Table rows,
      List<Column> columns,
      int counted,
      Sample sample,
      long expectedRows) {
    /** A column's filled cells in the sample. */
    public List<String> sampled(Column column) {
      return sample.cells(column.name()).stream().filter(Objects::nonNull).toList();
    }
  }

  /**
   * The counts, and the rows for later questions.
   *
   * @param estimated whether some quantiles are estimates
   */
  record Result(LoadedRows rows, List<CountedColumn> columns, boolean estimated) {}

  /**
   * Counts every row. Before it returns, the source has {@linkplain TypedSource#learn learned} from
   * the counted columns and {@linkplain TypedSource#confirm confirmed} their types. It is called
   * inside a job's work, on one thread, and again if that work is repeated.
   */
  Result count(Request request);
}
