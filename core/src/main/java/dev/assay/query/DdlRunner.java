package dev.assay.query;

import dev.assay.connector.Datasets;
import dev.assay.session.Session;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Ddl.Kind;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.workspace.Relations.Swap;
import dev.assay.workspace.StoredRelation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs one CREATE, ALTER or DROP. It does those of datasets, and DROP, itself. */
final class DdlRunner {
  private static final String LIFETIME = "default_table_expiration_days";

  private final ScriptRun run;
  private final Session session;
  private final ScriptCatalog catalog;
  private final Fragment source;
  private final Datasets datasets;

  DdlRunner(ScriptRun run, ScriptCatalog catalog, Fragment source) {
    this.run = run;
    this.catalog = catalog;
    this.source = source;
    session = run.session();
    datasets = new Datasets(session.folder());
  }

  void run(Ddl statement) {
    Ddl.Subject subject = statement.subject();
    if (run.commits().began().isPresent() && !isTemporary(statement)) {
      throw new SqlException(
          subject.spot(),
          "A transaction can create and drop only what is temporary. Move this before BEGIN TRANSACTION.");
    }
    if (subject.kind() == Kind.SCHEMA) {
      dataset(statement);
    } else if (subject.kind().isRoutine()) {
      new RoutineDefinitions(run, catalog, source).run(statement);
    } else if (statement instanceof Ddl.Drop drop) {
      existing(subject, drop.ifPresent()).ifPresent(target -> drop(target, subject));
    } else if (statement instanceof Ddl.Alter alter) {
      existing(subject, alter.ifPresent())
          .ifPresent(target -> new TableAlterations(target, alter).run());
    } else {
      new RelationDefinitions(run, catalog, subject).create(statement);
    }
  }

  private boolean isTemporary(Ddl statement) {
    String name = statement.subject().name();
    boolean exists =
        statement.subject().kind().isRoutine()
            ? run.temporaryFunctions().containsKey(Schema.key(name))
            : session.tables().temporary(name).isPresent();
    return statement.subject().temporary()
        || (exists && (statement instanceof Ddl.Drop || statement instanceof Ddl.Alter));
  }

  private Optional<NamedRelation> existing(Ddl.Subject subject, boolean ifPresent) {
    Optional<NamedRelation> found =
        NamedRelation.existing(run, subject.name(), subject.temporary());
    if (found.isEmpty() && !ifPresent) {
      throw missing(subject);
    }
    return found;
  }

  static SqlException missing(Ddl.Subject subject) {
    return new SqlException(
        subject.spot(),
        "There is no "
            + subject.kind().words()
            + " "
            + subject.name()
            + " in the workspace. Write its whole name.");
  }

  /** Says whether CREATE is to go on, where the name is taken by one of this kind. */
  static boolean replaces(Ddl.Subject subject, Ddl.IfTaken ifTaken, Kind old) {
    boolean alike =
        (old == Kind.VIEW) == (subject.kind() == Kind.VIEW)
            && old != Kind.SNAPSHOT_TABLE
            && subject.kind() != Kind.SNAPSHOT_TABLE
            && (old == Kind.PROCEDURE) == (subject.kind() == Kind.PROCEDURE);
    if (ifTaken == Ddl.IfTaken.FAIL || (ifTaken == Ddl.IfTaken.REPLACE && !alike)) {
      throw new SqlException(
          subject.spot(),
          "There is a %s %s already. %s"
              .formatted(
                  old.words(),
                  subject.name(),
                  alike ? "Write CREATE OR REPLACE to replace it." : "Drop it first."));
    }
    return ifTaken == Ddl.IfTaken.REPLACE;
  }

  /** The relation as it is now, which must be of the kind that the statement names. */
  static StoredRelation ofKind(NamedRelation target, Ddl.Subject subject) {
    StoredRelation found = target.current().orElseThrow(() -> missing(subject));
    if ((found.kind() == Kind.VIEW) != (subject.kind() == Kind.VIEW)
        || (found.kind() == Kind.SNAPSHOT_TABLE) != (subject.kind() == Kind.SNAPSHOT_TABLE)) {
      throw new SqlException(
          subject.spot(),
          "%s is a %s. Write %s in place of %s."
              .formatted(
                  subject.name(),
                  found.kind().words(),
                  found.kind().keywords(),
                  subject.kind().keywords()));
    }
    return found;
  }

  private void drop(NamedRelation target, Ddl.Subject subject) {
    target.change(
        job -> {
          target.becomes(Optional.empty(), "Dropped " + ofKind(target, subject).name() + ".");
          return true;
        });
  }

  private void dataset(Ddl statement) {
    Ddl.Subject subject = statement.subject();
    Optional<String> created = datasets.created(subject.name());
    if (statement instanceof Ddl.CreateSchema create) {
      if (created.isEmpty() || replaces(subject, create.ifTaken(), Kind.SCHEMA)) {
        setOptions(created.orElse(subject.name()), create.options(), true);
      }
      return;
    }
    List<StoredRelation> relations = Datasets.relationsOf(subject.name(), session.tables().list());
    List<String> routines =
        session.routines().names().stream()
            .filter(name -> Datasets.holds(subject.name(), name))
            .toList();
    boolean empty = relations.isEmpty() && routines.isEmpty();
    boolean ifPresent =
        statement instanceof Ddl.Drop drop ? drop.ifPresent() : ((Ddl.Alter) statement).ifPresent();
    if (created.isEmpty() && empty) {
      if (!ifPresent && !session.isDryRun()) {
        throw missing(subject);
      }
    } else if (statement instanceof Ddl.Alter alter) {
      for (Ddl.Alteration options : alter.alterations()) {
        setOptions(created.orElse(subject.name()), ((Ddl.SetOptions) options).options(), false);
      }
    } else if (!empty && !((Ddl.Drop) statement).cascade()) {
      throw new SqlException(
          subject.spot(),
          "The dataset "
              + subject.name()
              + " is not empty. To drop all that it holds, add CASCADE.");
    } else {
      dropAll(relations);
      routines.forEach(name -> session.routines().store(name, Optional.empty()));
      created.filter(name -> !session.isDryRun()).ifPresent(datasets::remove);
    }
  }

  private void setOptions(String dataset, List<Ddl.Option> given, boolean fresh) {
    DdlOptions options = new DdlOptions(run.job(), given);
    boolean changes = fresh || options.has(LIFETIME);
    Optional<Duration> lifetime = options.days(LIFETIME);
    // The workspace finds every name in any case.
    options.allowOnly("is_case_insensitive", Type.BOOL, true, source.spot());
    options.refuseOthers();
    if (changes && !session.isDryRun()) {
      datasets.put(dataset, lifetime);
    }
  }

  private void dropAll(List<StoredRelation> relations) {
    List<Swap> swaps =
        relations.stream()
            .map(old -> new Swap(old.name(), Optional.of(old), Optional.empty()))
            .toList();
    run.commits()
        .inTurn(
            swaps.stream().map(Swap::name).toList(),
            () ->
                run.inJob(
                    job -> {
                      run.commits().defer(job, swaps, false, "");
                      return true;
                    }));
  }
}
