package dev.assay.session;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Ends a job that was only to be validated, and carries what it would have read. */
public final class DryRun extends RuntimeException {
  private static final long serialVersionUID = 1;
  private final transient Cost cost;

  /**
   * What a job would read.
   *
   * @param columns by source
   * @param estimated whether the bytes are worked out from a sample of local files
   * @param passes the job's allowance, as so many times these bytes: it also queries its own copy
   *     of them
   * @param dollars for all passes
   */
  public record Cost(
      Map<String, List<String>> columns,
      long bytes,
      boolean estimated,
      int passes,
      Optional<BigDecimal> dollars,
      long bytesBilled)
      implements Report {
    private static final long LEAST_BILLED = 10L << 20;

    /** Of one query, which is billed by the megabyte, and for at least ten of each table. */
    public Cost(
        Map<String, List<String>> columns,
        long bytes,
        boolean estimated,
        int passes,
        Optional<BigDecimal> dollars) {
      this(columns, bytes, estimated, passes, dollars, billed(bytes, columns.size()));
    }

    private static long billed(long bytes, int tables) {
      return bytes == 0
          ? 0
          : Math.max(LEAST_BILLED * Math.max(1, tables), ((bytes - 1) / (1 << 20) + 1) << 20);
    }

    /** The cost of this statement and another. */
    public Cost plus(Cost other) {
      Map<String, List<String>> all = new LinkedHashMap<>(columns);
      other.columns.forEach(
          (source, names) ->
              all.merge(
                  source,
                  names,
                  (first, second) ->
                      Stream.concat(first.stream(), second.stream()).distinct().toList()));
      return new Cost(
          all,
          bytes + other.bytes,
          (estimated && bytes > 0) || (other.estimated && (other.bytes > 0 || bytes == 0)),
          Math.max(passes, other.passes),
          Stream.concat(dollars.stream(), other.dollars.stream()).reduce(BigDecimal::add),
          bytesBilled + other.bytesBilled);
    }

    @Override
    public Document document() {
      Document.Builder page = Document.builder().title("Valid. Nothing was run.");
      columns.forEach(
          (source, names) ->
              page.fact(source, names.isEmpty() ? "no columns" : String.join(", ", names)));
      return page.paragraph(
              "BigQuery would process "
                  + (estimated ? "about " : "")
                  + Figures.bytes(bytes)
                  + " and bill "
                  + Figures.bytes(bytesBilled())
                  + (passes == 1
                      ? ""
                      : " to read these columns once. With its queries on a scratch copy, allow "
                          + Figures.bytes(bytesBilled() * passes)
                          + " for the whole job")
                  + dollars.map(price -> ", for $" + Figures.money(price)).orElse("")
                  + "."
                  + (estimated ? " This is an estimate, from a sample of the files." : ""))
          .build();
    }

    @Override
    public Json json() {
      return Json.object()
          .put("dry_run", true)
          .put("columns", columns)
          .put("bytes", bytes)
          .put("bytes_billed", bytesBilled())
          .put("bytes_for_job", bytesBilled() * passes)
          .put("estimated", estimated)
          .putIfPresent("dollars", dollars.orElse(null));
    }
  }

  public DryRun(Cost cost) {
    super(null, null, false, false);
    this.cost = cost;
  }

  public Cost cost() {
    return cost;
  }
}
