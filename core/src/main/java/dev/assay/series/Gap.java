package dev.assay.series;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/**
 * A hole between two valid rows, or between one and an end of the table.
 *
 * @param edge start or end, where the outage reaches an end of the table; otherwise empty
 */
public record Gap(GroupLabels group, Object from, Object to, Duration length, String edge) {
  public Json json() {
    return Json.object()
        .putIfPresent("group", group.isEmpty() ? null : group.json())
        .put("from", Values.text(from))
        .put("to", Values.text(to))
        .put(
            "seconds",
            Json.number(
                BigDecimal.valueOf(length.toMillis(), 3)
                    .stripTrailingZeros()
                    .setScale(length.toMillis() % 1000 == 0 ? 0 : 3, RoundingMode.UNNECESSARY)))
        .putIfPresent("edge", edge.isEmpty() ? null : edge);
  }

  public Text describe() {
    Text span =
        Text.format("{} from {}", Figures.duration(length), Values.text(from).replace('T', ' '));
    return group.isEmpty() ? span : Text.format("{} ({})", span, group.describe());
  }
}
