package dev.assay.sql.bound;

import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a SELECT reads. {@code used} is filled in by pruning. */
public sealed interface Input {
  /** Its tables, subqueries and arrays. */
  List<Range> ranges();

  /** One table, subquery or array. */
  sealed interface Leaf extends Input {
    Range range();

    @Override
    default List<Range> ranges() {
      return List.of(range());
    }
  }

  /** Rows that the engine reads itself. */
  record Scan(Range range, Table table, Table.Stored storage, List<Slot> used) implements Leaf {
    /** The engine's text for a column. */
    public String stored(Slot slot) {
      String name = table.schema().name(slot.position());
      int position =
          slot.written() ? table.schema().indexOf(Symbol.written(name).name()) : slot.position();
      if (position < 0) {
        throw new SqlException(
            Spot.NONE,
            "Column "
                + name
                + " is used as text, and its cells as written were not kept. Declare it STRING in the types option, or write CAST("
                + Symbol.shown(name)
                + " AS STRING).");
      }
      return storage.columns().get(position);
    }
  }

  /** A subquery, or the query of a view. */
  record Inline(Range range, Plan plan, @Nullable Table view, List<Slot> used) implements Leaf {
    public static Inline of(Plan plan) {
      return new Inline(new Range(plan.schema(), ""), plan, null, List.of());
    }
  }

  /** A query of a WITH. */
  record Defined(Range range, Range definition) implements Leaf {}

  /**
   * An array, as the columns of its elements and their offsets from 0.
   *
   * @param lateral whether other tables stand before it
   */
  record Elements(Range range, Term array, boolean lateral, boolean usesOffset) implements Leaf {
    public static final Slot OFFSET = Slot.of(1);
  }

  /** {@code kind} is INNER, LEFT, RIGHT, FULL or CROSS. */
  record Joined(String kind, Input left, Input right, @Nullable Term on) implements Input {
    @Override
    public List<Range> ranges() {
      return Stream.concat(left.ranges().stream(), right.ranges().stream()).toList();
    }
  }

  /** TABLESAMPLE. */
  record Drawn(Leaf input, double percent) implements Input {
    @Override
    public List<Range> ranges() {
      return input.ranges();
    }
  }
}
