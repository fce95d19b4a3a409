package dev.assay.query;

import dev.assay.error.AssayException;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Statement.Jump;
import dev.assay.sql.type.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks and estimates every statement once, whichever way the data would lead the script. */
final class DryInterpreter extends Interpreter {
  private final Set<String> calling;
  private final boolean recursive;
  private int conditions;

  DryInterpreter(ScriptRun run, ScriptCatalog catalog) {
    this(run, catalog, null, Set.of(), 0);
  }

  private DryInterpreter(
      ScriptRun run,
      ScriptCatalog catalog,
      @Nullable String procedure,
      Set<String> callers,
      int conditions) {
    super(run, catalog, procedure);
    calling = new HashSet<>(callers);
    recursive = procedure != null && !calling.add(procedure);
    this.conditions = conditions;
  }

  @Override
  Interpreter nested(ScriptCatalog names, @Nullable String procedure) {
    return new DryInterpreter(run, names, procedure, calling, conditions);
  }

  @Override
  @Nullable Jump all(List<Statement> statements) {
    if (!recursive) {
      statements.forEach(this::one);
    }
    return null;
  }

  /** A condition may be what keeps a CREATE, ALTER or DROP from failing. */
  @Override
  void command(Command command, Fragment source) {
    try {
      super.command(command, source);
    } catch (AssayException e) {
      if (conditions == 0 || !(command instanceof Ddl)) {
        throw e;
      }
      run.session().warn("If it runs, a statement will fail. " + e.getMessage());
    }
  }

  @Override
  void ask(Query query) {
    run.inJob(
        job -> {
          run.estimate().add(job, query);
          return true;
        });
  }

  @Override
  void raise(Statement.Raise raise) {
    raise.expressions().forEach(message -> values.value(message, Type.STRING, "A MESSAGE"));
  }

  @Override
  void require(Statement.Assert assertion) {
    test(assertion);
  }

  private void test(Statement statement) {
    statement.expressions().forEach(condition -> values.holds(values.parse(condition)));
  }

  @Override
  @Nullable Jump choose(Statement.Choice choice) {
    Expr subject = subjectOf(choice);
    choice.branches().forEach(branch -> isChosen(branch, subject));
    run.session().notice("Every branch of IF and CASE is counted.");
    return perhaps(choice.inner());
  }

  @Override
  @Nullable Jump loop(Statement.Loop loop) {
    test(loop);
    return once(loop);
  }

  @Override
  @Nullable Jump forEach(Statement.ForEach loop) {
    Query query = query(loop.query());
    Type row = values.rows(() -> query).rowType();
    catalog.variables().declare(ColumnDefinition.of(loop.variable(), row), Operand.of(row));
    return once(loop);
  }

  private @Nullable Jump once(Statement loop) {
    run.session().notice("The loop at " + loop.source().place() + " is counted once.");
    return perhaps(loop.inner());
  }

  @Override
  @Nullable Jump block(Statement.Block block) {
    List<Statement> handler = block.handler();
    try {
      inBlock(block.body());
    } catch (ScriptError error) {
      if (handler == null) {
        throw error;
      }
      run.session().warn("An EXCEPTION clause will handle this. " + error.failure().getMessage());
    }
    return handler == null ? null : perhaps(handler);
  }

  private @Nullable Jump perhaps(List<Statement> statements) {
    conditions++;
    try {
      return inBlock(statements);
    } finally {
      conditions--;
    }
  }
}
