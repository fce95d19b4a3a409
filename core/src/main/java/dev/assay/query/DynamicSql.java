package dev.assay.query;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** EXECUTE IMMEDIATE. Its text sees the values after USING, and no variable or parameter. */
final class DynamicSql {
  private final Interpreter caller;

  DynamicSql(Interpreter caller) {
    this.caller = caller;
  }

  Statement.@Nullable Jump execute(Statement.Execute execute) {
    Place place = execute.source().place();
    Operand sql = caller.values.value(execute.sql(), Type.STRING, "The SQL of EXECUTE IMMEDIATE");
    List<Parameter> given = parameters(execute);
    Assignments assignments = new Assignments(caller.values, caller.catalog.variables());
    if (!sql.isKnown()) {
      caller
          .run
          .session()
          .warn("The SQL at " + place + " depends on data, so it is neither checked nor counted.");
      assignments.forget(execute.into());
      return null;
    }
    if (!(sql.value() instanceof String text)) {
      throw new AssayException("The SQL of EXECUTE IMMEDIATE is NULL. Test its parts with IFNULL.");
    }
    ScriptCatalog names =
        caller.catalog.given(
            name -> given.stream().filter(own -> own.name().equalsIgnoreCase(name)).findFirst());
    Statement statement = only(new Parser(text, placeWithin(place), names).script());
    Interpreter inner = caller.nested(names, null);
    if (execute.into().isEmpty()) {
      return inner.one(statement);
    }
    assignments.into(execute.into(), onlyRow(inner, statement), execute.source().spot());
    caller.run.system().ran(null);
    return null;
  }

  static Place placeWithin(Place statement) {
    return Place.startOf(statement + ", in its SQL");
  }

  private List<Parameter> parameters(Statement.Execute execute) {
    List<Parameter> given = new ArrayList<>();
    for (Statement.Using using : execute.using()) {
      Operand value = caller.values.value(caller.values.parse(using.value()));
      String name = Optional.ofNullable(using.name()).orElse(Parameter.nameAt(given.size()));
      if (given.stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
        throw new AssayException("USING names " + name + " twice.");
      }
      given.add(Parameter.of(name, value.type(), value.value()));
    }
    if (execute.using().stream().map(using -> using.name() == null).distinct().count() > 1) {
      throw new AssayException("USING takes named values or values for ?, and not both.");
    }
    return given;
  }

  private static Statement only(List<Statement> statements) {
    if (statements.size() != 1 || executes(statements.get(0))) {
      throw new AssayException(
          "EXECUTE IMMEDIATE takes one statement, and no EXECUTE IMMEDIATE. Put several in BEGIN … END.");
    }
    return statements.get(0);
  }

  private static boolean executes(Statement statement) {
    return statement instanceof Statement.Execute
        || statement.inner().stream().anyMatch(DynamicSql::executes);
  }

  private static List<Operand> onlyRow(Interpreter inner, Statement statement) {
    if (!(statement instanceof Statement.Plain plain
        && plain.command() instanceof Command.Ask ask)) {
      throw new AssayException("With INTO, EXECUTE IMMEDIATE needs a query.");
    }
    Evaluator.Answer answer = inner.values.rows(() -> ask.query().limited(2));
    if (answer.rows().filter(rows -> rows.size() > 1).isPresent()) {
      throw new AssayException(
          "The query gives more than one row, and INTO takes one. Add a LIMIT.");
    }
    return answer.first();
  }
}
