package dev.assay.engine;

import dev.assay.sql.tree.Schema;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A result held in memory. */
public record Rows(Schema schema, List<Row> list) implements Iterable<Row> {
  public Rows {
    list = List.copyOf(list);
  }

  /** The row of a query that gives exactly one. */
  public Row single() {
    if (list.size() != 1) {
      throw new IllegalStateException("Expected one row, and got " + list.size());
    }
    return list.get(0);
  }

  public Row get(int index) {
    return list.get(index);
  }

  public int size() {
    return list.size();
  }

  public boolean isEmpty() {
    return list.isEmpty();
  }

  public Stream<Row> stream() {
    return list.stream();
  }

  @Override
  public Iterator<Row> iterator() {
    return list.iterator();
  }
}
