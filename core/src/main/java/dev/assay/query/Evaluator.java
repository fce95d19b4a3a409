package dev.assay.query;

import dev.assay.connector.ColumnConstraints;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Works out the values that a script's control flow needs. Each is one small query. */
final class Evaluator {
  private final ScriptRun run;
  private final ScriptCatalog catalog;

  Evaluator(ScriptRun run, ScriptCatalog catalog) {
    this.run = run;
    this.catalog = catalog;
  }

  Expr parse(Fragment expression) {
    return new Parser(expression, catalog).expr();
  }

  /** In a dry run, a value that depends on data has only its type. */
  Operand value(Expr expr) {
    return rows(() -> Sql.query("SELECT {0}", Sql.as(expr, "value"))).first().get(0);
  }

  Operand value(Fragment expression, Type type, String holder) {
    return value(Sql.assigned(parse(expression), type, holder));
  }

  /** NULL is not true. */
  boolean holds(Expr condition) {
    return Boolean.TRUE.equals(value(Sql.assigned(condition, Type.BOOL, "A condition")).value());
  }

  /** A value as a variable holds it. */
  Operand held(Expr expr, ColumnDefinition variable) {
    String holder = "The variable " + variable.name();
    Operand value = value(Sql.assigned(expr, variable.type(), holder));
    return variable.isConstrained() && value.isKnown()
        ? value(ColumnConstraints.checked(literal(value), variable, holder))
        : value;
  }

  static Expr literal(Operand value) {
    return Sql.literal(value.value(), value.type());
  }

  /** A query's rows, which are absent in a dry run if they depend on data. */
  record Answer(Schema schema, Optional<Rows> rows) {
    /** The first row's values, or NULLs if there is none. */
    List<Operand> first() {
      List<Column> columns = schema.columns();
      return IntStream.range(0, columns.size())
          .mapToObj(
              i ->
                  rows.map(
                          all ->
                              Operand.constant(
                                  columns.get(i).type(), all.isEmpty() ? null : all.get(0).get(i)))
                      .orElseGet(() -> Operand.of(columns.get(i).type())))
          .toList();
    }

    Type rowType() {
      return Type.struct(
          schema.columns().stream().map(own -> new Type.Field(own.name(), own.type())).toList());
    }

    Operand asStruct(Row row) {
      return Operand.constant(rowType(), new Values.Struct(schema.names(), row.values()));
    }
  }

  Answer rows(Supplier<Query> builder) {
    boolean unknown = catalog.tookUnknown();
    return run.inJob(
        job -> {
          if (job.isDryRun()) {
            return foreseen(job, builder.get(), unknown);
          }
          Query query = run.verified(builder);
          Rows rows = engineFor(job, query).query(query);
          return new Answer(rows.schema(), Optional.of(rows));
        });
  }

  private Answer foreseen(Job job, Query query, boolean unknown) {
    run.estimate().add(job, query);
    Schema schema = Sql.schemaOf(query);
    try {
      return new Answer(
          schema,
          unknown || !Sql.uses(query).tables().isEmpty()
              ? Optional.empty()
              : Optional.of(job.engines().embedded().query(query)));
    } catch (EngineException ofAValue) {
      // The statement may never run with these values.
      return new Answer(schema, Optional.empty());
    }
  }

  /** A value that reads no table is not worth a remote job. */
  private static Engine engineFor(Job job, Query query) {
    return job.engines().isEmbedded() || Sql.uses(query).tables().isEmpty()
        ? job.engines().embedded()
        : job.engine();
  }
}
