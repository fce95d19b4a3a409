package dev.assay.sql.bound;

import dev.assay.sql.tree.LazyList;
import java.util.List;

/** A column by its position in a schema, or that column's cells as they were written. */
public record Slot(int position, boolean written) implements Comparable<Slot> {
  /** A number that is none of its columns, which a query gives when only its rows matter. */
  public static final Slot FILLER = new Slot(Integer.MAX_VALUE, false);

  public static Slot of(int position) {
    return new Slot(position, false);
  }

  public static List<Slot> first(int count) {
    return LazyList.view(count, Slot::of);
  }

  /** Whether it is one of the schema's own columns. */
  public boolean isPlain() {
    return !written && !equals(FILLER);
  }

  @Override
  public int compareTo(Slot other) {
    return written == other.written ? Integer.compare(position, other.position) : written ? 1 : -1;
  }
}
