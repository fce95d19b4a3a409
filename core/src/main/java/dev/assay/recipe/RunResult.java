package dev.assay.recipe;

import dev.assay.check.Verdict;
import dev.assay.destination.Publisher;
import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * What a run did.
 *
 * @param reading the account of the source, before any step
 * @param addsToRejects whether those of earlier runs stay
 * @param sql the recipe as GoogleSQL
 * @param steady whether a second run on the same inputs would have nothing new to write
 */
public record RunResult(
    String recipe,
    StepAccount reading,
    List<StepAccount> steps,
    long damagedLines,
    long rowsRejected,
    Optional<String> measure,
    Optional<String> by,
    Optional<String> rejects,
    boolean addsToRejects,
    Optional<Verdict> checks,
    Publisher.Outcome destination,
    String sql,
    boolean steady,
    Privacy privacy)
    implements Report, Privacy.Aware {
  private static final int GROUPS_SHOWN = 15;

  public long rowsIn() {
    return reading.counts().rowsIn() + damagedLines;
  }

  public long rowsOut() {
    return (steps.isEmpty() ? reading : steps.get(steps.size() - 1)).counts().rowsOut()
        - destination.late();
  }

  /** Those of its destination and rejects in which earlier rows stay. */
  public List<String> addedTo() {
    return Stream.concat(
            Stream.of(destination.name()).filter(name -> destination.mode().adds()),
            rejects.filter(name -> addsToRejects).stream())
        .toList();
  }

  /** Such as "238 rows in, 222 out, 4 rejected". */
  public String summary() {
    return Figures.count(rowsIn(), "row")
        + " in, "
        + Figures.count(rowsOut())
        + " out"
        + (rowsRejected == 0 ? "" : ", " + Figures.count(rowsRejected) + " rejected");
  }

  @Override
  public Json json() {
    return Json.object()
        .put("recipe", recipe)
        .put("rows_in", rowsIn())
        .put("rows_out", rowsOut())
        .put("rows_rejected", rowsRejected)
        .put("damaged_lines", damagedLines)
        .putIfPresent("measure", measure.orElse(null))
        .put("reading", reading.json(by.orElse("")))
        .put("steps", Json.array(steps, step -> step.json(by.orElse(""))))
        .putIfPresent("rejects", rejects.orElse(null))
        .putIfPresent("checks", checks.map(Verdict::json).orElse(null))
        .put("destination", destination.json())
        .put("sql", Json.of(Text.sql(sql)));
  }

  @Override
  public Document document() {
    Document.Builder page = Document.builder().title(recipe + ": " + summary());
    addSteps(page);
    by.ifPresent(column -> removedByGroup(column, page));
    checks.ifPresent(
        verdict ->
            page.item(
                Tone.GOOD,
                "Fit for "
                    + verdict.purpose()
                    + (verdict.reasons().isEmpty()
                        ? "."
                        : ", with " + Figures.count(verdict.reasons().size(), "warning") + ".")));
    rejects
        .filter(name -> rowsRejected > 0)
        .ifPresent(
            name ->
                page.item(
                    Tone.WARNING,
                    Figures.count(rowsRejected, "rejected row is", "rejected rows are")
                        + " in "
                        + name
                        + "."));
    return page.item(Tone.GOOD, written()).build();
  }

  private String written() {
    String whole =
        (destination.changed()
                ? "Wrote " + destination.name()
                : destination.name() + " is unchanged")
            + ": "
            + Figures.count(destination.rows(), "row");
    return destination.mode().adds()
        ? "%s, %s new and %s updated."
            .formatted(
                whole, Figures.count(destination.inserted()), Figures.count(destination.updated()))
        : whole + ".";
  }

  private void addSteps(Document.Builder page) {
    List<TableColumn> columns =
        new ArrayList<>(
            List.of(
                TableColumn.number("#"),
                TableColumn.cut("step"),
                TableColumn.number("rows in"),
                TableColumn.number("rows out"),
                TableColumn.text("what happened")));
    measure.ifPresent(name -> columns.add(4, TableColumn.number(name)));
    page.table(columns);
    for (StepAccount step : Stream.concat(Stream.of(reading), steps.stream()).toList()) {
      List<Object> cells =
          new ArrayList<>(
              List.of(
                  step.step() == 0 ? "" : step.step(),
                  Text.of(Tone.STRONG, step.verb()).plus(" ").plus(Text.sql(step.subject())),
                  Figures.count(step.step() == 0 ? rowsIn() : step.counts().rowsIn()),
                  Figures.count(step.counts().rowsOut()),
                  Text.of(Tone.WARNING, happenings(step))));
      measure.ifPresent(
          name ->
              cells.add(
                  4,
                  Text.of(
                      step.measureAfter().equals(step.measureBefore()) ? Tone.MUTED : Tone.PLAIN,
                      step.measureAfter().map(Figures::money).orElse(""))));
      page.row(cells);
    }
  }

  private String happenings(StepAccount step) {
    StringJoiner words = new StringJoiner("; ");
    if (step.step() == 0 && damagedLines > 0) {
      words.add(Figures.count(damagedLines, "damaged line"));
    }
    step.unmatched().stream()
        .filter(rows -> rows > 0)
        .forEach(rows -> words.add(Figures.count(rows) + " unmatched"));
    if (step.counts().filtered() > 0) {
      words.add(Figures.count(step.counts().filtered()) + " removed");
    }
    if (step.counts().rejected() > 0) {
      words.add(Figures.count(step.counts().rejected()) + " rejected");
    }
    long changed = step.changed().values().stream().mapToLong(Long::longValue).sum();
    if (changed > 0) {
      words.add(Figures.count(changed, "cell") + " changed");
    }
    step.nulled()
        .forEach((column, cells) -> words.add(Figures.count(cells) + " " + column + " to NULL"));
    return words.toString();
  }

  private void removedByGroup(String column, Document.Builder page) {
    page.heading("Removed and rejected, by " + column)
        .table(
            TableColumn.number("#"),
            TableColumn.whole("step"),
            TableColumn.cut(column),
            TableColumn.number("rows in"),
            TableColumn.number("removed"),
            TableColumn.number("rejected"));
    for (StepAccount step : steps) {
      step.groups().entrySet().stream()
          .filter(group -> group.getValue().filtered() + group.getValue().rejected() > 0)
          .sorted(
              Comparator.comparingLong(
                  group -> -group.getValue().filtered() - group.getValue().rejected()))
          .limit(GROUPS_SHOWN)
          .forEach(
              group ->
                  page.row(
                      step.step(),
                      step.verb(),
                      Text.cell(column, group.getKey()),
                      Figures.count(group.getValue().rowsIn()),
                      Figures.count(group.getValue().filtered()),
                      Figures.count(group.getValue().rejected())));
    }
  }
}
