package dev.assay.sql.function;

/** What the function table can say of a function, beside its types. */
public enum Trait {
  /** It folds a group's rows, or with OVER a window's. */
  AGGREGATE,
  /** It needs OVER. */
  WINDOW,
  /** It reads the clock. */
  CLOCK,
  /** It draws lots. */
  CHANCE,
  /** It takes ORDER BY and LIMIT. */
  ORDERED,
  /** It takes IGNORE NULLS and RESPECT NULLS. */
  NULLS,
  /** Its window needs an ORDER BY. */
  RANKED,
  /** Its window takes no ORDER BY. */
  UNSORTED,
  /** Its window takes no frame. */
  UNFRAMED,
  /** It takes no DISTINCT, although it is an aggregate. */
  INDISTINCT,
  /** It gives NULL in place of an error, as if it had SAFE. before it. */
  SAFE,
  /** Its result is one of its arguments, unchanged. */
  PASSES,
  /** Its result depends on the order of values, which text would change. */
  COMPARES,
  /** It is slow enough that its result should be computed once. */
  COSTLY,
  /** It never gives a value. */
  FAILS
}
