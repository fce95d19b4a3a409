package dev.assay.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.reference.Reference;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tables in memory, and SQL run over them by Google's reference evaluator under BigQuery's
 * restrictions.
 */
final class Warehouse {
  /** A table, or with {@code view} its definition. */
  record Stored(
      Schema schema, List<List<Object>> rows, String view, long modified, boolean expires) {}

  /** What BigQuery would answer with an error. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    final String reason;

    Refusal(String reason, String message) {
      super(message);
      this.reason = reason;
    }
  }

  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER)[\\p{L}\\p{N}\\p{M}\\p{Pc}\\p{Pd} &%=+:'<>#|]{1,300}");

  /** The evaluator has these, and BigQuery does not. */
  private static final Pattern MISSING_FUNCTION = Pattern.compile("\\b(ZEROIFNULL|NULLIFZERO)\\(");

  private static final Pattern QUANTILE =
      Pattern.compile("APPROX_QUANTILES\\((.*?), 20\\)\\[SAFE_OFFSET\\((\\d+)\\)]");
  final Map<String, Stored> tables = new ConcurrentHashMap<>();
  final Map<String, TableOptions> options = new ConcurrentHashMap<>();

  /** The most SELECTs of a query that is not too complex. */
  volatile int mostSelects = Integer.MAX_VALUE;

  /** Analysing is slow, and one job asks for it several times. */
  private final Map<List<Object>, Reference.Analysis> analysed = new ConcurrentHashMap<>();

  private final AtomicLong clock = new AtomicLong();

  void put(String name, Schema schema, List<List<Object>> rows, String view, boolean expires) {
    tables.put(name, new Stored(schema, rows, view, clock.incrementAndGet(), expires));
  }

  TableOptions optionsOf(String name) {
    return options.computeIfAbsent(name, key -> new TableOptions());
  }

  static Refusal unfiltered(String name) {
    return new Refusal(
        "invalidQuery",
        "Cannot query over table '"
            + name
            + "' without a filter that can be used for partition elimination");
  }

  /** Has the analyser check a statement that is not a query. */
  void check(String sql) {
    refusing(() -> reference(sql).check(withKnownFunctions(sql)));
  }

  /** The tables that a query reads. */
  Set<String> tablesOf(String sql) {
    return named(sql).keySet();
  }

  /** The logical bytes of a whole table. */
  long sizeOf(String name) {
    return Math.max(optionsOf(name).claimedBytes, bytesOf(name, tables.get(name).schema().names()));
  }

  Schema schemaOf(String sql) {
    List<Column> columns = new ArrayList<>();
    for (Column column : analyse(sql).schema().all()) {
      String name = column.name().startsWith("$") ? "f" + columns.size() + "_" : column.name();
      if (!NAME.matcher(name).matches()) {
        throw new Refusal("invalidQuery", "Invalid field name " + name);
      }
      if (columns.stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
        throw new Refusal(
            "invalidQuery", "Duplicate column names in the result are not supported: " + name);
      }
      columns.add(new Column(name, column.type()));
    }
    return new Schema(columns);
  }

  /** The logical bytes of the columns that a query reads. */
  long bytesOf(String sql) {
    return analyse(sql).reads().entrySet().stream()
        .mapToLong(read -> bytesOf(read.getKey(), read.getValue()))
        .sum();
  }

  private long bytesOf(String name, Collection<String> columns) {
    Stored table = tables.get(name);
    List<String> all = table.schema().all().stream().map(Column::name).toList();
    long held =
        table.rows().stream()
            .flatMap(row -> columns.stream().map(column -> row.get(all.indexOf(column))))
            .filter(Objects::nonNull)
            .mapToLong(value -> value instanceof String text ? 2 + text.getBytes(UTF_8).length : 8)
            .sum();
    return Math.max(held, optionsOf(name).claimedBytes * columns.size() / all.size());
  }

