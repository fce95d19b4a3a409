package dev.assay.project;

import static java.util.Objects.requireNonNull;

import dev.assay.connector.TargetSpec;
import dev.assay.error.Place;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.query.Queries;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.session.Session;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Lineage;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.workspace.Relations;
import dev.assay.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A script of GoogleSQL in a project. Its paths start from its own folder. */
record SqlFile(Path path, String script, List<SourceSpec> reads, List<TargetSpec> writes)
    implements ProjectFile {
  static SqlFile read(Job job, Path path) {
    String script = YamlFile.text(job.folder().allow(path));
    Path base = requireNonNull(path.toAbsolutePath().getParent());
    List<String> made = new ArrayList<>();
    Set<SourceSpec> reads = new LinkedHashSet<>();
    Set<TargetSpec> writes = new LinkedHashSet<>();
    for (Statement statement : parse(script, path, job.catalog().names(base))) {
      tablesRead(statement).stream()
          .filter(name -> Relations.match(name, made).isEmpty())
          .forEach(name -> reads.add(new SourceSpec(name, base, ReadOptions.NONE)));
      if (statement instanceof Statement.Create create && !create.kind().equals("SCHEMA")) {
        made.add(create.name());
        if (!isTemporary(create)) {
          writes.add(
              new TargetSpec(
                  new SourceSpec(create.name(), base, ReadOptions.NONE), TargetSpec.Kind.TABLE));
        }
      }
    }
    return new SqlFile(path, script, List.copyOf(reads), List.copyOf(writes));
  }

  private static List<Statement> parse(String script, Path path, Catalog tables) {
    return new Parser(script, Place.startOf(path.toString()), tables).script();
  }

  private static boolean isTemporary(Statement.Create create) {
    return create.kind().equals("TEMP TABLE");
  }

  private static List<String> tablesRead(Statement statement) {
    if (statement instanceof Statement.Create create && create.options().containsKey("uris")) {
      return Trees.find(requireNonNull(create.options().get("uris")), Expr.Literal.class).stream()
          .map(uri -> String.valueOf(uri.value().value()))
          .toList();
    }
    return statement.queries().stream()
        .flatMap(query -> Trees.tablesNamed(query).stream())
        .map(From.Named::name)
        .toList();
  }

  @Override
  public Node.Kind kind() {
    return Node.Kind.SQL;
  }

  @Override
  public List<Path> definition() {
    return List.of(path);
  }

  private Path base() {
    return requireNonNull(path.toAbsolutePath().getParent());
  }

  /** Each table that the script makes stands in for the later statements as a view. */
  @Override
  public Checked check(Job job) {
    Map<String, Table> made = new LinkedHashMap<>();
    Catalog outer = job.catalog().names(base());
    List<Product> products = new ArrayList<>();
    boolean steady = true;
    for (Statement statement : parse(script, path, new Layered(made, outer))) {
      for (Query query : statement.queries()) {
        QueryAnalysis analysis = Sql.analyse(query);
        steady &= analysis.volatility().isStable();
        if (statement instanceof Statement.Create create) {
          if (!isTemporary(create)) {
            products.add(product(create, analysis));
          }
          made.put(create.name(), Sql.view(create.name(), query));
        }
      }
      if (statement instanceof Statement.Create create && create.options().containsKey("uris")) {
        throw new NotYetKnown();
      }
    }
    return new Checked(products, List.of(), steady);
  }

  private Product product(Statement.Create create, QueryAnalysis analysis) {
    return new Product(
        new SourceSpec(create.name(), base(), ReadOptions.NONE),
        analysis.schema(),
        analysis.columns().stream().map(Lineage::inputs).toList(),
        analysis.rows().inputs(),
        create.columns().isEmpty() && !create.ifAbsent() && !create.kind().equals("VIEW"));
  }

  /** The script's own tables, in front of the job's. */
  private record Layered(Map<String, Table> made, Catalog outer) implements Catalog {
    @Override
    public Optional<Table> find(String name) {
      return Relations.match(name, made.keySet()).map(made::get).or(() -> outer.find(name));
    }

    @Override
    public Optional<Parameter> parameter(String name) {
      return outer.parameter(name);
    }

    @Override
    public List<String> names() {
      return outer.names();
    }
  }

  @Override
  public Outcome run(Session session, Supplier<Recorder> recorder) {
    try {
      session
          .folder()
          .withPathsFrom(
              base(),
              () -> new Queries(session).firstRows(script, Place.startOf(path.toString()), 1));
    } finally {
      session.namedTables().dropTemporaries();
    }
    String words =
        writes.isEmpty()
            ? ""
            : "Made " + Figures.list(writes.stream().map(TargetSpec::location).toList(), 5);
    return new Outcome(BuildResult.Status.DONE, Text.of(words), Optional.empty(), Optional.empty());
  }
}
