package dev.assay.profile;

import dev.assay.error.AssayException;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.series.GroupKey;
import dev.assay.source.Reading;
import dev.assay.source.SetAside;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
    implements Report {
  /** The rows of one group of {@code --by}, and the missing cells of each column in turn. */
  public record Group(GroupKey key, long rows, List<Long> missing) {}

  public ColumnProfile column(String name) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new AssayException("The profile has no column " + name + "."));
  }

  /** This profile without any value of a column that looks like personal data. */
  public Profile masked() {
    Set<String> personal =
        columns.stream()
            .filter(ColumnProfile::personal)
            .map(ColumnProfile::name)
            .collect(Collectors.toSet());
    return new Profile(
        source,
        new Reading(
            reading.description(),
            reading.files(),
            reading.blankLines(),
            reading.paddedRows(),
            reading.setAside().stream()
                .map(
                    line ->
                        new SetAside(
                            line.file(),
                            line.line(),
                            line.reason().replaceFirst(":.*", ""),
                            line.damaged(),
                            ""))
                .toList(),
            reading.notices().stream().filter(notice -> !PersonalData.isMentioned(notice)).toList(),
            reading.otherTables(),
            reading.doubts()),
        options
                .where()
                .filter(where -> !personal.isEmpty() || PersonalData.isMentioned(where))
                .isPresent()
            ? options.withWhere("(masked)")
            : options,
        rows,
        duplicateRows,
        key,
        columns.stream()
            .map(column -> column.personal() ? column.withoutValues() : column)
            .toList(),
        fields,
        options.by().stream().anyMatch(name -> personal.stream().anyMatch(name::equalsIgnoreCase))
                || groupsArePersonal()
            ? List.of()
            : groups,
        findings.stream()
            .map(
                finding ->
                    Collections.disjoint(finding.columns(), personal)
                            && !PersonalData.isIn(
                                finding.message()
                                    + finding.examples()
                                    + finding.proposals()
                                    + finding.details())
                        ? finding
                        : finding.withoutValues())
            .toList(),
        approximate);
  }

  private boolean groupsArePersonal() {
    return groups.stream()
        .map(Group::key)
        .anyMatch(
            key ->
                IntStream.range(0, key.columns().size())
                    .anyMatch(
                        i ->
                            PersonalData.of(key.columns().get(i), List.of(key.labels().get(i)))
                                    .isPresent()
                                || PersonalData.isIn(key.labels().get(i))));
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
