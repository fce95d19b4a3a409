package dev.assay.sql;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.Place;
import dev.assay.sql.analysis.Lineage;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.analysis.TableScan;
import dev.assay.sql.dialect.duckdb.DuckDbSyntax;
import dev.assay.sql.dialect.spark.SparkSyntax;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Signature;
import dev.assay.sql.function.TableRow;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the compiler can tell of a query, and how its work grows. */
class AnalysisTest {
  private static final Table SALES =
      Table.stored(
          "sales",
          Schema.of(
              new Column("id", Type.INT64),
              new Column("shop", Type.STRING),
              new Column("gross", Type.NUMERIC),
              new Column("note", Type.STRING)),
          "sales",
          Dialect.DUCKDB);

  private static Query parse(String text) {
    return Sql.parseQuery(text, Place.startOf("test"), name -> Optional.of(SALES));
  }

  private static List<String> names(Set<Read> reads) {
    return reads.stream().map(Read::column).sorted().toList();
  }

  @Test
  void lineageFollowsColumnsThroughEveryQuery() {
    QueryAnalysis analysis =
        Sql.analyse(
            parse(
                "WITH a AS (SELECT *, RAND() AS lot FROM sales WHERE id > 0) FROM a |> RENAME shop AS place"
                    + " |> AGGREGATE SUM(gross) AS total, MAX(lot) AS luck GROUP BY place |> EXTEND CURRENT_DATE() AS today"));
    assertThat(names(analysis.of("place").copyOf())).containsExactly("shop");
    assertThat(analysis.of("total"))
        .isEqualTo(
            new Lineage(Set.of(new Read("sales", "gross")), Set.of(), Volatility.STABLE, true));
    assertThat(analysis.of("luck").volatility()).isEqualTo(Volatility.CHANCE);
    assertThat(analysis.of("today").volatility()).isEqualTo(Volatility.CLOCK);
    assertThat(names(analysis.rows().inputs())).containsExactly("id", "shop");
    assertThat(names(analysis.reads())).containsExactly("gross", "id", "shop");
  }

  @Test
  void wordsInTextAndNamesDecideNothing() {
    Query query =
        parse(
            "SELECT 'random() now() uuid LIMIT assay_call' AS current_rand FROM sales -- TABLESAMPLE JOIN");
    Compiled compiled = Sql.compile(query, Dialect.DUCKDB);
    assertThat(compiled.volatility()).isEqualTo(Volatility.STABLE);
    assertThat(compiled.callsJava()).isFalse();
    assertThat(Sql.uses(query).isOneWholeScan()).isTrue();
    assertThat(Sql.uses(parse("SELECT id FROM sales LIMIT 1")).isOneWholeScan()).isFalse();
    assertThat(Sql.uses(parse("SELECT id FROM sales TABLESAMPLE SYSTEM (5 PERCENT)")).volatility())
        .isEqualTo(Volatility.CHANCE);
    assertThat(
            Sql.uses(parse("SELECT CAST(note AS DATE FORMAT 'DD.MM.YY') FROM sales")).volatility())
        .isEqualTo(Volatility.CLOCK);
    assertThat(
            Sql.uses(parse("SELECT CAST(note AS DATE FORMAT 'DD.MM.YYYY') FROM sales"))
                .volatility())
        .isEqualTo(Volatility.STABLE);
  }

  @Test
  void aScanIsGivenOnlyTheFiltersThatHoldForIt() {
    List<TableScan> scans =
        Sql.scans(
            parse(
                "SELECT a.id FROM (SELECT id, shop AS s FROM sales) AS a LEFT JOIN sales AS b USING (id) WHERE a.s = 'x' AND 3 < a.id AND b.note IS NULL"));
    assertThat(scans.get(0).tests())
        .containsExactly(
            new TableScan.Test("shop", "=", List.of("x")),
            new TableScan.Test("id", ">", List.of(3L)));
    assertThat(scans.get(1).tests()).isEmpty();
    assertThat(Sql.scans(parse("SELECT * FROM (SELECT id FROM sales LIMIT 5) WHERE id = 1")))
        .containsExactly(new TableScan(SALES, Set.of("id"), List.of(), OptionalLong.of(5)));
  }

  @Test
  void aParameterIsItsValueUnlessItIsLeftOpen() {
    Query query = parse("SELECT id FROM sales WHERE shop = @shop");
    Parameter shop = Parameter.of("shop", Type.STRING, "O'Hare");
    assertThat(Sql.compile(Sql.bind(query, name -> Optional.of(shop)), Dialect.BIGQUERY).text())
        .endsWith("shop = 'O\\'Hare'");
    Query open = Sql.bind(query, name -> Optional.of(shop.leftOpen()));
    assertThat(Sql.script(open, Dialect.BIGQUERY).text()).endsWith("shop = @shop");
    assertThat(Sql.script(open, Dialect.DUCKDB).text()).contains("$shop").doesNotContain("Hare");
    assertThat(Sql.script(open, Dialect.SPARK).text()).contains(":shop");
    assertThatThrownBy(() -> Sql.schemaOf(query))
        .hasMessageStartingWith("test:1:35: The parameter @shop has no value");
  }

  @Test
  void columnsThatNothingUsesAreNeverWorkedOut() {
    Schema wide =
        new Schema(
            IntStream.range(0, 10_000).mapToObj(i -> new Column("c" + i, Type.STRING)).toList());
    Set<Integer> asked = new HashSet<>();
    Table.View typed =
        Table.View.perColumn(
            Table.stored("cells", wide, "cells", Dialect.DUCKDB),
            i -> {
              asked.add(i);
              return Sql.expr("CAST({0} AS INT64)", Sql.column("c" + i));
            });
    Query query =
        Sql.query(
            "WITH a AS (SELECT * FROM {0} WHERE c7 > 0) SELECT SUM(c9) FROM (SELECT * EXCEPT (c1) FROM a)",
            new Table("typed", wide, typed));
    assertThat(Sql.compile(query, Dialect.DUCKDB).text()).hasSizeLessThan(2000);
    assertThat(asked).containsExactlyInAnyOrder(7, 9);
  }

  @Test
  void eachViewOfAChainIsBoundOnce() {
    AtomicInteger lookUps = new AtomicInteger();
    Catalog counting =
        name -> {
          lookUps.incrementAndGet();
          return Optional.of(SALES);
        };
    Table rows =
        Sql.view("start", Sql.parseQuery("SELECT * FROM sales", Place.startOf("test"), counting));
    int[] sizes = new int[201];
    for (int step = 1; step <= 200; step++) {
      rows = Sql.view("step", Sql.query("SELECT * REPLACE (id + 1 AS id) FROM {0}", rows));
      sizes[step] =
          step % 20 == 0
              ? Sql.compile(Sql.query("SELECT id FROM {0}", rows), Dialect.DUCKDB).text().length()
              : 0;
    }
    assertThat(lookUps).hasValue(1);
    assertThat(sizes[200]).isLessThan(11 * sizes[20]);
  }

  @Test
  void everyOverrideIsOfARowThatExists() {
    Set<String> keys = Functions.all().stream().map(Signature::key).collect(toSet());
    for (Class<?> dialect : List.of(DuckDbSyntax.class, SparkSyntax.class)) {
      assertThat(
              TableRow.beside(dialect).stream().flatMap(row -> row.names().stream().map(row::key)))
          .isNotEmpty()
          .isSubsetOf(keys);
    }
  }
}
