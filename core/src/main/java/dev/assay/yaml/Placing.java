package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.function.Supplier;

/** Points a failure at the part of a user's file that led to it. */
public final class Placing {
  private Placing() {}

  /** Runs work, and gives this place to a failure that has none. A type error keeps its columns. */
  public static <T> T at(Place place, Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException e) {
      throw e.place().isPresent()
          ? e
          : new SqlException(new Spot(place), e.statement(), e.columns()).advisingAs(e);
    } catch (AssayException e) {
      throw e.place().isPresent() || !e.getClass().equals(AssayException.class)
          ? e
          : new AssayException(place, e.statement(), e).advisingAs(e);
    }
  }
}
