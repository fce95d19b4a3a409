package dev.assay.suggest;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.yaml.YamlText;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A recipe step that has been type-checked and tried.
 *
 * @param rowsChanged the rows that it changes or removes
 * @param rowsUnconverted those of them in which it turns a value to NULL, or that it rejects
 */
public record Suggestion(
    Proposal proposal, long rowsChanged, long rowsUnconverted, List<Change> examples) {
  /** A cell before and after. */
  public record Change(@Nullable String before, @Nullable String after) {
    Json json() {
      return Json.object().put("before", before).put("after", after);
    }
  }

  public String effect() {
    boolean removes = !Collections.disjoint(proposal.step().keySet(), Set.of("filter", "dedupe"));
    return (removes ? "removes " : "changes ")
        + Figures.count(rowsChanged, "row")
        + (rowsUnconverted == 0
            ? ""
            : "; "
                + Figures.count(rowsUnconverted)
                + (proposal.step().containsKey("validate") ? " rejected" : " to NULL"));
  }

  public String examplesText() {
    return examples.stream()
        .map(
            change ->
                requireNonNullElse(change.before(), "NULL")
                    + " → "
                    + requireNonNullElse(change.after(), "NULL"))
        .collect(joining("   "));
  }

  public Json json() {
    return Json.object()
        .put("column", proposal.column().orElse(null))
        .put("title", proposal.title())
        .put("step", proposal.step())
        .put("rows_changed", rowsChanged)
        .put("rows_unconverted", rowsUnconverted)
        .putIfPresent("question", proposal.question().orElse(null))
        .put("examples", Json.array(examples, Change::json));
  }

  void addTo(Document.Builder page) {
    Text text =
        Text.of(Tone.STRONG, proposal.title())
            .plus(Tone.MUTED, "  " + effect())
            .plus(Tone.ACCENT, "\n" + YamlText.inline(proposal.step()));
    page.item(
        proposal.question().isPresent() ? Tone.WARNING : Tone.PLAIN,
        text.plus(Tone.MUTED, examples.isEmpty() ? "" : "\n" + examplesText())
            .plus(proposal.question().map(question -> "\nAsk: " + question).orElse("")));
  }
}
