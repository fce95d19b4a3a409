package dev.assay.suggest;

import static java.util.stream.Collectors.joining;

import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.suggest.step.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What was learned from a column's filled cells.
 *
 * @param conversion the name of a known conversion
 * @param unfilled the empty cells for which the expression gives nothing
 * @param unfilledRows the first of their rows, from 1
 * @param nextRow a row, from 1, whose answer would settle a doubt
 */
public record Filled(
    String column,
    String expression,
    Optional<String> conversion,
    long examples,
    long filled,
    long unfilled,
    List<Long> unfilledRows,
    OptionalLong nextRow,
    List<Suggestion.Change> samples,
    Privacy privacy)
    implements Report, Privacy.Aware {
  public Map<String, Object> step() {
    return Map.of("set", Map.of(column, expression));
  }

  @Override
  public Json json() {
    return Json.object()
        .put("column", column)
        .put("expression", expression)
        .put("step", step())
        .putIfPresent("conversion", conversion.orElse(null))
        .put("examples", examples)
        .put("rows_filled", filled)
        .put("rows_unfilled", unfilled)
        .put("unfilled_rows", unfilledRows)
        .put("next_row", nextRow.isPresent() ? nextRow.getAsLong() : null)
        .put("samples", Json.array(samples, Suggestion.Change::json));
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder()
            .title(
                "From "
                    + Figures.count(examples, "example")
                    + ", "
                    + column
                    + " is"
                    + conversion.map(name -> " (" + name + ")").orElse(""))
            .code("sql", Text.sql(expression))
            .table(TableColumn.cut("from"), TableColumn.cut(column));
    // Both sides may come from any column.
    samples.forEach(
        sample ->
            page.row(
                sample.before() == null ? "" : Text.cell("", sample.before()),
                Text.cell("", sample.after()).in(Tone.ACCENT)));
    page.item(Tone.GOOD, "It fills " + Figures.count(filled, "row") + ".");
    if (unfilled > 0) {
      page.item(
          Tone.WARNING,
          "It gives nothing for " + Figures.count(unfilled, "row") + namedRows() + ".");
    }
    nextRow.ifPresent(
        row ->
            page.item(
                Tone.WARNING,
                "Other expressions fit the examples too. Fill row "
                    + row
                    + " next, to tell them apart."));
    return page.build();
  }

  private String namedRows() {
    return unfilledRows.isEmpty()
        ? ""
        : unfilledRows.stream()
            .map(String::valueOf)
            .collect(joining(", ", unfilled > unfilledRows.size() ? ", starting with " : ": ", ""));
  }
}
