package dev.assay.query;

import dev.assay.connector.TableDeclaration;
import dev.assay.connector.WorkspaceConnector;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.workspace.StoredRelation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the statements of one script share. Each of them runs in a job of its own. */
final class ScriptRun implements AutoCloseable {
  private static final Set<String> CLOCKS =
      Set.of("CURRENT_TIMESTAMP", "CURRENT_DATETIME", "CURRENT_DATE", "CURRENT_TIME");

  private final Session session;
  private final SystemVariables system;
  private final TableCommits commits;
  private final ScriptEstimate estimate = new ScriptEstimate();
  private final ScriptControl control = new ScriptControl();
  private final Map<String, Routine> temporaryFunctions = new HashMap<>();
  private final Set<String> temporaryTables = new HashSet<>();
  private Job job;
  private @Nullable StoredRelation lastResult;

  ScriptRun(Session session) {
    this.session = session;
    job = Job.start(session);
    system = new SystemVariables(session.now());
    commits = new TableCommits(session);
  }

  Session session() {
    return session;
  }

  Job job() {
    return job;
  }

  SystemVariables system() {
    return system;
  }

  TableCommits commits() {
    return commits;
  }

  ScriptControl control() {
    return control;
  }

  ScriptEstimate estimate() {
    return estimate;
  }

  /** By the keys of their names. */
  Map<String, Routine> temporaryFunctions() {
    return temporaryFunctions;
  }

  /** The keys of those that this script made. An earlier script's may be made again. */
  Set<String> temporaryTables() {
    return temporaryTables;
  }

  /** Runs work in a new job, which sees the workspace as it is at one moment. */
  <T> T inJob(Function<Job, T> work) {
    Job started = Job.start(session);
    started.catalog().guard().follow(job.catalog().guard());
    job = started;
    return session.tables().atOneMoment(() -> started.read(() -> work.apply(started)));
  }

  /** A query that may be run: the types that it relies on hold for all rows. */
  Query verified(Supplier<Query> builder) {
    Query query = new Verifier(job).verified(() -> timed(builder.get()));
    DamagedLines.refuse(job);
    return query;
  }

  /** In a transaction, the clock stands at its start. */
  Query timed(Query query) {
    return commits.began().map(at -> timed(query, at)).orElse(query);
  }

  static Query timed(Query query, Instant at) {
    return Trees.rewrite(query, node -> timed(node, at));
  }

  private static Expr timed(Expr node, Instant at) {
    if (!(node instanceof Expr.Call call) || !CLOCKS.contains(call.name())) {
      return node;
    }
    List<Expr> arguments = new ArrayList<>(List.of(Sql.literal(at)));
    arguments.addAll(call.arguments());
    return call.name().equals("CURRENT_TIMESTAMP")
        ? Sql.literal(at)
        : new Expr.Call(call.name().substring("CURRENT_".length()), arguments, call.spot());
  }

  /** Runs a query that later statements follow, and keeps its rows in case it is the last. */
  void keepResult(Query query) {
    Query checked = verified(() -> query);
    TableDeclaration blank = TableDeclaration.of(List.of(), session.now());
    TableDeclaration declared = blank.with(blank.columnsOf(Sql.schemaOf(checked)));
    String file = commits.write(job, checked, true);
    if (lastResult != null) {
      commits.discard(lastResult);
    }
    lastResult =
        new StoredRelation("result", Ddl.Kind.TABLE, declared.definition(file), Optional.empty());
  }

  <T> Optional<T> withLastResult(BiFunction<Job, Query, T> consumer) {
    return Optional.ofNullable(lastResult)
        .map(result -> session.engines().onEmbedded(() -> inJob(own -> show(result, consumer))));
  }

  private <T> T show(StoredRelation result, BiFunction<Job, Query, T> consumer) {
    job.catalog().stopCaching();
    Table rows = WorkspaceConnector.rowsOf(result.name(), result, session);
    return consumer.apply(job, Sql.query("SELECT * FROM {0}", rows));
  }

  @Override
  public void close() {
    commits.close();
  }
}
