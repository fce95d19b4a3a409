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
import java.util.stream.Stream;

/**
 * MATCH_RECOGNIZE, as plain GoogleSQL around one function. That takes which symbols hold in each
 * row of a partition, and gives the rows of each match, which are joined back and grouped.
 */
final class MatchRecognize {
  // One array holds all matches: a lateral UNNEST would copy a partition's into each of its rows.
  private static final String QUERY =
      """
      WITH $numbered AS (SELECT *, ROW_NUMBER() OVER ({0}) AS $place FROM {1}),
      $tested AS (SELECT {2} AS $truths, $place, STRUCT({3}) AS $key FROM $numbered AS {4}),
      $searched AS (
        SELECT ASSAY.MATCHES(STRING_AGG($truths, '' ORDER BY $place), MIN($place), {5}) AS $matches
        FROM $tested GROUP BY $key),
      $found AS (
        SELECT CAST(SPLIT($one)[0] AS INT64) AS $match, CAST(SPLIT($one)[1] AS INT64) AS $at,
          CAST(SPLIT($one)[2] AS INT64) AS $step, CAST(SPLIT($one)[3] AS INT64) AS $symbol
        FROM UNNEST((SELECT SPLIT(STRING_AGG(NULLIF($matches, ''), ';'), ';') FROM $searched)) AS $one)
      SELECT {6} FROM $numbered AS {4} JOIN $found ON $place = $at GROUP BY {7}""";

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
    From.Search search = match.search();
    MatchMeasures measures = new MatchMeasures(match, input, symbols);
    List<Object> holes =
        List.of(
            new Expr.Window(null, List.of(), order(), ""),
            match.input(),
            truths(),
            concat(match.partitionBy(), List.of(expr("TRUE"))),
            input.aliases().size() == 1
                ? new Expr.Name(input.aliases().get(0).name(), match.spot())
                : Symbol.of("rows"),
            List.of(
                symbols.size() + " " + search.pattern().code(symbols),
                search.overlapping(),
                search.longest()),
            concat(match.partitionBy(), match.measures().stream().map(measures::of).toList()),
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
    Type type = exprs.scalar(key, "PARTITION BY").type();
    if (key instanceof Expr.Literal || type.is(Type.Kind.FLOAT64) || !type.isOrderable()) {
      throw new SqlException(
          match.spot(),
          "MATCH_RECOGNIZE by a constant, a FLOAT64, an array, a struct or JSON is not supported. Partition it by other values.");
    }
  }

  /** An engine may number the rows once for each use, so ties must fall the same way each time. */
  private List<Expr.Sorted> order() {
    List<Expr> row =
        input.columns().visible().stream()
            .filter(column -> !column.name().isEmpty())
            .<Expr>map(column -> new Expr.Name(column.name(), match.spot()))
            .toList();
    List<Expr.Sorted> keys =
        match.partitionBy().stream().map(key -> new Expr.Sorted(key, false, true)).toList();
    return concat(
        concat(keys, match.orderBy()),
        List.of(new Expr.Sorted(expr("ASSAY.ROW_HASH({0})", row), false, true)));
  }

  private Expr truths() {
    Expr.Window window =
        new Expr.Window(
            null, match.partitionBy(), List.of(new Expr.Sorted(expr("$place"), false, true)), "");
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

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static Expr expr(String template, Object... arguments) {
    return Parser.ofTemplate(template, Arrays.asList(arguments)).expr();
  }
}
