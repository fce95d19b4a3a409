package dev.assay.reference;

import com.google.zetasql.Analyzer;
import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.PreparedQuery;
import com.google.zetasql.SimpleCatalog;
import com.google.zetasql.SimpleColumn;
import com.google.zetasql.SimpleTable;
import com.google.zetasql.StructType;
import com.google.zetasql.TypeFactory;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLBuiltinFunctionOptions;
import com.google.zetasql.ZetaSQLOptions.LanguageFeature;
import com.google.zetasql.ZetaSQLOptions.ProductMode;
import com.google.zetasql.ZetaSQLType.TypeKind;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Analyses and evaluates GoogleSQL text. It fails with ZetaSQL's own {@code SqlException}. */
public final class Reference {
  private final AnalyzerOptions options = new AnalyzerOptions();
  private final SimpleCatalog catalog = new SimpleCatalog("reference");

  public Reference() {
    LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
    Set<LanguageFeature> features =
        new HashSet<>(language.serialize().getEnabledLanguageFeaturesList());
    features.removeIf(
        feature -> feature.name().matches("FEATURE_TIMESTAMP_(NANOS|PICOS|PRECISION)"));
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

  /** Declares a table, for {@link #analyse}. */
  public void declare(String name, Schema schema) {
    catalog.addSimpleTable(
        new SimpleTable(
            name,
            schema.all().stream()
                .map(column -> new SimpleColumn(name, column.name(), zeta(column.type())))
                .toList()));
  }

  public void analyse(String statement) {
    Analyzer.analyzeStatement(statement, options, catalog);
  }

  /** The rows of a query that reads no table, as Assay's Java values. */
  public List<List<@Nullable Object>> rows(String query) {
    if (!catalog.isRegistered()) {
      catalog.register();
    }
    try (PreparedQuery prepared =
        PreparedQuery.builder()
            .setSql(query)
            .setAnalyzerOptions(options)
            .setCatalog(catalog)
            .prepare()) {

      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (List<Value> row : prepared.execute(Map.of()).getTableData()) {
        rows.add(values(row));
      }
      return rows;
    }
  }

  private static List<@Nullable Object> values(List<Value> values) {
    List<@Nullable Object> converted = new ArrayList<>();
    values.forEach(value -> converted.add(value(value)));
    return converted;
  }

  private static @Nullable Object value(Value value) {
    if (value.isNull()) {
      return null;
    }
    return switch (value.getType().getKind()) {
      case TYPE_BOOL -> value.getBoolValue();
      case TYPE_INT64 -> value.getInt64Value();
      case TYPE_DOUBLE -> value.getDoubleValue();
      case TYPE_NUMERIC -> value.getNumericValue();
      case TYPE_BIGNUMERIC -> value.getBigNumericValue();
      case TYPE_STRING -> value.getStringValue();
      case TYPE_BYTES -> new Values.Bytes(value.getBytesValue().toByteArray());
      case TYPE_DATE -> LocalDate.ofEpochDay(value.getDateValue());
      case TYPE_TIME -> value.getLocalTimeValue();
      case TYPE_DATETIME -> value.getLocalDateTimeValue();
      case TYPE_TIMESTAMP -> Instant.EPOCH.plus(value.getTimestampUnixMicros(), ChronoUnit.MICROS);
      case TYPE_JSON -> new Values.Json(value.getJsonValue());
      case TYPE_ARRAY -> values(value.getElementList());
      case TYPE_STRUCT ->
          new Values.Struct(
              value.getType().asStruct().getFieldList().stream()
                  .map(StructType.StructField::getName)
                  .toList(),
              values(value.getFieldList()));
      default -> throw new IllegalArgumentException("No Java value for " + value.getType());
    };
  }

  private static com.google.zetasql.Type zeta(Type type) {
    if (type.is(Kind.ARRAY)) {
      return TypeFactory.createArrayType(zeta(type.element()));
    }
    if (type.is(Kind.STRUCT)) {
      return TypeFactory.createStructType(
          type.fields().stream()
              .map(field -> new StructType.StructField(field.name(), zeta(field.type())))
              .toList());
    }
    return TypeFactory.createSimpleType(
        type.is(Kind.FLOAT64) ? TypeKind.TYPE_DOUBLE : TypeKind.valueOf("TYPE_" + type.kind()));
  }
}
