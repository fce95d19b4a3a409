package dev.assay.source.type;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.source.ReadOptions;
import dev.assay.source.type.ClueCounts.Group;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Clue;
import dev.assay.spelling.NullText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts the clues of columns file by file: in the engine, or in Java where the cells are at hand.
 */
final class ClueScan {
  /** What tells cells of one clue apart: a date without its long year, or a number's last zero. */
  private static final Pattern DETAIL =
      Pattern.compile("^\\d\\d?[-/.]\\d\\d?[-/.](?:\\d\\d\\b)?|0$");

  private static final int COLUMNS_PER_QUERY = 500;

  private final List<String> missing = new ArrayList<>(List.of(""));

  ClueScan(ReadOptions options) {
    missing.addAll(options.missing().orElseGet(NullText::amongValues));
  }

  ClueCounts count(Collection<@Nullable String> cells) {
    Map<String, Long> rows = new HashMap<>();
    cells.forEach(cell -> rows.merge(cell == null ? "" : cell, 1L, Long::sum));
    return count(rows.keySet(), cell -> rows.getOrDefault(cell, 0L));
  }

  /** The same for different cells, with the rows of each. */
  ClueCounts count(Collection<String> cells, ToLongFunction<String> rows) {
    Map<List<Object>, Group> groups = new HashMap<>();
    for (String written : cells) {
      String cell = Cells.trim(written);
      if (!missing.contains(cell)) {
        Clue clue = Clue.of(cell);
        Matcher detail = DETAIL.matcher(cell);
        groups.merge(
            List.of(clue, detail.find() ? detail.group() : ""),
            new Group(clue, cell, rows.applyAsLong(written)),
            (old, one) ->
                new Group(
                    clue,
                    old.example().compareTo(cell) < 0 ? old.example() : cell,
                    old.rows() + one.rows()));
      }
    }
    return new ClueCounts(List.copyOf(groups.values()));
  }

  /** For each of the cells' expressions in turn, its counts by the value of {@code file}. */
  List<Map<String, ClueCounts>> count(Engine engine, Table table, Expr file, List<Expr> cells) {
    List<Map<String, ClueCounts>> counts = new ArrayList<>();
    cells.forEach(cell -> counts.add(new HashMap<>()));
    for (int from = 0; from < cells.size(); from += COLUMNS_PER_QUERY) {
      List<Expr> some = cells.subList(from, Math.min(cells.size(), from + COLUMNS_PER_QUERY));
      for (Row row : engine.query(query(table, file, some))) {
        counts
            .get(from + (int) row.getLong("place"))
            .computeIfAbsent(text(row, "file"), name -> new ClueCounts(new ArrayList<>()))
            .groups()
            .add(
                new Group(Clue.valueOf(text(row, "clue")), text(row, "example"), row.getLong("n")));
      }
    }
    return counts;
  }

  /** Equal cells are gathered first, since most columns in doubt repeat a few values. */
  private Query query(Table table, Expr file, List<Expr> cells) {
    List<Expr> items = new ArrayList<>(List.of(Sql.as(file, "file")));
    List<From.Group> places = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      items.add(Sql.as(cells.get(i), "cell" + i));
      places.add(new From.Group(List.of("cell" + i), Sql.literal((long) i)));
    }
    Query rows = Sql.query("SELECT {0} FROM {1}", items, table);
    return Sql.query(
        """
        SELECT file, place, {1} AS clue, REGEXP_EXTRACT(cell, {2}) AS detail, MIN(cell) AS example, SUM(n) AS n
        FROM (SELECT file, place, TRIM(written) AS cell, COUNT(*) AS n
              FROM {0} UNPIVOT(written FOR place IN ({4})) GROUP BY file, place, written)
        WHERE cell NOT IN ({3}) GROUP BY 1, 2, 3, 4""",
        rows, Clue.of(Sql.column("cell")), DETAIL.pattern(), missing, places);
  }

  private static String text(Row row, String column) {
    return Objects.requireNonNull(row.getString(column));
  }
}
