package dev.assay.recipe.step;

import dev.assay.destination.EngineText;
import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The rows that a step reads.
 *
 * @param schema the user's columns, and the file's name as a hidden one if the recipe uses it;
 *     {@code from} may have internal ones too, which a star passes on
 * @param numbered whether it has the column {@link Symbol#ROW}
 * @param accounting whether rows that leave are to be marked rather than dropped
 */
public record StepInput(
    From from, Schema schema, boolean numbered, boolean accounting, Context context) {
  /** What a step can ask of the plan around it. */
  public interface Context {
    Context NONE = new Context() {};

    /** The result of one of the step's {@link Action#others}. */
    default StepInput read(Pipeline other) {
      throw new AssayException("A step that is tried alone may not read another table.");
    }

    /** Runs a query over the rows that reach the step. Only {@link Action#informedBy} may. */
    default Rows ask(Function<From, Query> query) {
      throw new IllegalStateException("The rows are not at hand.");
    }

    /** How the source spells a type in a column that reaches the step untouched. */
    default Optional<Spelling> spelling(String column, Type type) {
      return Optional.empty();
    }

    /** Whether a later step needs an inferred column's cells as they were written. */
    default boolean isLaterReadAsWritten(String column) {
      return false;
    }

    /** Stops if the inferred type of one of these columns makes one key of two. */
    default void requireKeysApart(List<String> columns) {}

    /** The same for columns and those of a side table that they are joined to. */
    default void requireKeysApart(List<String> columns, Pipeline other, List<String> theirs) {}
  }

  /** A table by itself, for trying one step on it. */
  public static StepInput alone(Table table, Engine engine) {
    From from = new From.Bound(table, null);
    return new StepInput(
        from,
        new Schema(table.schema().columns()),
        false,
        true,
        new Context() {

          @Override
          public Rows ask(Function<From, Query> query) {
            return engine.query(query.apply(from));
          }
        });
  }

  /** The columns that ride along with each row, and that a star in the user's SQL leaves out. */
  public List<String> hidden() {
    return schema.all().stream().filter(Column::hidden).map(Column::name).toList();
  }

  /**
   * A symbol that meets no column of the input even when it is spelled out, as in a view's text.
   */
  Symbol symbol(String label) {
    Symbol symbol = Symbol.of(label);
    return schema.find(Symbol.shown(symbol.name())).isEmpty() ? symbol : symbol(label + "_");
  }

  /**
   * The sort keys for file order, among rows that are equal in these columns. A table has none, so
   * there the other columns decide, which is the same each time.
   */
  List<Expr> rowOrder(List<Column> equal) {
    return numbered
        ? List.of(Symbol.ROW.column())
        : schema.all().stream()
            .filter(column -> column.type().isOrderable() && !equal.contains(column))
            .<Expr>map(column -> Sql.column(column.name()))
            .toList();
  }

  Type typeOf(Expr.Name column) {
    return schema.require(column).type();
  }

  /** A column's cells as text: as they were written, if its type was only inferred. */
  Expr textOf(Expr.Name column) {
    Column own = schema.require(column);
    return own.typing() == Column.Typing.INFERRED
        ? Sql.expr("ASSAY.WRITTEN({0})", column)
        : EngineText.of(column, own.type());
  }

  /** Analyses an expression that gives one value a row. */
  Analysis analyse(Expr expr) {
    Analysis analysis = Sql.analyse(expr, numbered ? schemaWith(Symbol.ROW) : schema);
    if (analysis.aggregates()) {
      throw new SqlException(expr.spot(), "An aggregate needs an 'aggregate' step, or OVER (...).");
    }
    return analysis;
  }

  /** The same rows, with one of their internal numbers as a hidden column. */
  public StepInput withHidden(Symbol number) {
    return new StepInput(from, schemaWith(number), numbered, accounting, context);
  }

  private Schema schemaWith(Symbol number) {
    Column row = new Column(number.name(), Type.INT64).asHidden();
    return new Schema(Stream.concat(schema.all().stream(), Stream.of(row)).toList());
  }

  Analysis analyseCondition(Expr condition) {
    Analysis analysis = analyse(condition);
    if (!analysis.type().is(Kind.BOOL)) {
      throw new SqlException(
          condition.spot(),
          "Expected a condition that is true or false, and this is " + analysis.type() + ".");
    }
    return analysis;
  }
}
