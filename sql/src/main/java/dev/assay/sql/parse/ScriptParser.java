package dev.assay.sql.parse;

import dev.assay.sql.parse.Token.Sort;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Statement.Jump.Way;
import dev.assay.sql.tree.Statement.Transact.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the procedural language. A misplaced label or variable is found before anything runs. */
final class ScriptParser {
  private static final int DEEPEST = 50;
  private static final List<String> LIST_ENDS =
      List.of("END", "ELSE", "ELSEIF", "WHEN", "UNTIL", "EXCEPTION");

  /** A block or loop that is being read. */
  private record Open(String label, boolean loop) {}

  private final Cursor in;
  private final QueryParser queries;
  private final List<String> variables = new ArrayList<>();
  private final List<Open> open = new ArrayList<>();
  private int handlers;
  private int depth;

  /** {@code given} are variables that exist from the start. */
  ScriptParser(Cursor in, QueryParser queries, List<String> given) {
    this.in = in;
    this.queries = queries;
    given.forEach(name -> variables.add(Schema.key(name)));
  }

  List<Statement> script() {
    return statements(true);
  }

  Command command() {
    if (in.sees("CREATE") || in.sees("ALTER") || in.sees("DROP")) {
      return new DdlParser(in, queries).statement();
    }
    if (Stream.of("INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE").anyMatch(in::sees)) {
      return new DmlParser(in, queries).statement();
    }
    if (in.sees("EXPORT")) {
      throw in.wrong(
          "EXPORT is not supported. Run the query, and save its rows with -o, or in the studio by downloading them.");
    }
    if (in.sees("LOAD")) {
      throw in.wrong("LOAD DATA is not supported. Write INSERT INTO name SELECT * FROM `file`.");
    }
    if (Stream.of("GRANT", "REVOKE", "UNDROP").anyMatch(in::sees)) {
      throw in.unsupported(in.peek().upper());
    }
    return new Command.Ask(queries.query());
  }

  private List<Statement> statements(boolean mayDeclare) {
    if (depth++ > DEEPEST) {
      throw in.wrong("Blocks are nested more than " + DEEPEST + " deep, BigQuery's limit too.");
    }
    int outerVariables = variables.size();
    List<Statement> all = new ArrayList<>();
    while (in.peek().sort() != Sort.END && LIST_ENDS.stream().noneMatch(in::sees)) {
      if (in.take(";")) {
        continue;
      }
      if (in.sees("DECLARE")
          && !(mayDeclare && all.stream().allMatch(Statement.Declare.class::isInstance))) {
        throw in.wrong(
            "DECLARE goes at the start of the script, or of a BEGIN block. Move it there, and SET the variable here.");
      }
      all.add(statement());
      if (in.peek().sort() != Sort.END && !in.take(";")) {
        throw in.unexpected(depth == 1 ? "the end" : ";");
      }
    }
    variables.subList(outerVariables, variables.size()).clear();
    depth--;
    return all;
  }

  Statement statement() {
    Cursor.Mark start = in.mark();
    String label = label();
    if (in.sees("BEGIN") && !seesTransaction()) {
      return block(label, start);
    } else if (in.sees("LOOP") || in.sees("WHILE") || in.sees("REPEAT")) {
      return loop(label, start);
    } else if (in.take("FOR")) {
      return forEach(label, start);
    } else if (!label.isEmpty()) {
      throw in.unexpected("BEGIN, LOOP, WHILE, REPEAT or FOR after a label");
    }
    return switch (in.peek().sort() == Sort.WORD ? in.peek().upper() : "") {
      case "DECLARE" -> declare(start);
      case "SET" -> set(start);
      case "IF" -> conditional(start);
      case "CASE" -> caseOf(start);
      case "BREAK", "LEAVE" -> jump(Way.BREAK, start);
      case "CONTINUE", "ITERATE" -> jump(Way.CONTINUE, start);
      case "RETURN" -> jump(Way.RETURN, start);
      case "RAISE" -> raise(start);
      case "ASSERT" -> assertion(start);
      case "EXECUTE" -> execute(start);
      case "CALL" -> call(start);
      case "BEGIN", "COMMIT", "ROLLBACK" -> transact(start);
      default -> new Statement.Plain(command(), in.since(start));
    };
  }

