package dev.assay.engine.duckdb;

import dev.assay.sql.type.Type;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** A column that Java holds, and DuckDB reads when a query needs it. Any thread may ask. */
public sealed interface JavaColumn {
  String name();

  Type type();

  /** Each row's UTF-8, or null. */
  record Texts(String name, IntFunction<byte @Nullable []> cell) implements JavaColumn {
    @Override
    public Type type() {
      return Type.STRING;
    }
  }

  /** Each row's value as its {@link PackedType} has it. */
  record Packed(String name, Type type, IntToLongFunction value) implements JavaColumn {}
}
