package dev.assay.profile;

import dev.assay.privacy.ColumnSample;
import dev.assay.privacy.PersonalData;
import dev.assay.privacy.Privacy;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.measure.Counted;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import dev.assay.series.GroupLabels;
import dev.assay.source.Reading;
import dev.assay.sql.Sql;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Copies a profile with only what its {@link Privacy} shows. Every count and notice stays. */
final class MaskedProfile {
  /** With so many keys, each in few objects, a JSON object is a map whose keys are data. */
  private static final int KEYS_OF_A_MAP = 8;

  private final Privacy privacy;
  private final Set<String> keysOfMaps = new HashSet<>();

  private MaskedProfile(Profile profile) {
    privacy = privacyOf(profile);
    Map<String, List<String>> rare = new HashMap<>();
    for (NestedField field : profile.fields()) {
      int dot = field.path().lastIndexOf('.');
      if (dot > 0 && field.absent() >= 3 * (field.present() + field.nulls())) {
        rare.computeIfAbsent(field.path().substring(0, dot), parent -> new ArrayList<>())
            .add(field.path().substring(dot + 1));
      }
    }
    rare.values().stream()
        .filter(keys -> keys.size() >= KEYS_OF_A_MAP)
        .flatMap(List::stream)
        .filter(key -> !key.matches("[a-z][a-z0-9]*(_[a-z0-9]+|[A-Z][a-z0-9]+)+"))
        .forEach(keysOfMaps::add);
  }

  static Privacy privacyOf(Profile profile) {
    Map<String, ColumnSample> samples = new LinkedHashMap<>();
    for (ColumnProfile column : profile.columns()) {
      List<String> values = column.quoted().distinct().toList();
      long filled = profile.rows() - column.missing();
      samples.put(
          column.name(), new ColumnSample(column.name(), values, filled, column.distinct()));
    }
    // The groups may be of columns that were not profiled.
    GroupLabels.samples(profile.groups().stream().map(Profile.Group::key).toList())
        .forEach(sample -> samples.putIfAbsent(sample.name(), sample));
    return Privacy.of(List.copyOf(samples.values()));
  }

  static Profile of(Profile profile) {
    MaskedProfile mask = new MaskedProfile(profile);
    ProfileOptions options = profile.options();
    return new Profile(
        profile.source(),
        mask.reading(profile.reading()),
        options
            .where()
            .map(where -> options.withWhere(mask.shown(Text.sql(where))))
            .orElse(options),
        profile.rows(),
        profile.duplicateRows(),
        profile.key(),
        profile.columns().stream().map(mask::column).toList(),
        profile.fields().stream().map(mask::field).toList(),
        profile.groups().stream()
            .map(
                group ->
                    new Profile.Group(
                        group.key().masked(mask.privacy), group.rows(), group.missing()))
            .toList(),
        profile.findings().stream().map(mask::finding).toList(),
        profile.approximate());
  }

  private Reading reading(Reading reading) {
    return new Reading(
        reading.description(),
        reading.files(),
        reading.blankLines(),
        reading.paddedRows(),
        reading.setAside().stream().map(line -> line.masked(privacy)).toList(),
        reading.notices().stream().map(Privacy::scrub).toList(),
        reading.sheets(),
        reading.doubts(),
        reading.layout());
  }

  private ColumnProfile column(ColumnProfile column) {
    boolean hidden = privacy.hides(column.name());
    Function<List<String>, List<String>> values =
        cells -> hidden ? List.of() : cells.stream().map(cell -> shown(column.cell(cell))).toList();
    List<Counted> top =
        column.top().stream()
            .filter(each -> !hidden)
            .map(each -> new Counted(shown(column.cell(each.value())), each.count()))
            .toList();
    return new ColumnProfile(
        name(column.name()),
        type(column.type()),
        column.empty(),
        column.blank(),
        column.nullText(),
        column.distinct(),
        column.kinds().stream()
            .map(
                kind ->
                    new ColumnProfile.KindCount(
                        kind.kind(), kind.rows(), values.apply(kind.examples())))
            .toList(),
        column.summary().filter(summary -> !hidden),
        values.apply(column.range()),
        column.lengths(),
        top,
        column.patterns(),
        hidden);
  }

  private Finding finding(Finding finding) {
    Predicate<String> isShown = value -> shown(Text.cells(finding.columns(), value)).equals(value);
    Map<String, String> proposals = new LinkedHashMap<>(finding.proposals());
    proposals
        .entrySet()
        .removeIf(each -> !isShown.test(each.getKey()) || !isShown.test(each.getValue()));
    String where = Sql.text(finding.where());
    List<Text.Span> words =
        finding.sentence().masked(privacy).spans().stream()
            .map(span -> new Text.Span(span.tone(), Privacy.scrub(span.text())))
            .toList();
    return new Finding(
        Privacy.scrub(finding.id()),
        finding.kind(),
        finding.severity(),
        finding.column() == null ? null : name(finding.column()),
        finding.columns().stream().map(this::name).toList(),
        finding.rows(),
        new Text(words),
        shown(Text.sql(where)).equals(where) ? finding.where() : Sql.nullOf(Type.BOOL),
        finding.examples().stream().filter(isShown).toList(),
        proposals,
        finding.details().stream().map(detail -> detail.masked(privacy)).toList());
  }

  private NestedField field(NestedField field) {
    String path =
        Stream.of(Privacy.scrub(field.path()).split("\\.", -1))
            .map(this::key)
            .collect(Collectors.joining("."));
    return new NestedField(path, field.present(), field.nulls(), field.absent(), field.array());
  }

  private Type type(Type type) {
    if (type.is(Kind.ARRAY)) {
      return Type.array(type(type.element()));
    }
    return type.is(Kind.STRUCT)
        ? Type.struct(
            type.fields().stream()
                .map(field -> new Type.Field(key(field.name()), type(field.type())))
                .toList())
        : type;
  }

  private String key(String key) {
    return keysOfMaps.contains(key) || PersonalData.isFullName(key) ? Mask.HIDDEN : name(key);
  }

  /** Even a column's name may be data, where it was the key of a JSON object. */
  private String name(String name) {
    return Privacy.scrub(name);
  }

  private String shown(Text text) {
    return text.masked(privacy).toString();
  }
}
