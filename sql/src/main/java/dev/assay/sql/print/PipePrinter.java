package dev.assay.sql.print;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Trees;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Prints pipe syntax, whose aliases and order no standard query would keep. */
final class PipePrinter {
  private PipePrinter() {}

  static String print(Query.Pipe pipe) {
    StringBuilder text = new StringBuilder("FROM " + Printer.from(pipe.start()));
    pipe.stages()
        .forEach(stage -> text.append("\n|> ").append(stage(stage).strip().replace("\n", "\n  ")));
    return text.toString();
  }

  private static String stage(Query.Stage stage) {
    Query query = stage.query();
    return switch (stage.operator()) {
      case SELECT -> Printer.head(select(query)) + Printer.windows(select(query));
      case EXTEND ->
          "EXTEND" + Printer.items(rest(select(query).items())) + Printer.windows(select(query));
      case SET ->
          star(query).replace().stream()
              .map(item -> GoogleSql.name(item.name()) + " = " + Printer.expr(item.value()))
              .collect(joining(", ", "SET ", ""));
      case DROP -> "DROP " + Printer.names(star(query).except());
      case RENAME -> "RENAME " + ExprPrinter.list(star(query).renamed());
      case AS ->
          "AS "
              + GoogleSql.name(
                  requireNonNull(((From.Derived) requireNonNull(select(query).from())).alias()));
      case WHERE -> "WHERE " + Printer.expr(requireNonNull(select(query).qualify()));
      case AGGREGATE -> aggregate(query);
      case DISTINCT -> "DISTINCT";
      case ORDER, LIMIT -> Printer.order((Query.Ordered) query);
      case TABLE -> Printer.from(requireNonNull(select(query).from()));
      case COMBINE -> {
        Query.SetOperation set = (Query.SetOperation) query;
        yield rest(set.inputs()).stream()
            .map(Printer::bracketed)
            .collect(joining(", ", Printer.operator(set) + " ", ""));
      }
      case WITH -> Printer.definitions((Query.With) query);
    };
  }

  /** The keys come first among the items, and GROUP BY names them by number. */
  private static String aggregate(Query query) {
    if (query instanceof Query.Ordered sorted) {
      return aggregate(sorted.input()) + "\n|> " + Printer.order(sorted).strip();
    }
    Query.Select select = select(query);
    Set<Long> numbers = new HashSet<>();
    List<Expr> keys =
        select.groupBy().stream().map(key -> key(key, select.items(), numbers)).toList();
    List<Expr> aggregates = select.items().subList(numbers.size(), select.items().size());
    return "AGGREGATE"
        + (aggregates.isEmpty() ? "" : Printer.items(aggregates))
        + (keys.isEmpty() ? "" : " GROUP BY " + ExprPrinter.list(keys));
  }

  private static Expr key(Expr key, List<Expr> items, Set<Long> numbers) {
    return Trees.rewrite(
        key,
        node -> {
          if (node instanceof Expr.Literal literal
              && literal.value().value() instanceof Long number) {
            numbers.add(number);
            return items.get(number.intValue() - 1);
          }
          return node;
        });
  }

  private static Query.Select select(Query query) {
    return (Query.Select) query;
  }

  private static Expr.Star star(Query query) {
    return (Expr.Star) select(query).items().get(0);
  }

  private static <T> List<T> rest(List<T> all) {
    return all.subList(1, all.size());
  }
}
