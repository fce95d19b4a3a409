package dev.assay.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.assay.Assay;
import dev.assay.bigquery.WarehouseStatements.Checked;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.report.Json;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.suite.TestedEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * BigQuery's REST API on loopback, over a {@link Warehouse}, with faults that a test can inject.
 */
final class LoopbackBigQuery implements TestedEngine, AutoCloseable {
  /** Each happens once, to the next request that it fits. */
  enum Fault {
    ERROR_AFTER_CREATING,
    RATE_LIMIT,
    JOB_FAILS,
    QUOTA,
    NEVER_ENDS,
    EMPTY_PAGE,
    ERROR_ON_PAGE,
    /** The next statement that changes a table runs, and its job then reports a passing fault. */
    FAILS_AFTER_WRITING,
    /** The next DML job keeps running, and as many requests as {@code outage} says then fail. */
    OUTAGE_DURING_WRITE
  }

  /** A region, in which a job is found only by asking for it there. */
  static final String LOCATION = "europe-west2";

  private static final long LEAST_BILLED = 10L << 20;

  final Warehouse warehouse = new Warehouse();
  final Queue<Fault> faults = new ConcurrentLinkedQueue<>();

  /** The configuration of each job that was made, dry runs too. */
  final List<Json> made = new CopyOnWriteArrayList<>();

  /** The rows behind each gs:// address. */
  final Map<String, Warehouse.Stored> bucket = new ConcurrentHashMap<>();

  final AtomicLong bytesRead = new AtomicLong();
  volatile int outage;

  /** Whether a job that was running has done its work by the time that an outage ends. */
  volatile boolean finishesInOutage = true;

  private final AtomicInteger failing = new AtomicInteger();
  private volatile Runnable afterOutage = () -> {};
  volatile int pageRows = 10_000;
  private final Map<String, Json> jobs = new ConcurrentHashMap<>();
  private final Map<String, Json> uploads = new ConcurrentHashMap<>();
  private final RestServer server = new RestServer(this::route);

  String endpoint() {
    return server.endpoint();
  }

  @Override
  public Settings settings() {
    return new Settings()
        .engine("bigquery")
        .option("bigquery-endpoint", endpoint())
        .option("project", "test-project")
        .option("scratch-dataset", "scratch")
        .maxBytes(1L << 40);
  }

  @Override
  public String table(String name) {
    return "bq://test-project.data." + name;
  }

  @Override
  public void close() {
    server.close();
  }

  private Json route(HttpExchange exchange, byte[] body) throws IOException {
    List<String> path =
        List.of(exchange.getRequestURI().getPath().replaceFirst(".*?/projects/", "").split("/"));
    if (failing.get() > 0) {
      if (failing.decrementAndGet() == 0) {
        afterOutage.run();
      }
      throw new Warehouse.Refusal("backendError", "Backend error");
    }
    if (path.get(1).equals("uploads")) {
      return load(uploads.get(path.get(2)), body);
    }
    if (exchange.getRequestURI().getPath().startsWith("/upload/")) {
      String upload = UUID.randomUUID().toString();
      uploads.put(upload, Json.parse(new String(body, UTF_8)));
      exchange
          .getResponseHeaders()
          .set("Location", endpoint() + "/projects/test-project/uploads/" + upload);
      return Json.object();
    }
    if (path.get(1).equals("datasets") && path.size() == 3) {
      return Json.object()
          .put("datasetReference", Map.of("projectId", path.get(0), "datasetId", path.get(2)))
          .put("location", LOCATION);
    }
    if (path.get(1).equals("datasets")) {
      return table(path.get(0) + "." + path.get(2) + "." + path.get(4), path.size() > 5, exchange);
    }
    if (path.size() == 2) {
      return insert(Json.parse(new String(body, UTF_8)));
    }
    Json job =
        Optional.ofNullable(jobs.get(path.get(2)))
            .filter(
                found ->
                    String.valueOf(exchange.getRequestURI().getQuery())
                        .contains("location=" + LOCATION))
            .orElseThrow(() -> new Warehouse.Refusal("notFound", "Not found: Job"));
    if (path.size() > 3) {
      return Json.object()
          .put(
              "job",
              isRunning(job)
                  ? ended(job, RestServer.error("stopped", "Job execution was cancelled"))
                  : job);
    }
    if (path.get(1).equals("jobs")) {
      return job;
    }
    Json destination = job.get("configuration").get("query").get("destinationTable");
    Json results =
        Json.object().put("jobComplete", true).put("jobReference", job.get("jobReference"));
    if (destination.isNull()) {
      return results.put("totalRows", "0");
    }
    Warehouse.Stored rows = warehouse.tables.get(RestForms.name(destination));
    return results
        .put("schema", RestForms.schema(rows.schema()))
        .put("totalRows", String.valueOf(rows.rows().size()));
  }

