package dev.assay.benchmark;

import dev.assay.Assay;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.Place;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Everyday cleaning in GoogleSQL beside DuckDB's own SQL, in one process, and only if both write
 * the same rows.
 */
record Cleaning(Data data) {
  private record Pair(String name, String google, String duck) {}

  private static final String TYPES =
      "id=INT64,price=INT64,currency=STRING,rooms=NUMERIC,section=STRING,floors=NUMERIC,floor=NUMERIC,area=NUMERIC,kitchen=NUMERIC,living=NUMERIC,ceiling=STRING,listed=DATETIME,fetched=DATETIME,place=STRING";
  private static final String DUCK_TYPES =
      "{id: BIGINT, price: BIGINT, currency: VARCHAR, rooms: 'DECIMAL(18,1)', section: VARCHAR, floors: 'DECIMAL(18,1)', floor: 'DECIMAL(18,1)', area: 'DECIMAL(18,1)', kitchen: 'DECIMAL(18,1)', living: 'DECIMAL(18,1)', ceiling: VARCHAR, listed: TIMESTAMP, fetched: TIMESTAMP, place: VARCHAR}";
  static final String RECIPE =
"""
assay: 1
source: {path: %s}
steps:
  - set:
      region: TRIM(SPLIT(place, ',')[SAFE_OFFSET(0)])
      ceiling: SAFE_CAST(ceiling AS FLOAT64)
      deal: IF(LOWER(section) LIKE 'продаж%%', 'sale', 'other')
  - map: {column: region, values: {Kyiv: [Київська обл., Киевская]}}
  - join: {with: rates.csv, as: fx, on: DATE(listed) = fx.day}
  - set: {hryvnia: "price * CASE currency WHEN 'USD' THEN usd WHEN 'EUR' THEN eur ELSE 1 END"}
  - filter: price > 1
  - drop: [place, section, day, usd, eur]
destination: {path: ours.parquet}
""";
  private static final List<Pair> QUERIES =
      List.of(
          new Pair(
              "split and count",
              "SELECT TRIM(SPLIT(place, ',')[SAFE_OFFSET(1)]) AS city, COUNT(*) AS n FROM t GROUP BY city",
              "SELECT trim(split_part(place, ',', 2)), count(*) FROM t GROUP BY 1"),
          new Pair(
              "classify",
              "SELECT id, CASE WHEN LOWER(section) LIKE '%посуточн%' THEN 'daily' WHEN REGEXP_CONTAINS(section, r'[оа]ренда') THEN 'rent' ELSE 'other' END AS deal FROM t",
              "SELECT id, CASE WHEN lower(section) LIKE '%посуточн%' THEN 'daily' WHEN regexp_matches(section, '[оа]ренда') THEN 'rent' ELSE 'other' END FROM t"),
          new Pair(
              "cast and fill",
              "SELECT id, SAFE_CAST(REPLACE(ceiling, ',', '.') AS FLOAT64) AS height, IFNULL(area, 0) + kitchen AS size FROM t WHERE price > 1",
              "SELECT id, TRY_CAST(replace(ceiling, ',', '.') AS DOUBLE), coalesce(area, 0) + kitchen FROM t WHERE price > 1"),
          new Pair(
              "dates",
              "SELECT DATE_TRUNC(DATE(listed), MONTH) AS month, SUM(price) AS total, MAX(DATE_DIFF(DATE(fetched), DATE(listed), DAY)) AS longest FROM t GROUP BY month",
              "SELECT CAST(date_trunc('month', listed) AS DATE), CAST(sum(price) AS BIGINT), max(CAST(fetched AS DATE) - CAST(listed AS DATE)) FROM t GROUP BY 1"),
          new Pair(
              "latest of each",
              "SELECT id, price FROM t WHERE TRUE QUALIFY ROW_NUMBER() OVER (PARTITION BY place ORDER BY listed DESC, id) = 1",
              "SELECT id, price FROM t QUALIFY row_number() OVER (PARTITION BY place ORDER BY listed DESC, id) = 1"));

  void besideHandWritten() {
    Stopwatch.heading("Job", "DuckDB, s", "Types given, s", "Ratio", "Types inferred, s", "Ratio");
    SourceSpec inferred = SourceSpec.of(data.file("listings.csv"));
    for (Pair pair : QUERIES) {
      Consumer<SourceSpec> query =
          source -> {
            try (Assay assay = Assay.open()) {
              assay
                  .table("t", source)
                  .sql(pair.google(), Place.startOf("query"), data.folder.resolve("ours.parquet"));
            }
          };
      compare(
          pair.name(),
          pair.duck(),
          () -> query.accept(inferred.withOptions(ReadOptions.of(Map.of("types", TYPES)))),
          () -> query.accept(inferred));
    }
    Consumer<String> recipe =
        source -> {
          try (Assay assay = Assay.open()) {
            assay.run(data.write("clean.recipe.yaml", RECIPE.formatted(source)));
          }
        };
    compare(
        "the listings recipe",
"""
SELECT id, price, currency, rooms, floors, floor, area, kitchen, living, TRY_CAST(ceiling AS DOUBLE), listed, fetched,
  CASE WHEN region IN ('Київська обл.', 'Киевская') THEN 'Kyiv' ELSE region END, CASE WHEN lower(section) LIKE 'продаж%' THEN 'sale' ELSE 'other' END,
  price * CASE currency WHEN 'USD' THEN usd WHEN 'EUR' THEN eur ELSE 1 END
FROM (SELECT *, trim(split_part(place, ',', 1)) AS region FROM t) LEFT JOIN read_csv(RATES, columns = {day: DATE, usd: 'DECIMAL(6,2)', eur: 'DECIMAL(6,2)'}) ON CAST(listed AS DATE) = day
WHERE price > 1 ORDER BY id"""
            .replace("RATES", path("rates.csv")),
        () ->
            recipe.accept(
                "listings.csv, types: {" + TYPES.replace("=", ": ").replace(",", ", ") + "}"),
        () -> recipe.accept("listings.csv"));
  }

  private void compare(String name, String duckSql, Runnable typed, Runnable inferring) {
    String theirs = DuckDbEngine.string(data.folder.resolve("theirs.parquet").toString());
    double duck =
        Stopwatch.seconds(
            () ->
                Data.duckDb(
                    "CREATE VIEW t AS FROM read_csv("
                        + path("listings.csv")
                        + ", auto_detect = false, header = true, columns = "
                        + DUCK_TYPES
                        + "); COPY ("
                        + duckSql
                        + ") TO "
                        + theirs));
    // Whichever went first would also pay for Java's compiling of the code that both use.
    Stream.of(typed, inferring, typed).forEach(Runnable::run);
    double given = Stopwatch.seconds(typed);
    double inferred = Stopwatch.seconds(inferring);
    Data.duckDb(
        "SELECT error('The answers differ') FROM ((FROM A EXCEPT ALL FROM B) UNION ALL (FROM B EXCEPT ALL FROM A))"
            .replace("FROM A", "FROM " + theirs)
            .replace("FROM B", "FROM " + path("ours.parquet")));
    Stopwatch.row(name, duck, given, given / duck, inferred, inferred / duck);
  }

  private String path(String name) {
    return DuckDbEngine.string(data.file(name).toString());
  }
}
