package dev.assay.suggest.step;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.yaml.YamlText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recipe step that has been type-checked and tried.
 *
 * @param rowsChanged the rows that it changes or removes
 * @param rowsUnconverted those of them in which it cannot read a value, or turns one to NULL
 */
public record Suggestion(
    Proposal proposal, long rowsChanged, long rowsUnconverted, List<Change> examples) {
  /** A cell before and after. */
  public record Change(@Nullable String before, @Nullable String after) {
    public Json json() {
      return Json.object().put("before", before).put("after", after);
    }
  }

  public Suggestion asking(String question) {
    return new Suggestion(proposal.asking(question), rowsChanged, rowsUnconverted, examples);
  }

  public String effect() {
    return proposal.step().action()
        + " "
        + Figures.count(rowsChanged, "row")
        + (rowsUnconverted == 0
            ? ""
            : proposal.purpose() == Proposal.Purpose.PARSE
                ? "; cannot read " + Figures.count(rowsUnconverted)
                : "; " + Figures.count(rowsUnconverted) + " to NULL");
  }

  public Json json() {
    return Json.object()
        .put("column", proposal.column().orElse(null))
        .put("title", proposal.title())
        .put("step", proposal.step().written())
        .put("active", proposal.isActive())
        .put("rows_changed", rowsChanged)
        .put("rows_unconverted", rowsUnconverted)
        .putIfPresent("question", proposal.question().orElse(null))
        .put("examples", Json.array(examples, Change::json));
  }

  public void addTo(Document.Builder page) {
    Text text =
        marked(proposal.title())
            .in(Tone.STRONG)
            .plus(Tone.MUTED, "  " + effect())
            .plus("\n")
            .plus(marked(YamlText.inline(proposal.step().written())).in(Tone.ACCENT));
    if (!examples.isEmpty()) {
      String column = proposal.column().orElse("");
      List<Text> changes =
          examples.stream()
              .map(
                  each ->
                      Text.format(
                          "{} → {}",
                          Text.cell(column, each.before()),
                          Text.cell(column, each.after())))
              .toList();
      text = text.plus("\n").plus(Text.join("   ", changes).in(Tone.MUTED));
    }
    page.item(
        proposal.question().isPresent() ? Tone.WARNING : Tone.PLAIN,
        text.plus(
            proposal
                .question()
                .map(question -> Text.format("\nAsk: {}", marked(question)))
                .orElse(Text.EMPTY)));
  }

  private Text marked(String words) {
    return proposal
        .column()
        .map(column -> Text.about(column, words))
        .orElseGet(() -> Text.sql(words));
  }
}
