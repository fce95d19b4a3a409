package dev.assay.sql.bind;

import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.RowPattern;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * MATCH_RECOGNIZE, as plain GoogleSQL around one function. That takes which symbols hold in each
 * row of a partition, and gives the rows of each match, which are joined back and grouped.
 */
final class MatchRecognize {
  private static final String QUERY =
      """
      WITH $numbered AS (SELECT {0}, ROW_NUMBER() OVER ({1}) AS $place FROM {2}),
      $tested AS (SELECT {3} AS $truths, {4} FROM $numbered AS {5}),
      $searched AS (
        SELECT ASSAY.MATCHES(STRING_AGG($truths, '' ORDER BY $place), {6}) AS $matches, {7}
        FROM $tested GROUP BY {8}),
      $found AS (
        SELECT CAST(SPLIT($one)[0] AS INT64) AS $match, CAST(SPLIT($one)[1] AS INT64) AS $at,
          CAST(SPLIT($one)[2] AS INT64) AS $step, CAST(SPLIT($one)[3] AS INT64) AS $symbol, {9}
        FROM $searched, UNNEST(SPLIT(NULLIF($matches, ''), ';')) AS $one)
      SELECT {10} FROM $numbered AS {5} JOIN $found ON {11} GROUP BY {12}""";

  private final From.Matched match;
  private final Scope input;
  private final List<String> symbols;

  MatchRecognize(From.Matched match, Scope input) {
    this.match = match;
    this.input = input;
    symbols = match.symbols().stream().map(symbol -> Schema.key(symbol.name())).toList();
  }

  Query query(ExprBinder exprs) {
    requireSymbolsAgree();
    match.partitionBy().forEach(key -> requireKey(key, exprs));
    // Without PARTITION BY, one constant key keeps the query's shape.
    List<Expr> keys = match.partitionBy().isEmpty() ? List.of(expr("TRUE")) : match.partitionBy();
    List<Expr> own = names("key", keys.size());
    List<Expr> found = names("foundKey", keys.size());
    Expr joined = expr("$place = $at");
    for (int i = 0; i < keys.size(); i++) {
      joined = expr("{0} AND {1} IS NOT DISTINCT FROM {2}", joined, own.get(i), found.get(i));
    }
    From.Search search = match.search();
    MatchMeasures measures = new MatchMeasures(match, input, symbols);
    List<Object> holes =
        List.of(
            concat(List.of(Expr.Star.ALL), named(keys, own)),
            new Expr.Window(null, match.partitionBy(), order(), ""),
            match.input(),
            truths(own),
            concat(own, List.of(expr("$place"))),
            input.aliases().size() == 1
                ? new Expr.Name(input.aliases().get(0).name(), match.spot())
                : Symbol.of("rows"),
            List.of(
                search.pattern().code(symbols),
                symbols.size(),
                search.overlapping(),
                search.longest()),
            own,
            own,
            named(own, found),
            concat(match.partitionBy(), match.measures().stream().map(measures::of).toList()),
            joined,
            concat(match.partitionBy(), List.of(expr("$match"))));
    return Parser.ofTemplate(QUERY, new ArrayList<>(holes)).query();
  }

  private void requireSymbolsAgree() {
    List<RowPattern.Row> used = match.search().pattern().rows();
    for (RowPattern.Row row : used) {
      if (!symbols.contains(Schema.key(row.symbol()))) {
        throw new SqlException(row.spot(), "DEFINE has no symbol " + row.symbol() + ". Add it.");
      }
    }
    for (Expr.Alias symbol : match.symbols()) {
      String key = Schema.key(symbol.name());
      String problem =
          symbols.indexOf(key) != symbols.lastIndexOf(key)
              ? " is defined twice."
              : input.find(key, match.spot()) != null
                  ? " has the name of a column or table. Rename it."
                  : used.stream().noneMatch(row -> row.symbol().equalsIgnoreCase(key))
                      ? " is not in the PATTERN."
                      : "";
      if (!problem.isEmpty()) {
        throw new SqlException(match.spot(), "The symbol " + symbol.name() + problem);
      }
    }
  }

  private void requireKey(Expr key, ExprBinder exprs) {
    if (key instanceof Expr.Literal
        || exprs.scalar(key, "PARTITION BY").type().is(Type.Kind.FLOAT64)) {
      throw new SqlException(
          match.spot(), "MATCH_RECOGNIZE cannot be partitioned by a constant or a FLOAT64.");
    }
  }

  /** An engine may number the rows once for each use, so ties must fall the same way each time. */
  private List<Expr.Sorted> order() {
    List<Expr> row =
        input.columns().visible().stream()
            .filter(column -> !column.name().isEmpty())
            .<Expr>map(column -> new Expr.Name(column.name(), match.spot()))
            .toList();
    return concat(
        match.orderBy(), List.of(new Expr.Sorted(expr("ASSAY.ROW_HASH({0})", row), false, true)));
  }

  private Expr truths(List<Expr> keys) {
    Expr.Window window =
        new Expr.Window(null, keys, List.of(new Expr.Sorted(expr("$place"), false, true)), "");
    return expr(
        "CONCAT({0})",
        match.symbols().stream()
            .map(symbol -> Trees.rewrite(symbol.value(), part -> navigated(part, window)))
            .map(test -> expr("IF({0}, '1', '0')", test))
            .toList());
  }

  private static Expr navigated(Expr part, Expr.Window window) {
    if (!(part instanceof Expr.Call call)) {
      return part;
    } else if (call.clauses().over() != null) {
      throw new SqlException(call.spot(), "DEFINE takes no window function. Use PREV or NEXT.");
    } else if (!call.name().equals("PREV") && !call.name().equals("NEXT")) {
      return part;
    } else if (call.arguments().size() > 2 || !call.clauses().equals(Expr.Clauses.NONE)) {
      throw new SqlException(call.spot(), call.name() + " takes a value and a number of rows.");
    }
    return new Expr.Call(
        call.name().equals("PREV") ? "LAG" : "LEAD",
        call.arguments(),
        new Expr.Clauses(false, false, Expr.Nulls.UNSAID, null, List.of(), List.of(), null, window),
        call.spot());
  }

  private static List<Expr> names(String label, int count) {
    return IntStream.range(0, count).mapToObj(i -> Symbol.of(label, i).column()).toList();
  }

  private static List<Expr> named(List<Expr> values, List<Expr> names) {
    return IntStream.range(0, values.size())
        .<Expr>mapToObj(i -> new Expr.Alias(values.get(i), names.get(i).implicitName()))
        .toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static Expr expr(String template, Object... arguments) {
    return Parser.ofTemplate(template, Arrays.asList(arguments)).expr();
  }
}
