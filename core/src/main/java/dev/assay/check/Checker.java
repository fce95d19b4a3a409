package dev.assay.check;

import dev.assay.connector.AtomicFile;
import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.profile.finding.FindingKind;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The jobs behind {@code assay check} and {@code assay decide}. */
public final class Checker {
  private final Job job;

  /** A verdict, and a query of its failing rows that holds until the next job. */
  public record Hearing(Verdict verdict, Query failingRows) {
    /** The failing rows that have one reason among theirs. */
    public Query rowsOf(String reason) {
      Schema schema = Sql.schemaOf(failingRows);
      Expr reasons =
          Sql.column(
              schema.names().stream()
                  .filter(name -> name.startsWith("reasons"))
                  .findFirst()
                  .orElseThrow());
      return Sql.query(
          "SELECT * FROM {0} WHERE EXISTS (SELECT 1 FROM UNNEST(SPLIT({1}, '; ')) AS assay_reason WHERE assay_reason = {2} OR STARTS_WITH(assay_reason, {3})) ORDER BY 1",
          failingRows, reasons, reason, reason + ": ");
    }
  }

  public Checker(Job job) {
    this.job = job;
  }

  /** {@code source} replaces the file's own, whose reading options it keeps unless it has any. */
  public Verdict check(Path file, Optional<SourceSpec> source, Optional<Path> failingRows) {
    Instant started = job.now();
    ChecksFile checks = ChecksFile.read(job, file);
    failingRows.ifPresent(ExportFormat::of);
    Verdict verdict =
        job.read(
            () -> {
              Trial trial = new Trial(job, checks, open(checks, source), failingRows.isPresent());
              failingRows.ifPresent(job.catalog()::requireNotASource);
              Verdict found = trial.run();
              failingRows.ifPresent(
                  target -> Exports.write(job, trial.failingRows(), target, Audience.PEOPLE));
              return found;
            });
    save(file, started, verdict);
    return verdict;
  }

  public Hearing hear(Path file) {
    Instant started = job.now();
    ChecksFile checks = ChecksFile.read(job, file);
    Hearing hearing =
        job.read(
            () -> {
              Trial trial = new Trial(job, checks, open(checks, Optional.empty()), true);
              return new Hearing(trial.run(), trial.failingRows());
            });
    save(file, started, hearing.verdict());
    return hearing;
  }

  private void save(Path file, Instant started, Verdict verdict) {
    job.session()
        .save(
            "check",
            job.folder().nameOf(file),
            started,
            verdict.isBroken() ? "error" : verdict.isFit() ? "fit" : "not fit",
            () -> verdict.masked().json());
  }

  /** Checks a table that has been built and not yet published. Call it inside {@link Job#read}. */
  public Verdict audit(ChecksFile checks, Table table) {
    TypedSource source = adopt(checks, table);
    // A failed guard could not plan this table again, so its text is judged on all rows first.
    List<String> converted =
        table.schema().columns().stream()
            .filter(
                column ->
                    column.type().is(Kind.STRING) && source.declaredType(column.name()).isPresent())
            .map(Column::name)
            .toList();
    converted.forEach(source::proposal);
    source.verify(converted);
    return new Trial(job, checks, source, false).run();
  }

  /**
   * Finds the mistakes that {@link #audit} would meet in a table of this shape, without reading it.
   */
  public void validate(ChecksFile checks, Table table) {
    TypedSource source = adopt(checks, table);
    source.useSample(new Sample(List.of(), List.of(), false));
    table.schema().names().forEach(source::confirm);
    new Trial(job, checks, source, false).validate(CheckedTable.of(source, checks));
  }

  /** Finds the mistakes in a checks file that has not been saved, without running it. */
  public void validate(YamlNode root) {
    ChecksFile checks = ChecksFile.of(job, root);
    job.read(
        () -> {
          TypedSource source = open(checks, Optional.empty());
          return new Trial(job, checks, source, false).validate(CheckedTable.of(source, checks));
        });
  }

  /** Adds a decision to a checks file, and leaves the rest of its text as it is. */
  public void decide(Path file, Decision decision) {
    if (decision.why().isBlank()) {
      throw new AssayException("A decision needs its reason. Give it with --why.");
    }
    ChecksFile checks = ChecksFile.read(job, file);
    YamlEdit edit = YamlEdit.read(file);
    edit.root().requireVersion();
    YamlEdit edited = edit.append(List.of("decisions"), decision.written());
    if (checks.source.isPresent()) {
      job.read(
          () -> {
            TypedSource source = open(checks, Optional.empty());
            CheckedTable table = CheckedTable.of(source, checks);
            List<String> ids = new Trial(job, checks, source, false).ids(table);
            boolean ofProfile =
                Stream.of(FindingKind.values())
                    .anyMatch(
                        kind ->
                            decision.finding().split(":")[0].equals(kind.toString())
                                && (!decision.finding().contains(":")
                                    || table.rows().schema().names().stream()
                                        .anyMatch(
                                            decision
                                                    .finding()
                                                    .substring(decision.finding().indexOf(':') + 1)
                                                ::startsWith)));
            if (!ofProfile && ids.stream().noneMatch(decision.finding()::equalsIgnoreCase)) {
              throw new AssayException(
                  file
                      + " has no rule that gives "
                      + decision.finding()
                      + "."
                      + Schema.hint(decision.finding(), ids));
            }
            decision
                .accept()
                .filter(rows -> ofProfile)
                .ifPresent(
                    rows ->
                        Sql.schemaOf(Sql.query("SELECT 1 FROM {0} WHERE {1}", table.rows(), rows)));
            new Trial(job, ChecksFile.of(job, edited.root()), source, false).validate(table);
            return true;
          });
    }
    if (job.isDryRun()) {
      return;
    }
    byte[] text = edited.bytes();
    AtomicFile.write(file, draft -> Files.write(draft, text));
  }

  private TypedSource open(ChecksFile checks, Optional<SourceSpec> given) {
    SourceSpec spec =
        given
            .map(other -> other.inPlaceOf(checks.source))
            .or(() -> checks.source)
            .orElseThrow(
                () ->
                    new AssayException(
                        Place.startOf(checks.path.toString()),
                        "This file names no source. Give one with --source."));
    return job.catalog()
        .open(spec, schema -> spec.options().with(Map.of("types", types(checks, schema))));
  }

  private TypedSource adopt(ChecksFile checks, Table table) {
    return job.catalog()
        .adopt(table, ReadOptions.of(Map.of("types", types(checks, table.schema()))));
  }

  private static Map<String, Type> types(ChecksFile checks, Schema schema) {
    Map<String, Type> types = new LinkedHashMap<>();
    for (ColumnRule rule : checks.columns) {
      String name = schema.require(rule.name()).name();
      rule.type().ifPresent(type -> types.put(name, type));
    }
    return types;
  }
}
