package dev.assay.recipe;

import static java.util.Objects.requireNonNullElse;

import dev.assay.alert.Channel;
import dev.assay.connector.database.DatabaseTable;
import dev.assay.destination.Destination;
import dev.assay.job.Job;
import dev.assay.recipe.step.Pipeline;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.Cron;
import dev.assay.yaml.Measure;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A recipe file, read and free of mistakes in its form. Reading one opens none of its tables.
 *
 * @param mostRejected the share of its rows that a run may reject
 * @param by the column by which the counts are broken down
 */
public record Recipe(
    Path path,
    Pipeline pipeline,
    Optional<Measure> measure,
    Optional<Destination> rejects,
    double mostRejected,
    Optional<Path> checks,
    Optional<Destination> destination,
    Optional<String> by) {
  public static final List<String> KEYS =
      List.of(
          "assay",
          "params",
          "source",
          "measure",
          "count_by",
          "steps",
          "rejects",
          "checks",
          "destination",
          "schedule",
          "notify");
  private static final double MOST_REJECTED = 0.5;

  /** {@code source} replaces the file's own, whose reading options it keeps. */
  public static Recipe read(Job job, Path file, Optional<SourceSpec> source) {
    return of(job, YamlFile.read(job.folder().allow(file)), source);
  }

  public static Recipe of(Job job, YamlNode file, Optional<SourceSpec> source) {
    return parse(job, ParamsBlock.bind(file, job.session()), source);
  }

  /** For SQL that keeps the parameters, which then need no values. */
  static Recipe withOpenParameters(Job job, Path file, Optional<SourceSpec> source) {
    YamlNode root = YamlFile.read(job.folder().allow(file));
    return parse(job, ParamsBlock.bind(root, job.session().parameters().needingNoValues()), source);
  }

  private static Recipe parse(Job job, YamlNode root, Optional<SourceSpec> given) {
    if (root.isMap() && (root.has("rules") || root.has("columns"))) {
      throw root.error("This is a checks file, not a recipe. Use assay check.");
    }
    root.requireVersion().allowKeys(KEYS);
    root.find("schedule").ifPresent(Cron::read);
    Channel.listIn(root);
    SourceSpec source =
        given
            .map(other -> other.inPlaceOf(root.find("source").map(YamlNode::source)))
            .orElseGet(() -> root.get("source").source());
    Optional<Destination> destination = root.find("destination").map(Destination::read);
    Optional<Destination> rejects =
        root.find("rejects").map(node -> Destination.readRejects(node, destination));
    if (rejects.isPresent()
        && destination.filter(found -> isSame(job, found, rejects.get())).isPresent()) {
      throw root.get("rejects")
          .error("The rejects and the destination are the same. Name another.");
    }
    return new Recipe(
        root.file(),
        Pipeline.of(root, source, job.catalog().names(root.base())),
        root.find("measure").map(Measure::read),
        rejects,
        root.find("rejects")
            .filter(YamlNode::isMap)
            .flatMap(node -> node.find("max"))
            .map(YamlNode::share)
            .orElse(MOST_REJECTED),
        root.find("checks").map(YamlNode::path),
        destination,
        root.find("count_by").map(YamlNode::text));
  }

  private static boolean isSame(Job job, Destination one, Destination other) {
    return other.file().isEmpty()
        ? other.name().equalsIgnoreCase(one.name())
            || DatabaseTable.isSame(job.session(), one.target().place(), other.target().place())
        : other.file().map(Locations::real).equals(one.file().map(Locations::real));
  }

  /** The recipe as these options change it. */
  public Recipe with(RunOptions options) {
    Optional<Destination> target =
        options
            .output()
            .map(Destination::of)
            .or(this::destination)
            .map(found -> options.appendAgain() ? found.allowingRepeat() : found);
    return new Recipe(
        path, pipeline, measure, rejects, mostRejected, checks, target, options.by().or(this::by));
  }

  Recipe firstSteps(int count) {
    return new Recipe(
        path, pipeline.firstSteps(count), measure, rejects, mostRejected, checks, destination, by);
  }

  /** The folder that its relative paths start from. */
  public Path base() {
    return requireNonNullElse(path.getParent(), Path.of(""));
  }

  /** Its source, its side tables, and the tables that its SQL names. */
  public List<SourceSpec> reads() {
    List<Pipeline> all = pipeline.withOthers();
    return Stream.concat(
            all.stream().map(Pipeline::source),
            all.stream()
                .flatMap(each -> each.actions().stream())
                .flatMap(action -> action.tablesNamed().stream())
                .map(name -> new SourceSpec(name, base(), ReadOptions.NONE)))
        .distinct()
        .toList();
  }

  /** Its destination and its rejects, as far as it has them. */
  public List<Destination> writes() {
    return Stream.concat(destination.stream(), rejects.stream()).toList();
  }

  /** Every expression of its steps and its measure. */
  public List<Expr> expressions() {
    return Stream.concat(
            pipeline.withOthers().stream().flatMap(each -> each.expressions().stream()),
            measure.map(Measure::amount).stream())
        .toList();
  }
}
