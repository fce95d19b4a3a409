package dev.assay.check;

import dev.assay.connector.AtomicFile;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.finding.FindingKind;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Records and withdraws the decisions of a checks file, and leaves the rest of its text as it is.
 */
public final class DecisionEditor {
  private static final List<String> DECISIONS = List.of("decisions");

  private final Job job;
  private final Path file;

  public DecisionEditor(Job job, Path file) {
    this.job = job;
    this.file = file;
  }

  public List<Decision> list() {
    return Decision.listIn(text().root());
  }

  /** A decision that the file already has is not added again. */
  public void add(Decision decision) {
    if (decision.why().isBlank()) {
      throw new AssayException("A decision needs its reason. Give it with --why.");
    }
    YamlEdit edited = text().append(DECISIONS, decision.written());
    ChecksFile checks = ChecksFile.of(job, edited.root(), CheckOptions.DEFAULT);
    if (checks.source().isPresent()) {
      job.read(() -> validated(checks));
    }
    if (list().stream().noneMatch(decision::saysTheSameAs)) {
      save(edited);
    }
  }

  /** Removes a decision, as {@link #list} or a verdict gave it. */
  public void withdraw(Decision decision) {
    YamlEdit text = text();
    List<Decision> all = Decision.listIn(text.root());
    int position =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).saysTheSameAs(decision))
            .findFirst()
            .orElseThrow(
                () ->
                    new AssayException(
                        file + " no longer has that decision on " + decision.finding() + "."));
    save(all.size() == 1 ? text.remove(DECISIONS) : text.delete(DECISIONS, position));
  }

  /** What a decision would cover that no other does: empty if nothing. It saves nothing. */
  public Optional<Acceptance> coverage(Decision decision) {
    YamlNode edited = text().append(DECISIONS, decision.written()).root();
    ChecksFile checks = ChecksFile.of(job, edited, CheckOptions.DEFAULT);
    Decision added = checks.decisions().get(checks.decisions().size() - 1);
    return job
        .read(() -> new CheckRun(validated(checks), false).run().verdict())
        .accepted()
        .stream()
        .flatMap(reason -> reason.acceptances().stream())
        .filter(each -> each.decision().equals(added))
        .findFirst();
  }

  /** The plan of a file whose last decision is new, and must be about something. */
  private CheckPlan validated(ChecksFile checks) {
    Decision decision = checks.decisions().get(checks.decisions().size() - 1);
    CheckPlan plan = CheckPlan.of(job, checks, checks.open(job, Optional.empty()));
    List<String> ids = plan.validate(false).ids();
    Table rows = plan.unloaded().rows();
    if (ids.stream().anyMatch(decision.finding()::equalsIgnoreCase)) {
      return plan;
    }
    if (!isOfAProfile(decision.finding(), rows.schema())) {
      throw new AssayException(
          file
              + " has no rule that gives "
              + decision.finding()
              + "."
              + Schema.hint(decision.finding(), ids));
    }
    decision
        .accept()
        .ifPresent(accept -> Sql.schemaOf(Sql.query("SELECT 1 FROM {0} WHERE {1}", rows, accept)));
    return plan;
  }

  /** What the owner said of a profile's finding is worth keeping, though no rule gives it. */
  private static boolean isOfAProfile(String id, Schema schema) {
    String[] parts = id.split(":", 2);
    return Stream.of(FindingKind.values()).anyMatch(kind -> parts[0].equals(kind.toString()))
        && (parts.length == 1 || schema.names().stream().anyMatch(parts[1]::startsWith));
  }

  private YamlEdit text() {
    YamlEdit text = YamlEdit.read(job.folder().allow(file));
    text.root().requireVersion();
    return text;
  }

  private void save(YamlEdit edited) {
    if (!job.isDryRun()) {
      byte[] bytes = edited.bytes();
      AtomicFile.write(file, draft -> Files.write(draft, bytes));
    }
  }
}
