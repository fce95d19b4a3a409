package dev.assay.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.Assay;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.Place;
import dev.assay.source.SourceSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The tables that are timed. Every value is a hash of its row's number, so each run has the same
 * data.
 */
final class Data {
  static final int LISTINGS = 1_400_000;
  private static final String TITLE = "Sales by receipt\nExported on 21 October 2026\n\n";
  private static final String MACROS =
"""
CREATE MACRO draw(i, salt, n) AS CAST(hash(i * 1000003 + salt * 7919) % n AS BIGINT);
CREATE MACRO pick(i, salt, choices) AS choices[1 + draw(i, salt, len(choices))];
CREATE MACRO unless(i, salt, percent, v) AS CASE WHEN draw(i, salt, 100) >= percent THEN v END;
CREATE MACRO word(i, salt, n) AS translate(substr(md5(CAST(draw(i, salt, n) AS VARCHAR)), 1, 5 + draw(draw(i, salt, n), 1, 8)), '0123456789abcdef', 'аеиоувгдклмнпрст');
CREATE MACRO listings(n) AS TABLE SELECT
  i AS id,
  CASE WHEN draw(i, 1, 250) = 0 THEN 1 ELSE (50 + draw(i, 2, 400)) * (10 + draw(i, 3, 300)) END AS price,
  pick(i, 4, ['USD', 'USD', 'UAH', 'EUR']) AS currency,
  unless(i, 5, 10, (1 + draw(i, 6, 5)) || '.0') AS rooms,
  pick(i, 7, ['продаж квартир', 'продажа квартир', 'оренда квартир', 'аренда квартир', 'посуточна оренда', 'гаражі']) AS section,
  unless(i, 8, 20, (10 + draw(i, 9, 16)) || '.0') AS floors,
  unless(i, 10, 20, (1 + draw(i, 11, 10)) || '.0') AS floor,
  unless(i, 12, 3, CAST((300 + draw(i, 13, 1700)) / 10 AS DECIMAL(5, 1))) AS area,
  unless(i, 14, 50, CAST((50 + draw(i, 15, 100)) / 10 AS DECIMAL(5, 1))) AS kitchen,
  unless(i, 16, 50, CAST((100 + draw(i, 17, 50)) / 10 AS DECIMAL(5, 1))) AS living,
  unless(i, 18, 97, pick(i, 19, ['2.5', '2.7', '2,8', '3', '2.7 м'])) AS ceiling,
  TIMESTAMP '2019-01-01' + to_seconds(draw(i, 20, 15000000)) AS listed,
  TIMESTAMP '2019-07-01' + to_seconds(draw(i, 21, 15000000)) AS fetched,
  pick(i, 22, ['Київська обл.', 'Киевская', 'Одеська обл.', 'Львівська обл.']) || ', ' || pick(i, 23, ['Київ', 'Одеса', 'Львів', 'Ірпінь']) || ', Центральний, вул. ' || word(i, 24, 40000) AS place
FROM range(n) AS t(i);
CREATE MACRO readings(n) AS TABLE SELECT
  strftime(moment, '%d/%m/%Y') AS day, strftime(moment, '%H:%M:%S') AS time,
  CASE WHEN down THEN '?' ELSE printf('%.3f', draw(i, 1, 4000) / 500) END AS active,
  CASE WHEN down THEN '?' ELSE printf('%.3f', draw(i, 2, 500) / 500) END AS reactive,
  CASE WHEN down THEN '?' ELSE printf('%.3f', 225 + draw(i, 3, 2800) / 100) END AS volts,
  CASE WHEN down THEN '?' ELSE printf('%.3f', draw(i, 4, 200) / 5) END AS amps,
  draw(i, 5, 40) || '.000' AS meter1, draw(i, 6, 40) || '.000' AS meter2, draw(i, 7, 30) || '.000' AS meter3
FROM (SELECT i, TIMESTAMP '2006-12-16' + to_minutes(i) AS moment, i // 200 = 5 OR draw(i // 200, 9, 100) = 0 AS down FROM range(n) AS t(i));
CREATE MACRO sales(n) AS TABLE SELECT
  i // 500 AS batch, 'T' || (1000000 + i // 2) AS receipt, printf('%03d', i // 500 % 100) AS shop,
  TIMESTAMP '2026-10-01' + to_days(i // 50000) + to_seconds(draw(i, 1, 86400)) AS sold,
  'SKU-' || draw(i, 2, 900) AS sku, 1 + draw(i, 3, 5) AS quantity, CAST(draw(i, 4, 900) / 4 AS DECIMAL(6, 2)) AS price
FROM range(n) AS t(i)
""";
  private static final Map<String, String> FILES =
      Map.ofEntries(
          Map.entry("small.csv", "(SELECT * EXCLUDE (batch) FROM sales(600)) TO {}"),
          Map.entry("listings.csv", "(FROM listings(" + LISTINGS + ")) TO {}"),
          Map.entry("listings-tenfold.csv", "(FROM listings(" + 10 * LISTINGS + ")) TO {}"),
          Map.entry("listings.parquet", "(FROM listings(" + LISTINGS + ")) TO {}"),
          Map.entry("listings.jsonl", "(FROM listings(400000)) TO {} (FORMAT json)"),
          Map.entry("readings.csv", "(FROM readings(2100000)) TO {}"),
          Map.entry("readings.csv.gz", "(FROM readings(2100000)) TO {}"),
          Map.entry(
              "text.csv",
              "(SELECT md5(CAST(i AS VARCHAR)) AS token, 'u' || draw(i, 1, 90000000) || '@example.org' AS mail, word(i, 2, 9000) || ' ' || word(i, 3, 9000) || ' ' || word(i, 4, 9000) AS remark FROM range(1000000) AS t(i)) TO {}"),
          Map.entry(
              "reviews.csv",
              "(SELECT i AS id, 1 + draw(i, 1, 5) AS stars, DATE '2025-01-01' + CAST(draw(i, 2, 365) AS INT) AS day, pick(i, 3, ['Good, on the whole.', 'Too \"small\".', 'Late']) || chr(10) || word(i, 4, 900) || ', ' || word(i, 5, 900) || repeat(chr(10) || 'Would buy again.', draw(i, 6, 3)) AS review FROM range(700000) AS t(i)) TO {}"),
          Map.entry(
              "invoices.csv",
              "(SELECT 'R' || (500000 + i) AS rechnung, strftime(DATE '2025-01-01' + CAST(draw(i, 1, 365) AS INT), '%d.%m.%Y') AS datum, pick(i, 2, ['Müller', 'Schröder', 'Weiß', 'Bäcker', 'Lefèvre']) || ' ' || draw(i, 3, 4000) AS kunde, pick(i, 4, ['Köln', 'München', 'Zürich', 'Gießen']) AS ort, draw(i, 5, 900) || ',' || printf('%02d', draw(i, 6, 100)) AS betrag FROM range(1000000) AS t(i)) TO {} (DELIMITER ';')"),
          Map.entry("wide.csv", wide(1000, 10_000)),
          Map.entry("wide.parquet", wide(200, 200_000)),
          Map.entry("sales", "(FROM sales(1000000)) TO {} (FORMAT csv, PARTITION_BY batch)"),
          Map.entry("sales.csv", "(SELECT * EXCLUDE (batch) FROM sales(1000000)) TO {}"),
          Map.entry(
              "rates.csv",
              "(SELECT DATE '2019-01-01' + CAST(i AS INT) AS day, CAST(26 + draw(i, 1, 200) / 100 AS DECIMAL(6, 2)) AS usd, CAST(29 + draw(i, 2, 200) / 100 AS DECIMAL(6, 2)) AS eur FROM range(365) AS t(i)) TO {}"));

