package dev.assay.source;

import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One file, in a form that DuckDB reads strictly.
 *
 * @param skip the lines before its first row
 * @param width its cells in a line, which may be more than its columns
 * @param columns a column that is not STRING holds JSON text
 * @param positions for each column, its place among a line's cells
 * @param account null while the file is unchecked
 */
record Part(
    InputFile file,
    Path path,
    TextDialect dialect,
    int skip,
    int width,
    List<Column> columns,
    List<Integer> positions,
    String description,
    List<List<@Nullable String>> sample,
    long rows,
    @Nullable Account account) {
  /** Each column's place in a line, by its name in lower case. */
  Map<String, Integer> places() {
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      places.put(Schema.key(columns.get(i).name()), positions.get(i));
    }
    return places;
  }

  static List<Integer> inOrder(int columns) {
    return IntStream.range(0, columns).boxed().toList();
  }
}
