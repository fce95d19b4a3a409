package dev.assay.sql.bind;

import static dev.assay.sql.bind.MatchRecognize.expr;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Trees;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns MEASURES into plain aggregates over the rows that {@link MatchRecognize} joins. */
final class MatchMeasures {
  private static final Set<String> ORDERED = Set.of("ARRAY_AGG", "ARRAY_CONCAT_AGG", "STRING_AGG");
  private static final Set<String> KEEP_NULLS =
      Set.of("ARRAY_AGG", "APPROX_TOP_COUNT", "APPROX_TOP_SUM");

  private final From.Matched match;
  private final Scope input;
  private final List<String> symbols;

  MatchMeasures(From.Matched match, Scope input, List<String> symbols) {
    this.input = input;
    this.match = match;
    this.symbols = symbols;
  }

  Expr of(Expr.Alias measure) {
    if (Trees.runsQuery(measure)) {
      throw new SqlException(
          match.spot(), "A subquery in MEASURES is not supported. Put it in an outer query.");
    }
    return Trees.rewrite(measure, part -> part instanceof Expr.Call call ? call(call) : part);
  }

  private Expr call(Expr.Call call) {
    boolean plain = call.clauses().equals(Expr.Clauses.NONE);
    if (call.clauses().over() != null) {
      throw new SqlException(call.spot(), "MEASURES takes no window function.");
    } else if (plain && call.arguments().isEmpty()) {
      return switch (call.name()) {
        case "MATCH_NUMBER" -> expr("$match + 0");
        case "MATCH_ROW_NUMBER" -> expr("$step + 0");
        case "CLASSIFIER" ->
            expr("[{0}][$symbol]", match.symbols().stream().map(Expr.Alias::name).toList());
        default -> call;
      };
    } else if (plain && call.arguments().size() == 1 && call.name().matches("FIRST|LAST")) {
      // The struct keeps a NULL from being skipped.
      List<Expr> pair = List.of(expr("STRUCT({0} AS v)", call.arguments().get(0)), expr("$step"));
      String name = call.name().equals("FIRST") ? "MIN_BY" : "MAX_BY";
      return expr("{0}.v", aggregate(new Expr.Call(name, pair, call.spot())));
    }
    return PivotBinder.isAggregate(call) ? aggregate(call) : call;
  }

  /** One that names a symbol sees NULL in the other rows, which is enough if it skips NULL. */
  private Expr aggregate(Expr.Call call) {
    int symbol = symbolOf(call);
    Expr.Clauses given = call.clauses();
    if (symbol < 0) {
      return new Expr.Call(
          call.name(), call.arguments(), clauses(call, given.having(), key -> key), call.spot());
    } else if (given.having() != null || !given.groupBy().isEmpty()) {
      throw new SqlException(
          call.spot(), "HAVING or GROUP BY in the aggregate of a symbol is not supported.");
    }
    Expr own = expr("$symbol = {0}", symbol);
    UnaryOperator<Expr> guard =
        value ->
            Trees.find(value, Expr.Name.class).stream()
                        .allMatch(
                            name ->
                                name.variable() != null
                                    && !symbols.contains(Schema.key(name.name())))
                    && !value.equals(call.arguments().get(0))
                ? value
                : expr("IF({0}, {1}, NULL)", own, Trees.rewrite(value, this::withoutSymbol));
    boolean keepsNulls =
        given.nulls() == Expr.Nulls.RESPECT
            || (KEEP_NULLS.contains(call.name()) && given.nulls() != Expr.Nulls.IGNORE);
    Expr result =
        new Expr.Call(
            call.name(),
            call.arguments().stream().map(guard).toList(),
            clauses(call, keepsNulls ? new Expr.Sorted(own, true, false) : null, guard),
            call.spot());
    return keepsNulls ? expr("IF(LOGICAL_OR({0}), {1}, NULL)", own, result) : result;
  }

  /** Unless it says otherwise, an aggregate takes the rows in the order of the match. */
  private static Expr.Clauses clauses(
      Expr.Call call, Expr.@Nullable Sorted having, UnaryOperator<Expr> guard) {
    Expr.Clauses given = call.clauses();
    List<Expr.Sorted> order =
        given.orderBy().isEmpty() && !given.distinct() && ORDERED.contains(call.name())
            ? List.of(new Expr.Sorted(expr("$step"), false, true))
            : given.orderBy().stream()
                .map(
                    key ->
                        new Expr.Sorted(
                            guard.apply(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    return new Expr.Clauses(
        given.safe(),
        given.distinct(),
        given.nulls(),
        having,
        given.groupBy(),
        order,
        given.limit(),
        null);
  }

  /** The symbol whose rows an aggregate reads; -1 if it reads all. */
  private int symbolOf(Expr.Call call) {
    List<Integer> named =
        Trees.find(call, Expr.Field.class).stream()
            .map(this::symbolOf)
            .filter(symbol -> symbol >= 0)
            .distinct()
            .toList();
    boolean bare =
        Trees.find(call, Expr.Name.class).stream()
            .anyMatch(name -> input.find(name.name(), name.spot()) != null);
    if (named.size() > 1 || (named.size() == 1 && bare)) {
      throw new SqlException(
          call.spot(), "An aggregate reads one symbol, or none. Put the same before each column.");
    }
    return named.isEmpty() ? -1 : named.get(0);
  }

  private int symbolOf(Expr.Field field) {
    return field.of() instanceof Expr.Name name ? symbols.indexOf(Schema.key(name.name())) : -1;
  }

  private Expr withoutSymbol(Expr part) {
    return part instanceof Expr.Field field && symbolOf(field) >= 0
        ? new Expr.Name(field.name(), field.spot())
        : part;
  }
}
