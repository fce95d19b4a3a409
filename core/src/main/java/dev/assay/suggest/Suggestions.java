package dev.assay.suggest;

import dev.assay.privacy.Privacy;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.Tone;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.Suggestion;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * What is suggested for a table, the most useful first.
 *
 * @param origin where they come from, in a sentence; empty for the data alone
 * @param drafts the files that were written
 */
public record Suggestions(
    String source,
    List<Suggestion> suggestions,
    List<JoinKey> joins,
    String origin,
    List<Path> drafts,
    Privacy privacy)
    implements Report, Privacy.Aware {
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
    Predicate<Suggestion> isOptional =
        each -> each.proposal().purpose() == Proposal.Purpose.OPTIONAL;
    suggestions.stream().filter(isOptional.negate()).forEach(each -> each.addTo(page));
    List<String> incomplete =
        suggestions.stream()
            .filter(isOptional)
            .flatMap(each -> each.proposal().column().stream())
            .distinct()
            .toList();
    if (!incomplete.isEmpty()) {
      page.item(
          Tone.MUTED,
          "If wanted, the JSON and the studio have steps that fill or filter the missing values of "
              + Figures.list(incomplete, 6)
              + ".");
    }
    String hint = origin.isEmpty() ? " --recipe and --checks write drafts." : "";
    return page.paragraph(
            Tone.MUTED,
            drafts.isEmpty()
                ? "Nothing was changed." + hint
                : "The table was not changed. Read each draft before you run it.")
        .build();
  }
}
