package dev.assay.sql.dialect;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.tree.Quoting;
import dev.assay.sql.type.Type;
import org.jspecify.annotations.Nullable;

/** One engine's SQL. It has no state, so threads can share it. */
public interface Generator extends Quoting {
  /** The text of a pruned plan. What it learns on the way goes to {@code notes}. */
  String write(Plan plan, Notes notes);

  /** A column's name, changed only if the engine would refuse it. */
  String columnName(String name);

  String string(String text);

  /** The text of a value of this type, safe to put beside any operator. */
  String literal(@Nullable Object value, Type type);

  /** The type that holds a GoogleSQL type. Every expression and column has exactly this one. */
  String typeName(Type type);
}
