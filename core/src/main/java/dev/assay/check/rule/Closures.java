package dev.assay.check.rule;

import dev.assay.engine.Engine;
import dev.assay.series.GroupLabels;
import dev.assay.series.TimeAxis;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Placing;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The days on which groups are known to be unusual. One with no group closes them all.
 *
 * @param query each closure's group as text, then its day
 */
record Closures(Engine engine, Query query) {
  private static final String EVERY = "*";

  static Closures of(RuleScope scope, OtherTable table, List<String> by) {
    return new Closures(scope.engine(), Placing.at(table.place(), () -> query(scope, table, by)));
  }

  BiPredicate<GroupLabels, LocalDate> read() {
    Set<List<@Nullable Object>> closed = new HashSet<>();
    engine.stream(query, row -> closed.add(row.values()));
    return (group, day) ->
        closed.contains(key(group.labels(), day))
            || closed.contains(key(Collections.nCopies(group.columns().size(), EVERY), day));
  }

  private static List<Object> key(List<String> group, LocalDate day) {
    List<Object> key = new ArrayList<>(group);
    key.add(day);
    return key;
  }

  private static Query query(RuleScope scope, OtherTable closures, List<String> by) {
    Schema own = closures.open(scope).source().table().schema();
    Map<String, Type> types = new HashMap<>();
    // Read as in the table, so that store 009 stays 009 and never becomes 9.
    by.forEach(name -> own.find(name).ifPresent(column -> types.put(column.name(), Type.STRING)));
    SourceSpec spec = closures.spec();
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
                        ? Sql.literal(EVERY)
                        : Sql.expr(
                            "COALESCE(CAST(SAFE_CAST({0} AS {1}) AS STRING), {0}, {2})",
                            Sql.column(name), scope.schema().require(name, null).type(), EVERY))
            .toList();
    boolean empty = source.source().estimatedRows() == 0;
    Expr day = empty ? Sql.nullOf(Type.DATE) : TimeAxis.find(source, table.schema()).time();
    return Sql.query("SELECT {0}, DATE({1}) FROM {2}", group, day, table);
  }
}
