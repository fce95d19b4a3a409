package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.Optional;

/**
 * What one decision covers. A fault that several cover counts under the first.
 *
 * @param count the faults, and {@code rows} the table's rows that they cover
 */
public record Acceptance(Decision decision, Count count, long rows, Optional<Money> money) {
  /** Such as "3 rows", or "2 gaps" for faults that cover none. */
  public String extent() {
    return rows > 0 ? Figures.count(rows, "row") : count.toString();
  }

  /** A condition with a private literal is not shown. */
  Acceptance masked(Mask mask) {
    Optional<Expr> accept =
        decision
            .accept()
            .map(
                condition -> {
                  String shown = Text.sql(Sql.text(condition)).masked(mask).toString();
                  return shown.equals(Sql.text(condition)) ? condition : Sql.literal(Mask.HIDDEN);
                });
    Decision said =
        new Decision(
            decision.finding(),
            decision.why(),
            decision.by(),
            decision.date(),
            accept,
            decision.until());
    return new Acceptance(said, count, rows, money);
  }

  Json json() {
    Json json = Json.object().put("rows", rows).put("count", count.number());
    money.ifPresent(found -> found.addTo(json));
    return json.putIfPresent("accept", decision.accept().map(Sql::text).map(Text::sql))
        .put("why", decision.why())
        .putIfPresent("by", decision.by())
        .putIfPresent("date", decision.date())
        .putIfPresent("until", decision.until());
  }
}
