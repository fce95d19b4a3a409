package dev.assay.sql.bound;

import java.util.List;
import java.util.function.UnaryOperator;

/** A key of an ORDER BY, with GoogleSQL's place for NULL worked out. */
public record SortKey(Term value, boolean descending, boolean nullsFirst) {
  public SortKey map(UnaryOperator<Term> change) {
    return new SortKey(change.apply(value), descending, nullsFirst);
  }

  public static List<SortKey> map(List<SortKey> keys, UnaryOperator<Term> change) {
    return keys.stream().map(key -> key.map(change)).toList();
  }
}
