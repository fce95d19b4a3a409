package dev.assay.recipe;

import dev.assay.destination.Batch;
import dev.assay.destination.Destination;
import dev.assay.destination.EngineText;
import dev.assay.destination.RunStopped;
import dev.assay.destination.VolatileColumns;
import dev.assay.destination.WritePlan;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.recipe.step.Feed;
import dev.assay.report.Figures;
import dev.assay.source.SetAside;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that one run could not use, each whole, with its step and reason. */
final class Rejects {
  private record Group(
      Table table,
      int step,
      String label,
      List<String> columns,
      long rows,
      boolean sourceRows,
      Place place) {}

  /** The step of the rows that the destination rejects. */
  private static final int LATE = 100_000;

  private final Job job;
  private final List<Group> groups = new ArrayList<>();
  private final List<SetAside> damaged = new ArrayList<>();
  private final Map<Feed, Table> sideResults = new HashMap<>();

  Rejects(Job job) {
    this.job = job;
  }

  /** The result of a side table, made once a run, so that its rejects count once. */
  Table resultOf(Feed feed, Supplier<Table> run) {
    Table known = sideResults.get(feed);
    if (known == null) {
      known = run.get();
      sideResults.put(feed, known);
    }
    return known;
  }

  void add(
      Table table,
      int step,
      String label,
      List<String> columns,
      long rows,
      boolean sourceRows,
      Place place) {
    groups.add(new Group(table, step, label, columns, rows, sourceRows, place));
  }

  void addLate(WritePlan.LateRows late, Place place) {
    List<Column> columns = late.rows().schema().columns();
    Query marked =
        Sql.query(
            "SELECT [{0}] AS {1}, {2} AS {3}, {4} AS {5} FROM {6}",
            columns.stream()
                .map(
                    each ->
                        Sql.expr(
                            "IFNULL({0}, '')", EngineText.of(Sql.column(each.name()), each.type())))
                .toList(),
            Ledger.CELLS,
            "late: " + late.column() + " is below the high mark",
            Ledger.REASON,
            2 * LATE + 1,
            Ledger.FATE,
            late.rows());
    add(
        Sql.view("late", marked),
        LATE,
        "destination",
        late.rows().schema().names(),
        late.count(),
        false,
        place);
  }

  void addDamaged(Source source) {
    damaged.addAll(source.reading().damaged());
  }

  long count() {
    return groups.stream().mapToLong(Group::rows).sum() + damaged.size();
  }

  /** The stop for a run that has rejects and nowhere to put them. */
  RunStopped stop() {
    String advice = " Fix the data, or add rejects: {path: rejects.csv} to set such rows aside.";
    if (!damaged.isEmpty()) {
      return new RunStopped(
          new Place(damaged.get(0).file(), (int) damaged.get(0).line(), 0),
          Figures.count(damaged.size(), "line is", "lines are")
              + " damaged, starting here: "
              + damaged.get(0).reason()
              + "."
              + advice);
    }
    Group first =
        groups.stream()
            .filter(group -> group.rows() > 0)
            .min(Comparator.comparingInt(Group::step))
            .orElseThrow();
    if (first.step() == LATE) {
      return new RunStopped(
          first.place(),
          Figures.count(first.rows(), "row is", "rows are")
              + " late: new or changed, and below the destination's high mark. Set late: load or late: skip, give a lookback, or add rejects: {path: rejects.csv}.");
    }
    Row row =
        job.engine()
            .query(
                Sql.query(
                    "SELECT * FROM {0} ORDER BY `row` LIMIT 1",
                    select(first, List.of(), Schema.of())))
            .single();
    return new RunStopped(
        first.place(),
        (first.step() == 0 ? "Reading the source" : "Step " + first.label())
            + " rejects "
            + Figures.count(first.rows(), "row")
            + ", starting with "
            + (row.isNull("row") ? "one" : "row " + row.getLong("row"))
            + ": "
            + row.getString("reason")
            + "."
            + advice);
  }

  /**
   * All of them, in the order of the source. Each has the columns that it had when it was rejected.
   */
  Batch batch(List<String> sourceColumns, Destination.Mode mode, VolatileColumns varying) {
    Map<String, String> names = new LinkedHashMap<>();
    Stream.concat(
            groups.stream().flatMap(group -> group.columns().stream()),
            groups.isEmpty() ? sourceColumns.stream() : Stream.empty())
        .forEach(name -> names.putIfAbsent(Schema.key(name), name));
    List<String> columns = List.copyOf(names.values());
    Schema taken = new Schema(columns.stream().map(name -> new Column(name, Type.STRING)).toList());
    Table lines =
        job.engine()
            .upload(
                Schema.of(new Column("reason", Type.STRING), new Column("text", Type.STRING)),
                damaged.stream()
                    .map(
                        line ->
                            List.of(
                                line.file() + ":" + line.line() + ": " + line.reason(),
                                line.text()))
                    .toList());
    List<Query> parts =
        groups.stream()
            .map(group -> select(group, columns, taken))
            .collect(Collectors.toCollection(ArrayList::new));
    List<Expr> cells =
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> Sql.as(i == 0 ? Sql.column("text") : Sql.nullOf(Type.STRING), columns.get(i)))
            .toList();
    parts.add(
        Sql.query(
            "SELECT {0}, '0' AS {1}, reason AS {2}, CAST(NULL AS INT64) AS {3} FROM {4}",
            cells, own("step", taken), own("reason", taken), own("row", taken), lines));
    Table all =
        Sql.view(
            "rejects",
            Sql.query(
                "SELECT *, IFNULL({1}, {2}) AS {3} FROM {0}",
                Sql.unionAll(parts), own("row", taken), 1L << 45, Sql.column(Engine.ROW)));
    Set<String> moving = new HashSet<>(varying.columns());
    // Where inputs may overlap, a row that has moved in its file is still the same row.
    if (mode != Destination.Mode.APPEND) {
      moving.add(Schema.key(taken.unused("row")));
    }
    return new Batch(
        all.hiding(Engine.ROW::equals),
        count(),
        false,
        new VolatileColumns(moving, Set.of()),
        Sql.FALSE);
  }

  private static Query select(Group group, List<String> columns, Schema taken) {
    List<String> keys = group.columns().stream().map(Schema::key).toList();
    List<Expr> cells =
        columns.stream()
            .map(
                name ->
                    Sql.as(
                        keys.contains(Schema.key(name))
                            ? Sql.expr(
                                "NULLIF({0}[SAFE_OFFSET({1})], '')",
                                Ledger.CELLS, keys.indexOf(Schema.key(name)))
                            : Sql.nullOf(Type.STRING),
                        name))
            .toList();
    Expr row =
        group.sourceRows() && group.table().schema().find(Engine.ROW).isPresent()
            ? Sql.expr("{0} + 1", Sql.column(Engine.ROW))
            : Sql.nullOf(Type.INT64);
    return Sql.query(
        "SELECT {0}, {1} AS {2}, {3} AS {4}, {5} AS {6} FROM {7} WHERE {8} = {9}",
        cells,
        group.label(),
        own("step", taken),
        Ledger.REASON,
        own("reason", taken),
        row,
        own("row", taken),
        group.table(),
        Ledger.FATE,
        2 * group.step() + 1);
  }

  private static Expr own(String name, Schema taken) {
    return Sql.column(taken.unused(name));
  }
}
