package dev.assay.sql;

import dev.assay.error.Place;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.compile.Compiler;
import dev.assay.sql.compile.Printer;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds, checks and prints GoogleSQL trees. A template is GoogleSQL with holes such as {0}. A hole
 * takes a node, a symbol, a parameter, a table, a type, a Java value, or a list of these where a
 * list can stand. A String always becomes a literal, so a user's text can never become code. {@code
 * $label} is the {@link Symbol} of that label.
 */
public final class Sql {
  public static final Expr TRUE = literal(true);
  public static final Expr FALSE = literal(false);

  private Sql() {}

  public static Expr expr(String template, @Nullable Object... arguments) {
    return Parser.ofTemplate(template, Arrays.asList(arguments)).expr();
  }

  public static Query query(String template, @Nullable Object... arguments) {
    return Parser.ofTemplate(template, Arrays.asList(arguments)).query();
  }

  public static Expr parseExpr(String text, Place place) {
    return new Parser(text, place, Catalog.EMPTY).expr();
  }

  public static Query parseQuery(String text, Place place, Catalog catalog) {
    return new Parser(text, place, catalog).query();
  }

  public static Type parseType(String text, Place place) {
    return new Parser(text, place, Catalog.EMPTY).type();
  }

  /** A column; in a hole where a name must stand, that name. */
  public static Expr column(String name) {
    return new Expr.Name(name, Spot.NONE);
  }

  public static Expr column(String table, Symbol name) {
    return column(table, name.name());
  }

  public static Expr column(String table, String name) {
    return new Expr.Field(column(table), name, Spot.NONE);
  }

  public static List<Expr> columns(Collection<String> names) {
    return names.stream().map(Sql::column).toList();
  }

  public static Expr as(@Nullable Object value, String name) {
    return new Expr.Alias(Parser.node(value), name);
  }

  public static Expr as(@Nullable Object value, Symbol name) {
    return as(value, name.name());
  }

  public static Expr descending(Expr key) {
    return new Expr.Sorted(key, true, false);
  }

  public static Expr literal(@Nullable Object value) {
    return Parser.node(value);
  }

  public static Expr literal(@Nullable Object value, Type type) {
    return new Expr.Literal(Operand.constant(type, value));
  }

  public static Expr nullOf(Type type) {
    return literal(null, type);
  }

  public static Expr and(List<Expr> conditions) {
    return joined("$AND", conditions, TRUE);
  }

  public static Expr or(List<Expr> conditions) {
    return joined("$OR", conditions, FALSE);
  }

  /** CASE, from conditions and results in turn. */
  public static Expr caseWhen(List<Expr> conditionsAndResults, Expr otherwise) {
    List<Expr> parts = new ArrayList<>(conditionsAndResults);
    parts.add(otherwise);
    return conditionsAndResults.isEmpty() ? otherwise : new Expr.Call("$CASE", parts, Spot.NONE);
  }

  public static Query unionAll(List<Query> queries) {
    return queries.size() == 1
        ? queries.get(0)
        : new Query.SetOperation("UNION ALL", List.copyOf(queries), Spot.NONE);
  }

  /** A table of these rows, written into the query. */
  public static Query values(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    // Fields go by position, since not every engine allows every name for one.
    List<String> fields =
        IntStream.range(0, schema.columns().size()).mapToObj(i -> "c" + i).toList();
    Type row =
        Type.struct(
            IntStream.range(0, fields.size())
                .mapToObj(i -> new Type.Field(fields.get(i), schema.columns().get(i).type()))
                .toList());
    List<Expr> structs = new ArrayList<>();
    for (List<? extends @Nullable Object> values : rows) {
      structs.add(literal(new Values.Struct(fields, new ArrayList<>(values)), row));
    }
    return query(
        "SELECT {0} FROM UNNEST({1})",
        IntStream.range(0, fields.size())
            .mapToObj(i -> as(column(fields.get(i)), schema.names().get(i)))
            .toList(),
        new Expr.ArrayOf(structs, Type.array(row), Spot.NONE));
  }

  /** A query as a table. */
  public static Table view(String name, Query query) {
    return new Table(name, schemaOf(query), new Table.View(query));
  }

  public static Compiled compile(Query query, Dialect dialect) {
    return Compiler.of(query, dialect);
  }

  public static Schema schemaOf(Query query) {
    return compile(query, Dialect.BIGQUERY).schema();
  }

  public static Analysis analyse(Expr expr, Schema schema) {
    return Compiler.analyse(expr, schema);
  }

  public static QueryAnalysis analyse(Query query) {
    return Compiler.analyse(query);
  }

  /** The columns of tables that a result depends on. */
  public static Set<Read> reads(Query query) {
    return compile(query, Dialect.BIGQUERY).reads();
  }

  /** Gives each {@code @name} that the function knows its type and value. */
  public static Expr bind(Expr expr, Function<String, Optional<Parameter>> parameters) {
    return Trees.rewrite(expr, node -> bound(node, parameters));
  }

  public static Query bind(Query query, Function<String, Optional<Parameter>> parameters) {
    return Trees.rewrite(query, node -> bound(node, parameters));
  }

  private static Expr bound(Expr node, Function<String, Optional<Parameter>> parameters) {
    return node instanceof Expr.Param param
        ? new Expr.Param(
            param.name(), parameters.apply(param.name()).orElse(param.bound()), param.spot())
        : node;
  }

  /** The same tree with the values of its parameters written in, for text that is stored. */
  public static Query withValues(Query query) {
    return Trees.rewrite(
        query,
        node ->
            node instanceof Expr.Param param && param.bound() != null
                ? new Expr.Literal(param.bound().operand(), param.spot())
                : node);
  }

  /** GoogleSQL as it was written, laid out for people. */
  public static String text(Query query) {
    return Printer.asWritten().query(query);
  }

  /** GoogleSQL on one line. */
  public static String text(Expr expr) {
    return Printer.asWritten().expr(expr).replaceAll("\n *", " ");
  }

  private static Expr joined(String operator, List<Expr> conditions, Expr neutral) {
    List<Expr> parts = new ArrayList<>();
    for (Expr condition : conditions) {
      if (condition instanceof Expr.Call call && call.name().equals(operator)) {
        parts.addAll(call.arguments());
      } else if (!condition.equals(neutral)) {
        parts.add(condition);
      }
    }
    return parts.isEmpty()
        ? neutral
        : parts.size() == 1 ? parts.get(0) : new Expr.Call(operator, parts, Spot.NONE);
  }

  /** A value as PARTITION BY can take it: its hash, where BigQuery refuses its type. */
  public static Expr partitionKey(Expr value, Type type) {
    return type.isOrderable() && !type.is(Kind.FLOAT64)
        ? value
        : expr("ASSAY.ROW_HASH({0})", value);
  }
}
