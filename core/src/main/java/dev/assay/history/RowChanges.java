package dev.assay.history;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The rows that differ between two tables, matched by key.
 *
 * @param byColumn for each column, the rows in which it changed
 */
public record RowChanges(
    List<String> key,
    long added,
    long removed,
    long changed,
    long unchanged,
    Map<String, Long> byColumn,
    Examples examples) {
  private static final int COLUMNS_SHOWN = 8;

  /** Some keys of each sort of difference. */
  public record Examples(List<Text> added, List<Text> removed, List<Text> changed) {}

  void addTo(Json json) {
    Json keys = Json.object();
    keys.putIfPresent("added", added == 0 ? null : examples.added());
    keys.putIfPresent("removed", removed == 0 ? null : examples.removed());
    keys.putIfPresent("changed", changed == 0 ? null : examples.changed());
    json.put("key", key)
        .put("added", added)
        .put("removed", removed)
        .put("changed", changed)
        .put("unchanged", unchanged)
        .put("changed_by_column", byColumn)
        .put("examples", keys);
  }

  void addTo(Document.Builder page) {
    List<String> columns = new ArrayList<>();
    byColumn.forEach((name, rows) -> columns.add(name + " (" + Figures.count(rows) + ")"));
    String where = columns.isEmpty() ? "" : "; in " + Figures.list(columns, COLUMNS_SHOWN);
    page.fact("Added", words(added, examples.added()))
        .fact("Removed", words(removed, examples.removed()))
        .fact("Changed", words(changed, examples.changed()).plus(where))
        .fact("Unchanged", Figures.count(unchanged, "row"));
  }

  private static Text words(long rows, List<Text> keys) {
    Text count = Text.of(Figures.count(rows, "row"));
    return keys.isEmpty() ? count : count.plus(", such as ").plus(Text.list(keys));
  }
}
