package dev.assay.destination;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out once, when one thread first asks for it. */
final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> work;
  private @Nullable T value;

  Lazy(Supplier<T> work) {
    this.work = work;
  }

  @Override
  public T get() {
    if (value == null) {
      value = work.get();
    }
    return value;
  }
}