  List<List<Object>> rowsOf(String sql) {
    // The evaluator lacks approximate functions, and an exact answer is a valid approximate one.
    String exact =
        QUANTILE
            .matcher(sql)
            .replaceAll(
                "ARRAY_AGG($1 IGNORE NULLS ORDER BY $1)[SAFE_OFFSET(DIV(COUNT($1) * $2 + 19, 20) - 1)]");
    Map<String, List<List<Object>>> contents = new HashMap<>();
    named(sql)
        .forEach(
            (name, table) ->
                contents.put(name, table.view().isEmpty() ? table.rows() : rowsOf(table.view())));
    Schema schema = schemaOf(sql);
    return refusing(() -> reference(sql).rows(withKnownFunctions(exact), contents)).stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> written(row.get(i), schema.all().get(i).type()))
                    .toList())
        .toList();
  }

  /** A NULL array is written as an empty one, and one that holds a NULL cannot be written. */
  static Object written(Object value, Type type) {
    if (value instanceof List<?> list && list.stream().anyMatch(Objects::isNull)) {
      throw new Refusal("invalidQuery", "Array cannot have a null element");
    }
    return value == null && type.is(Kind.ARRAY) ? List.of() : value;
  }

  /** The evaluator lacks CONTAINS_SUBSTR, so it is given the definition in BigQuery's manual. */
  private static String withKnownFunctions(String sql) {
    return sql.replaceAll(
        "CONTAINS_SUBSTR\\(([^,()]+), ('[^']*')\\)",
        "(STRPOS(NORMALIZE_AND_CASEFOLD($1, NFKC), NORMALIZE_AND_CASEFOLD($2, NFKC)) > 0)");
  }

  private Reference.Analysis analyse(String sql) {
    if (sql.length() > 1 << 20) {
      throw new Refusal("invalid", "The query is too large.");
    }
    Matcher sampled = Pattern.compile("(`[^`]+`)( AS \\S+)? TABLESAMPLE").matcher(sql);
    if (sql.contains("TABLESAMPLE")
        && (!sampled.find()
            || !tables.get(sampled.group(1).replace("`", "")).view().isEmpty()
            || optionsOf(sampled.group(1).replace("`", "")).hasRowPolicy
            || sql.indexOf(sampled.group(1)) != sql.lastIndexOf(sampled.group(1)))) {
      throw new Refusal("invalidQuery", "Sampling of this table is not supported.");
    }
    if (sql.split("\\bSELECT\\b", -1).length - 1 > mostSelects) {
      throw new Refusal(
          "resourcesExceeded",
          "Resources exceeded during query execution: Not enough resources for query planning - too many subqueries or query is too complex");
    }
    Matcher missing = MISSING_FUNCTION.matcher(sql);
    if (missing.find()) {
      throw new Refusal("invalidQuery", "Function not found: " + missing.group(1));
    }
    List<Schema> schemas = named(sql).values().stream().map(Stored::schema).toList();
    Reference.Analysis analysis =
        analysed.computeIfAbsent(
            List.of(sql, schemas),
            key -> refusing(() -> reference(sql).analyse(withKnownFunctions(sql))));
    tablesOf(sql)
        .forEach(name -> requireAllowed(name, sql, analysis.reads().getOrDefault(name, Set.of())));
    return analysis;
  }

  private void requireAllowed(String name, String sql, Set<String> read) {
    TableOptions own = optionsOf(name);
    if (!Collections.disjoint(read, own.guarded)) {
      throw new Refusal(
          "accessDenied", "Access Denied: User does not have permission to access policy tag");
    }
    // Each mention must be followed at once by a filter on the partition.
    String unfiltered =
        Pattern.quote(name) + "`(?!( AS \\S+)?\\s+WHERE [^\\n]*" + own.partitionedBy + ")";
    if (own.requiresFilter && Pattern.compile(unfiltered).matcher(sql).find()) {
      throw unfiltered(name);
    }
  }

  private Reference reference(String sql) {
    Reference reference = new Reference();
    named(sql).forEach((name, table) -> reference.declare(name, table.schema()));
    return reference;
  }

  private Map<String, Stored> named(String sql) {
    return tables.entrySet().stream()
        .filter(table -> sql.contains(table.getKey()))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static <T> T refusing(Supplier<T> work) {
    try {
      return work.get();
    } catch (com.google.zetasql.SqlException e) {
      throw new Refusal("invalidQuery", e.getMessage());
    }
  }
}
