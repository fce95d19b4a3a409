package dev.assay.profile.finding;

import dev.assay.profile.count.LoadedRows;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.util.List;

/** What a profile has measured, from which findings are sought. */
public record TableFacts(LoadedRows loaded, List<ColumnFacts> columns) {
  public long rows() {
    return loaded.count();
  }

  /** The profiled columns, as the source has them. */
  public Schema schema() {
    return new Schema(
        columns.stream().map(column -> new Column(column.name(), column.type())).toList());
  }
}
