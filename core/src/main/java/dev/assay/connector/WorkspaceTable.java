package dev.assay.connector;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.source.ParquetFiles;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import dev.assay.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table or view of the workspace, open for writing. A table's rows are one Parquet file. */
final class WorkspaceTable implements FileTarget, ViewTarget {
  private final Session session;
  private final String name;
  private final Relations relations;
  private final WriteLock lock;
  private final Optional<StoredRelation> old;
  private final Path file;
  private @Nullable AtomicFile next;

  WorkspaceTable(Session session, String name) {
    this.session = session;
    this.name = name;
    Workspace workspace = session.folder().requireWorkspace();
    relations = workspace.relations();
    file = relations.newFile();
    lock = WriteLock.onName(workspace.folder(), name, session::notice);
    try {
      old = relations.findExactly(name, session.now());
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public String fileName() {
    return String.valueOf(file.getFileName());
  }

  @Override
  public Optional<Path> current() {
    requireKind(Ddl.Kind.TABLE);
    return old.map(relations::fileOf);
  }

  @Override
  public Path draft() {
    return next().draft();
  }

  @Override
  public PendingCommit write(AtomicFile.Content content) {
    requireKind(Ddl.Kind.TABLE);
    next().fill(content);
    Json definition = declaration().definition(fileName());
    return PendingCommit.of(
        () -> {
          next().commit();
          store(Ddl.Kind.TABLE, definition);
        });
  }

  @Override
  public PendingCommit writeView(Supplier<Query> query, Supplier<Json> definition) {
    requireKind(Ddl.Kind.VIEW);
    Json view = definition.get();
    return PendingCommit.of(() -> store(Ddl.Kind.VIEW, view));
  }

  @Override
  public void close() {
    try (lock) {
      if (next != null) {
        next.close();
      }
    }
  }

  /** The table keeps what was declared of its columns, so the new rows must obey that. */
  private TableDeclaration declaration() {
    TableDeclaration declared =
        old.map(TableDeclaration::of)
            .orElseGet(() -> TableDeclaration.of(List.of(), session.now()));
    if (declared.columns().isEmpty()) {
      return declared;
    }
    DuckDbEngine engine = session.engines().embedded();
    Table rows = declared.typed(ParquetFiles.table(name, draft(), engine));
    List<ColumnDefinition> columns = declared.columnsOf(rows.schema());
    ColumnConstraints.requireObeyed(rows, columns, engine);
    return declared.with(columns);
  }

  private AtomicFile next() {
    if (next == null) {
      next = AtomicFile.begin(file, "the table " + name);
    }
    return next;
  }

  private void requireKind(Ddl.Kind kind) {
    if (old.isPresent() && old.get().kind() != kind) {
      throw new AssayException(
          name + " is a " + old.get().kind().words() + ". Drop it, or choose another name.");
    }
  }

  private void store(Ddl.Kind kind, Json definition) {
    StoredRelation relation =
        new StoredRelation(name, kind, definition, old.flatMap(StoredRelation::expires));
    if (!relations.swap(
        List.of(new Relations.Swap(name, old, Optional.of(relation))), session.now())) {
      throw new AssayException(
          name + " was changed while this run read it, so nothing was written. Run it again.");
    }
  }
}
