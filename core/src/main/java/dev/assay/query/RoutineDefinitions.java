package dev.assay.query;

import dev.assay.connector.StoredDefinitions;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Functions;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.ForwardingCatalog;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** CREATE and DROP of functions and procedures. */
final class RoutineDefinitions {
  private final ScriptRun run;
  private final Session session;
  private final ScriptCatalog catalog;
  private final Fragment source;

  RoutineDefinitions(ScriptRun run, ScriptCatalog catalog, Fragment source) {
    this.run = run;
    this.catalog = catalog;
    this.source = source;
    session = run.session();
  }

  void run(Ddl statement) {
    if (statement instanceof Ddl.Drop drop) {
      drop(drop);
    } else if (statement instanceof Ddl.CreateRoutine create) {
      DdlOptions options = new DdlOptions(run.job(), create.options());
      // It lets a data policy name the function, and changes none of its answers.
      options.allowOnly("data_governance_type", Type.STRING, "DATA_MASKING", source.spot());
      options.refuseOthers();
      run.inJob(
          job -> create.subject().temporary() ? createTemporary(create) : createStored(create));
    } else {
      throw new SqlException(
          source.spot(), "ALTER of a function or procedure is not supported. Create it again.");
    }
  }

  private boolean createTemporary(Ddl.CreateRoutine create) {
    String key = Schema.key(create.subject().name());
    if (run.temporaryFunctions().containsKey(key)
        && !DdlRunner.replaces(create.subject(), create.ifTaken(), Ddl.Kind.FUNCTION)) {
      return false;
    }
    run.temporaryFunctions().put(key, checked(source.text(), catalog.withoutVariables()));
    return true;
  }

  private boolean createStored(Ddl.CreateRoutine create) {
    Ddl.Subject subject = create.subject();
    String wanted = NamedRelation.ofNew(run, subject.name(), false, subject.spot()).name();
    if (Functions.exists(wanted.toUpperCase(Locale.ROOT))) {
      throw new SqlException(
          subject.spot(), wanted + " is built in. Put a dataset before the name.");
    }
    Optional<String> old =
        session.routines().names().stream().filter(wanted::equalsIgnoreCase).findFirst();
    if (old.isPresent()
        && !DdlRunner.replaces(subject, create.ifTaken(), session.routines().kindOf(old.get()))) {
      return false;
    }
    String name = old.orElse(wanted);
    // A procedure reads the system variables when it runs.
    String text =
        new Parser(
                source,
                ScriptCatalog.ofParameters(
                    own -> own.startsWith("@") ? Optional.empty() : catalog.parameter(own)))
            .withValues();
    var unused = checked(text, run.job().catalog().names(session.folder().directory()));
    if (!session.isDryRun()) {
      session.folder().requireWorkspace();
    }
    Json definition =
        new StoredDefinitions(session.folder())
            .definition(
                text,
                ScriptEffects.tablesOf(create.routine()),
                session.folder().directory(),
                session.namedTables().given())
            .put("kind", subject.kind().name());
    // Reading it finds out whether it would call itself.
    var unusedToo = session.routines().read(name, definition);
    session.routines().store(name, Optional.of(definition));
    if (!session.isDryRun()) {
      session.notice("Created the " + subject.kind().words() + " " + name + ".");
    }
    return true;
  }

  /** A function is checked by a trial call, unless it takes ANY TYPE. Then each call checks it. */
  private Routine checked(String text, Catalog names) {
    Routine routine =
        ((Ddl.CreateRoutine) new Parser(text, source.place(), names).command()).routine();
    List<Expr> values = new ArrayList<>();
    for (Routine.Argument argument : routine.arguments()) {
      if (argument.type() != null) {
        values.add(Sql.expr("(SELECT {0})", Sql.nullOf(argument.type())));
      } else if (argument.columns() != null && !argument.columns().isEmpty()) {
        values.add(Sql.literal(Sql.values(new Schema(argument.columns()), List.of())));
      }
    }
    if (values.size() == routine.arguments().size() && !(routine instanceof Routine.Procedure)) {
      var unused = Sql.schemaOf(trial(routine, values));
    }
    return routine;
  }

  private Query trial(Routine routine, List<Expr> values) {
    if (routine instanceof Routine.OfValue function) {
      // A subquery is copied into each use, and a column is not. An aggregate's would need a key.
      List<String> names = routine.arguments().stream().map(Routine.Argument::name).toList();
      return Sql.query(
          "SELECT {0} FROM (SELECT 1, {1})",
          new Expr.Invoke(
              routine, function.aggregates() ? values : Sql.columns(names), source.spot()),
          IntStream.range(0, names.size())
              .mapToObj(i -> Sql.as(values.get(i), names.get(i)))
              .toList());
    }
    Catalog only =
        new ForwardingCatalog(() -> Catalog.EMPTY) {
          @Override
          public Optional<Routine> routine(String name) {
            return Optional.of(routine);
          }
        };
    return Sql.query(
        "SELECT * FROM {0}", new From.Invoked(routine.name(), values, null, only, source.spot()));
  }

  private void drop(Ddl.Drop drop) {
    Ddl.Subject subject = drop.subject();
    boolean procedure = subject.kind() == Ddl.Kind.PROCEDURE;
    if (!procedure && run.temporaryFunctions().remove(Schema.key(subject.name())) != null) {
      return;
    }
    String wanted = run.system().qualified(subject.name());
    Optional<String> stored =
        session
            .routines()
            .match(wanted)
            .filter(name -> wanted.contains(".") || name.equalsIgnoreCase(wanted))
            .filter(name -> (session.routines().kindOf(name) == Ddl.Kind.PROCEDURE) == procedure);
    if (stored.isEmpty() && !drop.ifPresent()) {
      throw DdlRunner.missing(subject);
    }
    stored.ifPresent(name -> session.routines().store(name, Optional.empty()));
  }
}
