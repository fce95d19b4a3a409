package dev.assay.sql.tree;

import java.util.function.Function;

/** A function that gives a table, as the query that one call of it stands for. */
@FunctionalInterface
public interface TableFunction {
  /** {@code columnsOf} tells the columns of a table that the call was given. */
  Query expand(From.Invoked call, Function<From, Schema> columnsOf);
}
