package dev.assay.query;

import dev.assay.error.AssayException;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Routine.Direction;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One CALL. The caller's variables change only if the procedure ends without an error. */
final class ProcedureCall {
  private final Interpreter caller;
  private final Statement.CallProcedure call;
  private final List<String> outputs = new ArrayList<>();
  private final List<String> receivers = new ArrayList<>();

  ProcedureCall(Interpreter caller, Statement.CallProcedure call) {
    this.caller = caller;
    this.call = call;
  }

  /** {@code within} is the procedure that holds the CALL, if any. */
  void run(@Nullable String within) {
    if (!(caller.catalog.routine(call.name()).orElse(null)
        instanceof Routine.Procedure procedure)) {
      throw new AssayException("There is no procedure " + call.name() + ".");
    }
    List<Routine.Argument> arguments = procedure.arguments();
    if (arguments.size() != call.expressions().size()) {
      throw new AssayException(
          "%s takes one value for each of %s."
              .formatted(
                  procedure.name(), arguments.stream().map(Routine.Argument::name).toList()));
    }
    ScriptCatalog inside = caller.catalog.inside(procedure);
    for (int i = 0; i < arguments.size(); i++) {
      pass(arguments.get(i), call.expressions().get(i), inside.variables());
    }
    try {
      caller
          .run
          .control()
          .inCall(() -> caller.nested(inside, procedure.name()).one(procedure.body()));
    } catch (ScriptError error) {
      error.calledFrom(call.source(), within);
      throw error;
    }
    new Assignments(caller.values, caller.catalog.variables())
        .into(
            receivers,
            outputs.stream().map(name -> inside.variables().get(name).value()).toList(),
            call.source().spot());
  }

  private void pass(Routine.Argument argument, Fragment given, Variables inside) {
    Expr expr = caller.values.parse(given);
    if (argument.direction() != Direction.IN) {
      if (!(expr instanceof Expr.Name name && name.variable() != null)
          || receivers.stream().anyMatch(name.name()::equalsIgnoreCase)) {
        throw new SqlException(
            given.spot(), "The argument " + argument.name() + " needs a variable of its own.");
      }
      outputs.add(argument.name());
      receivers.add(name.name());
    }
    Type type = argument.type();
    Operand value =
        type == null
            ? caller.values.value(expr)
            : caller.values.value(given, type, "The argument " + argument.name());
    inside.declare(
        ColumnDefinition.of(argument.name(), value.type()),
        argument.direction() == Direction.OUT ? Operand.constant(value.type(), null) : value);
  }
}