  private String label() {
    if (!in.peek().isName() || !in.peek(1).is(":")) {
      return "";
    }
    String label = Schema.key(in.peek().text());
    if (open.stream().anyMatch(each -> each.label().equals(label))) {
      throw in.wrong("An enclosing block or loop has the label " + label + ". Choose another.");
    }
    in.next();
    in.next();
    return label;
  }

  private List<Statement> inside(Open scope) {
    open.add(scope);
    List<Statement> body = statements(!scope.loop());
    open.remove(open.size() - 1);
    return body;
  }

  private void endLabel(String label) {
    if (in.peek().isName()) {
      if (!Schema.key(in.peek().text()).equals(label)) {
        throw in.unexpected(label.isEmpty() ? ";" : "the label " + label);
      }
      in.next();
    }
  }

  private Statement block(String label, Cursor.Mark start) {
    in.expect("BEGIN");
    List<Statement> body = inside(new Open(label, false));
    List<Statement> handler = null;
    if (in.take("EXCEPTION")) {
      in.expect("WHEN", "ERROR", "THEN");
      handlers++;
      handler = inside(new Open(label, false));
      handlers--;
    }
    in.expect("END");
    endLabel(label);
    return new Statement.Block(label, body, handler, in.since(start));
  }

  private Statement loop(String label, Cursor.Mark start) {
    String word = in.next().upper();
    Fragment whileTrue = word.equals("WHILE") ? expressionBefore("DO") : null;
    List<Statement> body = inside(new Open(label, true));
    Fragment until = null;
    if (word.equals("REPEAT")) {
      in.expect("UNTIL");
      until = expression();
    }
    in.expect("END", word);
    endLabel(label);
    return new Statement.Loop(label, whileTrue, body, until, in.since(start));
  }

  private Statement forEach(String label, Cursor.Mark start) {
    String variable = newVariable();
    in.expect("IN");
    Fragment query = in.bracketed(() -> in.fragment(queries::query));
    in.expect("DO");
    List<Statement> body = inside(new Open(label, true));
    variables.remove(Schema.key(variable));
    in.expect("END", "FOR");
    endLabel(label);
    return new Statement.ForEach(label, variable, query, body, in.since(start));
  }

  private Statement declare(Cursor.Mark start) {
    in.next();
    List<String> names = in.list(this::newVariable);
    if (in.sees(";") || in.peek().sort() == Sort.END) {
      throw in.unexpected("a type or DEFAULT");
    }
    ColumnDefinition type = in.sees("DEFAULT") ? null : new ColumnParser(in, queries).type("");
    Fragment value = in.take("DEFAULT") ? expression() : null;
    return new Statement.Declare(names, type, value, in.since(start));
  }

  private String newVariable() {
    if (variables.contains(Schema.key(in.peek().text()))) {
      throw in.wrong("The variable " + in.peek().text() + " is declared already. Rename one.");
    }
    variables.add(Schema.key(in.peek().text()));
    return in.name();
  }

  private List<String> knownVariables() {
    List<String> seen = new ArrayList<>();
    return in.list(
        () -> {
          String key = Schema.key(in.peek().text());
          if (seen.contains(key)) {
            throw in.wrong("The variable " + in.peek().text() + " is given two values.");
          }
          seen.add(key);
          return knownVariable();
        });
  }

  private String knownVariable() {
    String name = in.peek().text();
    if (in.peek().isName() && !variables.contains(Schema.key(name))) {
      throw in.wrong("There is no variable " + name + " here. DECLARE it first.");
    }
    return in.name();
  }

