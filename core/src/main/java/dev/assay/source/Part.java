package dev.assay.source;

import dev.assay.sql.tree.Column;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file, in a form that DuckDB reads strictly.
 *
 * @param skip the lines before its first row
 * @param width its cells in a line, which may be more than its columns
 * @param columns a column that is not STRING holds JSON text
 * @param account null while the file is unchecked
 */
record Part(
    InputFile file,
    Path path,
    TextDialect dialect,
    int skip,
    int width,
    List<Column> columns,
    String description,
    List<List<@Nullable String>> sample,
    long rows,
    @Nullable Account account) {
  List<String> names() {
    return columns.stream().map(Column::name).toList();
  }
}
