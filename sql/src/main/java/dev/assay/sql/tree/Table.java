package dev.assay.sql.tree;

import java.util.List;
import java.util.function.Predicate;

/** Something that a query can read. */
public record Table(String name, Schema schema, Storage storage) {
  /** Where the rows are. */
  public sealed interface Storage {}

  /**
   * Rows that an engine reads itself.
   *
   * @param relation what stands after FROM, in that engine's SQL
   * @param columns the engine's name, already quoted, for each column of the schema
   */
  public record Stored(String relation, List<String> columns) implements Storage {}

  /** A query with one output for each column of the schema, hidden ones too. */
  public record View(Query query) implements Storage {}

  /** A table whose columns the engine keeps under their own names. */
  public static Table stored(String name, Schema schema, String relation, Quoting dialect) {
    return new Table(
        name,
        schema,
        new Stored(
            relation,
            schema.all().stream().map(column -> dialect.identifier(column.name())).toList()));
  }

  public Table hiding(Symbol column) {
    return hiding(column.name()::equals);
  }

  /** The same rows, with these columns left out of {@code *}. */
  public Table hiding(Predicate<String> column) {
    return new Table(
        name,
        new Schema(
            schema.all().stream()
                .map(each -> column.test(each.name()) ? each.asHidden() : each)
                .toList()),
        storage);
  }
}
