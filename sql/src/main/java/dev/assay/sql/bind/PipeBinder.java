package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bind.Columns.Binding;
import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Query.Operator;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds pipe operators, each as a query over the one before. What outlives an operator unseen,
 * which is the tables' aliases and the keys of the order, travels in hidden columns.
 */
final class PipeBinder {
  private static final Set<Operator> KEEP_ALIASES =
      EnumSet.of(
          Operator.EXTEND,
          Operator.SET,
          Operator.DROP,
          Operator.RENAME,
          Operator.WHERE,
          Operator.DISTINCT,
          Operator.ORDER,
          Operator.LIMIT);

  private final Query.Pipe pipe;
  private final Deque<WithBinder> definitions = new ArrayDeque<>();
  private Context context;
  private Clause rows;
  private List<SortKey> order = List.of();

  /** The query so far, unless the last operator only changed the FROM clause. */
  private @Nullable Relation result;

  PipeBinder(Context context, Query.Pipe pipe) {
    this.context = context;
    this.pipe = pipe;
    rows = new FromBinder(context).bind(pipe.start(), Scope.EMPTY);
    if (pipe.start() instanceof From.Derived && rows.input() instanceof Input.Inline start) {
      keepOrderOf(start);
    }
  }

  Relation bind(boolean asArray) {
    Term position = rows.scope().position();
    if (asArray && position != null) {
      order = List.of(new SortKey(position, false, true));
    }
    pipe.stages().forEach(this::apply);
    Relation whole = result;
    if (whole == null) {
      whole =
          new Relation(
              rows.select(Columns.of(rows.scope().columns().visible()))
                  .ordered(new Plan.Order(order, null, 0)),
              false);
    }
    for (WithBinder with : definitions) {
      whole = with.around(whole);
    }
    return whole;
  }

  /**
   * A standard query's ORDER BY holds for the operators after it, if it sorts by its own columns.
   */
  private void keepOrderOf(Input.Inline start) {
    if (start.plan() instanceof Plan.Block block
        && block.order().keys().stream().allMatch(key -> block.values().contains(key.value()))) {
      order =
          SortKey.map(
              block.order().keys(), key -> start.range().column(block.values().indexOf(key)));
    }
  }

  private void apply(Query.Stage stage) {
    Context here = context.after(rows);
    switch (stage.operator()) {
      case WITH -> {
        definitions.push(new WithBinder(context, (Query.With) stage.query()));
        context = definitions.element().inner();
      }
      case AS -> {
        From.Derived named = (From.Derived) requireNonNull(((Query.Select) stage.query()).from());
        rows = new Clause(rows.input(), Scope.of(rows.scope().columns(), named.alias()));
      }
      case TABLE ->
          restart(
              new FromBinder(here)
                  .bind(requireNonNull(((Query.Select) stage.query()).from()), Scope.EMPTY),
              null);
      case COMBINE -> {
        Relation combined = new QueryBinder(here).bind(stage.query());
        restart(Clause.of(combined, null), combined);
      }
      case SELECT, EXTEND, SET, DROP, RENAME, WHERE, AGGREGATE, DISTINCT, ORDER, LIMIT ->
          select(stage, new QueryBinder(here).bind(stage.query()));
    }
  }

  private void restart(Clause next, @Nullable Relation whole) {
    rows = next;
    result = whole;
    order = List.of();
  }

  private void select(Query.Stage stage, Relation bound) {
    Plan.Block block = (Plan.Block) bound.plan();
    Term filter = block.qualify();
    if (filter != null && block.grouping() == null && !Terms.windows(filter)) {
      block =
          Plan.Block.of(block.schema(), block.outputs(), requireNonNull(block.from()))
              .reading(block.from(), filter);
    }
    if (block.grouping() != null && stage.operator() != Operator.AGGREGATE) {
      throw new SqlException(
          spotOf(stage.query()), "In a pipe, only AGGREGATE can hold an aggregate.");
    }
    Plan.Order own = block.order();
    boolean sameRows = block.grouping() == null && !block.distinct();
    Plan.Order sorted =
        new Plan.Order(
            own.keys().isEmpty() && sameRows ? order : own.keys(), own.limit(), own.offset());
    result = new Relation(block.ordered(sorted), bound.valueTable());
    new Carrier(block.ordered(own.limit() == null ? Plan.Order.NONE : sorted))
        .carry(stage.operator(), sorted.keys(), bound.valueTable());
  }

  private static Spot spotOf(Query query) {
    return query instanceof Query.Ordered sorted
        ? spotOf(sorted.input())
        : ((Query.Select) query).spot();
  }

  /** Takes values from the rows before an operator to those after it. */
  private final class Carrier {
    private final Plan.Block block;
    private final List<Binding> outputs;
    private final Map<Term, Integer> positions = new HashMap<>();

    Carrier(Plan.Block block) {
      this.block = block;
      outputs = new ArrayList<>(new Columns(block.schema(), block.values()).all());
      for (int i = 0; i < outputs.size(); i++) {
        positions.putIfAbsent(outputs.get(i).value(), i);
      }
    }

    void carry(Operator operator, List<SortKey> keys, boolean valueTable) {
      boolean keeps = KEEP_ALIASES.contains(operator);
      List<Scope.TableAlias> aliases = keeps ? rows.scope().aliases() : List.of();
      // A hidden column would tell rows apart for DISTINCT.
      if (!block.distinct()) {
        rows.scope().columns().all().stream()
            .filter(column -> keeps && column.hidden() && !column.name().isEmpty())
            .forEach(column -> add(column.name(), column.value()));
        keys.forEach(key -> add("", key.value()));
        for (Scope.TableAlias alias : aliases) {
          alias.columns().values().forEach(value -> add("", value));
          Optional.ofNullable(alias.value()).ifPresent(value -> add("", value));
        }
      }
      Columns all = Columns.of(outputs);
      Clause next =
          Clause.of(
              new Relation(
                  block.distinct() ? block : block.giving(all.schema(), all.outputs()), valueTable),
              null);
      Range range = requireNonNull(next.input()).ranges().get(0);
      rows =
          new Clause(
              next.input(),
              new Scope(
                  next.scope().columns(),
                  aliases.stream().map(alias -> moved(alias, range)).toList(),
                  null));
      order = SortKey.map(keys, key -> range.column(requireNonNull(positions.get(key))));
    }

    private void add(String name, Term value) {
      if (positions.putIfAbsent(value, outputs.size()) == null) {
        outputs.add(new Binding(name, value, true));
      }
    }

    private Scope.TableAlias moved(Scope.TableAlias alias, Range range) {
      List<Binding> columns =
          alias.columns().all().stream()
              .filter(column -> positions.containsKey(column.value()))
              .map(
                  column ->
                      new Binding(
                          column.name(),
                          range.column(requireNonNull(positions.get(column.value()))),
                          column.hidden()))
              .toList();
      Integer value = alias.value() == null ? null : positions.get(alias.value());
      // A scalar's alias is also a column, and goes by that from here on.
      boolean isColumn = value == null || !range.column(value).type().is(Kind.STRUCT);
      return new Scope.TableAlias(
          alias.name(),
          Columns.of(columns),
          isColumn ? null : range.column(requireNonNull(value)),
          alias.yields());
    }
  }
}
