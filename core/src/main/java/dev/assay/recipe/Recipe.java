package dev.assay.recipe;

import dev.assay.destination.Destination;
import dev.assay.job.Job;
import dev.assay.recipe.step.Feed;
import dev.assay.source.Locations;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.yaml.Cron;
import dev.assay.yaml.Measure;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A recipe file, read and free of mistakes in its form.
 *
 * @param mostRejected the share of its rows that a run may reject
 * @param by the column by which the counts are broken down
 */
public record Recipe(
    Path path,
    Feed feed,
    Optional<Measure> measure,
    Optional<Destination> rejects,
    double mostRejected,
    Optional<Path> checks,
    Optional<Destination> destination,
    Optional<String> by,
    boolean usesFileName) {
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

  public static Recipe of(Job job, YamlNode file, Optional<SourceSpec> given) {
    YamlNode root = ParamsBlock.bind(file, job.session());
    if (root.isMap() && (root.has("rules") || root.has("columns"))) {
      throw root.error("This is a checks file, not a recipe. Use assay check.");
    }
    root.requireVersion().allowKeys(KEYS);
    root.find("schedule").ifPresent(Cron::read);
    SourceSpec source =
        given
            .map(other -> other.inPlaceOf(root.find("source").map(YamlNode::source)))
            .orElseGet(() -> root.get("source").source());
    Optional<Destination> destination = root.find("destination").map(Destination::read);
    Optional<Destination> rejects =
        root.find("rejects").map(node -> Destination.readRejects(node, destination));
    if (rejects.isPresent()
        && destination.isPresent()
        && (rejects.get().file().isEmpty()
            ? rejects.get().name().equalsIgnoreCase(destination.get().name())
            : rejects
                .get()
                .file()
                .map(Locations::real)
                .equals(destination.get().file().map(Locations::real)))) {
      throw root.get("rejects")
          .error("The rejects and the destination are the same. Name another.");
    }
    job.catalog().expect(source.location());
    destination.ifPresent(found -> job.catalog().expect(found.name()));
    double most =
        root.find("rejects")
            .filter(YamlNode::isMap)
            .flatMap(node -> node.find("max"))
            .map(YamlNode::share)
            .orElse(MOST_REJECTED);
    return new Recipe(
        root.file(),
        Feed.of(root, source, job.catalog().names(root.base())),
        root.find("measure").map(Measure::read),
        rejects,
        most,
        root.find("checks").map(YamlNode::path),
        destination,
        root.find("count_by").map(YamlNode::text),
        root.plain().toString().toUpperCase(Locale.ROOT).contains(Source.FILE_NAME));
  }
}
