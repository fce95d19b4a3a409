package dev.assay.sql.tree;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that a query can read. */
public record Table(String name, Schema schema, Storage storage) {
  /** Cells that are kept as written are hidden beside their columns. */
  public Table {
    if (storage instanceof Stored && schema.showsWrittenText()) {
      schema = hide(schema, Symbol::isWritten);
    }
  }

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
  public static final class View implements Storage {
    private final Query query;

    /** The names of a view that is bound column by column. */
    private final @Nullable List<String> names;

    private volatile @Nullable Object bound;

    public View(Query query) {
      this(query, null);
    }

    private View(Query query, @Nullable List<String> names) {
      this.query = query;
      this.names = names;
    }

    /** One value for each column of a table. Only those that a query uses are ever asked for. */
    public static View perColumn(Table input, IntFunction<Expr> value) {
      Schema schema = input.schema();
      return perColumn(input, LazyList.view(schema.all().size(), schema::name), value);
    }

    /** The same, for columns of other names than the table has. */
    public static View perColumn(Table input, List<String> names, IntFunction<Expr> value) {
      List<Expr> items = new LazyList<>(names.size(), value);
      return new View(Query.Select.of(items, new From.Bound(input, null), null, List.of()), names);
    }

    public Query query() {
      return query;
    }

    public Optional<List<String>> perColumnNames() {
      return Optional.ofNullable(names);
    }

    /** What the binder made of the query. It is kept, so a chain of views is bound only once. */
    public <T> T bound(Class<T> sort, Supplier<T> binder) {
      Object known = bound;
      if (known == null) {
        known = binder.get();
        bound = known;
      }
      return sort.cast(known);
    }
  }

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
    return new Table(name, hide(schema, column), storage);
  }

  private static Schema hide(Schema schema, Predicate<String> column) {
    IntPredicate hidden = i -> schema.isHidden(i) || column.test(schema.name(i));
    return Schema.lazy(
        LazyList.view(schema.all().size(), schema::name),
        hidden,
        i -> hidden.test(i) ? schema.all().get(i).asHidden() : schema.all().get(i));
  }
}
