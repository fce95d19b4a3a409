package dev.assay.sql.bound;

import static java.util.stream.Collectors.toSet;

import dev.assay.sql.tree.LazyList;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query whose names and types are settled. As bound, it gives every column of its schema. Once
 * pruned, it gives only its {@link #slots}.
 */
public sealed interface Plan {
  /** The deepest nesting, which keeps every pass within its stack. */
  int DEEPEST = 600;

  /** Names may be empty or repeated. */
  Schema schema();

  List<Slot> slots();

  static SqlException tooDeep() {
    return new SqlException(
        Spot.NONE, "Views and subqueries are nested too deeply. Store a part with CREATE TABLE.");
  }

  /** A column of a result. */
  record Output(Slot slot, Term value) {}

  /** GROUP BY and HAVING. With no keys, all rows are one group. */
  record Grouping(List<GroupKey> keys, @Nullable Term having) {
    public Set<Term> terms() {
      return keys.stream().flatMap(GroupKey::terms).collect(toSet());
    }
  }

  /** ORDER BY, LIMIT and OFFSET. */
  record Order(List<SortKey> keys, @Nullable Long limit, long offset) {
    public static final Order NONE = new Order(List.of(), null, 0);
  }

  /** One SELECT. */
  record Block(
      Schema schema,
      List<Output> outputs,
      boolean distinct,
      @Nullable Input from,
      @Nullable Term where,
      @Nullable Grouping grouping,
      @Nullable Term qualify,
      Order order)
      implements Plan {
    public static Block of(Schema schema, List<Output> outputs, Input from) {
      return new Block(schema, outputs, false, from, null, null, null, Order.NONE);
    }

    @Override
    public List<Slot> slots() {
      return LazyList.view(outputs.size(), i -> outputs.get(i).slot());
    }

    /** The tables, subqueries and arrays of its own FROM. */
    public Set<Range> ranges() {
      return from == null ? Set.of() : Set.copyOf(from.ranges());
    }

    public List<Term> values() {
      return LazyList.view(outputs.size(), i -> outputs.get(i).value());
    }

    public Block giving(Schema other, List<Output> others) {
      return new Block(other, others, distinct, from, where, grouping, qualify, order);
    }

    public Block reading(@Nullable Input input, @Nullable Term condition) {
      return new Block(schema, outputs, distinct, input, condition, grouping, qualify, order);
    }

    public Block ordered(Order other) {
      return new Block(schema, outputs, distinct, from, where, grouping, qualify, other);
    }

    /** Only its FROM and WHERE, with no columns yet. */
    public Block rows() {
      return new Block(schema, List.of(), false, from, where, null, null, Order.NONE);
    }

    /** A SELECT DISTINCT of plain rows, as a GROUP BY. */
    public Block groupedByAll() {
      List<GroupKey> keys = values().stream().<GroupKey>map(GroupKey.Single::new).toList();
      return new Block(schema, outputs, false, from, where, new Grouping(keys, null), null, order);
    }

    /** With each expression that is computed after FROM and WHERE changed. */
    public Block mapResults(UnaryOperator<Term> change) {
      List<Output> changed = new ArrayList<>(outputs.size());
      for (Output output : outputs) {
        changed.add(new Output(output.slot(), change.apply(output.value())));
      }
      Term having = grouping == null ? null : grouping.having();
      return new Block(
          schema,
          changed,
          distinct,
          from,
          where,
          grouping == null
              ? null
              : new Grouping(
                  grouping.keys().stream().map(key -> key.map(change)).toList(),
                  having == null ? null : change.apply(having)),
          qualify == null ? null : change.apply(qualify),
          new Order(SortKey.map(order.keys(), change), order.limit(), order.offset()));
    }

    /** The expressions that are computed after FROM and WHERE. */
    public List<Term> results() {
      List<Term> all = new ArrayList<>();
      var unused =
          mapResults(
              term -> {
                all.add(term);
                return term;
              });
      return all;
    }
  }

  /** A set operation, such as {@code UNION ALL}, of inputs that have the same types and slots. */
  record Combine(Schema schema, String operator, List<Plan> inputs) implements Plan {
    public boolean keepsEveryRow() {
      return operator.equals("UNION ALL");
    }

    @Override
    public List<Slot> slots() {
      return inputs.get(0).slots();
    }
  }

  /** A query of a WITH. Pruning counts how often it is read. */
  record Definition(Range name, Plan plan, String comment, boolean recursive, int uses) {
    public Definition with(Plan other, int count) {
      return new Definition(name, other, comment, recursive, count);
    }
  }

  /** A WITH. Each definition reads only those before it, and itself if it is recursive. */
  record Defining(List<Definition> definitions, Plan body) implements Plan {
    @Override
    public Schema schema() {
      return body.schema();
    }

    @Override
    public List<Slot> slots() {
      return body.slots();
    }
  }

  /**
   * UNPIVOT. The input has the columns that are kept, and then the cells of each label in turn. The
   * result has the same kept columns, one for each of a label's cells, and the label.
   */
  record Spread(Schema schema, Block input, int kept, List<Term> labels, boolean includeNulls)
      implements Plan {
    /** The cells of each label. */
    public int width() {
      return schema.all().size() - kept - 1;
    }

    public Slot cell(int label, int column) {
      return Slot.of(kept + label * width() + column);
    }

    public List<Slot> keptSlots() {
      return input.slots().stream().filter(slot -> slot.position() < kept).toList();
    }

    @Override
    public List<Slot> slots() {
      return Stream.concat(
              keptSlots().stream(), IntStream.rangeClosed(kept, kept + width()).mapToObj(Slot::of))
          .toList();
    }

    public Spread with(Block other) {
      return new Spread(schema, other, kept, labels, includeNulls);
    }
  }
}
