package dev.assay.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.RemoteEngine;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Writes a destination: builds the new table, has it audited, and only then swaps it in. */
public final class Publisher {
  /** What a run did to its destination. {@code skipped} rows were there already, or too old. */
  public record Outcome(
      String name,
      Destination.Mode mode,
      long rows,
      long inserted,
      long updated,
      long skipped,
      boolean changed) {
    public Json json() {
      return Json.object()
          .put("name", name)
          .put("mode", Schema.key(mode.name()))
          .put("rows", rows)
          .put("inserted", inserted)
          .put("updated", updated)
          .put("skipped", skipped)
          .put("changed", changed);
    }
  }

  /**
   * The rows that a run has made.
   *
   * @param sorted whether a plain scan gives them in the order of their hidden row number
   * @param unsteady the columns, in lower case, that differ from run to run
   */
  public record Batch(Table table, long rows, boolean sorted, Set<String> unsteady) {}

  private final Job job;
  private final Destination destination;

  public Publisher(Job job, Destination destination) {
    this.job = job;
    this.destination = destination;
  }

  /** Refuses a destination that the open sources include. */
  public void requireApartFromSources() {
    destination.file().map(job.folder()::allow).ifPresent(job.catalog()::requireNotASource);
    if (destination.file().isEmpty() && job.catalog().reads(destination.name())) {
      throw new AssayException(
          destination.place(),
          destination.name() + " is a source of this run. Write to another table.");
    }
  }

  /** Waits until no other run on this machine writes the destination. */
  public Lock lock() {
    Path target =
        destination
            .file()
            .map(job.folder()::allow)
            .orElseGet(
                () ->
                    (!job.engine().can(Capability.OWN_TABLES)
                            ? job.folder().requireWorkspace().folder()
                            : Path.of(System.getProperty("java.io.tmpdir")))
                        .resolve(URLEncoder.encode(Schema.key(destination.name()), UTF_8)));
    return Lock.on(
        target,
        () -> job.notice("Waiting for another run that is writing " + destination.name() + "."));
  }

  /** {@code audit} sees the whole new table, and stops the run by throwing. */
  public Outcome publish(Batch made, Consumer<Table> audit, Audience audience) {
    Batch batch = asStored(made);
    OldRows oldRows = new OldRows(job, destination);
    Blend blend = new Blend(job, destination, batch.unsteady());
    blend.requireUniqueKeys(batch.table());
    blend.requireOrder(batch.table());
    boolean replaces = destination.mode() == Destination.Mode.REPLACE;
    Optional<Table> old =
        replaces && (batch.rows() > 0 || destination.allowsEmpty())
            ? Optional.empty()
            : oldRows
                .stored()
                .filter(
                    table ->
                        !job.engine()
                            .query(Sql.query("SELECT 1 FROM {0} LIMIT 1", table))
                            .isEmpty());
    if (replaces && old.isPresent()) {
      throw new RunStopped(
          destination.place(),
          "The result has no rows, and "
              + destination.name()
              + " has some. To empty it, set allow_empty: true.");
    }
    Blend.Result result =
        old.map(stored -> blend.of(oldRows.fitting(stored, batch.table()), batch.table()))
            .orElseGet(
                () ->
                    new Blend.Result(
                        batch.table(), !batch.sorted(), batch.rows(), 0, 0, batch.rows()));
    audit.accept(result.table());
    boolean changed = old.isEmpty() || result.inserted() + result.updated() > 0;
    boolean sorts =
        result.ordered()
            && result.table().schema().find(Engine.ROW).isPresent()
            && (destination.file().isPresent() || job.engine().can(Capability.ROW_ORDER));
    if (changed) {
      write(
          Sql.query(
              "SELECT * FROM {0} ORDER BY {1}",
              result.table(), sorts ? List.of(Sql.column(Engine.ROW)) : List.of()),
          audience);
    }
    return new Outcome(
        destination.name(),
        destination.mode(),
        result.rows(),
        result.inserted(),
        result.updated(),
        result.skipped(),
        changed);
  }

  /**
   * A sheet has no empty text, only empty cells, so a rerun must not take the two for different.
   */
  private Batch asStored(Batch batch) {
    if (destination.file().filter(file -> ExportFormat.of(file) == ExportFormat.XLSX).isEmpty()) {
      return batch;
    }
    List<Expr> items =
        batch.table().schema().all().stream()
            .map(
                column ->
                    Sql.as(
                        Sql.expr(
                            column.type().is(Kind.STRING) ? "NULLIF({0}, '')" : "{0}",
                            Sql.column(column.name())),
                        column.name()))
            .toList();
    return new Batch(
        Sql.view(batch.table().name(), Sql.query("SELECT {0} FROM {1}", items, batch.table()))
            .hiding(Engine.ROW::equals),
        batch.rows(),
        batch.sorted(),
        batch.unsteady());
  }

  /** Stores a view: in the workspace as this definition, or on the engine as this query. */
  public Outcome publishView(long rows, Supplier<Json> definition, Supplier<Query> query) {
    if (!job.engine().can(Capability.OWN_TABLES)) {
      store("VIEW", definition.get());
    } else {
      remote().publish(destination.name(), query.get(), RemoteEngine.Write.VIEW);
    }
    return new Outcome(destination.name(), destination.mode(), rows, 0, 0, 0, true);
  }

  private void write(Query rows, Audience audience) {
    if (destination.file().isPresent()) {
      Exports.write(job, rows, destination.file().get(), audience);
    } else if (!job.engine().can(Capability.OWN_TABLES)) {
      store("TABLE", StoredTables.write(job, rows));
    } else {
      remote().publish(destination.name(), rows, RemoteEngine.Write.REPLACE);
    }
  }

  private void store(String kind, Json definition) {
    Relations relations = job.folder().requireWorkspace().relations();
    Optional<StoredRelation> old =
        relations.list(job.now()).stream()
            .filter(each -> each.name().equalsIgnoreCase(destination.name()))
            .findFirst();
    if (old.isPresent() && !old.get().kind().equals(kind)) {
      throw new AssayException(
          destination.place(),
          destination.name()
              + " is a "
              + Schema.key(old.get().kind())
              + ". Drop it, or choose another name.");
    }
    relations.put(
        new StoredRelation(
            destination.name(), kind, definition, old.flatMap(StoredRelation::expires)),
        true,
        job.now());
  }

  private RemoteEngine remote() {
    return job.engine().as(RemoteEngine.class).orElseThrow();
  }
}
