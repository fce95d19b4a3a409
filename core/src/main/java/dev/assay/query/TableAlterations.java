package dev.assay.query;

import dev.assay.connector.Datasets;
import dev.assay.connector.TableDeclaration;
import dev.assay.connector.WorkspaceConnector;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.Relations.Swap;
import dev.assay.workspace.StoredRelation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One ALTER TABLE or ALTER VIEW. All of its actions take effect, or none. */
final class TableAlterations {
  private final NamedRelation target;
  private final NamedRelation renamed;
  private final Ddl.Alter alter;
  private final ScriptRun run;

  TableAlterations(NamedRelation target, Ddl.Alter alter) {
    this.target = target;
    this.alter = alter;
    run = target.run();
    renamed =
        alter.alterations().stream()
            .filter(Ddl.RenameTo.class::isInstance)
            .map(rename -> newName((Ddl.RenameTo) rename))
            .reduce(target, (earlier, later) -> later);
  }

  /** A table stays in its dataset. */
  private NamedRelation newName(Ddl.RenameTo rename) {
    String dataset = Datasets.datasetOf(target.name());
    if (rename.name().contains(".") && !Datasets.holds(dataset, rename.name())) {
      throw new SqlException(
          rename.spot(),
          "RENAME TO cannot move a table to another dataset. Use CREATE TABLE COPY.");
    }
    String whole = (dataset.isEmpty() ? "" : dataset + ".") + Datasets.tableOf(rename.name());
    return NamedRelation.ofNew(run, whole, target.temporary(), rename.spot());
  }

  void run() {
    run.commits()
        .inTurn(
            target.temporary() ? List.of() : List.of(target.name(), renamed.name()),
            () -> run.inJob(this::apply));
  }

  private boolean apply(Job job) {
    StoredRelation old = DdlRunner.ofKind(target, alter.subject());
    Optional<Instant> expires = old.expires();
    StoredRelation changed = old;
    List<Ddl.Alteration> ofColumns = new ArrayList<>();
    for (Ddl.Alteration alteration : alter.alterations()) {
      if (alteration instanceof Ddl.SetOptions set) {
        DdlOptions options = new DdlOptions(job, set.options());
        expires = options.has(DdlOptions.EXPIRY) ? options.expiry() : expires;
        if (old.kind() == Ddl.Kind.TABLE && options.has(DdlOptions.PARTITION_LIFETIME)) {
          changed = withPartitionLifetime(job, old, options);
        }
        options.refuseOthers();
      } else if (!(alteration instanceof Ddl.RenameTo)) {
        ofColumns.add(alteration);
      }
    }
    if (!ofColumns.isEmpty()) {
      changed =
          old.kind() == Ddl.Kind.VIEW
              ? described(job, old, ofColumns)
              : withColumns(job, changed, ofColumns);
    }
    Optional<StoredRelation> next =
        Optional.of(new StoredRelation(renamed.name(), old.kind(), changed.definition(), expires));
    run.commits().defer(job, swaps(old, next), target.temporary(), "Altered " + old.name() + ".");
    return true;
  }

  private List<Swap> swaps(StoredRelation old, Optional<StoredRelation> next) {
    requireFree(old);
    if (renamed.name().equalsIgnoreCase(old.name()) || target.temporary()) {
      return List.of(new Swap(old.name(), Optional.of(old), next));
    }
    return List.of(
        new Swap(old.name(), Optional.of(old), Optional.empty()),
        new Swap(renamed.name(), Optional.empty(), next));
  }

  private void requireFree(StoredRelation old) {
    if (renamed.current().filter(other -> !other.equals(old)).isPresent()) {
      throw new SqlException(
          alter.subject().spot(), "There is a " + renamed.name() + " already. Drop it first.");
    }
  }

  /** The file is written again, so that a longer lifetime brings no expired row back. */
  private StoredRelation withPartitionLifetime(Job job, StoredRelation old, DdlOptions options) {
    job.catalog().stopCaching();
    TableDeclaration next =
        options.withPartitionLifetime(TableDeclaration.of(old), alter.subject().spot());
    Query rows =
        Sql.query("SELECT * FROM {0}", WorkspaceConnector.rowsOf(old.name(), old, run.session()));
    return old.with(
        next.definition(
            job.engines().onEmbedded(() -> run.commits().write(job, rows, target.temporary()))));
  }

  private StoredRelation described(Job job, StoredRelation view, List<Ddl.Alteration> changes) {
    TableDeclaration declared = TableDeclaration.of(view);
    Table rows = job.catalog().stored(view.name()).table();
    AlteredColumns columns =
        new AlteredColumns(view.name(), declared.with(declared.columnsOf(rows.schema())));
    changes.forEach(columns::apply);
    return view.with(columns.declaration().addedTo(view.definition()));
  }

  private StoredRelation withColumns(Job job, StoredRelation old, List<Ddl.Alteration> changes) {
    if (!old.isTable()) {
      throw new SqlException(
          alter.subject().spot(),
          "The columns of an external table are its files'. Create it again.");
    }
    job.catalog().stopCaching();
    Table rows = WorkspaceConnector.rowsOf(old.name(), old, run.session());
    TableDeclaration declared = TableDeclaration.of(old);
    AlteredColumns columns =
        new AlteredColumns(old.name(), declared.with(declared.columnsOf(rows.schema())));
    changes.forEach(columns::apply);
    String file = old.definition().get("file").asText();
    if (columns.changeRows()) {
      Query query = Sql.query("SELECT {0} FROM {1}", columns.values(), rows);
      file = job.engines().onEmbedded(() -> run.commits().write(job, query, target.temporary()));
    }
    return old.with(columns.declaration().definition(file));
  }
}