  private Json table(String name, boolean data, HttpExchange exchange) {
    Warehouse.Stored table = warehouse.tables.get(name);
    if (table == null) {
      throw new Warehouse.Refusal("notFound", "Not found: Table " + name);
    }
    if (!data) {
      Json metadata = RestForms.metadata(name, warehouse);
      if (exchange.getRequestMethod().equals("DELETE")) {
        warehouse.tables.remove(name);
      }
      return metadata;
    }
    if (warehouse.optionsOf(name).hasRowPolicy || !warehouse.optionsOf(name).guarded.isEmpty()) {
      throw new Warehouse.Refusal("accessDenied", "Access Denied: Table " + name);
    }
    int width = table.schema().columns().size();
    Matcher token =
        Pattern.compile("pageToken=(\\d+)")
            .matcher(String.valueOf(exchange.getRequestURI().getQuery()));
    int from = token.find() ? Integer.parseInt(token.group(1)) : 0;
    if (from > 0 && faults.remove(Fault.ERROR_ON_PAGE)) {
      throw new Warehouse.Refusal("backendError", "Backend error");
    }
    int to =
        faults.remove(Fault.EMPTY_PAGE) ? from : Math.min(table.rows().size(), from + pageRows);
    return Json.object()
        .put("totalRows", String.valueOf(table.rows().size()))
        .putIfPresent(
            "rows",
            to == from
                ? null
                : Json.array(
                    table.rows().subList(from, to), row -> RestForms.row(row.subList(0, width))))
        .putIfPresent("pageToken", to < table.rows().size() ? String.valueOf(to) : null);
  }

  private Json insert(Json job) {
    if (faults.remove(Fault.RATE_LIMIT)) {
      throw new Warehouse.Refusal("rateLimitExceeded", "Exceeded rate limits");
    }
    if (faults.remove(Fault.QUOTA)) {
      throw new Warehouse.Refusal("quotaExceeded", "Quota exceeded");
    }
    String id = job.get("jobReference").get("jobId").asText();
    if (jobs.containsKey(id)) {
      throw new Warehouse.Refusal("duplicate", "Already Exists: Job " + id);
    }
    Json query = job.get("configuration").get("query");
    query
        .get("tableDefinitions")
        .fields()
        .forEach((name, files) -> warehouse.tables.put(name, ExternalFiles.read(files, bucket)));
    String sql = query.get("query").asText();
    Optional<Checked> statement = new WarehouseStatements(warehouse).parse(sql);
    String select = statement.map(Checked::select).orElse(sql);
    long bytes =
        warehouse.bytesOf(select)
            + statement
                .map(Checked::scanned)
                .filter(name -> !name.isEmpty())
                .map(warehouse::sizeOf)
                .orElse(0L);
    made.add(Json.parse(job.toString()));
    job.put("jobReference", job.get("jobReference").put("location", LOCATION));
    job.put("statistics", statistics(statement.map(Checked::type).orElse("SELECT"), select, bytes));
    if (job.get("configuration").has("dryRun")) {
      return ended(job, null);
    }
    jobs.put(id, job.put("status", Map.of("state", "RUNNING")));
    Runnable work = () -> run(job, statement, bytes);
    if (sql.matches("(?s)(INSERT|MERGE).*") && faults.remove(Fault.OUTAGE_DURING_WRITE)) {
      afterOutage = finishesInOutage ? work : () -> {};
      failing.set(outage);
    } else if (!faults.remove(Fault.NEVER_ENDS)) {
      work.run();
    }
    if (faults.remove(Fault.ERROR_AFTER_CREATING)) {
      throw new Warehouse.Refusal("backendError", "Backend error");
    }
    return job;
  }

