package dev.assay.query;

import dev.assay.connector.PendingCommit;
import dev.assay.connector.Retyping;
import dev.assay.connector.WriteLock;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.engine.FileFormat;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.session.Session;
import dev.assay.session.SessionTables;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Statement.Transact.Verb;
import dev.assay.workspace.Relations.Swap;
import dev.assay.workspace.StoredRelation;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Makes a script's changes to tables visible. New rows go to a new file, and a commit swaps the
 * name over to it. A lone statement waits its turn for the table. A transaction takes no turn until
 * it commits, and fails then if another process was first. A dry run is one that never commits.
 */
final class TableCommits implements AutoCloseable {
  private final Session session;
  private final SessionTables tables;
  private final List<StoredRelation> drafts = new ArrayList<>();
  private Optional<Instant> began = Optional.empty();

  TableCommits(Session session) {
    this.session = session;
    tables = session.tables();
    if (session.isDryRun()) {
      tables.begin();
    }
  }

  /** When the open transaction began. */
  Optional<Instant> began() {
    return began;
  }

  /** Runs work while no other process changes these tables. It must not have read them before. */
  <T> T inTurn(List<String> names, Supplier<T> work) {
    return tables.inTransaction() ? work.get() : locked(names, work);
  }

  /** All take their locks in one order, so none waits for another that waits for it. */
  private <T> T locked(List<String> names, Supplier<T> work) {
    List<String> sorted = names.stream().map(Schema::key).distinct().sorted().toList();
    if (sorted.isEmpty()) {
      return work.get();
    }
    Path folder = session.folder().requireWorkspace().folder();
    try (WriteLock unused = WriteLock.onName(folder, sorted.get(0), session::notice)) {
      return locked(sorted.subList(1, sorted.size()), work);
    }
  }

  /** Writes rows to a new file that no reader sees yet, and gives its name for a definition. */
  String write(Job job, Query rows, boolean temporary) {
    boolean scratch = temporary || session.isDryRun();
    Path file =
        scratch
            ? session.scratch().file("parquet")
            : session.folder().requireWorkspace().relations().newFile();
    if (session.isDryRun()) {
      session.notice("The tables that the script makes are counted as empty.");
      Query none = Retyping.storable(Sql.values(Sql.schemaOf(rows), List.of()));
      session.engines().embedded().export(none, file, FileFormat.PARQUET);
    } else {
      Exports.writeOwn(job, Retyping.storable(rows), file, ExportFormat.PARQUET);
    }
    return String.valueOf(scratch ? file.toAbsolutePath() : file.getFileName());
  }

  /** Makes the swaps in one step, once the job has ended well, and then tells the user. */
  void defer(Job job, List<Swap> swaps, boolean temporary, String notice) {
    job.defer(
        PendingCommit.of(
            () -> {
              if (temporary) {
                swaps.forEach(this::swapTemporary);
              } else if (tables.inTransaction()) {
                swaps.forEach(this::hold);
              } else {
                store(swaps);
                if (!notice.isEmpty()) {
                  session.notice(notice);
                }
              }
            }));
  }

  private void swapTemporary(Swap swap) {
    tables.swapTemporary(swap);
    Optional<Path> next = swap.next().map(tables::fileOf);
    if (!tables.inTransaction()) {
      swap.seen()
          .filter(old -> !next.equals(Optional.of(tables.fileOf(old))))
          .ifPresent(this::discard);
    }
  }

  private void hold(Swap swap) {
    tables.hold(swap);
    if (!session.isDryRun()) {
      swap.seen().filter(drafts::remove).ifPresent(this::discard);
      swap.next().ifPresent(drafts::add);
    }
  }

  /** Deletes the file of a table that no other process has seen. */
  void discard(StoredRelation table) {
    tables.fileOf(table).toFile().delete();
  }

  private void store(List<Swap> swaps) {
    if (!swaps.isEmpty()
        && !session.folder().requireWorkspace().relations().swap(swaps, session.now())) {
      throw new AssayException(
          "Another process changed "
              + String.join(" or ", swaps.stream().map(Swap::name).toList())
              + " meanwhile, so these changes were not made. Run them again.");
    }
  }

  void transact(Verb verb) {
    if (session.isDryRun()) {
      return;
    }
    if (began.isPresent() == (verb == Verb.BEGIN)) {
      throw new AssayException(
          verb == Verb.BEGIN
              ? "A transaction is open already. COMMIT it first."
              : "There is no transaction to " + verb + ". Start one with BEGIN TRANSACTION.");
    }
    switch (verb) {
      case BEGIN -> {
        tables.begin();
        began = Optional.of(session.now().truncatedTo(ChronoUnit.MICROS));
      }
      case COMMIT -> commit();
      case ROLLBACK -> rollBack();
    }
  }

  /** One that fails leaves the transaction open, for an EXCEPTION clause to roll back. */
  private void commit() {
    List<Swap> swaps = tables.held();
    // Should the outcome be unknown, the files must stay.
    drafts.clear();
    locked(
        swaps.stream().map(Swap::name).toList(),
        () -> {
          store(swaps);
          return true;
        });
    tables.end();
    began = Optional.empty();
  }

  private void rollBack() {
    drafts.forEach(this::discard);
    drafts.clear();
    tables.rollBack();
    began = Optional.empty();
  }

  @Override
  public void close() {
    if (began.isPresent()) {
      session.warn("The transaction was not committed, so it was rolled back.");
    }
    if (tables.inTransaction()) {
      rollBack();
    }
  }
}