  final Path folder;

  Data(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toAbsolutePath();
  }

  private static String wide(int columns, int rows) {
    return IntStream.range(0, columns)
        .mapToObj(
            c ->
                (c % 4 == 0 ? "'v' || " : "")
                    + "draw(i, "
                    + c
                    + ", "
                    + (5 + c % 97 * 3)
                    + ") AS c"
                    + c)
        .collect(joining(", ", "(SELECT ", " FROM range(" + rows + ") AS t(i)) TO {}"));
  }

  /** A file by its name, which is made on first use. */
  Path file(String name) {
    Path file = folder.resolve(name);
    if (Files.exists(file)) {
      return file;
    }
    try {
      switch (name) {
        case "sales.xlsx" -> export("SELECT * FROM t LIMIT 100000", file("sales.csv"), file);
        case "million.xlsx" -> export("SELECT * FROM t", file("sales.csv"), file);
        case "windows-1252.csv" ->
            Files.writeString(
                file, Files.readString(file("invoices.csv")), Charset.forName("windows-1252"));
        case "titled.csv" -> Files.writeString(file, TITLE + Files.readString(file("sales.csv")));
        default -> copy(requireNonNull(FILES.get(name), name), file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }

  /** Runs what follows DuckDB's COPY, in which {} stands for the file. */
  static void copy(String what, Path file) {
    duckDb(MACROS + "; COPY " + what.replace("{}", DuckDbEngine.string(file.toString())));
  }

  /** Writes the result of GoogleSQL that calls a file t. */
  static void export(String query, Path from, Path to) {
    try (Assay assay = Assay.open()) {
      assay.table("t", SourceSpec.of(from)).sql(query, Place.startOf("data"), to);
    }
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs DuckDB's own SQL on the driver that Assay uses. */
  static void duckDb(String sql) {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        java.sql.Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
