package dev.assay.profile;

import dev.assay.error.AssayException;
import dev.assay.privacy.Privacy;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.series.GroupLabels;
import dev.assay.source.Reading;
import dev.assay.source.SetAside;
import java.util.List;
import java.util.Optional;

/**
 * What is in a table, and what looks wrong.
 *
 * @param duplicateRows the surplus exact copies
 * @param approximate the figures that are not exact on this engine
 */
public record Profile(
    String source,
    Reading reading,
    ProfileOptions options,
    long rows,
    long duplicateRows,
    Optional<KeyCounts> key,
    List<ColumnProfile> columns,
    List<NestedField> fields,
    List<Group> groups,
    List<Finding> findings,
    List<String> approximate)
    implements Report, Privacy.Aware {
  /** The rows of one group of {@code --by}, and the missing cells of each column in turn. */
  public record Group(GroupLabels key, long rows, List<Long> missing) {}

  public ColumnProfile column(String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new AssayException("The profile has no column " + name + "."));
  }

  @Override
  public Privacy privacy() {
    return MaskedProfile.privacyOf(this);
  }

  /** This profile without any private value. */
  public Profile masked() {
    return MaskedProfile.of(this);
  }

  @Override
  public Document document() {
    return ProfilePage.of(this);
  }

  @Override
  public Json json() {
    Json json =
        Json.object()
            .put("source", source)
            .put("read_as", reading.description())
            .put("files", reading.files())
            .put("rows", rows)
            .put("duplicate_rows", duplicateRows)
            .put("sampled", options.sample().isPresent());
    options.sample().ifPresent(percent -> json.put("sample_percent", percent));
    json.putIfPresent("where", options.where().orElse(null))
        .putIfPresent("approximate", approximate.isEmpty() ? null : approximate);
    json.put(
        "key",
        key.map(
                found ->
                    Json.object()
                        .put("columns", found.columns())
                        .put("given", found.given())
                        .put("distinct", found.distinct())
                        .put("extra_rows", found.extraRows())
                        .put("exact_copies", found.exactCopies())
                        .put("conflicting_keys", found.conflictingKeys())
                        .put("null_keys", found.nullKeys()))
            .orElse(null));
    json.put("columns", Json.array(columns, ColumnProfile::json))
        .putIfPresent("fields", fields.isEmpty() ? null : Json.array(fields, NestedField::json));
    if (!options.by().isEmpty()) {
      json.put("groups", Json.array(groups, this::json));
    }
    reading.blankLines().ifPresent(count -> json.put("blank_lines", count));
    return json.put("findings", Json.array(findings, Finding::json))
        .put("padded_rows", reading.paddedRows())
        .put("set_aside", Json.array(reading.setAside(), SetAside::json))
        .put("notices", reading.notices());
  }

  private Json json(Group group) {
    Json missing = Json.object();
    Json rates = Json.object();
    for (int i = 0; i < columns.size(); i++) {
      missing.put(columns.get(i).name(), group.missing().get(i));
      rates.put(columns.get(i).name(), (double) group.missing().get(i) / group.rows());
    }
    return Json.object()
        .put("group", group.key().json())
        .put("rows", group.rows())
        .put("missing", missing)
        .put("missing_rate", rates);
  }
}
