package dev.assay.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.EngineException;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Dml;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Statement.Jump;
import dev.assay.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements in the order that their control flow gives. A method that gives a jump has been
 * left by that BREAK, CONTINUE or RETURN.
 */
class Interpreter {
  final ScriptRun run;
  final ScriptCatalog catalog;
  final Evaluator values;
  private final @Nullable String procedure;

  Interpreter(ScriptRun run, ScriptCatalog catalog) {
    this(run, catalog, null);
  }

  Interpreter(ScriptRun run, ScriptCatalog catalog, @Nullable String procedure) {
    this.run = run;
    this.catalog = catalog;
    this.procedure = procedure;
    values = new Evaluator(run, catalog);
  }

  /** One like this, for the body of a procedure or the text of an EXECUTE IMMEDIATE. */
  Interpreter nested(ScriptCatalog names, @Nullable String ofProcedure) {
    return new Interpreter(run, names, ofProcedure);
  }

  /** Says whether it reached their end, and no RETURN. */
  final boolean runScript(List<Statement> statements) {
    try {
      return run.session().engines().during(run.control(), () -> all(statements) == null);
    } catch (ScriptError unhandled) {
      throw unhandled.failure();
    }
  }

  final Query query(Fragment text) {
    return new Parser(text, catalog).query();
  }

  @Nullable Jump all(List<Statement> statements) {
    run.control().requireNotCancelled();
    for (Statement statement : statements) {
      Jump jump = one(statement);
      if (jump != null) {
        return jump;
      }
    }
    return null;
  }

  final @Nullable Jump one(Statement statement) {
    run.control().requireNotCancelled();
    try {
      return dispatch(statement);
    } catch (AssayException e) {
      if (e instanceof EngineException failure && failure.isCancelled()) {
        throw e;
      }
      throw new ScriptError(e, e.problem(), statement.source(), procedure);
    }
  }

  private @Nullable Jump dispatch(Statement statement) {
    if (statement instanceof Jump jump) {
      return jump;
    } else if (statement instanceof Statement.Choice choice) {
      return choose(choice);
    } else if (statement instanceof Statement.Loop loop) {
      return loop(loop);
    } else if (statement instanceof Statement.ForEach loop) {
      return catalog.variables().inBlock(() -> forEach(loop));
    } else if (statement instanceof Statement.Block block) {
      Jump jump = block(block);
      return jump != null && !block.label().isEmpty() && jump.label().equals(block.label())
          ? null
          : jump;
    } else if (statement instanceof Statement.Plain plain) {
      command(new Parser(plain.source(), catalog).command(), plain.source());
    } else if (statement instanceof Statement.Execute execute) {
      return new DynamicSql(this).execute(execute);
    } else if (statement instanceof Statement.CallProcedure call) {
      new ProcedureCall(this, call).run(procedure);
    } else {
      simple(statement);
      run.system().ran(null);
    }
    return null;
  }

  private void simple(Statement statement) {
    Assignments assignments = new Assignments(values, catalog.variables());
    if (statement instanceof Statement.Declare declare) {
      assignments.declare(declare);
    } else if (statement instanceof Statement.Assign assign) {
      assignments.assign(assign);
    } else if (statement instanceof Statement.SetSystemVariable set) {
      Operand value = values.value(set.value(), Type.STRING, "@@" + set.name());
      run.system().set(set.name(), (String) value.value());
    } else if (statement instanceof Statement.Raise raise) {
      raise(raise);
    } else if (statement instanceof Statement.Assert assertion) {
      require(assertion);
    } else {
      run.commits().transact(((Statement.Transact) statement).verb());
    }
  }

  void command(Command command, Fragment source) {
    Long changed = null;
    if (command instanceof Dml dml) {
      changed = new DmlRunner(run, dml).run();
    } else if (command instanceof Ddl ddl) {
      new DdlRunner(run, catalog, source).run(ddl);
    } else {
      ask(((Command.Ask) command).query());
    }
    run.system().ran(changed);
  }

  void ask(Query query) {
    run.inJob(
        job -> {
          run.keepResult(query);
          return true;
        });
  }

  void raise(Statement.Raise raise) {
    Fragment message = raise.message();
    if (message == null) {
      throw requireNonNull(run.system().handled());
    }
    String words = (String) values.value(message, Type.STRING, "A MESSAGE").value();
    AssayException failure =
        new AssayException(requireNonNullElse(words, "The script raised an error."));
    throw new ScriptError(failure, words, raise.source(), procedure);
  }

  void require(Statement.Assert assertion) {
    if (!values.holds(values.parse(assertion.condition()))) {
      throw new AssayException(
          requireNonNullElse(
              assertion.description(),
              "The assertion is not true: " + assertion.condition().text()));
    }
  }

  @Nullable Jump choose(Statement.Choice choice) {
    Expr subject = subjectOf(choice);
    for (Statement.Branch branch : choice.branches()) {
      if (isChosen(branch, subject)) {
        return all(branch.body());
      }
    }
    return all(choice.otherwise());
  }

  final @Nullable Expr subjectOf(Statement.Choice choice) {
    Fragment subject = choice.subject();
    return subject == null ? null : Evaluator.literal(values.value(values.parse(subject)));
  }

  final boolean isChosen(Statement.Branch branch, @Nullable Expr subject) {
    Expr test = values.parse(branch.test());
    return values.holds(
        subject == null ? test : new Expr.Call("$=", List.of(subject, test), branch.test().spot()));
  }

  @Nullable Jump loop(Statement.Loop loop) {
    Fragment whileTrue = loop.whileTrue();
    Fragment until = loop.until();
    while (whileTrue == null || values.holds(values.parse(whileTrue))) {
      Jump jump = all(loop.inner());
      if (ends(jump, loop.label())) {
        return beyond(jump, loop.label());
      }
      if (until != null && values.holds(values.parse(until))) {
        break;
      }
    }
    return null;
  }

  @Nullable Jump forEach(Statement.ForEach loop) {
    Query query = query(loop.query());
    Evaluator.Answer answer = values.rows(() -> query);
    ColumnDefinition variable = ColumnDefinition.of(loop.variable(), answer.rowType());
    for (Row row : answer.rows().orElseThrow()) {
      catalog.variables().declare(variable, answer.asStruct(row));
      Jump jump = all(loop.inner());
      if (ends(jump, loop.label())) {
        return beyond(jump, loop.label());
      }
    }
    return null;
  }

  private static boolean ends(@Nullable Jump jump, String label) {
    return jump != null && !(jump.way() == Jump.Way.CONTINUE && isFor(jump, label));
  }

  private static @Nullable Jump beyond(@Nullable Jump jump, String label) {
    return jump == null || isFor(jump, label) ? null : jump;
  }

  private static boolean isFor(Jump jump, String loop) {
    return jump.way() != Jump.Way.RETURN && (jump.label().isEmpty() || jump.label().equals(loop));
  }

  @Nullable Jump block(Statement.Block block) {
    List<Statement> handler = block.handler();
    try {
      return inBlock(block.body());
    } catch (ScriptError error) {
      if (handler == null) {
        throw error;
      }
      ScriptError outer = run.system().handled();
      run.system().handle(error);
      try {
        return inBlock(handler);
      } finally {
        run.system().handle(outer);
      }
    }
  }

  final @Nullable Jump inBlock(List<Statement> statements) {
    return catalog.variables().inBlock(() -> all(statements));
  }
}
