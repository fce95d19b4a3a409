package dev.assay.reference;

import static java.util.Objects.requireNonNull;

import com.google.zetasql.Analyzer;
import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.PreparedQuery;
import com.google.zetasql.SimpleCatalog;
import com.google.zetasql.SimpleColumn;
import com.google.zetasql.SimpleTable;
import com.google.zetasql.TableContent;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLBuiltinFunctionOptions;
import com.google.zetasql.ZetaSQLOptions.LanguageFeature;
import com.google.zetasql.ZetaSQLOptions.ProductMode;
import com.google.zetasql.resolvedast.ResolvedNodes;
import com.google.zetasql.resolvedast.ResolvedNodes.ResolvedQueryStmt;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyses and evaluates GoogleSQL text. It fails with ZetaSQL's own {@code SqlException}. */
public final class Reference {
  /** Features of the evaluator that BigQuery's manual denies. */
  private static final String BEYOND_BIGQUERY =
      "FEATURE_(TIMESTAMP_(NANOS|PICOS|PRECISION)|.*ARRAY_(EQUALITY|ORDERING|GREATEST_LEAST))";

  private final AnalyzerOptions options = new AnalyzerOptions();
  private final SimpleCatalog catalog = new SimpleCatalog("reference");

  private final Map<String, Schema> schemas = new HashMap<>();

  public Reference() {
    LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
    Set<LanguageFeature> features =
        new HashSet<>(language.serialize().getEnabledLanguageFeaturesList());
    features.removeIf(feature -> feature.name().matches(BEYOND_BIGQUERY));
    language.setEnabledLanguageFeatures(features);
    language.setProductMode(ProductMode.PRODUCT_EXTERNAL);
    language.setSupportsAllStatementKinds();
    language.enableReservableKeyword("QUALIFY");
    options.setLanguageOptions(language);
    options.setDefaultTimezone("UTC");
    catalog.addZetaSQLFunctionsAndTypes(new ZetaSQLBuiltinFunctionOptions(language));
  }

  /** The evaluator's libraries exist for x86-64 only. */
  public static boolean isAvailable() {
    return List.of("amd64", "x86_64").contains(System.getProperty("os.arch"))
        && !System.getProperty("os.name", "").startsWith("Windows");
  }

  /** Every signature of every function and operator. */
  public List<BuiltIn> builtIns() {
    return catalog.getFunctionList().stream()
        .distinct()
        .flatMap(
            function ->
                function.getSignatureList().stream()
                    .map(signature -> BuiltIn.of(function, signature)))
        .toList();
  }

  /** What a query gives, and the columns that it reads of each table. */
  public record Analysis(Schema schema, Map<String, Set<String>> reads) {}

  /** Declares a table, whose name may hold dots. Hidden columns are pseudocolumns. */
  public void declare(String name, Schema schema) {
    catalog.addSimpleTable(
        new SimpleTable(
            name,
            schema.all().stream()
                .map(
                    column ->
                        new SimpleColumn(
                            name,
                            column.name(),
                            ZetaTypes.zeta(column.type()),
                            column.hidden(),
                            true))
                .toList()));
    schemas.put(name, schema);
  }

  /** Analyses a statement of any kind, and gives its kind. */
  public String check(String statement) {
    return Analyzer.analyzeStatement(statement, options, catalog).nodeKindString();
  }

  public Analysis analyse(String query) {
    options.setPruneUnusedColumns(true);
    ResolvedQueryStmt resolved =
        (ResolvedQueryStmt) Analyzer.analyzeStatement(query, options, catalog);
    Map<String, Set<String>> reads = new HashMap<>();
    resolved.accept(
        new ResolvedNodes.Visitor() {
          @Override
          public void visit(ResolvedNodes.ResolvedTableScan scan) {
            scan.getColumnList()
                .forEach(
                    column ->
                        reads
                            .computeIfAbsent(scan.getTable().getName(), table -> new HashSet<>())
                            .add(column.getName()));
          }
        });
    return new Analysis(
        new Schema(
            resolved.getOutputColumnList().stream()
                .map(
                    output ->
                        new Column(output.getName(), ZetaTypes.type(output.getColumn().getType())))
                .toList()),
        reads);
  }

  /** The rows of a query over these contents of the declared tables. */
  public List<List<@Nullable Object>> rows(
      String query, Map<String, List<List<@Nullable Object>>> tables) {
    Map<String, TableContent> contents = new HashMap<>();
    tables.forEach(
        (name, rows) -> {
          List<Column> columns = requireNonNull(schemas.get(name)).all();
          contents.put(
              name,
              TableContent.create(
                  rows.stream()
                      .map(
                          row ->
                              IntStream.range(0, columns.size())
                                  .mapToObj(i -> ZetaTypes.zeta(row.get(i), columns.get(i).type()))
                                  .toList())
                      .toList()));
        });
    return run(PreparedQuery.builder().setSql(query).setTablesContents(contents));
  }

  /** The rows of a query that reads no table, as Assay's Java values. */
  public List<List<@Nullable Object>> rows(String query) {
    if (!catalog.isRegistered()) {
      catalog.register();
    }
    return run(PreparedQuery.builder().setSql(query));
  }

  private List<List<@Nullable Object>> run(PreparedQuery.Builder query) {
    try (PreparedQuery prepared = query.setAnalyzerOptions(options).setCatalog(catalog).prepare()) {

      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (List<Value> row : prepared.execute(Map.of()).getTableData()) {
        rows.add(ZetaTypes.values(row));
      }
      return rows;
    }
  }
}