  /** The bytes of a query on a table with row-level security are left out. */
  private Json statistics(String type, String select, long bytes) {
    Set<String> read = warehouse.tablesOf(select);
    boolean hidden = read.stream().anyMatch(name -> warehouse.optionsOf(name).hasRowPolicy);
    return Json.object()
        .put("creationTime", String.valueOf(System.currentTimeMillis()))
        .put(
            "query",
            Json.object()
                .put("statementType", type)
                .put(
                    "referencedTables",
                    read.stream().filter(name -> name.contains(".")).map(RestForms::table).toList())
                .putIfPresent("totalBytesProcessed", hidden ? null : String.valueOf(bytes))
                .putIfPresent("totalBytesBilled", hidden ? null : String.valueOf(billed(bytes)))
                .put("schema", RestForms.schema(warehouse.schemaOf(select))));
  }

  private void run(Json job, Optional<Checked> statement, long bytes) {
    Json query = job.get("configuration").get("query");
    try {
      if (faults.remove(Fault.JOB_FAILS)) {
        throw new Warehouse.Refusal("jobBackendError", "The job encountered an error");
      }
      if (billed(bytes) > Long.parseLong(query.get("maximumBytesBilled").asText())) {
        throw new Warehouse.Refusal(
            "bytesBilledLimitExceeded", "Query exceeded limit for bytes billed");
      }
      statement.ifPresentOrElse(found -> found.run().run(), () -> storeResult(job, query));
      bytesRead.addAndGet(bytes);
      if (statement.isPresent() && faults.remove(Fault.FAILS_AFTER_WRITING)) {
        throw new Warehouse.Refusal("jobBackendError", "The job encountered an error");
      }
      ended(job, null);
    } catch (Warehouse.Refusal e) {
      ended(job, RestServer.error(e.reason, e.getMessage()));
    }
  }

  /** Truncating a destination strips it of its row and column security. */
  private void storeResult(Json job, Json query) {
    if (!query.has("destinationTable")) {
      Json anonymous = RestForms.table("test-project._results.anon" + UUID.randomUUID());
      job.put(
          "configuration", Json.object().put("query", query.put("destinationTable", anonymous)));
    }
    String sql = query.get("query").asText();
    String name = RestForms.name(query.get("destinationTable"));
    warehouse.put(name, warehouse.schemaOf(sql), warehouse.rowsOf(sql), "", false);
    warehouse.optionsOf(name).hasRowPolicy = false;
    warehouse.optionsOf(name).guarded = Set.of();
  }

  /** Whether any job has not ended. */
  boolean isBusy() {
    return jobs.values().stream().anyMatch(LoopbackBigQuery::isRunning);
  }

  private static boolean isRunning(Json job) {
    return job.get("status").get("state").asText().equals("RUNNING");
  }

  private static long billed(long bytes) {
    return bytes == 0 ? 0 : Math.max(LEAST_BILLED, bytes);
  }

  private Json load(Json job, byte[] parquet) throws IOException {
    Path file = Files.write(Files.createTempFile("upload", ".parquet"), parquet);
    String name = RestForms.name(job.get("configuration").get("load").get("destinationTable"));
    try (Assay local = Assay.open(new Settings().withoutHistory())) {
      Rows rows = local.table("t", SourceSpec.of(file)).sql("SELECT * FROM t");
      warehouse.put(
          name,
          rows.schema(),
          rows.stream().map(Row::values).toList(),
          "",
          warehouse.tables.get(name).expires());
    } finally {
      Files.delete(file);
    }
    job.put("jobReference", job.get("jobReference").put("location", LOCATION));
    jobs.put(job.get("jobReference").get("jobId").asText(), job);
    return ended(job, null);
  }

  private static Json ended(Json job, Json error) {
    return job.put("status", Json.object().put("state", "DONE").putIfPresent("errorResult", error));
  }
}
