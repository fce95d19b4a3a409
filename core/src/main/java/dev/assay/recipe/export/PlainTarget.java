package dev.assay.recipe.export;

import static java.util.stream.Collectors.joining;

import dev.assay.job.Job;
import dev.assay.recipe.RecipePlan;
import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Trees;
import java.util.Arrays;

/** How the engine that runs printed SQL gets at a recipe's sources. */
public enum PlainTarget {
  BIGQUERY(Dialect.BIGQUERY, "") {
    @Override
    String table(String path) {
      return dialect().identifier(path);
    }
  },
  DUCKDB(
      Dialect.DUCKDB,
      """
      -- Assay computes rare values in Java. Without it, such a value stops the query.
      CREATE OR REPLACE TEMP MACRO assay_call(f, a, b, c, d, e) AS
        CASE WHEN a || b || c || d || e IS NOT NULL THEN CAST(error('Only Assay can compute ' || f || ' of ' || a) AS VARCHAR) END;

      """) {
    @Override
    boolean readsFiles() {
      return true;
    }
  },
  SPARK(Dialect.SPARK, "-- First call dev.assay.spark.AssayOnSpark.registerFunctions(spark).\n");

  private final Dialect dialect;
  private final String beforeJavaCalls;

  PlainTarget(Dialect dialect, String beforeJavaCalls) {
    this.dialect = dialect;
    this.beforeJavaCalls = beforeJavaCalls;
  }

  Dialect dialect() {
    return dialect;
  }

  /** Whether it can read a source's own files, in their order. */
  boolean readsFiles() {
    return false;
  }

  /** A table's name of one to three parts. */
  String table(String path) {
    return Arrays.stream(path.split("\\.")).map(dialect::identifier).collect(joining("."));
  }

  /** A recipe as a script for this engine. Its parameters stay parameters. */
  public String script(Job job, RecipePlan plan) {
    PrintedSources sources = new PrintedSources(job, plan, this, dialect::identifier);
    Query query =
        Trees.rewrite(
            sources.withNamedTables(plan.steps(sources::start).guardedResult()),
            node ->
                node instanceof Expr.Param param && param.bound() != null
                    ? new Expr.Param(param.name(), param.bound().leftOpen(), param.spot())
                    : node);
    Compiled compiled = Sql.script(query, dialect);
    return sources.notes() + (compiled.callsJava() ? beforeJavaCalls : "") + compiled.text() + "\n";
  }
}
