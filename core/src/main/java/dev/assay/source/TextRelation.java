package dev.assay.source;

import static dev.assay.engine.duckdb.DuckDbEngine.string;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.source.TextPart.CsvScan;
import dev.assay.source.TextPart.Trust;
import dev.assay.source.feed.RowGuard;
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
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The DuckDB text that reads some parts as one table, matching their columns by name. */
final class TextRelation {

  private static final int COLUMNS_WEIGHED = 50;

  private TextRelation() {}

  /** {@code scanOf} gives the scan to use for a part. */
  static Table of(
      String name, List<TextPart> parts, List<Column> columns, Function<TextPart, CsvScan> scanOf) {
    List<String> selects = new ArrayList<>();
    for (int start = 0, end = 1; start < parts.size(); start = end++) {
      TextPart first = parts.get(start);
      while (end < parts.size()
          && scanOf.apply(first).isLike(scanOf.apply(parts.get(end)))
          && first.columns().equals(parts.get(end).columns())
          && first.positions().equals(parts.get(end).positions())) {
        end++;
      }
      List<TextPart> alike = parts.subList(start, end);
      selects.add(
          "SELECT "
              + items(alike, columns)
              + " FROM "
              + readCsv(alike.stream().map(scanOf).toList())
              + filter(scanOf.apply(first), first));
    }
    return FileScans.table(name, columns, selects);
  }

  private static String items(List<TextPart> parts, List<Column> columns) {
    Map<String, Integer> positions = parts.get(0).places();
    StringJoiner items = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      Integer position = positions.get(Schema.key(columns.get(i).name()));
      Type type = columns.get(i).type();
      items.add(
          (position == null ? Dialect.DUCKDB.literal(null, type) : value("f" + position, type))
              + " AS c"
              + i);
    }
    return items
        + ", "
        + FileScans.fileName(parts.stream().map(TextPart::file).toList())
        + " AS c"
        + columns.size();
  }

  private static String readCsv(List<CsvScan> scans) {
    CsvScan first = scans.get(0);
    char mark = first.punctuation().quote();
    String quote = mark == ReadOptions.NO_QUOTE ? "''" : string(String.valueOf(mark));
    // A checked file's lines may be long. Otherwise a long line fails the scan, and gets it
    // checked.
    boolean roomy =
        first.trust() != Trust.UNCHECKED
            && scans.stream().anyMatch(scan -> scan.path().toFile().length() > 1_000_000);
    return "read_csv("
        + scans.stream().map(scan -> FileScans.path(scan.path())).collect(joining(", ", "[", "]"))
        + ", auto_detect = false, header = "
        + first.header()
        + ", delim = "
        + string(String.valueOf(first.punctuation().delimiter()))
        + ", quote = "
        + quote
        + ", escape = "
        + quote
        + ", strict_mode = true, compression = 'none', hive_partitioning = false"
        + switch (first.trust()) {
          case TIDY -> ", new_line = '\\n'";
          case TIDY_WITH_EMPTY_STRINGS -> ", new_line = '\\n', allow_quoted_nulls = false";
          case BLANK_ROWS, UNCHECKED -> "";
        }
        + (roomy ? ", max_line_size = " + TextPart.LONGEST_LINE * 4 : "")
        + ", columns = "
        + IntStream.range(0, first.width())
            .mapToObj(i -> "'f" + i + "': 'VARCHAR'")
            .collect(joining(", ", "{", "})"));
  }

  private static String filter(CsvScan scan, TextPart part) {
    return switch (scan.trust()) {
      case TIDY, TIDY_WITH_EMPTY_STRINGS -> "";
      case BLANK_ROWS ->
          IntStream.range(0, scan.width())
              .mapToObj(i -> "f" + i)
              .collect(joining(", ", " WHERE COALESCE(", ") IS NOT NULL"));
      case UNCHECKED ->
          " WHERE CASE WHEN "
              + guard(part).orElseThrow().sql()
              + " THEN "
              + DuckDbEngine.UNTIDY
              + " ELSE TRUE END";
    };
  }

  /** What must stop the scan of a part that is unchecked. */
  static Optional<RowGuard> guard(TextPart part) {
    CsvScan scan = part.scan();
    if (scan.trust() != Trust.UNCHECKED) {
      return Optional.empty();
    }
    List<List<@Nullable String>> rows =
        part.sample().subList(0, Math.min(200, part.sample().size()));
    List<Integer> numbers = scan.numberColumns();
    List<Integer> fullest =
        Stream.concat(
                numbers.stream(),
                IntStream.range(0, Math.min(scan.width(), COLUMNS_WEIGHED)).boxed())
            .distinct()
            .sorted(
                Comparator.comparingLong(
                    i -> rows.stream().filter(row -> row.get(i) == null).count()))
            .limit(3)
            .toList();
    int named = numbers.isEmpty() ? scan.width() - 1 : numbers.get(0);
    return Optional.of(
        new RowGuard(fullest, numbers, named, part.columns().get(named).name(), scan.width()));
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
