package dev.assay.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.tree.Expr;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One statistic of a column's numbers or times. Its two forms give the same result.
 *
 * @param aggregates what an engine must work out, from an expression for the value
 * @param decode the statistic, from the results of those aggregates in their order
 * @param compute the statistic, from the values themselves
 */
public record Measurement<R>(
    Function<Expr, List<Expr>> aggregates,
    Function<Results, R> decode,
    Function<SortedValues, R> compute) {

  /** Takes measurements of one column. An answer may wait for a scan that it shares with others. */
  public interface Taker {
    <R> Supplier<R> ask(Measurement<R> measurement);
  }

  /** The results of one measurement's aggregates, to be taken in their order. */
  public static final class Results {
    private final Iterator<? extends @Nullable Object> values;

    public Results(List<? extends @Nullable Object> values) {
      this.values = values.iterator();
    }

    long count() {
      return ((Number) value()).longValue();
    }

    Object value() {
      return requireNonNull(values.next());
    }

    Optional<Object> valueIfAny() {
      return Optional.ofNullable(values.next());
    }
  }
}
