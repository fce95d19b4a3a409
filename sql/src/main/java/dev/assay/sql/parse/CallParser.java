package dev.assay.sql.parse;

import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Refusals;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a function's name, arguments and clauses. */
final class CallParser {
  private static final Set<String> RESERVED =
      Set.of("IF", "LEFT", "RIGHT", "GROUPING", "COLLATE", "RANGE");

  private final Cursor in;
  private final ExprParser exprs;

  CallParser(Cursor in, ExprParser exprs) {
    this.in = in;
    this.exprs = exprs;
  }

  boolean seesCall() {
    int ahead = 0;
    while (in.peek(ahead).isName() && in.peek(ahead + 1).is(".")) {
      ahead += 2;
    }
    return in.peek(ahead + 1).is("(")
        && (in.peek().isName() || RESERVED.contains(in.peek().upper()));
  }

  Expr call(Spot spot) {
    return call(List.of(), spot);
  }

  /** {@code (x).F(y)} or {@code (x).(SAFE.F)(y)}, after the dot, which is {@code F(x, y)}. */
  Expr chained(Expr first, Spot spot) {
    return call(List.of(first), spot);
  }

  private Expr call(List<Expr> first, Spot spot) {
    boolean bracketed = in.take("(");
    boolean safe = in.take("SAFE", ".");
    StringBuilder written = new StringBuilder(in.next().upper());
    while (in.take(".")) {
      written.append('.').append(in.next().upper());
    }
    if (bracketed) {
      in.expect(")");
    }
    String name = written.toString();
    Optional<Routine> own = in.catalog.routine(name);
    Optional<String> refusal =
        own.isPresent() || Functions.exists(name) ? Optional.empty() : Refusals.ofFunction(name);
    if (refusal.isPresent()) {
      throw new SqlException(spot, refusal.get());
    }
    in.expect("(");
    boolean distinct = in.take("DISTINCT");
    List<Expr> arguments = new ArrayList<>(first);
    if (name.equals("COUNT") && first.isEmpty() && in.take("*")) {
      name = "$COUNT_ROWS";
    } else if (Stream.of(")", "IGNORE", "RESPECT", "HAVING", "ORDER", "LIMIT")
        .noneMatch(in::sees)) {
      arguments.addAll(exprs.list(this::argument));
    }
    Expr.Clauses clauses = clauses(safe, distinct);
    if (own.isEmpty()) {
      return new Expr.Call(name, arguments, clauses, spot);
    }
    if (!clauses.equals(Expr.Clauses.NONE)) {
      throw new SqlException(
          spot,
          "SAFE, DISTINCT, OVER and other clauses are not supported on a function of your own.");
    }
    return new Expr.Invoke(own.get(), arguments, spot);
  }

  private Expr argument() {
    if (in.peek().isName() && in.peek(1).is("=>")) {
      String name = in.name();
      in.next();
      return new Expr.NamedArgument(name, exprs.expr());
    }
    return exprs.expr();
  }

  private Expr.Clauses clauses(boolean safe, boolean distinct) {
    Expr.Nulls nulls =
        in.take("IGNORE", "NULLS")
            ? Expr.Nulls.IGNORE
            : in.take("RESPECT", "NULLS") ? Expr.Nulls.RESPECT : Expr.Nulls.UNSAID;
    Expr.Sorted having = null;
    if (in.take("HAVING")) {
      if (!in.sees("MAX") && !in.sees("MIN")) {
        throw in.unexpected("MAX or MIN");
      }
      boolean most = in.next().is("MAX");
      having = new Expr.Sorted(exprs.expr(), most, !most);
    }
    List<Expr> groupBy = in.take("GROUP", "BY") ? exprs.list() : List.of();
    List<Expr.Sorted> order = exprs.orderBy();
    Long limit = in.take("LIMIT") ? in.count() : null;
    in.expect(")");
    return new Expr.Clauses(
        safe,
        distinct,
        nulls,
        having,
        groupBy,
        order,
        limit,
        in.take("OVER") ? exprs.window() : null);
  }
}
