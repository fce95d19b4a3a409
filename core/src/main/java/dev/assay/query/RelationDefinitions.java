package dev.assay.query;

import dev.assay.connector.Datasets;
import dev.assay.connector.Partitioning;
import dev.assay.connector.StoredDefinitions;
import dev.assay.connector.TableDeclaration;
import dev.assay.connector.WorkspaceConnector;
import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Refusals;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import dev.assay.workspace.StoredRelation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** CREATE TABLE, CREATE VIEW and CREATE EXTERNAL TABLE. */
final class RelationDefinitions {
  private final ScriptRun run;
  private final Session session;
  private final ScriptCatalog catalog;
  private final Ddl.Subject subject;
  private final NamedRelation target;

  RelationDefinitions(ScriptRun run, ScriptCatalog catalog, Ddl.Subject subject) {
    this.run = run;
    this.catalog = catalog;
    this.subject = subject;
    session = run.session();
    target = NamedRelation.ofNew(run, subject.name(), subject.temporary(), subject.spot());
  }

  void create(Ddl statement) {
    if (statement instanceof Ddl.CreateTable table) {
      create(table.ifTaken(), table.options(), options -> table(table, options));
    } else if (statement instanceof Ddl.CreateView view) {
      create(view.ifTaken(), view.options(), options -> view(view, options));
    } else {
      Ddl.CreateExternalTable external = (Ddl.CreateExternalTable) statement;
      create(
          external.ifTaken(),
          external.options(),
          options -> new ExternalTable(run.job(), external, options).definition());
    }
  }

  private void create(
      Ddl.IfTaken ifTaken, List<Ddl.Option> given, Function<DdlOptions, Json> define) {
    target.change(
        job -> {
          if (!target.current().map(old -> replaces(old, ifTaken)).orElse(true)) {
            return false;
          }
          DdlOptions options = new DdlOptions(job, given);
          Optional<Instant> expires = options.expiry().or(this::defaultExpiry);
          StoredRelation made =
              new StoredRelation(target.name(), subject.kind(), define.apply(options), expires);
          target.becomes(
              Optional.of(made), "Created the " + subject.kind().words() + " " + made.name() + ".");
          return true;
        });
    if (target.temporary()) {
      run.temporaryTables().add(Schema.key(target.name()));
    }
  }

  private boolean replaces(StoredRelation old, Ddl.IfTaken ifTaken) {
    boolean ofEarlierScript =
        target.temporary() && !run.temporaryTables().contains(Schema.key(target.name()));
    return (ofEarlierScript && ifTaken == Ddl.IfTaken.FAIL)
        || DdlRunner.replaces(subject, ifTaken, old.kind());
  }

  private Optional<Instant> defaultExpiry() {
    return target.temporary()
        ? Optional.empty()
        : new Datasets(session.folder()).lifetimeOf(target.name()).map(session.now()::plus);
  }

  private Json table(Ddl.CreateTable create, DdlOptions options) {
    Ddl.Pattern pattern = create.pattern();
    TableDeclaration declared =
        pattern == null ? TableDeclaration.of(create.columns(), session.now()) : copied(pattern);
    List<ColumnDefinition> columns = declared.columns();
    create.columns().forEach(column -> requireSound(column, subject.spot()));
    Query rows = checked(() -> rowsOf(create, columns));
    TableDeclaration whole =
        arranged(declared.with(declared.columnsOf(Sql.schemaOf(rows))), create.arrangement());
    whole =
        subject.kind() == Ddl.Kind.SNAPSHOT_TABLE
            ? whole.withPartitionsLasting(Optional.empty())
            : options.withPartitionLifetime(whole, subject.spot());
    options.refuseOthers();
    return whole.definition(run.commits().write(run.job(), rows, target.temporary()));
  }

  private Query checked(Supplier<Query> builder) {
    if (!session.isDryRun()) {
      return run.verified(builder);
    }
    Query query = builder.get();
    run.estimate().add(run.job(), query);
    return query;
  }

  private Query rowsOf(Ddl.CreateTable create, List<ColumnDefinition> columns) {
    Ddl.Pattern pattern = create.pattern();
    Query query = pattern != null && pattern.withRows() ? all(pattern) : create.query();
    if (query == null) {
      return RowValues.none(columns);
    }
    return columns.isEmpty()
        ? RowValues.stored(query)
        : Sql.query(
            "SELECT {0} FROM {1}",
            RowEdits.checked(columns),
            Sql.assigned(run.timed(query), RowValues.asColumns(columns), subject.spot()));
  }

