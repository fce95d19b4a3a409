package dev.assay.sql.print;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.parse.Keywords;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints queries as GoogleSQL, laid out for people. */
public final class Printer {
  private static final int WIDEST_LIST = 80;

  private Printer() {}

  public static String expr(Expr expr) {
    return ExprPrinter.print(expr);
  }

  public static String query(Query query) {
    if (query instanceof Query.Select select) {
      return select(select);
    } else if (query instanceof Query.SetOperation set) {
      return set.inputs().stream()
          .map(Printer::operand)
          .collect(joining("\n" + operator(set) + "\n"));
    } else if (query instanceof Query.Ordered ordered) {
      return (ordered.input() instanceof Query.SetOperation
              ? query(ordered.input())
              : operand(ordered.input()))
          + order(ordered);
    } else if (query instanceof Query.Pipe pipe) {
      return PipePrinter.print(pipe);
    }
    Query.With with = (Query.With) query;
    return definitions(with)
        + "\n\n"
        + (with.body() instanceof Query.With ? bracketed(with.body()) : query(with.body()));
  }

  static String definitions(Query.With with) {
    return with.tables().stream()
        .map(
            cte ->
                GoogleSql.comment(cte.comment())
                    + GoogleSql.name(cte.name())
                    + " AS "
                    + bracketed(cte.query()))
        .collect(joining(",\n\n", with.recursive() ? "WITH RECURSIVE\n" : "WITH\n", ""));
  }

  static String operator(Query.SetOperation set) {
    Query.ByName byName = set.byName();
    if (byName == null) {
      return set.operator();
    }
    return (byName.mode() == Query.ByName.Mode.STRICT ? "" : byName.mode() + " ")
        + set.operator()
        + " BY NAME"
        + (byName.on().isEmpty() ? "" : " ON (" + names(byName.on()) + ")");
  }

  static String order(Query.Ordered ordered) {
    return clause("ORDER BY", ordered.orderBy())
        + (ordered.limit() == null ? "" : "\nLIMIT " + ordered.limit())
        + (ordered.offset() > 0 ? " OFFSET " + ordered.offset() : "");
  }

  static String bracketed(Query query) {
    return "(\n  " + query(query).replace("\n", "\n  ") + "\n)";
  }

  private static String operand(Query query) {
    return query instanceof Query.Select ? query(query) : bracketed(query);
  }

  private static String select(Query.Select select) {
    From from = select.from();
    String text =
        head(select)
            + (from == null ? "" : "\nFROM " + from(from))
            + clause("WHERE", select.where())
            + (select.groupAll() ? "\nGROUP BY ALL" : clause("GROUP BY", select.groupBy()))
            + clause("HAVING", select.having())
            + clause("QUALIFY", select.qualify())
            + windows(select);
    return select.items().get(0) instanceof Expr.Star star && !star.renamed().isEmpty()
        ? "(" + text + "\n|> RENAME " + ExprPrinter.list(star.renamed()) + ")"
        : text;
  }

  /** SELECT and its list. */
  static String head(Query.Select select) {
    return "SELECT"
        + (select.distinct() ? " DISTINCT" : "")
        + (select.shape() == Query.Shape.COLUMNS ? "" : " AS " + select.shape())
        + items(select.items());
  }

  static String items(List<? extends Expr> exprs) {
    List<String> items = exprs.stream().map(Printer::item).toList();
    String list = String.join(", ", items);
    return list.length() <= WIDEST_LIST && !list.contains("\n")
        ? " " + list
        : "\n  " + String.join(",\n", items).replace("\n", "\n  ");
  }

  static String windows(Query.Select select) {
    return select.windows().isEmpty()
        ? ""
        : select.windows().entrySet().stream()
            .map(
                window ->
                    GoogleSql.name(window.getKey())
                        + " AS "
                        + ExprPrinter.window(window.getValue()))
            .collect(joining(", ", "\nWINDOW ", ""));
  }

  private static String item(Expr item) {
    if (item instanceof Expr.Star star) {
      return star(star);
    }
    return expr(
        item instanceof Expr.Alias alias && alias.name().equals(alias.value().implicitName())
            ? alias.value()
            : item);
  }

  private static String clause(String word, @Nullable Expr expr) {
    return expr == null ? "" : clause(word, List.of(expr));
  }

  private static String clause(String word, List<? extends Expr> items) {
    return items.isEmpty() ? "" : "\n" + word + " " + ExprPrinter.list(items);
  }

