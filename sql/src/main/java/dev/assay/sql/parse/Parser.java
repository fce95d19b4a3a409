package dev.assay.sql.parse;

import dev.assay.error.Place;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one whole text: an expression, a query, a type or a script. */
public final class Parser {
  private final Cursor in;
  private final QueryParser queries;

  /** A parser of a user's text, which starts at this place. */
  public Parser(String text, Place origin, Catalog catalog) {
    this(new Cursor(text, origin, catalog, List.of()));
  }

  private Parser(Cursor in) {
    this.in = in;
    queries = new QueryParser(in);
  }

  /** A parser of a template, whose holes, such as {0}, take the arguments as nodes. */
  public static Parser ofTemplate(String template, List<@Nullable Object> arguments) {
    return new Parser(new Cursor(template, null, Catalog.EMPTY, arguments));
  }

  /** The node for an expression, a query or a Java value. */
  public static Expr node(@Nullable Object value) {
    if (value instanceof Query query) {
      return new Expr.Subquery(Expr.Use.SCALAR, query, null, Spot.NONE);
    }
    if (value instanceof Symbol symbol) {
      return symbol.column();
    }
    if (value instanceof Parameter parameter) {
      return new Expr.Param(parameter.name(), parameter, Spot.NONE);
    }
    return value instanceof Expr expr ? expr : new Expr.Literal(Operand.literal(value));
  }

  public Expr expr() {
    return whole(queries.exprs.expr());
  }

  public Query query() {
    Query query = queries.query();
    in.take(";");
    return whole(query);
  }

  public Type type() {
    return whole(in.columnType());
  }

  /** The keys of an ORDER BY, without those two words. */
  public List<Expr> sortKeys() {
    return whole(in.list(() -> queries.exprs.sorted(queries.exprs.expr())));
  }

  public List<Statement> script() {
    List<Statement> statements = new ArrayList<>();
    do {
      if (!in.sees(";") && in.peek().sort() != Token.Sort.END) {
        statements.add(statement());
      }
    } while (in.take(";"));
    return whole(statements);
  }

  private <T> T whole(T value) {
    in.expectEnd();
    return value;
  }

  private Statement statement() {
    Spot spot = in.spot();
    if (in.take("CREATE")) {
      return create(spot);
    }
    if (in.take("DROP")) {
      String kind = kind();
      boolean ifPresent = in.take("IF", "EXISTS");
      return new Statement.Drop(kind, in.path(), ifPresent, spot);
    }
    if (in.peek()
        .upper()
        .matches("INSERT|UPDATE|DELETE|MERGE|ALTER|TRUNCATE|DECLARE|SET|BEGIN|CALL|EXPORT|LOAD")) {
      throw in.wrong(
          in.peek().upper()
              + " is not supported. Use a query, CREATE or DROP, or a recipe to change a table.");
    }
    return new Statement.Ask(queries.query());
  }

  private String kind() {
    if (in.take("TEMP", "TABLE") || in.take("TEMPORARY", "TABLE")) {
      return "TEMP TABLE";
    }
    if (in.take("EXTERNAL", "TABLE")) {
      return "EXTERNAL TABLE";
    }
    if (Stream.of("TEMP", "TEMPORARY", "FUNCTION", "PROCEDURE", "MATERIALIZED", "MODEL")
        .anyMatch(in::sees)) {
      throw in.wrong(
          "Functions, procedures, models and materialized views of your own are not supported. Use a view or a CTE.");
    }
    if (!in.sees("TABLE") && !in.sees("VIEW") && !in.sees("SCHEMA")) {
      throw in.unexpected("TABLE, VIEW, EXTERNAL TABLE or SCHEMA");
    }
    return in.next().upper();
  }

  private Statement create(Spot spot) {
    boolean replace = in.take("OR", "REPLACE");
    String kind = kind();
    boolean ifAbsent = in.take("IF", "NOT", "EXISTS");
    String name = in.path();
    if (kind.equals("VIEW") && in.sees("(")) {
      throw in.wrong(
          "A list of a view's columns is not supported. Name them in its query, with AS.");
    }
    List<Column> columns =
        in.sees("(")
            ? in.bracketed(() -> in.list(() -> new Column(in.name(), in.columnType())))
            : List.of();
    // Partitions and clusters change what BigQuery charges, never an answer.
    while (in.take("PARTITION", "BY") || in.take("CLUSTER", "BY")) {
      queries.exprs.list();
    }
    Map<String, Expr> options = new LinkedHashMap<>();
    if (in.take("OPTIONS", "(")) {
      while (!in.take(")")) {
        String key = Schema.key(in.name());
        in.expect("=");
        options.put(key, queries.exprs.expr());
        if (!in.sees(")")) {
          in.expect(",");
        }
      }
    }
    if (kind.equals("SCHEMA") || kind.equals("EXTERNAL TABLE")) {
      return new Statement.Create(kind, name, replace, ifAbsent, columns, options, null, "", spot);
    }
    if (!columns.isEmpty() && !in.sees("AS")) {
      throw in.wrong(
          "A table without a query is not supported. Add AS SELECT, or write the table with a recipe.");
    }
    in.expect("AS");
    Token first = in.peek();
    Query query = queries.query();
    return new Statement.Create(
        kind, name, replace, ifAbsent, columns, options, query, in.textSince(first), spot);
  }
}
