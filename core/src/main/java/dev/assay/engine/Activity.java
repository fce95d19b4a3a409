package dev.assay.engine;

import java.util.OptionalDouble;
import java.util.function.Supplier;

/** Work that another thread can watch and stop. */
public interface Activity {
  /** The share done, from 0 to 1, if there is any telling. */
  OptionalDouble progress();

  /** Stops the work, which fails as {@linkplain EngineException#isCancelled cancelled}. */
  void cancel();

  static Activity of(Supplier<OptionalDouble> progress, Runnable cancel) {
    return new Activity() {
      @Override
      public OptionalDouble progress() {
        return progress.get();
      }

      @Override
      public void cancel() {
        cancel.run();
      }
    };
  }
}
