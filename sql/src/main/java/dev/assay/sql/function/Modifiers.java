package dev.assay.sql.function;

import org.jspecify.annotations.Nullable;

/**
 * What a call has beside its arguments.
 *
 * @param ordered whether it has an ORDER BY of its own, as an aggregate may
 * @param windowed whether it has OVER
 */
public record Modifiers(
    boolean safe,
    boolean distinct,
    boolean ignoreNulls,
    boolean ordered,
    @Nullable Long limit,
    boolean windowed) {
  public static final Modifiers NONE = new Modifiers(false, false, false, false, null, false);
  public static final Modifiers SAFE = new Modifiers(true, false, false, false, null, false);
}
