package dev.assay.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.Engine;
import dev.assay.engine.RemoteEngine;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.source.Source;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.compile.Read;
import dev.assay.sql.function.Dialect;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
      Optional<BigDecimal> dollars)
      implements Report {
    private static final long LEAST_BILLED = 10L << 20;

    public long bytesBilled() {
      return bytes == 0
          ? 0
          : Math.max(
              LEAST_BILLED * Math.max(1, columns.size()), ((bytes - 1) / (1 << 20) + 1) << 20);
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

  DryRun(Cost cost) {
    super(null, null, false, false);
    this.cost = cost;
  }

  public Cost cost() {
    return cost;
  }

  static DryRun of(Query query, Collection<TypedSource> sources, Engine engine, int passes) {
    Set<Read> reads = Sql.compile(query, Dialect.BIGQUERY).reads();
    Map<String, List<String>> columns = new LinkedHashMap<>();
    Optional<RemoteEngine.Estimate> quoted =
        sources.stream().anyMatch(source -> source.source().files().isEmpty())
            ? engine.as(RemoteEngine.class).flatMap(remote -> remote.estimate(query))
            : Optional.empty();
    long bytes = 0;
    for (TypedSource typed : sources) {
      Source source = typed.source();
      List<String> names =
          source.table().schema().names().stream()
              .filter(name -> reads.contains(new Read(source.name(), name)))
              .toList();
      columns.put(source.name(), names);
      if (!source.files().isEmpty() || engine.isLocal()) {
        long rows =
            source.estimatedRows() >= 0
                ? source.estimatedRows()
                : engine
                    .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", source.table()))
                    .single()
                    .getLong("n");
        for (String name : names) {
          bytes += Math.round(rows * meanBytes(typed.type(name), source.sample().cells(name)));
        }
      }
    }
    long read = quoted.map(RemoteEngine.Estimate::bytes).orElse(0L) + bytes;
    return new DryRun(
        new Cost(
            columns,
            read,
            quoted.isEmpty() || bytes > 0,
            passes,
            quoted.map(estimate -> estimate.dollars().apply(read * passes))));
  }

  private static double meanBytes(Type type, List<@Nullable String> cells) {
    int fixed =
        type.is(Kind.BOOL)
            ? 1
            : type.is(Kind.NUMERIC)
                ? 16
                : type.is(Kind.BIGNUMERIC) ? 32 : type.isNumber() || type.isTemporal() ? 8 : 0;
    return cells.stream()
        .mapToInt(cell -> cell == null ? 0 : fixed > 0 ? fixed : 2 + cell.getBytes(UTF_8).length)
        .average()
        .orElse(0);
  }
}
