package dev.assay.sql.bind;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.bound.Term;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names that a FROM clause, a select list or a WITH expression offers.
 *
 * @param position the offset in the array, when the clause is one UNNEST
 */
record Scope(Columns columns, List<TableAlias> aliases, @Nullable Term position) {
  static final Scope EMPTY = of(Columns.NONE, null);

  /**
   * A table's name in a query.
   *
   * @param value the row, where that is one value: an array's element, or SELECT AS VALUE
   * @param yields whether it is given up, rather than refused, when another table has it too
   */
  record TableAlias(String name, Columns columns, @Nullable Term value, boolean yields) {}

  static Scope of(Columns columns, @Nullable String alias) {
    return new Scope(
        columns,
        alias == null ? List.of() : List.of(new TableAlias(alias, columns, null, false)),
        null);
  }

  /** Of rows that are each one value. */
  static Scope ofValue(Term value, @Nullable String alias) {
    Columns columns =
        value.type().is(Kind.STRUCT)
            ? Columns.fieldsOf(value)
            : Columns.of(List.of(new Columns.Binding(requireNonNullElse(alias, ""), value)));
    return new Scope(
        columns,
        alias == null ? List.of() : List.of(new TableAlias(alias, columns, value, false)),
        null);
  }

  @Nullable TableAlias alias(String name) {
    for (TableAlias alias : aliases) {
      if (alias.name().equalsIgnoreCase(name)) {
        return alias;
      }
    }
    return null;
  }

  /** A column, or else a table's whole row. */
  @Nullable Term find(String name, Spot spot) {
    TableAlias alias = alias(name);
    if (alias != null && alias.value() != null) {
      return alias.value();
    }
    Term column = columns.find(name, spot);
    return column != null || alias == null ? column : alias.columns().asStruct();
  }
}
