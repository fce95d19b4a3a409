package dev.assay.sql.tree;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement of a script. A label is empty where there is none. */
public sealed interface Statement {
  /** All its text. */
  Fragment source();

  /** The expressions that it evaluates itself. */
  default List<Fragment> expressions() {
    return List.of();
  }

  /** The statements directly inside it. */
  default List<Statement> inner() {
    return List.of();
  }

  /** A query, DDL or DML. {@code command} is how it reads before anything has run. */
  record Plain(Command command, Fragment source) implements Statement {}

  record Declare(
      List<String> names,
      @Nullable ColumnDefinition type,
      @Nullable Fragment value,
      Fragment source)
      implements Statement {
    @Override
    public List<Fragment> expressions() {
      return Stream.ofNullable(value).toList();
    }
  }

  /** SET. With {@code fromStruct}, each variable takes one field of the value. */
  record Assign(List<String> names, boolean fromStruct, Fragment value, Fragment source)
      implements Statement {
    @Override
    public List<Fragment> expressions() {
      return List.of(value);
    }
  }

  record SetSystemVariable(String name, Fragment value, Fragment source) implements Statement {
    @Override
    public List<Fragment> expressions() {
      return List.of(value);
    }
  }

  /** IF or CASE. Where there is a subject, each test is a value to compare it with. */
  record Choice(
      @Nullable Fragment subject, List<Branch> branches, List<Statement> otherwise, Fragment source)
      implements Statement {
    @Override
    public List<Fragment> expressions() {
      return Stream.concat(Stream.ofNullable(subject), branches.stream().map(Branch::test))
          .toList();
    }

    @Override
    public List<Statement> inner() {
      return Stream.concat(
              branches.stream().flatMap(branch -> branch.body().stream()), otherwise.stream())
          .toList();
    }
  }

  record Branch(Fragment test, List<Statement> body) {}

  /** LOOP, WHILE or REPEAT. */
  record Loop(
      String label,
      @Nullable Fragment whileTrue,
      List<Statement> inner,
      @Nullable Fragment until,
      Fragment source)
      implements Statement {
    @Override
    public List<Fragment> expressions() {
      return Stream.concat(Stream.ofNullable(whileTrue), Stream.ofNullable(until)).toList();
    }
  }

  record ForEach(
      String label, String variable, Fragment query, List<Statement> inner, Fragment source)
      implements Statement {}

  /** BEGIN … END, with the statements after EXCEPTION if it has that clause. */
  record Block(
      String label, List<Statement> body, @Nullable List<Statement> handler, Fragment source)
      implements Statement {
    @Override
    public List<Statement> inner() {
      return handler == null ? body : Stream.concat(body.stream(), handler.stream()).toList();
    }
  }

  record Jump(Way way, String label, Fragment source) implements Statement {
    /** Where it goes. */
    public enum Way {
      BREAK,
      CONTINUE,
      RETURN
    }
  }

  /** Without a message, it raises the error that is being handled. */
  record Raise(@Nullable Fragment message, Fragment source) implements Statement {
    @Override
    public List<Fragment> expressions() {
      return Stream.ofNullable(message).toList();
    }
  }

  record Assert(Fragment condition, @Nullable String description, Fragment source)
      implements Statement {
    @Override
    public List<Fragment> expressions() {
      return List.of(condition);
    }
  }

  /** EXECUTE IMMEDIATE. */
  record Execute(Fragment sql, List<String> into, List<Using> using, Fragment source)
      implements Statement {
    @Override
    public List<Fragment> expressions() {
      return Stream.concat(Stream.of(sql), using.stream().map(Using::value)).toList();
    }
  }

  /** A value for {@code @name}, or without a name for the next {@code ?}. */
  record Using(Fragment value, @Nullable String name) {}

  record CallProcedure(String name, List<Fragment> expressions, Fragment source)
      implements Statement {}

  record Transact(Verb verb, Fragment source) implements Statement {
    /** What it does to the transaction. */
    public enum Verb {
      BEGIN,
      COMMIT,
      ROLLBACK
    }
  }
}
