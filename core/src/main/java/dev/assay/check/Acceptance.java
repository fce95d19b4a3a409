package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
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
