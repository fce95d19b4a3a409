package dev.assay.sql.tree;

import dev.assay.sql.function.Operand;
import dev.assay.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Operators are calls whose names start with a dollar sign. */
public sealed interface Expr {
  default Spot spot() {
    return Spot.NONE;
  }

  /** The name that a select list gives it; empty when it has none. */
  default String implicitName() {
    return this instanceof Alias alias
        ? alias.name()
        : this instanceof Name name ? name.name() : this instanceof Field field ? field.name() : "";
  }

  /** A value that is known before the query runs. */
  record Literal(Operand value, Spot spot) implements Expr {
    public Literal(Operand value) {
      this(value, Spot.NONE);
    }
  }

  /**
   * A column, a table alias, or a bare word such as a date part.
   *
   * @param variable the value of the script's variable of this name, for where no column has it
   */
  record Name(String name, @Nullable Expr variable, Spot spot) implements Expr {
    public Name(String name, Spot spot) {
      this(name, null, spot);
    }
  }

  /** A call of a user's function. */
  record Invoke(Routine routine, List<Expr> arguments, Spot spot) implements Expr {}

  /** {@code @name}, and what it stands for once that is known. */
  record Param(String name, @Nullable Parameter bound, Spot spot) implements Expr {}

  /** A column of a table, or a field of a struct or JSON value. */
  record Field(Expr of, String name, Spot spot) implements Expr {}

  record Call(String name, List<Expr> arguments, Clauses clauses, Spot spot) implements Expr {
    public Call(String name, List<Expr> arguments, Spot spot) {
      this(name, List.copyOf(arguments), Clauses.NONE, spot);
    }
  }

  /** What a call says of NULLs. */
  enum Nulls {
    UNSAID,
    IGNORE,
    RESPECT
  }

  /**
   * What a call has beside its arguments.
   *
   * @param having HAVING MAX as a descending key, or HAVING MIN as an ascending one
   */
  record Clauses(
      boolean safe,
      boolean distinct,
      Nulls nulls,
      @Nullable Sorted having,
      List<Expr> groupBy,
      List<Sorted> orderBy,
      @Nullable Long limit,
      @Nullable Window over) {
    public static final Clauses NONE =
        new Clauses(false, false, Nulls.UNSAID, null, List.of(), List.of(), null, null);
    public static final Clauses SAFE =
        new Clauses(true, false, Nulls.UNSAID, null, List.of(), List.of(), null, null);
  }

  /** {@code name => value}. */
  record NamedArgument(String name, Expr value) implements Expr {}

  /** {@code TABLE name}, as the argument of a table function. */
  record TableArgument(From table) implements Expr {}

  /** {@code WITH(name AS value, body)}. */
  record Let(List<Alias> variables, Expr body, Spot spot) implements Expr {}

  /**
   * What follows OVER.
   *
   * @param base the named window that this one adds to
   * @param frame in canonical words, or empty
   */
  record Window(
      @Nullable String base, List<Expr> partitionBy, List<Sorted> orderBy, String frame) {}

  record Cast(Expr value, Type type, boolean safe, Spot spot) implements Expr {}

  record ArrayOf(List<Expr> elements, @Nullable Type type, Spot spot) implements Expr {}

  record StructOf(List<Expr> fields, @Nullable Type type, Spot spot) implements Expr {}

  /** How a query is used as a value. */
  enum Use {
    SCALAR,
    EXISTS,
    ARRAY,
    IN
  }

  /** A query as a value; {@code sought} is what IN looks for. */
  record Subquery(Use use, Query query, @Nullable Expr sought, Spot spot) implements Expr {}

  /** A named item of a select list or struct. */
  record Alias(Expr value, String name) implements Expr {}

  /** A star in a select list. Each of {@code renamed} gives a column a new name in its place. */
  record Star(
      @Nullable Expr of, List<String> except, List<Alias> replace, List<Alias> renamed, Spot spot)
      implements Expr {
    public static final Star ALL = new Star(null, List.of(), List.of(), List.of(), Spot.NONE);
  }

  /** A sort key. */
  record Sorted(Expr value, boolean descending, boolean nullsFirst) implements Expr {}
}
