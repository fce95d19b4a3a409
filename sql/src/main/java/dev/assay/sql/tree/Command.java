package dev.assay.sql.tree;

import java.util.List;

/** A statement that is not procedural: a query, DDL or DML. */
public sealed interface Command permits Command.Ask, Ddl, Dml {
  /** Queries that between them name every table that it reads and every function that it calls. */
  default List<Query> queries() {
    return List.of();
  }

  record Ask(Query query) implements Command {
    @Override
    public List<Query> queries() {
      return List.of(query);
    }
  }
}
