package dev.assay.query;

import dev.assay.engine.RemoteEngine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.session.Session;
import dev.assay.session.Verifier;
import dev.assay.sql.Sql;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The job behind {@code assay sql}. */
public final class Queries {
  private final Session session;

  public Queries(Session session) {
    this.session = session;
  }

  /**
   * Runs a script. If its last statement is a query, the consumer is given that, to run as it is
   * and to its end, and what it returns is the result.
   */
  public <T> Optional<T> run(String script, Place place, Function<Query, T> consumer) {
    return run(script, place, new Verifier(session)::guarded, consumer);
  }

  /** Runs a script, and gives the first rows of its last query. */
  public Optional<ResultTable> firstRows(String script, Place place, int most) {
    return run(
        script,
        place,
        new Verifier(session)::verified,
        query -> ResultTable.of(session, query, most));
  }

  private <T> Optional<T> run(
      String script,
      Place place,
      Function<Supplier<Query>, Query> typed,
      Function<Query, T> consumer) {
    Optional<Rows> direct =
        session.passesSqlThrough()
            ? session.engine().as(RemoteEngine.class).flatMap(remote -> remote.passThrough(script))
            : Optional.empty();
    if (direct.isPresent()) {
      return direct.get().schema().all().isEmpty()
          ? Optional.empty()
          : Optional.of(
              session.onLocalEngine(
                  () ->
                      consumer.apply(
                          Sql.query(
                              "SELECT * FROM {0}",
                              session
                                  .local()
                                  .upload(
                                      direct.get().schema(),
                                      direct.get().stream().map(Row::values).toList())))));
    }
    List<Statement> statements =
        new Parser(script, place, session.tables().catalog(session.directory())).script();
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
      boolean shown = i == last;
      if (statement instanceof Statement.Ask ask) {
        result =
            session.read(
                () -> {
                  Query query = typed.apply(ask::query);
                  if (shown) {
                    return Optional.of(consumer.apply(query));
                  }
                  session.engine().materialise(query);
                  return Optional.empty();
                });
      } else {
        session.read(() -> new Definitions(session).apply(statement));
      }
    }
    return result;
  }

  public Rows query(String script) {
    return run(script, Place.startOf("query"), query -> session.engine().query(query))
        .orElseGet(() -> new Rows(Schema.of(), List.of()));
  }
}
