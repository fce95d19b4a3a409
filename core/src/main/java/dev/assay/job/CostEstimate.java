package dev.assay.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.RemoteEngine;
import dev.assay.session.DryRun;
import dev.assay.source.Source;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what a query would read, from the engine or from a sample of local files. */
final class CostEstimate {
  private CostEstimate() {}

  static DryRun.Cost of(Query query, Collection<TypedSource> sources, Engine engine, int passes) {
    Set<Read> reads = Sql.reads(query);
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
      if (!source.files().isEmpty() || engine.can(Capability.CHEAP_QUERIES)) {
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
    return new DryRun.Cost(
        columns,
        read,
        quoted.isEmpty() || bytes > 0,
        passes,
        quoted.map(estimate -> estimate.dollars().apply(read * passes)));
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
