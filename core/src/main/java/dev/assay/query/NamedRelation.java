package dev.assay.query;

import dev.assay.destination.ExportFormat;
import dev.assay.job.Job;
import dev.assay.session.SessionTables;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.workspace.Relations.Swap;
import dev.assay.workspace.StoredRelation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The whole name of a temporary or workspace relation that a statement changes or makes. */
record NamedRelation(ScriptRun run, String name, boolean temporary) {
  /** Unlike a query, a change must name the dataset, so that it never hits a namesake. */
  static Optional<NamedRelation> existing(ScriptRun run, String written, boolean onlyTemporary) {
    SessionTables tables = run.session().tables();
    Optional<StoredRelation> temporary = tables.temporary(written);
    if (temporary.isPresent() || onlyTemporary) {
      return temporary.map(table -> new NamedRelation(run, table.name(), true));
    }
    String name = run.system().qualified(written);
    return (name.contains(".") ? tables.find(name) : tables.findExactly(name))
        .map(found -> new NamedRelation(run, found.name(), false));
  }

  static NamedRelation ofNew(ScriptRun run, String written, boolean temporary, Spot spot) {
    if (!written.matches("[^./\\\\*]+(\\.[^./\\\\*]+){0,2}")
        || written.contains("#")
        || ExportFormat.endsLikeData(written)) {
      throw new SqlException(
          spot,
          "A name has one to three parts, and is not a file's or a database's. To write one of those, use a recipe, or save the rows of a query.");
    }
    return new NamedRelation(run, temporary ? written : run.system().qualified(written), temporary);
  }

  /** Within {@link #change}, no other process changes this. */
  Optional<StoredRelation> current() {
    return temporary
        ? run.session().tables().temporary(name).filter(own -> own.name().equalsIgnoreCase(name))
        : run.session().tables().findExactly(name);
  }

  <T> T change(Function<Job, T> work) {
    return run.commits().inTurn(temporary ? List.of() : List.of(name), () -> run.inJob(work));
  }

  /** Gives the name another relation or none, when the job has ended well. */
  void becomes(Optional<StoredRelation> next, String notice) {
    run.commits().defer(run.job(), List.of(new Swap(name, current(), next)), temporary, notice);
  }
}
