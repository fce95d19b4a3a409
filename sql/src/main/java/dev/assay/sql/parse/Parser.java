package dev.assay.sql.parse;

import dev.assay.error.Place;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one whole text: an expression, a query, a type or a script. */
public final class Parser {
  private final Cursor in;
  private final QueryParser queries;

  /** A parser of a user's text, which starts at this place. */
  public Parser(String text, Place origin, Catalog catalog) {
    this(new Cursor(text, origin, catalog, List.of()));
  }

  public Parser(Fragment fragment, Catalog catalog) {
    this(fragment.text(), fragment.place(), catalog);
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
    return whole(new ScriptParser(in, queries, List.of()).script());
  }

  /** One query, DDL or DML statement. */
  public Command command() {
    return whole(new ScriptParser(in, queries, List.of()).command());
  }

  /** A column as CREATE TABLE declares it. */
  public ColumnDefinition column() {
    return whole(new ColumnParser(in, queries).column());
  }

  /** The text, with a literal in place of each parameter that the catalog knows. */
  public String withValues() {
    return in.withValues();
  }

  private <T> T whole(T value) {
    in.expectEnd();
    return value;
  }
}
