package dev.assay.sql.bound;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An item of GROUP BY. */
public sealed interface GroupKey {
  GroupKey map(UnaryOperator<Term> change);

  Stream<Term> terms();

  record Single(Term value) implements GroupKey {
    @Override
    public GroupKey map(UnaryOperator<Term> change) {
      return new Single(change.apply(value));
    }

    @Override
    public Stream<Term> terms() {
      return Stream.of(value);
    }
  }

  /** Keys in brackets, after ROLLUP, CUBE, GROUPING SETS or no word. */
  record Several(String word, List<GroupKey> keys) implements GroupKey {
    @Override
    public GroupKey map(UnaryOperator<Term> change) {
      return new Several(word, keys.stream().map(key -> key.map(change)).toList());
    }

    @Override
    public Stream<Term> terms() {
      return keys.stream().flatMap(GroupKey::terms);
    }
  }
}
