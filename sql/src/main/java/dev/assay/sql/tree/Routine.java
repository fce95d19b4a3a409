package dev.assay.sql.tree;

import dev.assay.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function or procedure of the user's own. */
public sealed interface Routine {
  String name();

  List<Argument> arguments();

  /** The CREATE statement. */
  Fragment source();

  /** A function's body, as a query. */
  List<Query> queries();

  /** Which way an argument's value goes. */
  enum Direction {
    IN,
    OUT,
    INOUT
  }

  /**
   * One argument, as it is declared.
   *
   * @param type absent for ANY TYPE and for a table
   * @param columns present for a table, and empty for ANY TABLE
   */
  record Argument(
      String name, @Nullable Type type, @Nullable List<Column> columns, Direction direction) {}

  /** A function that gives one value, of a row or, if it {@code aggregates}, of a group. */
  record OfValue(
      String name,
      List<Argument> arguments,
      @Nullable Type result,
      Expr body,
      boolean aggregates,
      Fragment source)
      implements Routine {
    @Override
    public List<Query> queries() {
      return List.of(Query.Select.of(List.of(body), null, null, List.of()));
    }
  }

  /** A table function. {@code result} is empty unless it is declared. */
  record OfTable(
      String name, List<Argument> arguments, List<Column> result, Query body, Fragment source)
      implements Routine {
    @Override
    public List<Query> queries() {
      return List.of(body);
    }
  }

  /** {@code catalog} finds what the body names. */
  record Procedure(
      String name, List<Argument> arguments, Statement body, Catalog catalog, Fragment source)
      implements Routine {
    @Override
    public List<Query> queries() {
      return List.of();
    }
  }
}
