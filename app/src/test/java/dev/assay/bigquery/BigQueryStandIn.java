package dev.assay.bigquery;

import dev.assay.session.Settings;
import dev.assay.sql.tree.Schema;
import java.util.List;

/** The loopback BigQuery, for tests outside this package. */
public final class BigQueryStandIn implements AutoCloseable {
  private final LoopbackBigQuery server = new LoopbackBigQuery();

  public Settings settings() {
    return server.settings();
  }

  /** Makes a table, and gives its address. */
  public String put(String name, Schema schema, List<List<Object>> rows) {
    server.warehouse.put("test-project.data." + name, schema, rows, "", false);
    return server.table(name);
  }

  /** The jobs that would have been billed. */
  public long paidJobs() {
    return server.made.stream().filter(job -> !job.get("configuration").has("dryRun")).count();
  }

  @Override
  public void close() {
    server.close();
  }
}
