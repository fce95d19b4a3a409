package dev.assay.sql.compile;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.Dialect;
import dev.assay.sql.function.Literals;
import dev.assay.sql.parse.Keywords;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints queries as GoogleSQL, laid out for people. */
public final class Printer {
  private static final String REFUSED_BY_BIGQUERY = "!\"$()*,./;?@[\\]^`{}~\n\r\t";
  private static final int WIDEST_LIST = 80;
  final boolean forEngine;
  private final ExprPrinter exprs = new ExprPrinter(this);
  private final List<String> ctes = new ArrayList<>();

  private Printer(boolean forEngine) {
    this.forEngine = forEngine;
  }

  /** Prints names as they were written. */
  public static Printer asWritten() {
    return new Printer(false);
  }

  /** Prints the tables that names stand for. */
  public static Printer forBigQuery() {
    return new Printer(true);
  }

  /** A column's name with each character that BigQuery refuses spelled out as its code. */
  public static String bigQueryName(String given) {
    String name = Symbol.shown(given);
    StringBuilder allowed =
        new StringBuilder(
            name.matches(
                    "(?is)_(TABLE_|FILE_|PARTITION|ROW_TIMESTAMP|_ROOT__|COLIDENTIFIER|CHANGE_).*")
                ? "c"
                : "");
    name.chars()
        .forEach(
            c ->
                allowed.append(
                    REFUSED_BY_BIGQUERY.indexOf(c) < 0
                        ? Character.toString((char) c)
                        : "_" + Integer.toHexString(c) + "_"));
    return allowed.toString();
  }

  static String comment(String text) {
    return text.isBlank()
        ? ""
        : Arrays.stream(text.strip().split("\\R"))
            .map(line -> "-- " + line + "\n")
            .collect(joining());
  }

  public String expr(Expr expr) {
    return exprs.print(expr);
  }

  String name(String name) {
    return Keywords.quoted(forEngine ? bigQueryName(name) : Symbol.shown(name));
  }

  public String query(Query query) {
    if (query instanceof Query.Select select) {
      return select(select);
    }
    if (query instanceof Query.SetOperation set) {
      return set.inputs().stream()
          .map(this::operand)
          .collect(joining("\n" + set.operator() + "\n"));
    }
    if (query instanceof Query.Ordered ordered) {
      return (ordered.input() instanceof Query.SetOperation
              ? query(ordered.input())
              : operand(ordered.input()))
          + clause("ORDER BY", ordered.orderBy())
          + (ordered.limit() == null ? "" : "\nLIMIT " + ordered.limit())
          + (ordered.offset() > 0 ? " OFFSET " + ordered.offset() : "");
    }
    Query.With with = (Query.With) query;
    int outer = ctes.size();
    StringJoiner text =
        new StringJoiner(",\n\n", with.recursive() ? "WITH RECURSIVE\n" : "WITH\n", "\n\n");
    for (Query.Cte cte : with.tables()) {
      if (with.recursive()) {
        ctes.add(Schema.key(cte.name()));
      }
      text.add(comment(cte.comment()) + name(cte.name()) + " AS " + bracketed(cte.query()));
      ctes.add(Schema.key(cte.name()));
    }
    String body = with.body() instanceof Query.With ? bracketed(with.body()) : query(with.body());
    ctes.subList(outer, ctes.size()).clear();
    return text + body;
  }

  String bracketed(Query query) {
    return "(\n  " + query(query).replace("\n", "\n  ") + "\n)";
  }

  private String operand(Query query) {
    return query instanceof Query.Select ? query(query) : bracketed(query);
  }

  private String select(Query.Select select) {
    From from = select.from();
    List<String> items =
        select.items().stream()
            .map(
                item ->
                    item instanceof Expr.Star star
                        ? star(star, from)
                        : expr(
                            item instanceof Expr.Alias alias
                                    && alias.name().equals(ExprTranslator.nameOf(alias.value()))
                                ? alias.value()
                                : item))
            .toList();
    String list = String.join(", ", items);
    StringBuilder text =
        new StringBuilder(
            "SELECT"
                + (select.distinct() ? " DISTINCT" : "")
                + (select.asStruct() ? " AS STRUCT" : ""));
    text.append(
        list.length() <= WIDEST_LIST && !list.contains("\n")
            ? " " + list
            : "\n  " + String.join(",\n", items).replace("\n", "\n  "));
    text.append(from == null ? "" : "\nFROM " + from(from)).append(clause("WHERE", select.where()));
    text.append(select.groupAll() ? "\nGROUP BY ALL" : clause("GROUP BY", select.groupBy()))
        .append(clause("HAVING", select.having()))
        .append(clause("QUALIFY", select.qualify()));
    if (!select.windows().isEmpty()) {
      text.append(
          select.windows().entrySet().stream()
              .map(window -> name(window.getKey()) + " AS " + exprs.window(window.getValue()))
              .collect(joining(", ", "\nWINDOW ", "")));
    }
    if (select.items().get(0) instanceof Expr.Star star && !star.renamed().isEmpty()) {
      return "(" + text + "\n|> RENAME " + exprs.list(star.renamed()) + ")";
    }
    return text.toString();
  }

  private String clause(String word, @Nullable Expr expr) {
    return expr == null ? "" : clause(word, List.of(expr));
  }

