package dev.assay.source.layout;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One reading of a {@link Grid}, from top to bottom. */
public interface RawRows extends Closeable {
  /** The next row, blank or not; null at the end. */
  @Nullable RawRow next() throws IOException;

  /** Gives the width of the table that follows, which helps to tell a stray quote. */
  default void expectWidth(int width) {}
}
