package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.Row;
import dev.assay.series.TimeAxis;
import dev.assay.series.Volume;
import dev.assay.series.VolumeFault;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each group has about its usual number of rows in each period, known closures aside. */
record VolumeRule(Terms terms, YamlNode node) implements Rule {
  VolumeRule {
    node.allowKeys("by", "time", "per", "except");
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    SeriesKeys keys = new SeriesKeys(node);
    List<String> by = keys.by(scope);
    Table rows = terms.rowsOf(scope.rows());
    Volume volume =
        new Volume(
            scope.job().engine(),
            keys.axis(scope),
            by,
            node.find("per").map(per -> per.choice(Volume.Period.class)).orElse(Volume.Period.DAY));
    Optional<Query> closures =
        node.find("except")
            .map(except -> except.placing(() -> closures(scope, except.source(), by)));
    return List.of(
        new TableTest(
            terms,
            "volume",
            List.of(volume.scan(rows), Sql.query("SELECT * FROM {0}", rows)),
            Optional.of(SeriesFaults.of(scope, by)),
            () -> {
              Set<List<@Nullable Object>> closed =
                  closures
                      .map(
                          query ->
                              scope.job().engine().query(query).stream()
                                  .map(Row::values)
                                  .collect(Collectors.toSet()))
                      .orElse(Set.of());
              Volume.Result result =
                  volume.judge(
                      rows,
                      (group, day) ->
                          closed.contains(key(group.labels(), day))
                              || closed.contains(
                                  key(Collections.nCopies(group.columns().size(), "*"), day)));
              return chosen -> outcome(result.judged(), Rule.among(result.faults(), chosen));
            }));
  }

  private Outcome outcome(long judged, List<VolumeFault> faults) {
    return new Outcome(
        judged,
        faults.size(),
        "Unusual volume: "
            + faults.stream()
                .limit(3)
                .map(fault -> fault.describe().toString())
                .collect(joining("; "))
            + (faults.size() > 3 ? "; and " + (faults.size() - 3) + " more" : ""),
        faults.stream().map(VolumeFault::json).toList(),
        Optional.of(
            Sql.and(
                List.of(
                    terms.applies(),
                    Sql.or(
                        faults.stream()
                            .filter(fault -> fault.rows() > 0)
                            .limit(500)
                            .map(VolumeFault::where)
                            .toList())))));
  }

  private static List<Object> key(Collection<String> group, LocalDate day) {
    List<Object> key = new ArrayList<>(group);
    key.add(day);
    return key;
  }

  /** Each closure's group as text, then its day. One with no group closes them all. */
  private static Query closures(Scope scope, SourceSpec spec, List<String> by) {
    Schema own = scope.job().catalog().open(spec).source().table().schema();
    Map<String, Type> types = new HashMap<>();
    // Read as in the table, so that store 009 stays 009 and never becomes 9.
    by.forEach(name -> own.find(name).ifPresent(column -> types.put(column.name(), Type.STRING)));
    TypedSource source =
        scope.job().catalog().open(spec.withOptions(spec.options().with(Map.of("types", types))));
    if (!by.isEmpty() && types.isEmpty() && own.columns().size() > 2) {
      own.require(by.get(0), null);
    }
    Table table = source.table();
    List<Expr> group =
        by.stream()
            .map(
                name ->
                    own.find(name).isEmpty()
                        ? Sql.literal("*")
                        : Sql.expr(
                            "IFNULL(CAST(SAFE_CAST({0} AS {1}) AS STRING), IF({0} IS NULL, '*', {0}))",
                            Sql.column(name), scope.rows().schema().require(name, null).type()))
            .toList();
    boolean empty = source.source().estimatedRows() == 0;
    return Sql.query(
        "SELECT {0}, DATE({1}) FROM {2}",
        group, empty ? Sql.nullOf(Type.DATE) : TimeAxis.find(source, table.schema()).time(), table);
  }
}
