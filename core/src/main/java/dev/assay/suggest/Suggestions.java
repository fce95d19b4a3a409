package dev.assay.suggest;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.Tone;
import java.util.List;

/**
 * What is suggested for a table, the most useful first.
 *
 * @param origin where they come from, in a sentence; empty for the data alone
 */
public record Suggestions(
    String source, List<Suggestion> suggestions, List<JoinKey> joins, String origin)
    implements Report {
  @Override
  public Json json() {
    return Json.object()
        .put("source", source)
        .putIfPresent("origin", origin.isEmpty() ? null : origin)
        .put("suggestions", Json.array(suggestions, Suggestion::json))
        .putIfPresent("joins", joins.isEmpty() ? null : Json.array(joins, JoinKey::json));
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder().title(source + ": " + Figures.count(suggestions.size(), "suggestion"));
    if (!origin.isEmpty()) {
      page.paragraph(Tone.MUTED, origin);
    }
    suggestions.forEach(suggestion -> suggestion.addTo(page));
    return page.paragraph(
            Tone.MUTED,
            "Nothing was changed."
                + (origin.isEmpty() ? " --recipe and --checks write drafts." : ""))
        .build();
  }
}
