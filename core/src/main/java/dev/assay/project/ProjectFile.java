package dev.assay.project;

import dev.assay.check.Verdict;
import dev.assay.connector.TargetSpec;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.recipe.RunResult;
import dev.assay.report.Text;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A file of a project, read but with none of its tables opened. A new sort is one class. */
interface ProjectFile {
  /**
   * What a table will be like.
   *
   * @param columns for each, the columns that it is computed from
   * @param rows the columns that decide which rows it has
   * @param keepsTypes whether it reads back with just these types, as a file of text does not
   */
  record Product(
      SourceSpec table,
      Schema schema,
      List<Set<Read>> columns,
      Set<Read> rows,
      boolean keepsTypes) {}

  /**
   * What type-checking a file has shown.
   *
   * @param figures the measures that it reports, each with the columns behind it
   * @param steady whether the same inputs always give the same result
   */
  record Checked(List<Product> products, List<Figure> figures, boolean steady) {}

  record Figure(String name, Set<Read> inputs) {}

  /** What running a file has come to. */
  record Outcome(
      BuildResult.Status status, Text words, Optional<RunResult> run, Optional<Verdict> verdict) {}

  Node.Kind kind();

  /** The files whose text defines it: itself, and any that it names. */
  List<Path> definition();

  /** As much of their text as decides its result. */
  default List<String> texts() {
    return definition().stream().map(YamlFile::text).toList();
  }

  /** The table that it starts from, if it has one such. */
  default Optional<SourceSpec> source() {
    return judges();
  }

  /** Whether it adds rows, and refuses to add the same ones again. */
  default boolean appendsOnce() {
    return false;
  }

  List<SourceSpec> reads();

  List<TargetSpec> writes();

  /** False if it runs SQL that is not known until then, which may read and write any table. */
  default boolean namesAllTables() {
    return true;
  }

  /** The stored functions and procedures that it creates. */
  default List<String> defines() {
    return List.of();
  }

  /** The table whose readers it holds back, if it judges one. */
  default Optional<SourceSpec> judges() {
    return Optional.empty();
  }

  /** Type-checks it against the tables as this job finds them. It changes nothing. */
  Checked check(Job job);

  /** {@code recorder} starts a job whose ending is saved, and perhaps sent as an alert. */
  Outcome run(Session session, Supplier<Recorder> recorder);
}