  private static Query all(Ddl.Pattern pattern) {
    return Sql.query("SELECT * FROM {0}", pattern.table());
  }

  private TableDeclaration copied(Ddl.Pattern pattern) {
    Schema rows =
        Sql.schemaOf(session.isDryRun() ? all(pattern) : run.verified(() -> all(pattern)));
    TableDeclaration other =
        session
            .tables()
            .temporary(pattern.table().name())
            .or(() -> session.tables().find(run.system().qualified(pattern.table().name())))
            .map(TableDeclaration::of)
            .orElseGet(() -> TableDeclaration.of(List.of(), session.now()));
    return new TableDeclaration(
        other.columnsOf(rows),
        other.partitioning(),
        other.clusteredBy(),
        Optional.of(session.now()));
  }

  /** A default is checked now, and not by the first INSERT that needs it. */
  static void requireSound(ColumnDefinition column, Spot spot) {
    if (column.type().is(Type.Kind.GEOGRAPHY)) {
      throw new SqlException(spot, Refusals.of("A GEOGRAPHY column", "Keep it as a STRING."));
    }
    column.parts().forEach(part -> requireSound(part, spot));
    Expr value = RowValues.defaultOf(column);
    var unused = Sql.schemaOf(Sql.query("SELECT {0}", value));
  }

  private TableDeclaration arranged(TableDeclaration table, Ddl.Arrangement arrangement) {
    Expr partition = arrangement.partitionBy();
    Optional<Partitioning> partitioning =
        partition == null
            ? table.partitioning()
            : Trees.find(partition, Expr.Name.class).stream()
                .limit(1)
                .filter(name -> !Schema.key(name.name()).startsWith("_partition"))
                .map(
                    name ->
                        partitioning(
                            partition,
                            RowValues.find(
                                table.columns(), name.name(), target.name(), subject.spot())))
                .findFirst();
    List<String> clusteredBy =
        arrangement.clusterBy().isEmpty()
            ? table.clusteredBy()
            : arrangement.clusterBy().stream().map(name -> columnOf(table, name)).toList();
    return new TableDeclaration(table.columns(), partitioning, clusteredBy, table.created());
  }

  /** The forms are a DATE, DATE(column), and a TRUNC function with the period's name. */
  private static Partitioning partitioning(Expr by, ColumnDefinition column) {
    String period = by instanceof Expr.Name ? "DAY" : "";
    if (by instanceof Expr.Call call && call.arguments().get(0) instanceof Expr.Name) {
      int count = call.arguments().size();
      period =
          call.name().equals("DATE") && count == 1
              ? "DAY"
              : call.name().endsWith("_TRUNC") && count == 2
                  ? call.arguments().get(1).implicitName()
                  : "";
    }
    String written = column.type().isTemporal() && !column.type().is(Type.Kind.TIME) ? period : "";
    return new Partitioning(
        column.name(),
        Stream.of(Partitioning.Period.values())
            .filter(own -> own.name().equalsIgnoreCase(written))
            .findFirst(),
        Optional.empty());
  }

  private String columnOf(TableDeclaration table, String name) {
    return RowValues.find(table.columns(), name, target.name(), subject.spot()).name();
  }

  /** A view outlives the script, so it sees none of its variables and temporary functions. */
  private Json view(Ddl.CreateView create, DdlOptions options) {
    options.refuseOthers();
    Job job = run.job();
    String text = new Parser(create.text(), catalog).withValues();
    Catalog lasting = job.catalog().names(job.folder().directory());
    Query query = new Parser(text, create.text().place(), lasting).query();
    Table view = WorkspaceConnector.renamed(Sql.view(target.name(), query), create.columns());
    if (Sql.reads(query).stream().anyMatch(read -> read.table().equalsIgnoreCase(view.name()))) {
      throw new SqlException(
          subject.spot(), "The view " + view.name() + " would read itself. Give it another name.");
    }
    return new StoredDefinitions(job.folder())
        .viewDefinition(text, job.folder().directory(), session.namedTables().given())
        .putIfPresent("columns", create.columns().isEmpty() ? null : create.columns())
        .put("created", session.now().toString());
  }
}
