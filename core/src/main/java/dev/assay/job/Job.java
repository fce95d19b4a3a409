package dev.assay.job;

import dev.assay.connector.PendingCommit;
import dev.assay.engine.Engine;
import dev.assay.error.Place;
import dev.assay.session.Engines;
import dev.assay.session.ProjectFolder;
import dev.assay.session.Session;
import dev.assay.source.SourceChangedException;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * One command, or one statement of a script. It keeps the sources that it opens, and its scratch
 * tables last until the session's next job starts.
 */
public final class Job {
  private static final int MOST_STARTS = 3;

  private final Session session;
  private final Predicate<String> feedParameters;
  private final Caching caching;
  private final TableCatalog catalog;
  private final CostGate costs;
  private final List<PendingCommit> pending = new ArrayList<>();
  private final Consumer<Query> gate = this::beforeQuery;
  private boolean reading;
  private boolean showing;

  private Job(Session session, Predicate<String> feedParameters) {
    this.session = session;
    this.feedParameters = feedParameters;
    caching = new Caching(session);
    catalog = new TableCatalog(session, caching);
    costs = new CostGate(session, catalog);
  }

  /** Ends the session's last job, and begins another. */
  public static Job start(Session session) {
    return start(session, name -> true);
  }

  /** The same, where only some of the session's parameters bear on the job, and name its feed. */
  public static Job start(Session session, Predicate<String> feedParameters) {
    Job job = new Job(session, feedParameters);
    session.engines().beginJob(job.gate);
    session.routines().beginJob(job.catalog::namesOf);
    session.namedTables().given().values().forEach(spec -> job.catalog.expect(spec.location()));
    return job;
  }

  /** Runs work on the job's sources, and then commits what it has {@linkplain #defer deferred}. */
  public <T> T read(Supplier<T> work) {
    if (reading) {
      return work.get();
    }
    try (Prepared<T> prepared = prepare(work)) {
      return prepared.commit();
    }
  }

  /**
   * Runs work on the job's sources, and gives its result with its commits still pending. The work
   * runs again if a file proves untidy or a proposed type fails, so it must show nothing before its
   * last query.
   */
  public <T> Prepared<T> prepare(Supplier<T> work) {
    reading = true;
    try {
      T result =
          atOneMoment(
              () ->
                  new Attempts(this)
                      .run(
                          () -> {
                            discardPending();
                            return work.get();
                          }));
      for (TypedSource source : catalog.sources()) {
        source.source().reading().notices().forEach(this::notice);
        source.notices().forEach(this::notice);
      }
      caching.finish();
      Prepared<T> prepared = new Prepared<>(result, pending);
      pending.clear();
      return prepared;
    } finally {
      reading = false;
      catalog.release();
      caching.stop();
      discardPending();
    }
  }

  /**
   * The job's whole result, from the cache or else from its work. Call it inside {@link #read},
   * once the sources are open. The work must do nothing but give the result, which must follow from
   * those sources and the question alone.
   */
  public <T extends Record> T cached(Record question, Class<T> type, Supplier<T> work) {
    return caching
        .recall(question, type)
        .orElseGet(
            () -> {
              T result = work.get();
              catalog.requireTidy();
              caching.remember(question, result);
              return result;
            });
  }

  /** Runs work again on freshly opened sources, if one changed while it ran. */
  private <T> T atOneMoment(Supplier<T> work) {
    for (int starts = 1; ; starts++) {
      try {
        try {
          return work.get();
        } finally {
          // A change also explains any failure, so it takes the failure's place.
          catalog.requireUnchanged();
        }
      } catch (SourceChangedException e) {
        if (starts == MOST_STARTS || showing) {
          throw e;
        }
        caching.stop();
        catalog.forgetSources();
      }
    }
  }

  /** Says that the work is about to show rows, and so cannot start again if a source changes. */
  public void startShowing() {
    catalog.requireUnchanged();
    catalog.requireTidy();
    showing = true;
  }

  /** Holds a change back until the work that is running has ended well. */
  public void defer(PendingCommit commit) {
    if (!reading) {
      commit.close();
      throw new IllegalStateException("Only work inside read or prepare can defer a commit.");
    }
    pending.add(commit);
  }

  /** Refuses to go on with a job whose scratch tables a later one has freed. */
  public void requireCurrent() {
    if (!session.engines().isGatedBy(gate)) {
      throw new IllegalStateException(
          "These rows were freed when the same Assay began another job. Open a second Assay.");
    }
  }

  private void beforeQuery(Query query) {
    costs.beforeQuery(query);
    catalog.beforeQuery(query);
  }

  private void discardPending() {
    List<PendingCommit> discarded = List.copyOf(pending);
    pending.clear();
    Prepared.closeAll(discarded);
  }

  public Session session() {
    return session;
  }

  List<String> feedParameters() {
    return session.parameters().names().stream().filter(feedParameters).toList();
  }

  public TableCatalog catalog() {
    return catalog;
  }

  public CostGate costs() {
    return costs;
  }

  /** The engine that runs the job. */
  public Engine engine() {
    return session.engines().current();
  }

  public Engines engines() {
    return session.engines();
  }

  public ProjectFolder folder() {
    return session.folder();
  }

  public Instant now() {
    return session.now();
  }

  /** An option's expression, which may call stored functions. */
  public Expr expression(String text, String option) {
    return Sql.parseExpr(text, Place.startOf(option), session.routines().addedTo(Catalog.EMPTY));
  }

  public boolean isDryRun() {
    return session.isDryRun();
  }

  public void notice(String sentence) {
    session.notice(sentence);
  }
}
