package dev.assay.suite.writes;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of docs/destinations.md, on lists. A row maps its columns to plain text, and lacks
 * NULLs.
 */
final class TableModel {
  /** How a destination is loaded. */
  record Policy(String mode, boolean keyed, int lookback, String late, boolean hasRejects) {}

  /** What a run should report. */
  record Expected(boolean stops, int inserted, int updated, int skipped, int rejected) {
    static final Expected STOP = new Expected(true, 0, 0, 0, 0);
  }

  static final String KEY = "k";
  static final String MARK = "mark";

  final Policy policy;
  List<Map<String, String>> rows = new ArrayList<>();
  List<String> columns = List.of();
  final List<Object> rejects = new ArrayList<>();

  /** The positions that the last run gave other rows. */
  final Set<Integer> replaced = new HashSet<>();

  TableModel(Policy policy) {
    this.policy = policy;
  }

  /** {@code invalid} stands for each row that a step rejects. */
  Expected load(List<String> names, List<Map<String, String>> batch, List<Object> invalid) {
    replaced.clear();
    List<Map<String, String>> next =
        new ArrayList<>(policy.mode.equals("replace") ? List.of() : rows);
    List<Map<String, String>> unmatched = new ArrayList<>(rows);
    List<Object> rejected = new ArrayList<>(invalid);
    Set<Integer> updated = new HashSet<>();
    int before = next.size();
    int skipped = 0;
    if (policy.keyed && batch.stream().map(row -> row.get(KEY)).distinct().count() < batch.size()) {
      return Expected.STOP;
    }
    for (Map<String, String> row : batch) {
      int position = policy.keyed ? positionOf(row.get(KEY)) : -1;
      Map<String, String> inOldColumns = new HashMap<>(row);
      inOldColumns.keySet().retainAll(columns);
      boolean matchesContent = policy.mode.equals("incremental") && !policy.keyed;
      if (matchesContent
          ? unmatched.remove(inOldColumns)
          : position >= 0 && rows.get(position).equals(row)) {
        if (!inOldColumns.equals(row)) {
          return Expected.STOP;
        }
        skipped++;
      } else if (isLate(row) && policy.late.equals("skip")) {
        skipped++;
      } else if (isLate(row) && policy.late.equals("reject")) {
        rejected.add(withoutEmptyText(row));
      } else if (position >= 0) {
        next.set(position, row);
        updated.add(position);
      } else {
        next.add(row);
      }
    }
    if ((!rejected.isEmpty() && !policy.hasRejects) || (next.isEmpty() && !rows.isEmpty())) {
      return Expected.STOP;
    }
    if (next.size() > before
        || !updated.isEmpty()
        || columns.isEmpty()
        || policy.mode.equals("replace")) {
      columns = names;
    }
    rows = next;
    replaced.addAll(updated);
    keep(rejected);
    return new Expected(false, next.size() - before, updated.size(), skipped, rejected.size());
  }

  private void keep(List<Object> rejected) {
    if (policy.mode.equals("replace")) {
      rejects.clear();
    }
    List<Object> known = new ArrayList<>(rejects);
    rejected.stream().filter(reject -> !known.remove(reject)).forEach(rejects::add);
  }

  private int positionOf(@Nullable String key) {
    return IntStream.range(0, rows.size())
        .filter(i -> Objects.equals(rows.get(i).get(KEY), key))
        .findFirst()
        .orElse(-1);
  }

  private boolean isLate(Map<String, String> row) {
    OptionalInt mark =
        rows.stream().filter(old -> old.containsKey(MARK)).mapToInt(TableModel::markOf).max();
    return policy.mode.equals("incremental")
        && mark.isPresent()
        && row.containsKey(MARK)
        && markOf(row) < mark.getAsInt() - policy.lookback;
  }

  /** A number, or the day of a date in January. */
  private static int markOf(Map<String, String> row) {
    return new BigDecimal(row.get(MARK).replace("2026-01-", "")).intValueExact();
  }

  private static Map<String, String> withoutEmptyText(Map<String, String> row) {
    Map<String, String> filled = new HashMap<>(row);
    filled.values().removeIf(String::isEmpty);
    return filled;
  }
}
