package dev.assay.profile.count.held;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One column's cells, in the order of the rows. */
sealed interface HeldColumn permits CodedColumn, ShapedColumn, TypedColumn {
  /** A row's cell as it was written; null for NULL. */
  byte @Nullable [] utf8(int row);

  /** The same cells, with a code for each different one. */
  CodedColumn coded();

  /** Reads the cells as values; empty if one of those is too large to be packed. */
  Optional<PackedColumn> values(PackingReader reader);
}
