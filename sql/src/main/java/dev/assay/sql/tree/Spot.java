package dev.assay.sql.tree;

import dev.assay.error.Place;
import org.jspecify.annotations.Nullable;

/** Where a node was written, if a user wrote it. Spots never tell two trees apart. */
public record Spot(@Nullable Place place) {
  public static final Spot NONE = new Spot(null);

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Spot;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
