package dev.assay.sql.tree;

import dev.assay.error.Place;

/**
 * A piece of a script as it was written. It is parsed again each time that it runs, because what
 * its names mean depends on the statements before it.
 */
public record Fragment(String text, Place place) {
  public Spot spot() {
    return new Spot(place);
  }
}
