package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.bigquery.BigQueryStandIn;
import dev.assay.report.Figures;
import dev.assay.session.Settings;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A table on a stand-in for BigQuery, which runs Google's own evaluator. */
@EnabledIf("dev.assay.reference.Reference#isAvailable")
class BigQueryInBrowserTest extends BrowserSuite {
  private final BigQueryStandIn server = new BigQueryStandIn();

  @Override
  Settings settings() {
    return server.settings().directory(folder).confinedTo(List.of(folder));
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void itIsProfiledEstimatedAndCountedOnlyWhenAsked() {
    open(
        server.put(
            "t",
            Schema.of(new Column("n", Type.INT64), new Column("kind", Type.STRING)),
            IntStream.range(0, 25)
                .mapToObj(i -> List.<Object>of((long) i, i < 10 ? "a" : "b"))
                .toList()));
    page.locator(".counted[hx-get*='value=a']").click();
    closeRows("10 rows");

    long paid = server.paidJobs();
    follow("Query");
    fill("Query", "SELECT n FROM source");
    // 25 numbers of 8 bytes.
    see("#estimate", "would process " + Figures.bytes(200));
    assertThat(server.paidJobs()).isEqualTo(paid);
    button("Run").click();
    see(".extent", "25 rows");

    follow("Prepare");
    see("#size", "All 25 rows");
    button("Count on all rows").click();
    see("#counts", "25 in, 25 out");
  }
}
