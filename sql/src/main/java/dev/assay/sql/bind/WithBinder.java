package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Binds the queries of one WITH. */
final class WithBinder {
  /** A column's type is asked of the query before, so a long chain is settled at such intervals. */
  private static final int LONGEST_UNSETTLED = 50;

  private final Map<String, Context.Defined> defined = new HashMap<>();
  private final List<Plan.Definition> definitions = new ArrayList<>();
  private final Map<String, Query.Cte> waiting = new LinkedHashMap<>();
  private final Set<String> started = new HashSet<>();
  private final Context inner;
  private final boolean recursive;

  WithBinder(Context context, Query.With with) {
    inner = context.defining(defined);
    recursive = with.recursive();
    for (Query.Cte cte : with.tables()) {
      if (waiting.put(Schema.key(cte.name()), cte) != null) {
        throw new SqlException(cte.spot(), "WITH names " + cte.name() + " twice.");
      }
    }
    with.tables().forEach(cte -> define(cte, inner));
  }

  /** Where the queries are in sight. */
  Context inner() {
    return inner;
  }

  Relation around(Relation body) {
    List<Plan.Definition> all = new ArrayList<>(definitions);
    Plan plan = body.plan();
    if (plan instanceof Plan.Defining more) {
      all.addAll(more.definitions());
      plan = more.body();
    }
    return new Relation(new Plan.Defining(all, plan), body.valueTable());
  }

  /** Under RECURSIVE a query may read a later one, which is then defined first. */
  private void define(Query.Cte cte, Context context) {
    String key = Schema.key(cte.name());
    if (!waiting.containsKey(key)) {
      return;
    }
    if (!started.add(key)) {
      throw new SqlException(
          cte.spot(),
          cte.name()
              + " and another query of this WITH read each other. Only one that reads itself can recur.");
    }
    Set<String> reads = recursive ? reads(cte.query()) : Set.of();
    for (String read : reads) {
      Query.Cte other = waiting.get(read);
      if (other != null && !read.equals(key)) {
        define(other, context.deeper());
      }
    }
    Relation relation =
        reads.contains(key) ? recursion(cte) : named(cte, new QueryBinder(inner).bind(cte.query()));
    definitions.add(
        new Plan.Definition(
            requireNonNull(defined.get(key)).name(),
            relation.plan(),
            cte.comment(),
            reads.contains(key),
            0));
    waiting.remove(key);
    if (definitions.size() % LONGEST_UNSETTLED == 0) {
      var unused = List.copyOf(relation.plan().schema().all());
    }
  }

  private static Set<String> reads(Query query) {
    return Trees.tablesNamed(query).stream()
        .map(table -> Schema.key(table.name()))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private Relation named(Query.Cte cte, Relation relation) {
    defined.put(
        Schema.key(cte.name()),
        new Context.Defined(new Range(relation.plan().schema(), cte.name()), relation));
    return relation;
  }

  private Relation recursion(Query.Cte cte) {
    String key = Schema.key(cte.name());
    if (!(cte.query() instanceof Query.SetOperation set)
        || !set.operator().startsWith("UNION")
        || set.byName() != null
        || set.inputs().subList(0, set.inputs().size() - 1).stream()
            .anyMatch(base -> reads(base).contains(key))) {
      throw new SqlException(
          cte.spot(),
          cte.name()
              + " reads itself, so it must be a UNION ALL whose last query alone does that.");
    }
    List<Query> bases = set.inputs().subList(0, set.inputs().size() - 1);
    Relation base =
        new QueryBinder(inner)
            .bind(
                bases.size() == 1
                    ? bases.get(0)
                    : new Query.SetOperation(set.operator(), bases, set.spot()));
    // Values may grow with each round, so no narrow decimal is safe.
    Schema schema =
        new Schema(
            base.plan().schema().all().stream()
                .map(
                    column ->
                        new Column(
                            column.name(),
                            column.type().is(Kind.NUMERIC) ? Type.NUMERIC : column.type()))
                .toList());
    named(
        cte,
        new Relation(
            new Plan.Combine(schema, set.operator(), List.of(base.plan())), base.valueTable()));
    Plan step = new QueryBinder(inner).bind(set.inputs().get(bases.size())).plan();
    if (step instanceof Plan.Block block && block.results().stream().anyMatch(Terms::windows)) {
      throw new SqlException(
          cte.spot(),
          "The query in which "
              + cte.name()
              + " reads itself cannot hold a window function. Compute that afterwards.");
    }
    return new Relation(
        new Plan.Combine(
            schema, set.operator(), List.of(as(base.plan(), schema, set), as(step, schema, set))),
        base.valueTable());
  }

  private static Plan as(Plan plan, Schema schema, Query.SetOperation set) {
    SetBinder.requireWidth(set, schema.all().size(), plan);
    Projection projection = new Projection(plan);
    List<Term> values = new ArrayList<>();
    for (Term value : projection.values()) {
      int number = values.size() + 1;
      values.add(
          Fitting.as(
              value,
              schema.all().get(number - 1).type(),
              set.spot(),
              type ->
                  "Column "
                      + number
                      + " changes its type in the recursion. CAST it to "
                      + type
                      + " in the first query."));
    }
    return projection.giving(schema.names(), values);
  }
}
