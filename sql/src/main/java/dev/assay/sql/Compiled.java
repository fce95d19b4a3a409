package dev.assay.sql;

import dev.assay.sql.analysis.Read;
import dev.assay.sql.dialect.Notes;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Set;

/**
 * A query in an engine's SQL.
 *
 * @param schema the result's columns, each with a name of its own
 * @param reads the columns of tables that the result depends on
 * @param tables the stored tables that the text scans
 */
public record Compiled(
    String text,
    Schema schema,
    Set<Read> reads,
    List<Table> tables,
    Volatility volatility,
    Notes notes) {
  /** Whether the engine needs the function of {@link dev.assay.sql.runtime.JavaCall}. */
  public boolean callsJava() {
    return notes.callsJava();
  }
}
