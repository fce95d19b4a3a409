package dev.assay.recipe;

import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.job.Job;
import dev.assay.recipe.step.Feed;
import dev.assay.recipe.step.Input;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.report.Figures;
import dev.assay.source.Source;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A recipe as one query, with a named CTE for each step. Rows that leave are simply gone. */
final class PlainPlan implements Input.Others {
  /**
   * The query that starts a feed. It has the column {@link Engine#ROW} if its rows are numbered.
   */
  interface Start {
    Query of(Feed feed, TypedSource source);
  }

  static final String NO_FILE_ORDER =
      "A table has no file order, so the other columns decide which row stays. Give the dedupe an order_by.";

  private final Job job;
  private boolean ownsFileName;
  private final Start start;
  private final List<Query.Cte> tables = new ArrayList<>();
  private final Set<String> names = new HashSet<>(Set.of("input", "source"));

  PlainPlan(Job job, Start start) {
    this.job = job;
    this.start = start;
  }

  /** The typed rows of a source, less those that do not fit a declared type. */
  static Query typed(TypedSource source, boolean withFileName) {
    Table raw = source.source().table();
    return Sql.query(
        "SELECT {0} FROM {1} WHERE {2}",
        Intake.typedItems(source, withFileName),
        raw,
        Sql.and(
            raw.schema().names().stream()
                .flatMap(name -> source.misfit(name).stream())
                .map(misfit -> Sql.expr("NOT {0}", misfit))
                .toList()));
  }

  /** The result after each step of a feed, the first being its source. */
  List<Input> stages(Feed feed, String prefix) {
    TypedSource source = YamlNode.placing(feed.place(), () -> job.catalog().open(feed.source()));
    ownsFileName |= source.source().ownsFileName();
    List<Input> stages =
        new ArrayList<>(
            List.of(
                add(
                    prefix.isEmpty() ? "source_rows" : prefix + "_rows",
                    start.of(feed, source),
                    "")));
    for (Step step : feed.steps()) {
      int index = stages.size() - 1;
      // Inferring a number and printing it again would turn version 1.2 into 1.20. This failure has
      // the column read as written.
      List<String> rewritten =
          step.columnsMadeText().stream()
              .filter(column -> source.isInferred(column) && feed.leavesAlone(column, index))
              .toList();
      if (!rewritten.isEmpty()) {
        throw new SqlException(
            new Spot(step.place()),
            "Declare " + Figures.list(rewritten) + " STRING in the source's types.",
            rewritten);
      }
      Input input = stages.get(index);
      String name = (prefix.isEmpty() ? "step" : prefix) + "_" + stages.size() + "_" + step.verb();
      stages.add(
          YamlNode.placing(
              step.place(),
              () ->
                  add(
                      name,
                      query(feed.action(index, source).plan(input), input),
                      step.reliesOnFileOrder()
                          ? (step.why() + " " + NO_FILE_ORDER).strip()
                          : step.why())));
    }
    return stages;
  }

  @Override
  public Input read(Feed feed) {
    List<Input> stages = stages(feed, RecipeCompiler.tableName(feed.source()));
    return stages.get(stages.size() - 1);
  }

  @Override
  public Rows ask(Query query) {
    return job.engine().query(around(query));
  }

  /** A query that can name the CTEs so far. */
  Query around(Query body) {
    return new Query.With(false, List.copyOf(tables), body);
  }

  /** A stage's columns, without the file's name unless a step has copied it. */
  Schema shown(Input stage) {
    List<Column> columns = stage.schema().columns();
    return new Schema(
        columns.stream()
            .filter(
                column ->
                    ownsFileName
                        || columns.size() == 1
                        || !column.name().equalsIgnoreCase(Source.FILE_NAME))
            .toList());
  }

  Query result(Input stage) {
    Schema shown = shown(stage);
    List<String> extra =
        stage.schema().names().stream().filter(name -> !shown.names().contains(name)).toList();
    return around(
        Sql.query(
            "SELECT {0} FROM {1}",
            new Expr.Star(null, extra, List.of(), List.of(), Spot.NONE), stage.from()));
  }

  private static Query query(Stage stage, Input input) {
    if (!(stage instanceof Stage.PerRow rows)) {
      return ((Stage.Rebuilt) stage).query();
    }
    List<Expr> conditions = new ArrayList<>(rows.keep().stream().toList());
    rows.rejections().forEach(rejection -> conditions.add(opposite(rejection.when())));
    List<Expr> items = new ArrayList<>(rows.items());
    if (input.numbered() && items.stream().noneMatch(Expr.Star.class::isInstance)) {
      items.add(Sql.column(Engine.ROW));
    }
    Expr all = conditions.isEmpty() ? null : Sql.and(conditions);
    boolean windowed =
        all != null
            && rows.looksAround()
            && Sql.text(all).contains(") OVER ")
            && Sql.analyse(all, withRow(input)).windows();
    return new Query.Select(
        false,
        Query.Shape.COLUMNS,
        items,
        rows.from(),
        windowed ? null : all,
        List.of(),
        false,
        null,
        windowed ? all : null,
        Map.of(),
        Spot.NONE);
  }

  private static Schema withRow(Input input) {
    return new Schema(
        Stream.concat(input.schema().all().stream(), Stream.of(new Column(Engine.ROW, Type.INT64)))
            .toList());
  }

  private static Expr opposite(Expr condition) {
    if (!(condition instanceof Expr.Call not && not.name().equals("$NOT"))) {
      return Sql.expr("NOT {0}", condition);
    }
    return not.arguments().get(0) instanceof Expr.Call test && test.name().equals("$IS_TRUE")
        ? test.arguments().get(0)
        : not.arguments().get(0);
  }

  private Input add(String wanted, Query query, String why) {
    String name = wanted;
    for (int copy = 2; !names.add(Schema.key(name)); copy++) {
      name = wanted + "_" + copy;
    }
    tables.add(new Query.Cte(name, query, why));
    From from = new From.Named(name, null, Catalog.EMPTY, Spot.NONE);
    Schema all = Sql.schemaOf(around(Sql.query("SELECT * FROM {0}", from)));
    return new Input(
        from,
        new Schema(
            all.columns().stream().filter(column -> !column.name().equals(Engine.ROW)).toList()),
        all.find(Engine.ROW).isPresent(),
        false,
        this);
  }
}
