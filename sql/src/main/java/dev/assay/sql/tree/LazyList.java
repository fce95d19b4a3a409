package dev.assay.sql.tree;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A list whose elements are worked out on first use. All threads see the same ones. */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
  private final AtomicReferenceArray<@Nullable T> known;
  private final IntFunction<T> element;

  public LazyList(int size, IntFunction<T> element) {
    known = new AtomicReferenceArray<>(size);
    this.element = element;
  }

  /** A list that works out an element each time, and so costs nothing to make. */
  public static <T> List<T> view(int size, IntFunction<T> element) {
    return new AbstractList<>() {
      @Override
      public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  @Override
  public T get(int index) {
    if (known.get(index) == null) {
      known.compareAndSet(index, null, element.apply(index));
    }
    return requireNonNull(known.get(index));
  }

  @Override
  public int size() {
    return known.length();
  }
}
