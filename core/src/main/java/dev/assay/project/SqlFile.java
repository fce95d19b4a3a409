package dev.assay.project;

import static java.util.Objects.requireNonNull;

import dev.assay.connector.TargetSpec;
import dev.assay.error.Place;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.query.Queries;
import dev.assay.query.ScriptEffects;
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
import dev.assay.sql.tree.Command;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.ForwardingCatalog;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.Relations;
import dev.assay.yaml.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A script of GoogleSQL in a project. Its paths start from its own folder. */
record SqlFile(Path path, String script, ScriptEffects effects) implements ProjectFile {
  static SqlFile read(Job job, Path path) {
    String script = YamlFile.text(job.folder().allow(path));
    ScriptEffects effects = ScriptEffects.of(job.session(), script, Place.startOf(path.toString()));
    return new SqlFile(path, script, effects);
  }

  @Override
  public List<SourceSpec> reads() {
    return effects.reads().stream().map(this::spec).toList();
  }

  @Override
  public List<TargetSpec> writes() {
    return effects.writes().stream()
        .map(name -> new TargetSpec(spec(name), TargetSpec.Kind.TABLE))
        .toList();
  }

  @Override
  public List<String> defines() {
    return effects.defines();
  }

  @Override
  public boolean namesAllTables() {
    return effects.complete();
  }

  private SourceSpec spec(String name) {
    return new SourceSpec(name, base(), ReadOptions.NONE);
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

  /**
   * Each table that the script makes stands in for the later statements as a view. What a script
   * does beyond queries and CREATE … AS depends on its data.
   */
  @Override
  public Checked check(Job job) {
    Map<String, Table> made = new LinkedHashMap<>();
    Catalog tables = layered(made, job.catalog().names(base()));
    List<Product> products = new ArrayList<>();
    boolean steady = true;
    boolean definesRoutines = false;
    for (Statement statement :
        new Parser(script, Place.startOf(path.toString()), tables).script()) {
      if (statement instanceof Statement.Plain plain
          && plain.command() instanceof Ddl.CreateRoutine) {
        definesRoutines = true;
        continue;
      }
      if (definesRoutines
          || !(statement instanceof Statement.Plain plain)
          || !isForeseeable(plain.command())) {
        throw new NotYetKnown();
      }
      for (Query query : plain.command().queries()) {
        QueryAnalysis analysis = Sql.analyse(query);
        steady &= analysis.volatility().isStable();
        if (plain.command() instanceof Ddl create) {
          if (!create.subject().temporary()) {
            products.add(product(create, analysis));
          }
          made.put(create.subject().name(), Sql.view(create.subject().name(), query));
        }
      }
    }
    return new Checked(products, List.of(), steady);
  }

  private static boolean isForeseeable(Command command) {
    return command instanceof Command.Ask
        || command instanceof Ddl.CreateSchema
        || command instanceof Ddl.Drop
        || (command instanceof Ddl.CreateView view && view.columns().isEmpty())
        || (command instanceof Ddl.CreateTable table
            && table.columns().isEmpty()
            && table.pattern() == null);
  }

  private Product product(Ddl create, QueryAnalysis analysis) {
    return new Product(
        spec(create.subject().name()),
        analysis.schema(),
        analysis.columns().stream().map(Lineage::inputs).toList(),
        analysis.rows().inputs(),
        create instanceof Ddl.CreateTable table && table.ifTaken() != Ddl.IfTaken.KEEP);
  }

  /** The script's own tables, in front of the job's. */
  private static Catalog layered(Map<String, Table> made, Catalog outer) {
    return new ForwardingCatalog(() -> outer) {
      @Override
      public Optional<Table> find(String name) {
        return Relations.match(name, made.keySet()).map(made::get).or(() -> outer.find(name));
      }
    };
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
      session.tables().dropTemporaries();
    }
    String words = effects.writes().isEmpty() ? "" : "Made " + Figures.list(effects.writes(), 5);
    return new Outcome(BuildResult.Status.DONE, Text.of(words), Optional.empty(), Optional.empty());
  }
}
