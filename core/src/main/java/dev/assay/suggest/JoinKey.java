package dev.assay.suggest;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.step.Suggestion;
import java.util.List;

/**
 * A way to join another table.
 *
 * @param matched the rows that find a partner, of {@code rows}
 * @param extraRows the rows that the join would add, where a row finds several
 */
public record JoinKey(
    String left,
    String right,
    String alias,
    String on,
    long rows,
    long matched,
    long extraRows,
    double score) {
  Suggestion suggestion(String location) {
    Proposal join =
        Proposal.of(
            left,
            "Join on "
                + left
                + " = "
                + right
                + ": "
                + Figures.percent(matched, rows)
                + " of the rows match"
                + (extraRows == 0
                    ? ""
                    : ", and " + Figures.count(extraRows, "row") + " would be added"),
            new ProposedStep.Join(location, alias, on),
            Proposal.Purpose.JOIN);
    return new Suggestion(
        extraRows == 0 ? join : join.asking("Some rows match several. Which should each take?"),
        matched,
        0,
        List.of());
  }

  Json json() {
    return Json.object()
        .put("left", left)
        .put("right", right)
        .put("on", on)
        .put("match_rate", (double) matched / rows)
        .put("matched_rows", matched)
        .put("extra_rows", extraRows)
        .put("multiplies", extraRows > 0);
  }
}
