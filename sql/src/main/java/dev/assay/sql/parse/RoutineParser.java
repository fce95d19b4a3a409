package dev.assay.sql.parse;

import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Ddl.Kind;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Routine.Argument;
import dev.assay.sql.tree.Routine.Direction;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Reads what follows the name in the CREATE of a function or a procedure. */
final class RoutineParser {
  private final Cursor in;
  private final QueryParser queries;
  private final Ddl.Subject subject;
  private final Cursor.Mark start;
  private final List<Argument> arguments = new ArrayList<>();
  private final List<Ddl.Option> options = new ArrayList<>();

  RoutineParser(Cursor in, QueryParser queries, Ddl.Subject subject, Cursor.Mark start) {
    this.in = in;
    this.queries = queries;
    this.subject = subject;
    this.start = start;
  }

  Ddl create(Ddl.IfTaken ifTaken) {
    in.expect("(");
    if (!in.sees(")")) {
      do {
        arguments.add(argument());
      } while (in.take(","));
    }
    in.expect(")");
    Routine routine =
        subject.kind() == Kind.PROCEDURE
            ? procedure()
            : subject.kind() == Kind.TABLE_FUNCTION ? tableFunction() : function();
    return new Ddl.CreateRoutine(subject, ifTaken, routine, options);
  }

  private Argument argument() {
    Direction direction = direction();
    if (arguments.stream().anyMatch(other -> other.name().equalsIgnoreCase(in.peek().text()))) {
      throw in.wrong("Two arguments are called " + in.peek().text() + ". Rename one.");
    }
    String name = in.name();
    if (subject.kind() == Kind.TABLE_FUNCTION && (in.sees("TABLE") || in.sees("ANY", "TABLE"))) {
      return new Argument(name, null, in.take("ANY", "TABLE") ? List.of() : columns(), direction);
    }
    Type type = in.take("ANY", "TYPE") ? null : in.type();
    if (subject.kind() == Kind.AGGREGATE_FUNCTION) {
      in.take("NOT", "AGGREGATE");
    }
    return new Argument(name, type, null, direction);
  }

  private Direction direction() {
    for (Direction direction : Direction.values()) {
      // An argument may itself be called out.
      boolean named = in.peek(2).is(",") || in.peek(2).is(")") || in.peek(2).is("<");
      if (subject.kind() == Kind.PROCEDURE && !named && in.take(direction.name())) {
        return direction;
      }
    }
    return Direction.IN;
  }

  private List<Column> columns() {
    in.expect("TABLE", "<");
    List<Column> columns = in.list(() -> new Column(in.name(), in.type()));
    in.expect(">");
    return columns;
  }

  private Routine function() {
    Type result = in.take("RETURNS") ? in.type() : null;
    options();
    in.expect("AS");
    Expr body = in.bracketed(queries.exprs::expr);
    options();
    boolean aggregates = subject.kind() == Kind.AGGREGATE_FUNCTION;
    return new Routine.OfValue(
        subject.name(), arguments, result, body, aggregates, in.since(start));
  }

  private Routine tableFunction() {
    List<Column> result = in.take("RETURNS") ? columns() : List.of();
    options();
    in.expect("AS");
    Query body = queries.query();
    return new Routine.OfTable(subject.name(), arguments, result, body, in.since(start));
  }

  private Routine procedure() {
    options();
    if (!in.sees("BEGIN")) {
      throw in.unexpected("BEGIN");
    }
    List<String> names = arguments.stream().map(Argument::name).toList();
    in.descend();
    Statement body = new ScriptParser(in, queries, names).statement();
    in.ascend(1);
    return new Routine.Procedure(subject.name(), arguments, body, in.catalog, in.since(start));
  }

  private void options() {
    options.addAll(new ColumnParser(in, queries).options());
    if (!in.take("DETERMINISTIC")) {
      in.take("NOT", "DETERMINISTIC");
    }
    in.take("LANGUAGE", "SQL");
    if (in.sees("LANGUAGE") || in.sees("REMOTE") || in.sees("WITH", "CONNECTION")) {
      String what =
          in.sees("LANGUAGE", "js")
              ? "JavaScript"
              : in.sees("LANGUAGE") ? "LANGUAGE " + in.peek(1).text() : "A remote routine";
      throw in.wrong(what + " is not supported. Write it in SQL, or use --engine bigquery.");
    }
  }
}
