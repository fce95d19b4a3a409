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
import java.util.stream.IntStream;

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
      Expr end =
          expr(
              "ARRAY_AGG(STRUCT({0} AS v) IGNORE NULLS ORDER BY {1} * $step LIMIT 1)",
              call.arguments().get(0), call.name().equals("FIRST") ? 1 : -1);
      return expr("{0}[SAFE_OFFSET(0)].v", aggregate((Expr.Call) end));
    }
    return PivotBinder.isAggregate(call) ? aggregate(call) : call;
  }

  /** One that names a symbol sees NULL in the other rows, which is enough if it skips NULL. */
  private Expr aggregate(Expr.Call call) {
    int symbol = symbolOf(call);
    Expr own = expr("$symbol = {0}", symbol);
    UnaryOperator<Expr> guard =
        value ->
            Trees.find(value, Expr.Field.class).stream().anyMatch(field -> symbolOf(field) >= 0)
                ? expr("IF({0}, {1}, NULL)", own, Trees.rewrite(value, this::withoutSymbol))
                : value;
    Expr.Clauses given = call.clauses();
    boolean keepsNulls =
        symbol >= 0
            && (given.nulls() == Expr.Nulls.RESPECT
                || (KEEP_NULLS.contains(call.name()) && given.nulls() != Expr.Nulls.IGNORE));
    if (symbol >= 0 && (given.having() != null || !given.groupBy().isEmpty())) {
      throw new SqlException(
          call.spot(), "HAVING or GROUP BY in the aggregate of a symbol is not supported.");
    }
    List<Expr.Sorted> order =
        given.orderBy().isEmpty() && !given.distinct() && ORDERED.contains(call.name())
            ? List.of(new Expr.Sorted(expr("$step"), false, true))
            : given.orderBy().stream()
                .map(
                    key ->
                        new Expr.Sorted(
                            guard.apply(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    List<Expr> arguments =
        IntStream.range(0, call.arguments().size())
            .mapToObj(
                i -> {
                  Expr guarded = guard.apply(call.arguments().get(i));
                  return symbol >= 0 && i == 0 && guarded.equals(call.arguments().get(0))
                      ? expr("IF({0}, {1}, NULL)", own, guarded)
                      : guarded;
                })
            .toList();
    Expr.Clauses clauses =
        new Expr.Clauses(
            given.safe(),
            given.distinct(),
            given.nulls(),
            keepsNulls ? new Expr.Sorted(own, true, false) : given.having(),
            given.groupBy(),
            order,
            given.limit(),
            null);
    Expr result = new Expr.Call(call.name(), arguments, clauses, call.spot());
    return keepsNulls ? expr("IF(LOGICAL_OR({0}), {1}, NULL)", own, result) : result;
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
