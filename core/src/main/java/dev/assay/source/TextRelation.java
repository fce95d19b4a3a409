package dev.assay.source;

import static dev.assay.engine.duckdb.DuckDbEngine.string;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The DuckDB text that reads some parts as one table, matching their columns by name. */
final class TextRelation {
  /** What an unchecked file's scan raises at a row that only a full reading can account for. */
  static final String UNTIDY = "The file has a blank row or a repeated header";

  private TextRelation() {}

  static Table of(String name, List<Part> parts, List<Column> columns) {
    List<String> reads = new ArrayList<>();
    for (int start = 0, end = 1; start < parts.size(); start = end++) {
      while (end < parts.size() && readAlike(parts.get(start), parts.get(end))) {
        end++;
      }
      reads.add(read(parts.subList(start, end), columns));
    }
    return FileScans.table(name, columns, reads);
  }

  private static boolean readAlike(Part first, Part second) {
    return first.dialect().equals(second.dialect())
        && first.skip() == second.skip()
        && first.width() == second.width()
        && first.columns().equals(second.columns())
        && first.positions().equals(second.positions())
        && (first.account() == null) == (second.account() == null);
  }

  private static String read(List<Part> parts, List<Column> columns) {
    Part first = parts.get(0);
    Map<String, Integer> positions = first.places();
    StringJoiner items = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      Integer position = positions.get(Schema.key(columns.get(i).name()));
      items.add(
          (position == null
                  ? Dialect.DUCKDB.literal(null, columns.get(i).type())
                  : value("f" + position, columns.get(i).type()))
              + " AS c"
              + i);
    }
    String names = parts.stream().map(part -> string(part.file().name())).collect(joining(", "));
    items.add(
        (parts.size() == 1 ? names : "[" + names + "][CAST(file_index AS BIGINT) + 1]")
            + " AS c"
            + columns.size());
    String quote =
        first.dialect().quote() == ReadOptions.NO_QUOTE
            ? "''"
            : string(String.valueOf(first.dialect().quote()));
    // A checked file's lines may be long. Otherwise a long line fails the scan, and so gets
    // checked.
    boolean roomy =
        first.account() != null && parts.stream().anyMatch(part -> part.file().bytes() > 1_000_000);
    return "SELECT "
        + items
        + " FROM read_csv(["
        + parts.stream()
            .map(part -> string(part.path().toAbsolutePath().toString()))
            .collect(joining(", "))
        + "], auto_detect = false, header = "
        + (first.skip() > 0)
        + ", delim = "
        + string(String.valueOf(first.dialect().delimiter()))
        + ", quote = "
        + quote
        + ", escape = "
        + quote
        + ", strict_mode = true, compression = 'none', hive_partitioning = false"
        + (first.account() == null ? "" : ", new_line = '\\n'")
        + (first.description().equals(JsonFiles.DESCRIPTION) ? ", allow_quoted_nulls = false" : "")
        + (roomy ? ", max_line_size = " + Records.LONGEST * 4 : "")
        + ", columns = "
        + IntStream.range(0, first.width())
            .mapToObj(i -> "'f" + i + "': 'VARCHAR'")
            .collect(joining(", ", "{", "})"))
        + (first.account() == null ? guard(first) : "");
  }

  private static String guard(Part part) {
    List<Integer> fullest =
        IntStream.range(0, part.width())
            .boxed()
            .sorted(
                Comparator.comparingLong(
                    i ->
                        part.sample().stream()
                            .limit(200)
                            .filter(row -> row.get(i) == null)
                            .count()))
            .limit(3)
            .toList();
    int last = part.width() - 1;
    return " WHERE CASE WHEN "
        + fullest.stream().map(i -> "f" + i + " IS NULL").collect(joining(" AND "))
        + " OR f"
        + last
        + " = "
        + string(part.columns().get(last).name())
        + " THEN error("
        + string(UNTIDY)
        + ") ELSE TRUE END";
  }

  private static String value(String cell, Type type) {
    if (type.is(Kind.STRING)) {
      return cell;
    }
    return "CAST("
        + (type.is(Kind.JSON) ? cell : "from_json(" + cell + ", " + string(structure(type)) + ")")
        + " AS "
        + Dialect.DUCKDB.typeName(type)
        + ")";
  }

  private static String structure(Type type) {
    if (type.is(Kind.ARRAY)) {
      return "[" + structure(type.element()) + "]";
    }
    return type.is(Kind.STRUCT)
        ? type.fields().stream()
            .map(field -> Values.jsonString(field.name()) + ":" + structure(field.type()))
            .collect(joining(",", "{", "}"))
        : "\"VARCHAR\"";
  }
}
