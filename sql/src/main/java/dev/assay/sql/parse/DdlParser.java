package dev.assay.sql.parse;

import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Ddl.IfTaken;
import dev.assay.sql.tree.Ddl.Kind;
import dev.assay.sql.tree.Ddl.Subject;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads CREATE, ALTER and DROP. */
final class DdlParser {
  private static final String SESSION = "_SESSION.";
  private static final List<String> REFUSED =
      List.of(
          "EXTERNAL SCHEMA",
          "MODEL",
          "ROW ACCESS POLICY",
          "ALL ROW ACCESS POLICIES",
          "SEARCH INDEX",
          "VECTOR INDEX",
          "PROPERTY GRAPH",
          "CAPACITY",
          "BI_CAPACITY",
          "RESERVATION",
          "ASSIGNMENT",
          "DATA_POLICY",
          "CONNECTION",
          "PROJECT",
          "ORGANIZATION");

  private final Cursor in;
  private final QueryParser queries;
  private final ColumnParser columns;
  private final Cursor.Mark start;

  DdlParser(Cursor in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
    columns = new ColumnParser(in, queries);
    start = in.mark();
  }

  Ddl statement() {
    String verb = in.next().upper();
    if (verb.equals("CREATE")) {
      return create();
    }
    Kind kind = kind();
    boolean ifPresent = in.take("IF", "EXISTS");
    Subject subject = subject(kind, false);
    if (verb.equals("ALTER")) {
      return alter(subject, ifPresent);
    }
    boolean cascade = kind == Kind.SCHEMA && !in.take("RESTRICT") && in.take("CASCADE");
    return new Ddl.Drop(subject, ifPresent, cascade);
  }

  private Kind kind() {
    for (String words : REFUSED) {
      if (in.sees(words.split(" "))) {
        throw in.wrong(
            words
                + " is not supported. The workspace keeps tables, views, functions and procedures.");
      }
    }
    // It gives a view's answers.
    if (in.take("MATERIALIZED", "VIEW")) {
      return Kind.VIEW;
    }
    for (Kind kind : Kind.values()) {
      if (in.take(kind.keywords().split(" "))) {
        return kind;
      }
    }
    throw in.unexpected("TABLE, VIEW, EXTERNAL TABLE, SCHEMA, FUNCTION or PROCEDURE");
  }

  private Subject subject(Kind kind, boolean temporary) {
    String name = in.path();
    boolean ofSession = name.regionMatches(true, 0, SESSION, 0, SESSION.length());
    return new Subject(
        kind,
        ofSession ? name.substring(SESSION.length()) : name,
        temporary || ofSession,
        start.spot());
  }

  private Ddl create() {
    boolean replace = in.take("OR", "REPLACE");
    boolean temporary = in.take("TEMP") || in.take("TEMPORARY");
    Kind kind = kind();
    if (temporary && kind != Kind.TABLE && (!kind.isRoutine() || kind == Kind.PROCEDURE)) {
      throw in.wrong("Only a table or a function can be temporary.");
    }
    if (replace && in.sees("IF", "NOT")) {
      throw in.wrong("OR REPLACE and IF NOT EXISTS cannot stand together. Choose one.");
    }
    IfTaken ifTaken =
        replace ? IfTaken.REPLACE : in.take("IF", "NOT", "EXISTS") ? IfTaken.KEEP : IfTaken.FAIL;
    Subject subject = subject(kind, temporary);
    return switch (kind) {
      case TABLE -> table(subject, ifTaken);
      case SNAPSHOT_TABLE -> snapshot(subject, ifTaken);
      case VIEW -> view(subject, ifTaken);
      case EXTERNAL_TABLE -> new Ddl.CreateExternalTable(subject, ifTaken, columns(), options());
      case SCHEMA -> new Ddl.CreateSchema(subject, ifTaken, options());
      case FUNCTION, AGGREGATE_FUNCTION, TABLE_FUNCTION, PROCEDURE ->
          new RoutineParser(in, queries, subject, start).create(ifTaken);
    };
  }

  private List<ColumnDefinition> columns() {
    return in.sees("(") ? columns.columns() : List.of();
  }

  private List<Ddl.Option> options() {
    columns.collation();
    if (in.sees("WITH", "CONNECTION") || in.sees("WITH", "PARTITION")) {
      throw in.unsupported("WITH " + in.peek(1).upper());
    }
    return columns.options();
  }

  private Ddl table(Subject subject, IfTaken ifTaken) {
    Ddl.Pattern pattern = pattern();
    List<ColumnDefinition> declared = pattern == null ? columns() : List.of();
    columns.collation();
    Ddl.Arrangement arrangement = arrangement();
    List<Ddl.Option> options = options();
    Query query =
        (pattern == null || !pattern.withRows()) && in.take("AS") ? queries.query() : null;
    if (query == null && pattern == null && declared.isEmpty()) {
      throw in.unexpected("columns in brackets, LIKE, COPY or AS");
    }
    return new Ddl.CreateTable(subject, ifTaken, declared, pattern, arrangement, options, query);
  }

  private Ddl snapshot(Subject subject, IfTaken ifTaken) {
    if (subject.temporary() || ifTaken == IfTaken.REPLACE) {
      throw in.wrong("A snapshot is never temporary or replaced. Drop the old one first.");
    } else if (!in.sees("CLONE")) {
      throw in.unexpected("CLONE");
    }
    return new Ddl.CreateTable(
        subject,
        ifTaken,
        List.of(),
        pattern(),
        new Ddl.Arrangement(null, List.of()),
        options(),
        null);
  }