  private static String star(Expr.Star star) {
    Expr of = star.of();
    String replaced = ExprPrinter.list(star.replace());
    if (replaced.length() > WIDEST_LIST) {
      replaced =
          "\n  "
              + star.replace().stream()
                  .map(Printer::expr)
                  .collect(joining(",\n"))
                  .replace("\n", "\n  ")
              + "\n";
    }
    return (of == null ? "*" : ExprPrinter.atom(of) + ".*")
        + (star.except().isEmpty() ? "" : " EXCEPT (" + names(star.except()) + ")")
        + (replaced.isEmpty() ? "" : " REPLACE (" + replaced + ")");
  }

  /** The rows before a pipe operator print as nothing. */
  static String from(From from) {
    if (from instanceof From.Named named) {
      return path(named.name()) + alias(named.alias());
    } else if (from instanceof From.Bound bound) {
      return table(bound.table()) + alias(bound.alias());
    } else if (from instanceof From.Derived derived) {
      return bracketed(derived.query()) + alias(derived.alias());
    } else if (from instanceof From.Unnest unnest) {
      return "UNNEST("
          + expr(unnest.array())
          + ")"
          + alias(unnest.alias())
          + (unnest.offset() == null ? "" : " WITH OFFSET" + alias(unnest.offset()));
    } else if (from instanceof From.Invoked call) {
      return invoked(call);
    } else if (from instanceof From.Sampled sampled) {
      return from(sampled.input())
          + " TABLESAMPLE SYSTEM ("
          + Values.text(sampled.percent())
          + " PERCENT)";
    } else if (from instanceof From.Pivot pivot) {
      return from(pivot.input())
          + "\nPIVOT("
          + ExprPrinter.list(pivot.aggregates())
          + " FOR "
          + expr(pivot.key())
          + " IN ("
          + ExprPrinter.list(pivot.values())
          + "))"
          + alias(pivot.alias());
    } else if (from instanceof From.Matched match) {
      return from(match.input()) + MatchPrinter.clause(match) + alias(match.alias());
    } else if (from instanceof From.Unpivot unpivot) {
      return unpivot(unpivot);
    }
    return from instanceof From.Join join ? join(join) : "";
  }

  /** Part by part where it can be, since it may be a path to an array. */
  private static String path(String name) {
    return Stream.of(name.split("\\.", -1)).allMatch(Keywords::isPlainName)
        ? name
        : GoogleSql.name(name);
  }

  private static String invoked(From.Invoked call) {
    List<Expr> arguments = call.arguments();
    boolean piped =
        !arguments.isEmpty()
            && arguments.get(0).equals(new Expr.TableArgument(new From.Previous()));
    return (piped ? "CALL " : "")
        + GoogleSql.name(call.name())
        + "("
        + ExprPrinter.list(arguments.subList(piped ? 1 : 0, arguments.size()))
        + ")"
        + alias(call.alias());
  }

  private static String unpivot(From.Unpivot unpivot) {
    String groups =
        unpivot.groups().stream()
            .map(group -> group(group.columns()) + " AS " + expr(group.label()))
            .collect(joining(", "));
    return from(unpivot.input())
        + "\nUNPIVOT"
        + (unpivot.includeNulls() ? " INCLUDE NULLS (" : "(")
        + group(unpivot.values())
        + " FOR "
        + GoogleSql.name(unpivot.label())
        + " IN ("
        + groups
        + "))"
        + alias(unpivot.alias());
  }

  private static String join(From.Join join) {
    Expr on = join.on();
    return from(join.left())
        + "\n"
        + join.kind()
        + " JOIN "
        + (join.right() instanceof From.Join ? "(" + from(join.right()) + ")" : from(join.right()))
        + (on == null ? "" : " ON " + expr(on))
        + (join.using().isEmpty() ? "" : " USING (" + names(join.using()) + ")");
  }

  private static String table(Table table) {
    return table.storage() instanceof Table.View view
        ? bracketed(view.query())
        : ((Table.Stored) table.storage()).relation();
  }

  private static String group(List<String> names) {
    return names.size() == 1 ? names(names) : "(" + names(names) + ")";
  }

  static String names(List<String> names) {
    return names.stream().map(GoogleSql::name).collect(joining(", "));
  }

  private static String alias(@Nullable String alias) {
    return alias == null ? "" : " AS " + GoogleSql.name(alias);
  }
}
