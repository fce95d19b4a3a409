package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.series.Volume;
import dev.assay.series.VolumeFault;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Each group has about its usual number of rows in each period, known closures aside. */
record VolumeRule(
    RuleSettings settings, SeriesKeys keys, Volume.Period period, Optional<OtherTable> closures)
    implements Rule {
  private static final int SHOWN = 3;

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("volume").allowKeys("by", "time", "per", "except");
    return new VolumeRule(
        settings,
        SeriesKeys.read(node),
        node.find("per").map(per -> per.choice(Volume.Period.class)).orElse(Volume.Period.DAY),
        node.find("except").map(except -> OtherTable.read(except, inputs)));
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    List<String> by = keys.groups(scope);
    Table rows = settings.rowsOf(scope.rows());
    Volume volume = new Volume(scope.engine(), keys.axis(scope), by, period);
    SeriesFaults series = SeriesFaults.of(scope, by);
    Optional<Closures> closed = closures.map(table -> Closures.of(scope, table, by));
    Supplier<TableTest.Result> run =
        () -> {
          Volume.Result all =
              volume.judge(rows, closed.map(Closures::read).orElse((group, day) -> false));
          return new TableTest.Result(
              all.judged(),
              chosen ->
                  faults(
                      scope,
                      volume,
                      series.where(chosen, all.faults(), VolumeFault::group, VolumeFault::period)));
        };
    List<Query> reads = List.of(volume.scan(rows), Sql.query("SELECT * FROM {0}", rows));
    return List.of(
        keys.marking(
            TableTest.of(settings, "volume", reads, run).choosingBy(series.schema()), scope));
  }

  private Faults faults(RuleScope scope, Volume volume, List<VolumeFault> faults) {
    List<Text> each = faults.stream().map(VolumeFault::describe).toList();
    Text sentence =
        Text.format(
            "Unusual volume: {}{}",
            Text.join("; ", each.stream().limit(SHOWN).toList()),
            each.size() > SHOWN ? "; and " + (each.size() - SHOWN) + " more" : "");
    List<Json> details = faults.stream().map(VolumeFault::json).toList();
    return Faults.of(Count.Unit.PERIOD, sentence, each, details)
        .covering(
            rowsOf(scope, volume, faults.stream().filter(fault -> fault.rows() > 0).toList()));
  }

  /** The faults go into a table, since there may be too many for one condition to list. */
  private Expr rowsOf(RuleScope scope, Volume volume, List<VolumeFault> faults) {
    if (faults.isEmpty()) {
      return Sql.FALSE;
    }
    List<Expr> own = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (String name : keys.groups(scope)) {
      own.add(Sql.column(name));
      columns.add(new Column(Symbol.of("group", columns.size()).name(), Type.STRING));
    }
    own.add(volume.start());
    columns.add(new Column(Symbol.of("start").name(), Values.typeOf(faults.get(0).period())));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (VolumeFault fault : faults) {
      List<@Nullable Object> row = new ArrayList<>(fault.group().values());
      row.add(fault.period());
      rows.add(row);
    }
    return Sql.expr(
        "{0} AND {1} IN (SELECT {2} FROM {3})",
        settings.applies(),
        hashOfTexts(own),
        hashOfTexts(Sql.columns(columns.stream().map(Column::name).toList())),
        scope.engine().upload(new Schema(columns), rows));
  }

  /** A cast also drops a column's name, which some engines would hash with its value. */
  private static Expr hashOfTexts(List<Expr> values) {
    return CheckedTable.hash(
        values.stream().map(value -> Sql.expr("CAST({0} AS STRING)", value)).toList());
  }
}
