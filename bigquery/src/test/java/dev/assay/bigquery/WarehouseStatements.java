package dev.assay.bigquery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.bigquery.Warehouse.Refusal;
import dev.assay.bigquery.Warehouse.Stored;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statements that change a {@link Warehouse}. Google's analyser checks each DML statement
 * whole; its evaluator runs only queries, so the rows are then moved here.
 */
final class WarehouseStatements {
  /**
   * A statement that has been checked.
   *
   * @param select the query inside it
   * @param scanned the table that it is billed for as well, or empty
   */
  record Checked(String type, String select, String scanned, Runnable run) {}

  private static final String TABLE = "`([^`]+)`";
  private static final Pattern CREATE =
      Pattern.compile(
          "(?s)CREATE (OR REPLACE )?(TABLE|VIEW) (IF NOT EXISTS )?"
              + TABLE
              + "(?: \\(([^()]*)\\))?( OPTIONS \\(expiration_timestamp.*?\\)\\))?(?: AS\\s(.*))?");
  private static final Pattern ALTER =
      Pattern.compile("(?s)ALTER TABLE " + TABLE + " (ADD COLUMN .*)");
  private static final Pattern INSERT =
      Pattern.compile("(?s)INSERT INTO " + TABLE + " \\((.*?)\\)\\n(.*)");
  private static final Pattern MERGE =
      Pattern.compile(
          "(?s)MERGE "
              + TABLE
              + " AS target USING \\(\\n(.*)\\n\\) AS source\\nON (.*?)"
              + "(?:\\nWHEN MATCHED THEN UPDATE SET (.*?))?"
              + "\\nWHEN NOT MATCHED THEN INSERT \\((.*?)\\) VALUES \\((.*?)\\)"
              + "(\\nWHEN NOT MATCHED BY SOURCE.* THEN DELETE)?");

  private final Warehouse warehouse;

