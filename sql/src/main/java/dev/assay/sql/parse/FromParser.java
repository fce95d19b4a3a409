package dev.assay.sql.parse;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.function.Refusals;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads tables, joins and the operators that follow a table. */
final class FromParser {
  private final Cursor in;
  private final ExprParser exprs;
  private final QueryParser queries;

  FromParser(Cursor in, ExprParser exprs, QueryParser queries) {
    this.in = in;
    this.exprs = exprs;
    this.queries = queries;
  }

  From from() {
    From from = item();
    int levels = 0;
    for (; seesJoin() || in.sees(","); levels++) {
      in.descend();
      from = join(from);
    }
    in.ascend(levels);
    return from;
  }

  boolean seesJoin() {
    return in.peek().sort() == Token.Sort.WORD
        && !queries.seesSetOperator()
        && List.of("JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS").contains(in.peek().upper());
  }

  From join(From left) {
    Spot spot = in.spot();
    if (in.take(",")) {
      return new From.Join("CROSS", left, item(), null, List.of(), spot);
    }
    String kind = in.sees("JOIN") ? "INNER" : in.next().upper();
    if (!kind.equals("INNER") && !kind.equals("CROSS")) {
      in.take("OUTER");
    }
    in.expect("JOIN");
    From right = item();
    Expr on = !kind.equals("CROSS") && in.take("ON") ? exprs.expr() : null;
    List<String> using =
        !kind.equals("CROSS") && on == null && in.take("USING") ? in.names() : List.of();
    return new From.Join(kind, left, right, on, using, spot);
  }

  /** Any PIVOT, UNPIVOT and TABLESAMPLE that follow. */
  From operators(From input) {
    Spot spot = in.spot();
    if (in.take("MATCH_RECOGNIZE")) {
      return operators(new MatchParser(in, exprs).clause(input, spot));
    }
    if (in.sees("FOR", "SYSTEM_TIME")) {
      throw in.wrong(Refusals.of("FOR SYSTEM_TIME AS OF", ""));
    }
    From from =
        in.take("PIVOT") ? pivot(input, spot) : in.take("UNPIVOT") ? unpivot(input, spot) : input;
    if (!in.take("TABLESAMPLE")) {
      return from;
    }
    in.expect("SYSTEM", "(");
    if (!(exprs.expr() instanceof Expr.Literal literal
            && literal.value().value() instanceof Number percent)
        || percent.doubleValue() < 0
        || percent.doubleValue() > 100) {
      throw in.wrong("TABLESAMPLE takes a number from 0 to 100.");
    }
    in.expect("PERCENT", ")");
    return new From.Sampled(from, percent.doubleValue(), spot);
  }

  From item() {
    in.descend();
    From item = operators(table());
    in.ascend(1);
    return item;
  }

  private From table() {
    Spot spot = in.spot();
    if (in.seesHole(Table.class)) {
      return new From.Bound(in.hole(Table.class), alias());
    }
    if (in.seesHole(From.class)) {
      From from = in.hole(From.class);
      String alias = alias();
      return alias == null ? from : from.as(alias);
    }
    if (in.seesHole(Query.class)) {
      return new From.Derived(in.hole(Query.class), alias());
    }
    if (queries.seesBracketedQuery()) {
      return new From.Derived(in.bracketed(queries::query), alias());
    }
    if (in.sees("(")) {
      return in.bracketed(this::from);
    }
    if (in.take("UNNEST")) {
      Expr array = in.bracketed(exprs::expr);
      String alias = alias();
      return new From.Unnest(
          array,
          alias,
          in.take("WITH", "OFFSET") ? requireNonNullElse(alias(), "offset") : null,
          spot);
    }
    String name = in.path();
    return in.sees("(")
        ? invoked(name, List.of(), spot)
        : new From.Named(name, alias(), in.catalog, spot);
  }

  /** A table function's arguments, after these first ones. */
  From invoked(String name, List<Expr> first, Spot spot) {
    Optional<String> refusal =
        in.catalog.routine(name).isPresent()
            ? Optional.empty()
            : Refusals.ofFunction(name.toUpperCase(Locale.ROOT));
    if (refusal.isPresent()) {
      throw new SqlException(spot, refusal.get());
    }
    List<Expr> arguments = new ArrayList<>(first);
    in.expect("(");
    if (!in.sees(")")) {
      arguments.addAll(in.list(this::argument));
    }
    in.expect(")");
    return new From.Invoked(name, arguments, alias(), in.catalog, spot);
  }

  private Expr argument() {
    if (in.peek().isName() && in.peek(1).is("=>")) {
      String name = in.name();
      in.next();
      return new Expr.NamedArgument(name, value());
    }
    return value();
  }

  private Expr value() {
    if (!in.sees("TABLE") || !in.peek(1).isName()) {
      return exprs.expr();
    }
    in.next();
    Spot spot = in.spot();
    return new Expr.TableArgument(new From.Named(in.path(), null, in.catalog, spot));
  }

  private @Nullable String alias() {
    return in.sees("PIVOT", "(") || in.sees("UNPIVOT") || in.sees("MATCH_RECOGNIZE", "(")
        ? null
        : in.alias();
  }

  private From pivot(From input, Spot spot) {
    in.expect("(");
    List<Expr> aggregates = exprs.list(exprs::aliased);
    in.expect("FOR");
    Expr key = exprs.operand();
    in.expect("IN");
    List<Expr> values = in.bracketed(() -> exprs.list(exprs::aliased));
    in.expect(")");
    return new From.Pivot(input, aggregates, key, values, alias(), spot);
  }

  private From unpivot(From input, Spot spot) {
    boolean includeNulls = !in.take("EXCLUDE", "NULLS") && in.take("INCLUDE", "NULLS");
    in.expect("(");
    List<String> values = oneOrMoreNames();
    in.expect("FOR");
    String label = in.name();
    in.expect("IN");
    List<From.Group> groups = new ArrayList<>();
    in.expect("(");
    if (in.seesHole(List.class)) {
      for (Object group : in.hole(List.class)) {
        groups.add((From.Group) group);
      }
    } else {
      groups.addAll(in.list(this::group));
    }
    in.expect(")", ")");
    return new From.Unpivot(input, includeNulls, values, label, groups, alias(), spot);
  }

  private From.Group group() {
    List<String> columns = oneOrMoreNames();
    boolean labelled = in.take("AS") || !(in.sees(",") || in.sees(")"));
    return new From.Group(
        columns, labelled ? exprs.expr() : Parser.node(String.join("_", columns)));
  }

  private List<String> oneOrMoreNames() {
    return in.sees("(") ? in.names() : List.of(in.name());
  }
}
