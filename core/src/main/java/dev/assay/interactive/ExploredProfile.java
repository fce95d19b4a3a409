package dev.assay.interactive;

import dev.assay.job.Job;
import dev.assay.profile.DrillDown;
import dev.assay.profile.HeldChoices;
import dev.assay.profile.HeldPages;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.series.GapReport;
import dev.assay.series.Volume;
import dev.assay.source.SetAside;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.suggest.draft.ChecksDraft;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A profile, and the rows behind each of its figures. */
public final class ExploredProfile extends Loaded {
  private final SourceSpec source;
  private final LoadedProfile loaded;

  public ExploredProfile(Job job, SourceSpec source, LoadedProfile loaded) {
    super(job);
    this.source = source;
    this.loaded = loaded;
  }

  public Profile profile() {
    return loaded.profile();
  }

  /** For damaged lines, the lines themselves. */
  public RowSet rowsOf(Finding finding) {
    if (finding.kind() == FindingKind.DAMAGED_LINES) {
      return new RowSet(job, damagedLines());
    }
    Query found = rows().rowsOf(finding);
    return DrillDown.givesPlainRows(finding)
        ? paged(found, held -> held.of(finding))
        : new RowSet(job, found);
  }

  private RowSet paged(Query chosen, Function<HeldChoices, Optional<HeldPages.Known>> choice) {
    return new RowSet(job, chosen, rows().pagesOf(chosen, choice));
  }

  private Query damagedLines() {
    job.requireCurrent();
    List<List<Object>> lines =
        profile().reading().damaged().stream()
            .map(line -> line.row(job.session().secrets()::mask, ""))
            .toList();
    return Sql.query(
        "SELECT * FROM {0} ORDER BY file, line", job.engine().upload(SetAside.COLUMNS, lines));
  }

  public RowSet rowsMissing(String column) {
    return paged(rows().rowsMissing(column), held -> held.missing(column));
  }

  public RowSet rowsWithValue(String column, String value) {
    return paged(rows().rowsWithValue(column, value), held -> held.withValue(column, value));
  }

  public RowSet rowsWithPattern(String column, String pattern) {
    return paged(
        rows().rowsWithPattern(column, pattern), held -> held.withPattern(column, pattern));
  }

  /** One bar of a histogram: from a value up to, and without, the next bar's. */
  public RowSet rowsBetween(String column, String from, Optional<String> to) {
    return paged(rows().rowsBetween(column, from, to), held -> Optional.empty());
  }

  /** The rows of each group on each day. */
  public Volume.Result volume(List<String> by) {
    return rows().volume(by);
  }

  public GapReport gaps(List<String> by) {
    return rows().gaps(by);
  }

  /** The checks that today's rows suggest, as the unsaved text of this file. */
  public YamlEdit draftChecks(Path file) {
    job.requireCurrent();
    // A draft asks a database for its constraints, and only a read lets go of the connection.
    return YamlEdit.of(job.read(() -> ChecksDraft.of(loaded, source, file)), file);
  }

  /** The rule that would catch a finding next time, as a checks file writes it. */
  public Map<String, Object> ruleAgainst(Finding finding) {
    return ChecksDraft.ruleAgainst(finding);
  }

  private DrillDown rows() {
    job.requireCurrent();
    return loaded.drillDown();
  }
}
