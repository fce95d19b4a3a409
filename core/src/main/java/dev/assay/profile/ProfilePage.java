package dev.assay.profile;

import dev.assay.profile.finding.Finding;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Summary;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Lays a profile out for people: the table's shape, what looks wrong, then the columns. */
public final class ProfilePage {
  private static final int MOST_FINDINGS = 25;
  private static final int MOST_GROUPS = 60;

  private ProfilePage() {}

  static Document of(Profile profile) {
    Document.Builder page =
        Document.builder()
            .title(
                profile.source()
                    + ": "
                    + Figures.count(profile.rows(), "row")
                    + ", "
                    + Figures.count(profile.columns().size(), "column"));
    facts(profile).forEach(page::fact);
    findings(profile.findings(), page);
    page.heading("Columns")
        .table(
            TableColumn.cut("column"),
            TableColumn.whole("type"),
            TableColumn.number("missing"),
            TableColumn.number("distinct"),
            TableColumn.whole("spread").optional(1),
            TableColumn.cut("values"));
    for (ColumnProfile column : profile.columns()) {
      page.row(
          Text.of(Tone.STRONG, column.name()),
          column.type().kind(),
          column.missing() == 0
              ? Text.of(Tone.MUTED, "0")
              : Text.of(
                  Tone.WARNING,
                  Figures.count(column.missing())
                      + " ("
                      + Figures.percent(column.missing(), profile.rows())
                      + ")"),
          Figures.count(column.distinct()),
          Text.spark(spread(column)),
          values(column, profile.rows()));
    }
    return page.add(fieldsAndGroups(profile)).build();
  }

  /** The nested fields and the groups, where there are any. */
  public static Document fieldsAndGroups(Profile profile) {
    Document.Builder page = Document.builder();
    if (profile.fields().stream()
        .anyMatch(
            field ->
                field.path().contains(".") || field.array().isPresent() || field.absent() > 0)) {
      page.heading("Fields")
          .table(
              TableColumn.cut("path"),
              TableColumn.number("present"),
              TableColumn.number("null"),
              TableColumn.number("absent"),
              TableColumn.text("arrays"));
      for (NestedField field : profile.fields()) {
        page.row(
            field.path(),
            Figures.count(field.present()),
            Figures.count(field.nulls()),
            Figures.count(field.absent()),
            field
                .array()
                .map(
                    shape ->
                        shape.shortest()
                            + " to "
                            + shape.longest()
                            + " elements; "
                            + Figures.count(shape.rowsWithRepeats())
                            + " with a repeat")
                .orElse(""));
      }
    }
    if (!profile.groups().isEmpty()) {
      groups(profile, page);
    }
    return page.build();
  }

