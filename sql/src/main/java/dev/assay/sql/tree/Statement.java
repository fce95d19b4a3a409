package dev.assay.sql.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One statement of a script. */
public sealed interface Statement {
  /** The query that it holds, if any. */
  default List<Query> queries() {
    Query held =
        this instanceof Ask ask ? ask.query() : this instanceof Create made ? made.query() : null;
    return held == null ? List.of() : List.of(held);
  }

  record Ask(Query query) implements Statement {}

  /**
   * CREATE of a VIEW, TABLE, TEMP TABLE, EXTERNAL TABLE or SCHEMA.
   *
   * @param text the query as it was written
   */
  record Create(
      String kind,
      String name,
      boolean replace,
      boolean ifAbsent,
      List<Column> columns,
      Map<String, Expr> options,
      @Nullable Query query,
      String text,
      Spot spot)
      implements Statement {}

  record Drop(String kind, String name, boolean ifPresent, Spot spot) implements Statement {}
}
