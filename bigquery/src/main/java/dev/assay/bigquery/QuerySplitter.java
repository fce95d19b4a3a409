package dev.assay.bigquery;

import dev.assay.engine.Engine;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Makes a query simpler by storing its parts in scratch tables. Each part is split in turn if it
 * must be.
 */
final class QuerySplitter {
  private final Engine engine;
  private final Map<Table, Table> views = new HashMap<>();
  private boolean split;

  QuerySplitter(Engine engine) {
    this.engine = engine;
  }

  /** The same rows from stored parts; empty if the query has no parts. */
  Optional<Query> simpler(Query query) {
    Query simpler = split(query, part -> part);
    if (!split) {
      simpler = Trees.rewriteTables(query, this::storeView);
    }
    return split ? Optional.of(simpler) : Optional.empty();
  }

  /** {@code scope} puts a part under the WITH clauses that it may refer to. */
  private Query split(Query query, UnaryOperator<Query> scope) {
    if (query instanceof Query.Ordered ordered) {
      return new Query.Ordered(
          split(ordered.input(), scope), ordered.orderBy(), ordered.limit(), ordered.offset());
    }
    if (query instanceof Query.With with && !with.recursive()) {
      return splitWith(with, scope);
    }
    if (query instanceof Query.SetOperation set && set.operator().equals("UNION ALL")) {
      return splitUnion(set, scope);
    }
    if (query instanceof Query.Select own && own.from() != null) {
      return new Query.Select(
          own.distinct(),
          own.shape(),
          own.items(),
          splitFrom(own.from(), scope),
          own.where(),
          own.groupBy(),
          own.groupAll(),
          own.having(),
          own.qualify(),
          own.windows(),
          own.spot());
    }
    return query;
  }

  private Query splitWith(Query.With with, UnaryOperator<Query> scope) {
    List<Query.Cte> tables = new ArrayList<>();
    for (Query.Cte table : with.tables()) {
      Query whole =
          tables.isEmpty()
              ? table.query()
              : new Query.With(false, List.copyOf(tables), table.query());
      tables.add(
          isStored(table.query())
              ? table
              : new Query.Cte(table.name(), stored(scope.apply(whole)), ""));
    }
    Query body =
        split
            ? with.body()
            : split(with.body(), part -> scope.apply(new Query.With(false, tables, part)));
    return new Query.With(false, tables, body);
  }

  /** Each half starts with no rows of the union's types, which its own branches may not have. */
  private Query splitUnion(Query.SetOperation union, UnaryOperator<Query> scope) {
    List<Query> inputs = union.inputs();
    if (inputs.size() <= 3) {
      return union;
    }
    Query typed = Sql.values(Sql.schemaOf(scope.apply(union)), List.of());
    int half = inputs.size() / 2;
    return Sql.unionAll(
        Stream.of(inputs.subList(0, half), inputs.subList(half, inputs.size()))
            .map(part -> Stream.concat(Stream.of(typed), part.stream()).toList())
            .map(part -> stored(scope.apply(Sql.unionAll(part))))
            .toList());
  }

  private From splitFrom(From from, UnaryOperator<Query> scope) {
    if (from instanceof From.Derived derived && !isStored(derived.query())) {
      return new From.Derived(stored(scope.apply(derived.query())), derived.alias());
    }
    return from instanceof From.Join join
        ? new From.Join(
            join.kind(),
            splitFrom(join.left(), scope),
            splitFrom(join.right(), scope),
            join.on(),
            join.using(),
            join.spot())
        : from;
  }

  private From storeView(From from) {
    if (!(from instanceof From.Bound bound && bound.table().storage() instanceof Table.View view)) {
      return from;
    }
    Table table = bound.table();
    Table copy = views.get(table);
    if (copy == null) {
      Table rows = store(view.query());
      copy = rows.hiding(name -> table.schema().find(name).filter(Column::hidden).isPresent());
      views.put(table, copy);
    }
    return new From.Bound(copy, bound.alias());
  }

  private Query stored(Query part) {
    return Sql.query("SELECT * FROM {0}", store(part));
  }

  private Table store(Query part) {
    split = true;
    return engine.materialise(Sql.keepingText(part, Sql.schemaOf(part).names()));
  }

  private static boolean isStored(Query query) {
    return query instanceof Query.Select select
        && select.from() instanceof From.Bound bound
        && bound.table().storage() instanceof Table.Stored;
  }
}
