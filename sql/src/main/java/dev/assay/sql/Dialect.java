package dev.assay.sql;

import dev.assay.sql.dialect.Generator;
import dev.assay.sql.dialect.bigquery.BigQueryGenerator;
import dev.assay.sql.dialect.duckdb.DuckDbSyntax;
import dev.assay.sql.dialect.spark.SparkSyntax;
import dev.assay.sql.tree.Quoting;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import org.jspecify.annotations.Nullable;

/** The SQL of one engine, and the pieces of it that a scan of a file or table is written with. */
public enum Dialect implements Quoting {
  BIGQUERY,
  DUCKDB,
  SPARK;

  Generator generator() {
    return switch (this) {
      case BIGQUERY -> BigQueryGenerator.INSTANCE;
      case DUCKDB -> DuckDbSyntax.INSTANCE;
      case SPARK -> SparkSyntax.INSTANCE;
    };
  }

  @Override
  public String identifier(String name) {
    return generator().identifier(name);
  }

  /** A column's name, changed only if the engine would refuse it. */
  public String columnName(String name) {
    return generator().columnName(Symbol.shown(name));
  }

  public String string(String text) {
    return generator().string(text);
  }

  public String literal(@Nullable Object value, Type type) {
    return generator().literal(value, type);
  }

  public String typeName(Type type) {
    return generator().typeName(type);
  }
}
