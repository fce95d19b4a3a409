package dev.assay.benchmark;

import dev.assay.Assay;
import dev.assay.source.SourceSpec;
import java.nio.file.Path;
import java.time.Duration;

/** The processor time of one function of each family, on a million rows of Parquet. */
record FunctionTimes(Data data) {
  private static final String ROWS =
"""
(SELECT i, CAST((1 + draw(i, 1, 5000000)) / 100 AS DECIMAL(9, 2)) AS n, draw(i, 2, 1000000) / 7 AS f,
  'Item ' || i || ' of shop ' || draw(i, 3, 100) AS s, encode(s) AS b,
  'https://www.shop' || draw(i, 4, 50000) || '.co.uk/item?id=' || i AS url,
  '10.' || draw(i, 5, 256) || '.' || draw(i, 6, 256) || '.1' AS ip,
  '{"id":' || i || ',"tags":["a","b"],"shop":{"name":"s' || draw(i, 7, 100) || '"}}' AS j,
  TIMESTAMP '2024-01-01' + to_seconds(draw(i, 8, 60000000)) AS m, CAST(m AS DATE) AS d
FROM range(1000000) AS t(i)) TO {}""";

  private static final String CALLS =
"""
SQRT(n)
LN(n)
POW(n, 1.5)
n / 7
ROUND(n, 1, 'ROUND_HALF_EVEN')
COSH(f / 1000)
PARSE_NUMERIC(CAST(n AS STRING))
CAST(n AS STRING FORMAT '99,999.00')
CAST(m AS STRING FORMAT 'DD MON YYYY HH24:MI')
CAST(CAST(d AS STRING) AS DATE FORMAT 'YYYY-MM-DD')
FORMAT('%8.2f', f)
FORMAT('%T', s)
FORMAT_DATE('%-d %B', d)
DATETIME_BUCKET(m, INTERVAL 15 MINUTE)
DATE_BUCKET(d, INTERVAL 2 MONTH)
m - DATETIME '2020-01-01'
m + MAKE_INTERVAL(day => MOD(i, 9))
JUSTIFY_HOURS(INTERVAL i HOUR)
REGEXP_INSTR(s, 'shop')
SUBSTR(b, 3, 5)
TO_BASE32(b)
CODE_POINTS_TO_STRING([65, 66 + MOD(i, 20)])
ARRAY_SLICE(SPLIT(s, ' '), 1, 2)
COSINE_DISTANCE([f, 1], [2, f + 1])
NET.HOST(url)
NET.REG_DOMAIN(url)
NET.IP_FROM_STRING(ip)
JSON_VALUE(j, '$.shop.name')
PARSE_JSON(j)
JSON_KEYS(PARSE_JSON(j))
JSON_SET(PARSE_JSON(j), '$.n', i)
JSON_OBJECT('id', i, 'name', s)""";

  void time() {
    Path file = data.folder.resolve("arguments.parquet");
    Data.copy(ROWS, file);
    Stopwatch.heading("Call", "Processor, s");
    try (Assay assay = Assay.open().table("t", SourceSpec.of(file))) {
      for (String call : CALLS.split("\n")) {
        // The hash keeps the engine from skipping a value.
        String query = "SELECT BIT_XOR(ASSAY.ROW_HASH(" + call + ")) FROM ";
        assay.sql(query + "(SELECT * FROM t LIMIT 20000)");
        Duration before = used();
        assay.sql(query + "t");
        Stopwatch.row("`" + call + "`", used().minus(before).toMillis() / 1000.0);
      }
    }
  }

  private static Duration used() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