  private Statement set(Cursor.Mark start) {
    in.next();
    if (in.peek().sort() == Sort.PARAMETER && in.peek().text().startsWith("@")) {
      String name = in.next().text().substring(1);
      in.expect("=");
      return new Statement.SetSystemVariable(Schema.key(name), expression(), in.since(start));
    }
    boolean several = in.sees("(");
    List<String> names = several ? in.bracketed(this::knownVariables) : List.of(knownVariable());
    in.expect("=");
    return new Statement.Assign(names, several, expression(), in.since(start));
  }

  private Statement conditional(Cursor.Mark start) {
    in.next();
    return choice(null, "ELSEIF", "IF", start);
  }

  private Statement caseOf(Cursor.Mark start) {
    in.next();
    Fragment subject = in.take("WHEN") ? null : expressionBefore("WHEN");
    return choice(subject, "WHEN", "CASE", start);
  }

  private Statement choice(
      @Nullable Fragment subject, String another, String end, Cursor.Mark start) {
    List<Statement.Branch> branches = new ArrayList<>();
    do {
      branches.add(new Statement.Branch(expressionBefore("THEN"), statements(false)));
    } while (in.take(another));
    List<Statement> otherwise = in.take("ELSE") ? statements(false) : List.of();
    in.expect("END", end);
    return new Statement.Choice(subject, branches, otherwise, in.since(start));
  }

  private Statement jump(Way way, Cursor.Mark start) {
    boolean labelled = way != Way.RETURN && in.peek(1).isName();
    String label = labelled ? Schema.key(in.peek(1).text()) : "";
    boolean reaches =
        open.stream()
            .filter(each -> !labelled || each.label().equals(label))
            .anyMatch(each -> each.loop() || (labelled && way == Way.BREAK));
    if (way != Way.RETURN && !reaches) {
      throw in.wrong(
          in.peek().upper() + " is not inside a loop" + (labelled ? " called " + label : "") + ".");
    }
    in.next();
    if (labelled) {
      in.next();
    }
    return new Statement.Jump(way, label, in.since(start));
  }

  private Statement raise(Cursor.Mark start) {
    if (handlers == 0 && !in.peek(1).is("USING")) {
      throw in.wrong("Outside an EXCEPTION clause, RAISE needs USING MESSAGE = 'text'.");
    }
    in.next();
    Fragment message = null;
    if (in.take("USING")) {
      in.expect("MESSAGE", "=");
      message = expression();
    }
    return new Statement.Raise(message, in.since(start));
  }

  private Statement assertion(Cursor.Mark start) {
    in.next();
    Fragment condition = expression();
    String description = null;
    if (in.take("AS")) {
      if (in.peek().sort() != Sort.STRING) {
        throw in.unexpected("a description in quotes");
      }
      description = in.next().text();
    }
    return new Statement.Assert(condition, description, in.since(start));
  }

  private Statement execute(Cursor.Mark start) {
    in.expect("EXECUTE", "IMMEDIATE");
    Fragment sql = expression();
    List<String> into = in.take("INTO") ? knownVariables() : List.of();
    List<Statement.Using> using =
        in.take("USING")
            ? in.list(() -> new Statement.Using(expression(), in.take("AS") ? in.name() : null))
            : List.of();
    return new Statement.Execute(sql, into, using, in.since(start));
  }

  private Statement call(Cursor.Mark start) {
    in.next();
    String name = in.path();
    List<Fragment> arguments =
        in.bracketed(() -> in.sees(")") ? List.of() : in.list(this::expression));
    return new Statement.CallProcedure(name, arguments, in.since(start));
  }

  private boolean seesTransaction() {
    return in.peek(1).is(";") || in.peek(1).is("TRANSACTION") || in.peek(1).sort() == Sort.END;
  }

  private Statement transact(Cursor.Mark start) {
    Verb verb = Verb.valueOf(in.next().upper());
    in.take("TRANSACTION");
    return new Statement.Transact(verb, in.since(start));
  }

  private Fragment expression() {
    return in.fragment(queries.exprs::expr);
  }

  private Fragment expressionBefore(String word) {
    Fragment expression = expression();
    in.expect(word);
    return expression;
  }
}