  private String clause(String word, List<? extends Expr> items) {
    return items.isEmpty() ? "" : "\n" + word + " " + exprs.list(items);
  }

  private String star(Expr.Star star, @Nullable From from) {
    List<String> except = new ArrayList<>(star.except());

    if (forEngine && from != null) {
      hidden(from, star.of() == null ? null : ExprTranslator.nameOf(star.of()), except);
    }
    String replaced = exprs.list(star.replace());
    return (star.of() == null ? "*" : expr(star.of()) + ".*")
        + (except.isEmpty() ? "" : " EXCEPT (" + names(except) + ")")
        + (replaced.isEmpty()
            ? ""
            : " REPLACE ("
                + (replaced.length() > WIDEST_LIST
                    ? "\n  "
                        + star.replace().stream()
                            .map(this::expr)
                            .collect(joining(",\n"))
                            .replace("\n", "\n  ")
                        + "\n"
                    : replaced)
                + ")");
  }

  /** BigQuery has no hidden columns, so a star must name them. */
  private void hidden(From from, @Nullable String qualifier, List<String> names) {
    if (from instanceof From.Join join) {
      hidden(join.left(), qualifier, names);
      hidden(join.right(), qualifier, names);
    } else if (from instanceof From.Sampled sampled) {
      hidden(sampled.input(), qualifier, names);
    } else if (resolved(from) instanceof From.Bound bound
        && (qualifier == null || qualifier.equalsIgnoreCase(bound.alias()))) {
      for (Column column : bound.table().schema().all()) {
        if (column.hidden() && !names.contains(column.name())) {
          names.add(column.name());
        }
      }
    }
  }

  private From resolved(From from) {
    if (!forEngine
        || !(from instanceof From.Named named)
        || ctes.contains(Schema.key(named.name()))) {
      return from;
    }
    String alias =
        requireNonNullElse(
            named.alias(), named.name().substring(named.name().lastIndexOf('.') + 1));
    return named
        .catalog()
        .find(named.name())
        .<From>map(table -> new From.Bound(table, alias))
        .orElse(from);
  }

  private String from(From written) {
    From from = resolved(written);
    if (from instanceof From.Named named) {
      return (forEngine && !ctes.contains(Schema.key(named.name()))
              ? Arrays.stream(named.name().split("\\.")).map(this::name).collect(joining("."))
              : name(named.name()))
          + alias(named.alias());
    }
    if (from instanceof From.Bound bound) {
      return table(bound.table()) + alias(bound.alias());
    }
    if (from instanceof From.Derived derived) {
      return bracketed(derived.query()) + alias(derived.alias());
    }
    if (from instanceof From.Unnest unnest) {
      return "UNNEST("
          + expr(unnest.array())
          + ")"
          + alias(unnest.alias())
          + (unnest.offset() == null ? "" : " WITH OFFSET" + alias(unnest.offset()));
    }
    if (from instanceof From.Sampled sampled) {
      return from(sampled.input())
          + " TABLESAMPLE SYSTEM ("
          + Values.text(sampled.percent())
          + " PERCENT)";
    }
    if (from instanceof From.Pivot pivot) {
      return from(pivot.input())
          + "\nPIVOT("
          + exprs.list(pivot.aggregates())
          + " FOR "
          + expr(pivot.key())
          + " IN ("
          + exprs.list(pivot.values())
          + "))"
          + alias(pivot.alias());
    }
    if (from instanceof From.Unpivot unpivot) {
      return from(unpivot.input())
          + "\nUNPIVOT"
          + (unpivot.includeNulls() ? " INCLUDE NULLS (" : "(")
          + group(unpivot.values())
          + " FOR "
          + name(unpivot.label())
          + " IN ("
          + unpivot.groups().stream()
              .map(group -> group(group.columns()) + " AS " + expr(group.label()))
              .collect(joining(", "))
          + "))"
          + alias(unpivot.alias());
    }
    From.Join join = (From.Join) from;
    return from(join.left())
        + "\n"
        + join.kind()
        + " JOIN "
        + (join.right() instanceof From.Join ? "(" + from(join.right()) + ")" : from(join.right()))
        + (join.on() == null ? "" : " ON " + expr(join.on()))
        + (join.using().isEmpty() ? "" : " USING (" + names(join.using()) + ")");
  }

  private String table(Table table) {
    if (table.storage() instanceof Table.View view) {
      return new Printer(forEngine).bracketed(view.query());
    }
    Table.Stored stored = (Table.Stored) table.storage();
    List<String> items = new ArrayList<>();
    boolean renames = false;
    for (Column column : table.schema().all()) {
      String label = stored.columns().get(items.size());
      renames |= !label.equals(Literals.identifier(bigQueryName(column.name()), Dialect.BIGQUERY));
      items.add(label + " AS " + name(column.name()));
    }
    return renames
        ? "(SELECT " + String.join(", ", items) + " FROM " + stored.relation() + ")"
        : stored.relation();
  }

  private String group(List<String> names) {
    return names.size() == 1 ? names(names) : "(" + names(names) + ")";
  }

  private String names(List<String> names) {
    return names.stream().map(this::name).collect(joining(", "));
  }

  private String alias(@Nullable String alias) {
    return alias == null ? "" : " AS " + name(alias);
  }
}