  WarehouseStatements(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** Empty for a query. */
  Optional<Checked> parse(String sql) {
    if (sql.contains(";\n")) {
      List<String> parts = List.of(sql.split(";\n", -1));
      return Optional.of(
          new Checked(
              "SCRIPT",
              "SELECT 1",
              "",
              () -> parts.forEach(part -> parse(part).orElseThrow().run().run())));
    }
    for (Pattern form : List.of(CREATE, ALTER, INSERT, MERGE)) {
      Matcher parts = form.matcher(sql);
      if (parts.matches()) {
        return Optional.of(
            form == CREATE
                ? create(parts)
                : form == ALTER ? alter(parts) : form == INSERT ? insert(parts) : merge(parts));
      }
    }
    return Optional.empty();
  }

  private Checked create(Matcher parts) {
    String name = parts.group(4);
    String select =
        requireNonNullElse(parts.group(7), emptyOf(String.valueOf(parts.group(5)).split(", ", -1)));
    boolean view = parts.group(2).equals("VIEW");
    return new Checked(
        "CREATE_" + parts.group(2),
        select,
        "",
        () -> {
          if (parts.group(1) == null && warehouse.tables.containsKey(name)) {
            if (parts.group(3) == null) {
              throw new Refusal("duplicate", "Already Exists: Table " + name);
            }
            return;
          }
          warehouse.options.remove(name);
          warehouse.put(
              name,
              warehouse.schemaOf(select),
              view ? List.of() : warehouse.rowsOf(select),
              view ? select : "",
              parts.group(6) != null);
        });
  }

  private Checked alter(Matcher parts) {
    String select =
        emptyOf(parts.group(2).replaceFirst("ADD COLUMN ", "").split(", ADD COLUMN ", -1));
    return new Checked(
        "ALTER_TABLE",
        select,
        "",
        () -> {
          Stored table = warehouse.tables.get(parts.group(1));
          List<Column> added = warehouse.schemaOf(select).all();
          List<Object> empty =
              added.stream().map(column -> Warehouse.written(null, column.type())).toList();
          warehouse.put(
              parts.group(1),
              new Schema(concat(table.schema().all(), added)),
              table.rows().stream().map(row -> concat(row, empty)).toList(),
              "",
              table.expires());
        });
  }

  private Checked insert(Matcher parts) {
    warehouse.check(parts.group());
    String name = parts.group(1);
    return new Checked(
        "INSERT",
        parts.group(3),
        "",
        () -> {
          Stored table = warehouse.tables.get(name);
          List<List<Object>> rows = new ArrayList<>(table.rows());
          warehouse
              .rowsOf(parts.group(3))
              .forEach(row -> rows.add(filled(name, names(parts.group(2)), row)));
          warehouse.put(name, table.schema(), rows, "", table.expires());
        });
  }

  private Checked merge(Matcher parts) {
    warehouse.check(parts.group());
    String name = parts.group(1);
    TableOptions options = warehouse.optionsOf(name);
    String condition = parts.group(7) == null ? parts.group(3) : parts.group(7);
    if (options.requiresFilter && !condition.contains(options.partitionedBy)) {
      throw Warehouse.unfiltered(name);
    }
    return new Checked("MERGE", parts.group(2), name, () -> runMerge(parts));
  }

  private void runMerge(Matcher parts) {
    String name = parts.group(1);
    Stored table = warehouse.tables.get(name);
    Schema schema = warehouse.schemaOf(parts.group(2));
    List<List<Object>> source = warehouse.rowsOf(parts.group(2));
    List<List<Object>> rows = new ArrayList<>(table.rows());
    Set<Integer> matchedTargets = new HashSet<>();
    Set<Integer> matchedSources = new HashSet<>();
    for (List<Object> pair : pairs(table.schema(), table.rows(), schema, source, parts.group(3))) {
      int target = ((Long) pair.get(0)).intValue();
      int from = ((Long) pair.get(1)).intValue();
      matchedSources.add(from);
      if (!matchedTargets.add(target)) {
        throw new Refusal(
            "invalidQuery", "UPDATE/MERGE must match at most one source row for each target row");
      }
      List<Object> row = new ArrayList<>(rows.get(target));
      for (String assignment : parts.group(4).split(", ", -1)) {
        String[] sides = assignment.split(" = source\\.", -1);
        row.set(
            position(table.schema(), sides[0]), source.get(from).get(position(schema, sides[1])));
      }
      rows.set(target, row);
    }
    List<List<Object>> result = new ArrayList<>();
    IntStream.range(0, rows.size())
        .filter(i -> parts.group(7) == null || matchedTargets.contains(i))
        .forEach(i -> result.add(rows.get(i)));
    for (int i = 0; i < source.size(); i++) {
      List<Object> row = source.get(i);
      if (!matchedSources.contains(i)) {
        List<String> values = names(parts.group(6).replace("source.", ""));
        result.add(
            filled(
                name,
                names(parts.group(5)),
                values.stream().map(each -> row.get(position(schema, each))).toList()));
      }
    }
    warehouse.put(name, table.schema(), result, "", table.expires());
  }

  /** The positions of the rows of two tables that meet a condition. */
  private static List<List<Object>> pairs(
      Schema target,
      List<List<Object>> targets,
      Schema source,
      List<List<Object>> sources,
      String condition) {
    Warehouse both = new Warehouse();
    both.put("left_rows", numbered(target), numbered(targets), "", false);
    both.put("right_rows", numbered(source), numbered(sources), "", false);
    return both.rowsOf(
        "SELECT target.nth AS a, source.nth AS b FROM left_rows AS target JOIN right_rows AS source ON "
            + condition);
  }

  private static Schema numbered(Schema schema) {
    return new Schema(concat(schema.all(), List.of(new Column("nth", Type.INT64))));
  }

  private static List<List<Object>> numbered(List<List<Object>> rows) {
    return IntStream.range(0, rows.size())
        .mapToObj(i -> concat(rows.get(i), List.<Object>of((long) i)))
        .toList();
  }

  /** A whole row of a table, from its values in some columns. */
  private List<Object> filled(String table, List<String> names, List<Object> values) {
    return warehouse.tables.get(table).schema().all().stream()
        .map(
            column ->
                names.contains(column.name())
                    ? values.get(names.indexOf(column.name()))
                    : Warehouse.written(
                        warehouse.optionsOf(table).defaults.get(column.name()), column.type()))
        .toList();
  }

  private static int position(Schema schema, String name) {
    return schema.all().indexOf(schema.require(name.replace("`", ""), null));
  }

  private static List<String> names(String list) {
    return List.of(list.replace("`", "").split(", ", -1));
  }

  /** A query with no rows, and columns that are each declared as a name and a type. */
  private static String emptyOf(String[] declarations) {
    return Stream.of(declarations)
        .map(each -> each.replaceFirst("^(`[^`]+`|\\S+) (.*)", "CAST(NULL AS $2) AS $1"))
        .collect(Collectors.joining(", ", "SELECT ", " LIMIT 0"));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