  /** What to know about the table as a whole, by label. */
  public static Map<String, String> facts(Profile profile) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "Read as",
        profile.reading().description()
            + (profile.reading().files() > 1
                ? ", " + Figures.count(profile.reading().files(), "file")
                : ""));
    profile
        .options()
        .sample()
        .ifPresent(
            percent ->
                facts.put(
                    "Sample",
                    Values.text(percent)
                        + "% of the rows, drawn at random. Every figure is of the sample."));
    profile.options().where().ifPresent(condition -> facts.put("Only where", condition));
    if (!profile.options().columns().isEmpty()) {
      facts.put(
          "Only columns",
          Figures.list(profile.options().columns(), 8) + ". Rows are compared by these alone.");
    }
    if (!profile.approximate().isEmpty()) {
      facts.put("Approximate", Figures.list(profile.approximate()));
    }
    facts.put(
        "Copies",
        profile.duplicateRows() == 0
            ? "none"
            : Figures.count(
                profile.duplicateRows(), "row is an exact copy", "rows are exact copies"));
    profile
        .key()
        .ifPresent(
            key ->
                facts.put(
                    key.given() ? "Key" : "Likely key",
                    String.join(", ", key.columns())
                        + (key.extraRows() == 0
                            ? " is unique"
                            : " has "
                                + Figures.count(key.extraRows(), "extra row")
                                + ": "
                                + Figures.count(key.exactCopies(), "exact copy")
                                + " and "
                                + Figures.count(key.conflictingKeys(), "key")
                                + " with different rows")
                        + (key.nullKeys() == 0
                            ? ""
                            : "; missing in " + Figures.count(key.nullKeys(), "row"))));
    if (!profile.reading().setAside().isEmpty()) {
      facts.put(
          "Set aside",
          Figures.list(
              profile.reading().setAside().stream()
                  .map(
                      line ->
                          (profile.reading().files() > 1 ? line.file() + ":" : "line ")
                              + line.line()
                              + " ("
                              + line.reason()
                              + ")")
                  .toList(),
              4));
    }
    return facts;
  }

  public static Tone tone(Finding finding) {
    return switch (finding.severity()) {
      case ERROR -> Tone.BAD;
      case WARNING -> Tone.WARNING;
      case NOTE -> Tone.MUTED;
    };
  }

  private static void findings(List<Finding> findings, Document.Builder page) {
    page.heading("What looks wrong");
    if (findings.stream().allMatch(finding -> finding.severity() == Finding.Severity.NOTE)) {
      page.item(Tone.GOOD, "Nothing.");
    }
    findings.stream()
        .limit(MOST_FINDINGS)
        .forEach(finding -> page.item(tone(finding), finding.sentence()));
    if (findings.size() > MOST_FINDINGS) {
      page.paragraph(
          Tone.MUTED,
          Figures.count(findings.size() - MOST_FINDINGS) + " more are in the JSON and HTML forms.");
    }
  }

  private static List<Long> spread(ColumnProfile column) {
    return column
        .summary()
        .map(summary -> summary.histogram().stream().map(Summary.Bin::count).toList())
        .orElseGet(
            () ->
                column.top().isEmpty() || column.top().get(0).count() == 1
                    ? List.of()
                    : column.top().stream().map(Counted::count).toList());
  }

  /** A few words on what a column holds. */
  public static Text values(ColumnProfile column, long rows) {
    if (column.summary().isPresent()) {
      Summary summary = column.summary().get();
      Text range =
          Text.format(
              "{} to {}",
              column.cell(summary.min().replace('T', ' ')),
              column.cell(summary.max().replace('T', ' ')));
      return summary.totals().isEmpty()
          ? range
          : Text.format("{}, median {}", range, column.cell(summary.median()));
    }
    if (column.top().isEmpty()) {
      return Text.of(column.distinct() == 0 ? "" : "(masked)");
    }
    return column.top().get(0).count() * 50 < rows || column.top().get(0).count() == 1
        ? Text.format("such as {}", column.cell(column.top().get(0).value()))
        : Text.join(
            ", ",
            column.top().stream()
                .limit(6)
                .map(
                    each ->
                        Text.format(
                            "{} {}",
                            column.cell(each.value()),
                            Figures.percent(each.count(), rows)))
                .toList());
  }

  private static void groups(Profile profile, Document.Builder page) {
    List<ColumnProfile> columns = profile.columns();
    List<Integer> gappy =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).missing() > 0)
            .limit(12)
            .boxed()
            .toList();
    List<TableColumn> heads =
        new ArrayList<>(
            List.of(
                TableColumn.cut(String.join(", ", profile.options().by())),
                TableColumn.number("rows")));
    gappy.forEach(i -> heads.add(TableColumn.number(columns.get(i).name())));
    page.heading("Rows, and shares missing, by group").table(heads);
    for (Profile.Group group :
        profile.groups().subList(0, Math.min(MOST_GROUPS, profile.groups().size()))) {
      List<Object> cells =
          new ArrayList<>(
              List.of(
                  Text.cells(group.key().columns(), String.join(", ", group.key().labels())),
                  Figures.count(group.rows())));
      gappy.forEach(i -> cells.add(Figures.percent(group.missing().get(i), group.rows())));
      page.row(cells);
    }
    if (profile.groups().size() > MOST_GROUPS) {
      page.paragraph(
          Tone.MUTED,
          Figures.count(profile.groups().size() - MOST_GROUPS)
              + " more groups are in the JSON form.");
    }
  }
}
