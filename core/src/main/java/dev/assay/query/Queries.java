package dev.assay.query;

import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.engine.Capability;
import dev.assay.engine.RemoteEngine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The job behind {@code assay sql}. */
public final class Queries {
  private final Session session;

  public Queries(Session session) {
    this.session = session;
  }

  /**
   * Runs a script. The consumer is given the last query that ran, to run as it is and to its end,
   * after every other statement. What it returns is the result.
   */
  public <T> Optional<T> run(String script, Place place, BiFunction<Job, Query, T> consumer) {
    return run(script, place, Verifier::guarded, consumer);
  }

  /** Runs a script, and writes the rows of its last query to a file. */
  public void write(String script, Place place, Path file) {
    ExportFormat.of(file);
    if (run(
            script,
            place,
            (job, query) -> {
              Exports.write(job, query, file, Audience.MACHINES);
              return true;
            })
        .isEmpty()) {
      throw new AssayException("The SQL has no query, so there are no rows for " + file + ".");
    }
  }

  /** Runs a script, and writes the rows of its last query to a stream as they arrive. */
  public void stream(String script, Place place, OutputStream out, ExportFormat format) {
    run(
        script,
        place,
        (job, query) -> {
          try {
            job.startShowing();
            Exports.stream(job, query, out, format, Audience.MACHINES);
            return true;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Runs a script, and gives the first rows of its last query. */
  public Optional<ResultTable> firstRows(String script, Place place, int most) {
    return run(script, place, Verifier::verified, (job, query) -> ResultTable.of(job, query, most));
  }

  public Rows query(String script) {
    return run(script, Place.startOf("query"), (job, query) -> job.engine().query(query))
        .orElseGet(() -> new Rows(Schema.of(), List.of()));
  }

  private <T> Optional<T> run(
      String script,
      Place place,
      BiFunction<Verifier, Supplier<Query>, Query> typed,
      BiFunction<Job, Query, T> consumer) {
    try (ScriptRun run = new ScriptRun(session)) {
      Catalog parameters = ScriptCatalog.ofParameters(session.parameters()::find);
      Optional<Rows> direct = passedThrough(script, place, parameters);
      if (direct.isPresent()) {
        return direct
            .filter(rows -> !rows.schema().all().isEmpty())
            .map(rows -> shown(run.job(), rows, consumer));
      }
      List<Statement> statements = new Parser(script, place, parameters).script();
      if (statements.isEmpty()) {
        throw new AssayException("There is no SQL to run. Give a query, such as SELECT 1.");
      }
      if (session.isDryRun()) {
        new DryInterpreter(run, ScriptCatalog.of(run)).runScript(statements);
        throw run.estimate().asDryRun();
      }
      Interpreter interpreter = new Interpreter(run, ScriptCatalog.of(run));
      int last = statements.size() - 1;
      // A query that ends the script is not stored first.
      if (!(statements.get(last) instanceof Statement.Plain plain
          && plain.command() instanceof Command.Ask)) {
        interpreter.runScript(statements);
      } else if (interpreter.runScript(statements.subList(0, last))) {
        Query query = interpreter.query(plain.source());
        try {
          return Optional.of(run.inJob(job -> consumer.apply(job, checked(run, query, typed))));
        } catch (AssayException e) {
          throw last == 0 ? e : ScriptError.placed(e, plain.source().place());
        }
      }
      return run.withLastResult(consumer);
    }
  }

  private static Query checked(
      ScriptRun run, Query query, BiFunction<Verifier, Supplier<Query>, Query> typed) {
    Query checked = typed.apply(new Verifier(run.job()), () -> run.timed(query));
    DamagedLines.refuse(run.job());
    return checked;
  }

  /** An engine that speaks GoogleSQL runs the script, unless a name stands for one of Assay's. */
  private Optional<Rows> passedThrough(String script, Place place, Catalog parameters) {
    if (session.engines().isEmbedded()
        || !session.namedTables().given().isEmpty()
        || session.isDryRun()
        || !session.engines().current().can(Capability.NATIVE_GOOGLESQL)) {
      return Optional.empty();
    }
    return session
        .engines()
        .current()
        .as(RemoteEngine.class)
        .flatMap(remote -> remote.passThrough(withValues(script, place, parameters)));
  }

  private static String withValues(String script, Place place, Catalog parameters) {
    try {
      return new Parser(script, place, parameters).withValues();
    } catch (SqlException beyondAssay) {
      return script;
    }
  }

  private static <T> T shown(Job job, Rows rows, BiFunction<Job, Query, T> consumer) {
    Table table =
        job.engines().embedded().upload(rows.schema(), rows.stream().map(Row::values).toList());
    return job.engines()
        .onEmbedded(() -> consumer.apply(job, Sql.query("SELECT * FROM {0}", table)));
  }
}
