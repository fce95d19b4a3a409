package dev.assay.sql;

import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Schema;
import java.util.Set;

/**
 * A query in an engine's SQL.
 *
 * @param schema the result's columns, each with a name of its own
 * @param reads the columns of tables that the result depends on
 */
public record Compiled(String text, Schema schema, Set<Read> reads) {}
