package dev.assay.query;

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
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The job behind {@code assay sql}. */
public final class Queries {
  private final Session session;
  private Job job;

  public Queries(Session session) {
    this.session = session;
    job = Job.start(session);
  }

  /**
   * Runs a script. If its last statement is a query, the consumer is given that, to run as it is
   * and to its end, and what it returns is the result.
   */
  public <T> Optional<T> run(String script, Place place, BiFunction<Job, Query, T> consumer) {
    return run(script, place, Verifier::guarded, consumer);
  }

  /** Runs a script, and gives the first rows of its last query. */
  public Optional<ResultTable> firstRows(String script, Place place, int most) {
    return run(script, place, Verifier::verified, (job, query) -> ResultTable.of(job, query, most));
  }

  private <T> Optional<T> run(
      String script,
      Place place,
      BiFunction<Verifier, Supplier<Query>, Query> typed,
      BiFunction<Job, Query, T> consumer) {
    job = Job.start(session);
    Optional<Rows> direct =
        passesThrough() && !hasParameters(script, place)
            ? session
                .engines()
                .current()
                .as(RemoteEngine.class)
                .flatMap(remote -> remote.passThrough(script))
            : Optional.empty();
    if (direct.isPresent()) {
      return direct.get().schema().all().isEmpty()
          ? Optional.empty()
          : Optional.of(
              session
                  .engines()
                  .onEmbedded(
                      () ->
                          consumer.apply(
                              job,
                              Sql.query(
                                  "SELECT * FROM {0}",
                                  session
                                      .engines()
                                      .embedded()
                                      .upload(
                                          direct.get().schema(),
                                          direct.get().stream().map(Row::values).toList())))));
    }
    List<Statement> statements = new Parser(script, place, new CatalogOfJob()).script();
    if (statements.isEmpty()) {
      throw new AssayException("There is no SQL to run. Give a query, such as SELECT 1.");
    }
    int last =
        IntStream.range(0, statements.size())
            .filter(i -> statements.get(i) instanceof Statement.Ask)
            .max()
            .orElse(-1);
    Optional<T> result = Optional.empty();
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      job = Job.start(session);
      boolean shown = i == last;
      if (statement instanceof Statement.Ask ask) {
        result =
            job.read(
                () -> {
                  Query query = typed.apply(new Verifier(job), ask::query);
                  DamagedLines.refuse(job);
                  if (shown) {
                    return Optional.of(consumer.apply(job, query));
                  }
                  session.engines().current().materialise(query);
                  return Optional.empty();
                });
      } else {
        job.read(() -> new Definitions(job).apply(statement));
      }
    }
    return result;
  }

  /** Whether the engine speaks GoogleSQL itself, and no name stands for anything of Assay's. */
  private boolean passesThrough() {
    return !session.engines().isEmbedded()
        && session.namedTables().given().isEmpty()
        && !session.isDryRun()
        && job.engine().can(Capability.NATIVE_GOOGLESQL);
  }

  /** Parameters are bound here, so a script that has one is not for the engine to read. */
  private static boolean hasParameters(String script, Place place) {
    try {
      return new Parser(script, place, Catalog.EMPTY)
          .script().stream()
              .flatMap(statement -> statement.queries().stream())
              .anyMatch(query -> !Trees.find(query, Expr.Param.class).isEmpty());
    } catch (SqlException beyondAssay) {
      return false;
    }
  }

  /** A script is parsed once, and each statement finds its tables in a job of its own. */
  private final class CatalogOfJob implements Catalog {
    @Override
    public Optional<Table> find(String name) {
      return current().find(name);
    }

    @Override
    public Optional<Parameter> parameter(String name) {
      return session.parameters().find(name);
    }

    @Override
    public List<String> names() {
      return current().names();
    }

    private Catalog current() {
      return job.catalog().names(job.folder().directory());
    }
  }

  public Rows query(String script) {
    return run(script, Place.startOf("query"), (job, query) -> job.engine().query(query))
        .orElseGet(() -> new Rows(Schema.of(), List.of()));
  }
}
