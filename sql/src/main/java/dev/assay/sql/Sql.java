package dev.assay.sql;

import dev.assay.error.Place;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.analysis.TableScan;
import dev.assay.sql.analysis.TableScans;
import dev.assay.sql.analysis.Tracer;
import dev.assay.sql.analysis.Uses;
import dev.assay.sql.bind.Binder;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.dialect.Notes;
import dev.assay.sql.dialect.bigquery.BigQueryGenerator;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.print.Printer;
import dev.assay.sql.rewrite.Pruner;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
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

  /** An expression that may call the catalog's functions, and read its tables. */
  public static Expr parseExpr(String text, Place place, Catalog catalog) {
    return new Parser(text, place, catalog).expr();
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
    Table.View view = new Table.View(query);
    return new Table(name, Binder.bind(view).schema().uniquelyNamed(), view);
  }

  /**
   * A value as a column or variable of this type takes it: coerced, and never cast. {@code holder}
   * starts the error's sentence.
   */
  public static Expr assigned(Expr value, Type type, String holder) {
    return new Expr.Call(
        "ASSAY.ASSIGN", List.of(value, nullOf(type), literal(holder)), value.spot());
  }

  /** The same for each column of a query, by position. */
  public static Table assigned(Query query, List<Column> columns, Spot spot) {
    return Binder.assigned(query, columns, spot);
  }

  /** The text that an engine runs. It computes no column that the result does not need. */
  public static Compiled compile(Query query, Dialect dialect) {
    Plan plan = Binder.bind(query);
    return written(plan, Pruner.prune(plan), dialect, new Notes(false));
  }

  /** The text for people to keep and to run without Assay. Each step has all its columns. */
  public static Compiled script(Query query, Dialect dialect) {
    Plan plan = Binder.bind(query);
    return written(plan, Pruner.keepingSteps(plan), dialect, new Notes(true));
  }

  private static Compiled written(Plan bound, Plan pruned, Dialect dialect, Notes notes) {
    Uses uses = Uses.of(pruned);
    Schema schema = bound.schema().uniquelyNamed().withoutWrittenText();
    return new Compiled(
        dialect.generator().write(pruned, notes),
        schema,
        uses.reads(),
        uses.tables(),
        uses.volatility(),
        notes);
  }

  /** One expression as BigQuery is sent it, with the table's columns by their bare names. */
  public static String forBigQuery(Expr expr, Schema schema) {
    return BigQueryGenerator.INSTANCE.expression(
        (Plan.Block) Pruner.prune(Binder.bind(expr, schema).plan()));
  }

  public static Schema schemaOf(Query query) {
    return Binder.bind(query).schema().uniquelyNamed();
  }

  public static Analysis analyse(Expr expr, Schema schema) {
    Binder.OverTable bound = Binder.bind(expr, schema);
    Term term = bound.term();
    Uses uses = Uses.of(Pruner.prune(bound.plan()));
    return new Analysis(
        term.type(),
        ownColumns(uses.reads()),
        ownColumns(uses.asText()),
        Terms.aggregates(term),
        Terms.windows(term),
        Terms.any(term, Term.Nested.class::isInstance),
        bound.readsRows(),
        uses.volatility());
  }

  private static List<String> ownColumns(Set<Read> reads) {
    return reads.stream().filter(read -> read.table().isEmpty()).map(Read::column).toList();
  }

  public static QueryAnalysis analyse(Query query) {
    Plan plan = Binder.bind(query);
    return Tracer.analyse(Pruner.prune(plan), plan.schema().uniquelyNamed());
  }

  /** What a query reads and calls. */
  public static Uses uses(Query query) {
    return Uses.of(Pruner.prune(Binder.bind(query)));
  }

  /** Each scan of a stored table, with what a source may leave out of it. */
  public static List<TableScan> scans(Query query) {
    return TableScans.of(Pruner.prune(Binder.bind(query)));
  }

  /** The columns of tables that a result depends on. */
  public static Set<Read> reads(Query query) {
    return uses(query).reads();
  }

  /**
   * A query's rows, and beside these of its columns, if they are inferred, their cells as written.
   * A table that stores the result hides those cells, and gives them to each use that needs text.
   */
  public static Query keepingText(Query query, Collection<String> columns) {
    Table rows = view("rows", query);
    List<Expr> cells =
        columns.stream()
            .flatMap(name -> rows.schema().find(name).stream())
            .distinct()
            .filter(
                column ->
                    column.typing() == Column.Typing.INFERRED
                        && !rows.schema().has(Symbol.written(column.name())))
            .map(
                column ->
                    as(
                        expr("ASSAY.WRITTEN({0})", column(column.name())),
                        Symbol.written(column.name())))
            .toList();
    if (cells.isEmpty()) {
      return query;
    }
    return query("SELECT *, {0} FROM {1}", cells, rows);
  }

  /** A value that was read from a cell, which a use that needs text gets in its place. */
  public static Expr inferred(Expr value, Expr cell) {
    return new Expr.Call("ASSAY.INFERRED", List.of(value, cell), Spot.NONE);
  }

  /** The text of a column that has no cells, which takes the type that each use needs. */
  public static Expr empty(Expr value) {
    return new Expr.Call("ASSAY.EMPTY", List.of(value, value), Spot.NONE);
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
    return Printer.query(query);
  }

  /** A name, in backticks only where GoogleSQL needs them. */
  public static String quoted(String name) {
    return GoogleSql.name(name);
  }

  /** GoogleSQL on one line. */
  public static String text(Expr expr) {
    return Printer.expr(expr).replaceAll("\n *", " ");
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