  private Ddl.Arrangement arrangement() {
    Expr partitionBy = in.take("PARTITION", "BY") ? queries.exprs.expr() : null;
    return new Ddl.Arrangement(
        partitionBy, in.take("CLUSTER", "BY") ? in.list(in::name) : List.of());
  }

  private Ddl.@Nullable Pattern pattern() {
    if (Stream.of("LIKE", "COPY", "CLONE").noneMatch(in::sees)) {
      return null;
    }
    boolean withRows = !in.next().is("LIKE");
    Spot spot = in.spot();
    From.Named table = new From.Named(in.path(), null, in.catalog, spot);
    if (in.sees("FOR", "SYSTEM_TIME")) {
      throw in.unsupported("FOR SYSTEM_TIME AS OF");
    }
    return new Ddl.Pattern(table, withRows);
  }

  private Ddl view(Subject subject, IfTaken ifTaken) {
    List<String> names = in.sees("(") ? in.bracketed(() -> in.list(this::viewColumn)) : List.of();
    var unused = arrangement();
    List<Ddl.Option> options = options();
    in.expect("AS");
    Cursor.Mark first = in.mark();
    Query query = queries.query();
    return new Ddl.CreateView(subject, ifTaken, names, options, query, in.since(first));
  }

  private String viewColumn() {
    String name = in.name();
    var unused = columns.description();
    return name;
  }

  private Ddl alter(Subject subject, boolean ifPresent) {
    List<Ddl.Alteration> alterations = new ArrayList<>();
    do {
      if (subject.kind() == Kind.VIEW && in.take("ALTER", "COLUMN")) {
        alterations.add(columnOfView());
      } else if ((subject.kind() == Kind.TABLE || subject.kind() == Kind.SCHEMA)
          && in.sees("SET", "DEFAULT", "COLLATE")) {
        in.next();
        columns.collation();
      } else if (subject.kind() != Kind.TABLE && !in.sees("SET", "OPTIONS")) {
        throw in.wrong(
            "ALTER " + subject.kind().keywords() + " supports only SET OPTIONS. Create it again.");
      } else if (!takeKeyChange()) {
        alterations.add(alteration());
      }
    } while (in.take(","));
    return new Ddl.Alter(subject, ifPresent, alterations);
  }

  private Ddl.Alteration columnOfView() {
    Spot spot = in.spot();
    boolean ifPresent = in.take("IF", "EXISTS");
    String name = in.name();
    if (!in.sees("SET", "OPTIONS")) {
      throw in.unexpected("SET OPTIONS");
    }
    return new Ddl.AlterColumn(name, ifPresent, columnChange("ALTER"), spot);
  }

  private boolean takeKeyChange() {
    if (in.take("DROP", "PRIMARY", "KEY")) {
      in.take("IF", "EXISTS");
      return true;
    } else if (in.take("DROP", "CONSTRAINT")) {
      in.take("IF", "EXISTS");
      in.name();
      return true;
    }
    return Stream.of("PRIMARY", "FOREIGN", "CONSTRAINT").anyMatch(word -> in.sees("ADD", word))
        && in.take("ADD")
        && columns.takeKey();
  }

  private Ddl.Alteration alteration() {
    Spot spot = in.spot();
    if (in.take("SET")) {
      if (!in.sees("OPTIONS", "(")) {
        throw in.unexpected("OPTIONS");
      }
      return new Ddl.SetOptions(options());
    } else if (in.take("RENAME", "TO")) {
      return new Ddl.RenameTo(in.path(), spot);
    } else if (in.take("ADD", "COLUMN")) {
      boolean ifAbsent = in.take("IF", "NOT", "EXISTS");
      return new Ddl.AddColumn(columns.column(), ifAbsent, spot);
    } else if (Stream.of("DROP", "RENAME", "ALTER").noneMatch(word -> in.sees(word, "COLUMN"))) {
      throw in.unexpected("ADD, DROP, RENAME or ALTER COLUMN, RENAME TO or SET OPTIONS");
    }
    String verb = in.next().upper();
    in.next();
    boolean ifPresent = in.take("IF", "EXISTS");
    return new Ddl.AlterColumn(in.name(), ifPresent, columnChange(verb), spot);
  }

  private Ddl.ColumnChange columnChange(String verb) {
    if (verb.equals("DROP")) {
      return new Ddl.DropColumn();
    } else if (verb.equals("RENAME")) {
      in.expect("TO");
      return new Ddl.RenameColumn(in.name());
    } else if (in.take("DROP", "NOT", "NULL")) {
      return new Ddl.DropNotNull();
    } else if (in.take("DROP", "DEFAULT")) {
      return new Ddl.SetDefault(null);
    } else if (in.take("SET", "DEFAULT")) {
      return new Ddl.SetDefault(in.fragment(queries.exprs::expr));
    } else if (in.take("SET", "DATA", "TYPE")) {
      return new Ddl.SetType(columns.type(""));
    } else if (in.sees("SET", "OPTIONS")) {
      in.next();
      return new Ddl.SetDescription(columns.description());
    }
    throw in.unexpected("SET DATA TYPE, SET DEFAULT, SET OPTIONS, DROP DEFAULT or DROP NOT NULL");
  }
}
