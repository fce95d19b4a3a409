package dev.assay.sql;

import dev.assay.sql.compile.Printer;
import dev.assay.sql.function.Literals;
import dev.assay.sql.function.TypeNames;
import dev.assay.sql.function.Wire;
import dev.assay.sql.tree.Quoting;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import org.jspecify.annotations.Nullable;

/** The SQL of one engine, and the pieces of it that a scan of a file or table is written with. */
public enum Dialect implements Quoting {
  BIGQUERY,
  DUCKDB,
  SPARK;

  @Override
  public String identifier(String name) {
    return Literals.identifier(Symbol.shown(name), this);
  }

  /** A column's name, changed only if the engine would refuse it. */
  public String columnName(String name) {
    return this == BIGQUERY ? Printer.bigQueryName(name) : name;
  }

  public String string(String text) {
    return Literals.string(text, this);
  }

  public String literal(@Nullable Object value, Type type) {
    return Literals.text(value, type, this);
  }

  public String typeName(Type type) {
    return TypeNames.of(type, this);
  }

  /** The field at this position, from zero, of a struct of this type. */
  public String field(String struct, Type type, int index) {
    return Literals.field(struct, type, index, this);
  }

  /** Microseconds since 1970, or since midnight for a TIME. */
  public String micros(String value, Type type) {
    return Wire.micros(value, type, this);
  }
}
