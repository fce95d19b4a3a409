package dev.assay.recipe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.step.Feed;
import dev.assay.recipe.step.Input;
import dev.assay.report.Figures;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Values;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tries steps on the first rows of a source, which it keeps loaded. Use it inside {@link Job#read}.
 */
public final class Sketch {
  private static final int ROWS = 2000;
  private final Job job;
  private final Map<SourceSpec, Table> loaded = new HashMap<>();
  private final Map<String, List<Row>> results = new HashMap<>();
  private @Nullable Feed main;

  public Sketch(Job job) {
    this.job = job;
  }

  /** The job behind {@code --preview}: a step's number from 1, or else the last. */
  public static Preview preview(Job job, Path file, Optional<SourceSpec> source, OptionalInt step) {
    Recipe recipe = Recipe.read(job, file, source);
    int steps = recipe.feed().steps().size();
    if (step.isPresent() && (step.getAsInt() < 0 || step.getAsInt() > steps)) {
      throw new AssayException(
          "The recipe has "
              + Figures.count(steps, "step")
              + ", so there is no step "
              + step.getAsInt()
              + ".");
    }
    return job.read(() -> new Sketch(job).preview(recipe, step.orElse(steps)));
  }

  public Preview preview(Recipe recipe, int step) {
    PlainPlan plan = planOf(recipe);
    List<Input> stages =
        plan.stages(recipe.feed().withSteps(recipe.feed().steps().subList(0, step)), "");
    Input after = stages.get(step);
    Input before = stages.get(Math.max(0, step - 1));
    List<Row> olds = rows(plan, before, recipe, Math.max(0, step - 1));
    List<Row> news = rows(plan, after, recipe, step);
    String verb = step == 0 ? "" : recipe.feed().steps().get(step - 1).verb();
    boolean comparable =
        before.numbered()
            && after.numbered()
            && Set.of("set", "cast", "map", "correct", "flatten", "join").contains(verb)
            && (!verb.equals("join") || news.size() <= olds.size());
    Map<Long, Row> byRow = new HashMap<>();
    if (comparable) {
      olds.forEach(row -> byRow.put(row.getLong(Engine.ROW), row));
    }
    List<String> names = plan.shown(after).names();
    List<Preview.Line> lines = new ArrayList<>();
    Set<String> changed = new LinkedHashSet<>();
    for (Row row : news) {
      long position = after.numbered() ? row.getLong(Engine.ROW) : lines.size();
      Row old = byRow.get(position);
      List<@Nullable String> cells = new ArrayList<>();
      Map<Integer, String> was = new TreeMap<>();
      for (String name : names) {
        cells.add(shown(row.get(name)));
        boolean existed = old != null && old.schema().names().contains(name);
        if (old != null
            && (existed
                ? !Objects.equals(old.getString(name), row.getString(name))
                : !row.isNull(name))) {
          was.put(
              cells.size() - 1, existed ? requireNonNullElse(shown(old.get(name)), "NULL") : "");
          changed.add(name);
        }
      }
      lines.add(new Preview.Line(position + 1, cells, was));
    }
    String title =
        step == 0
            ? "The source"
            : "Step " + step + ": " + verb + " " + recipe.feed().steps().get(step - 1).subject();
    return new Preview(
        step,
        title,
        plan.shown(after),
        lines,
        olds.size(),
        news.size(),
        lines.stream().filter(line -> !line.before().isEmpty()).count(),
        List.copyOf(changed),
        rows(plan, stages.get(0), recipe, 0).size() < ROWS);
  }

  /** The sample after all of a recipe's steps, as a table. */
  public Table result(Recipe recipe) {
    PlainPlan plan = planOf(recipe);
    List<Input> stages = plan.stages(recipe.feed(), "");
    return Sql.view("the sample", plan.result(stages.get(stages.size() - 1)))
        .hiding(Engine.ROW::equals);
  }

  private PlainPlan planOf(Recipe recipe) {
    main = recipe.feed();
    return new PlainPlan(
        job,
        (feed, source) -> {
          boolean sampled = feed.place().equals(requireNonNull(main).place());
          // Side tables are read whole, or a join would find no partners.
          Table table = loaded.get(feed.source());
          if (table == null
              || !table.schema().columns().stream()
                  .allMatch(
                      column ->
                          source
                                  .source()
                                  .table()
                                  .schema()
                                  .find(column.name())
                                  .orElseThrow()
                                  .hidden()
                              || column.type().equals(source.type(column.name())))) {
            Query rows = PlainPlan.typed(source, sampled);
            Table first =
                Sql.view(
                    "sample", sampled ? new Query.Ordered(rows, List.of(), (long) ROWS, 0) : rows);
            table =
                job.engine().can(Capability.ROW_ORDER) || !sampled
                    ? job.engines().numbered(List.of(Expr.Star.ALL), first)
                    : job.engine()
                        .materialise(
                            Sql.query(
                                "SELECT *, ROW_NUMBER() OVER () - 1 AS {0} FROM {1}",
                                Sql.column(Engine.ROW), first))
                        .hiding(Engine.ROW::equals);
            loaded.put(feed.source(), table);
            results.clear();
          }
          return Sql.query(
              "SELECT {0} FROM {1}",
              Sql.columns(
                  table.schema().all().stream()
                      .filter(
                          column ->
                              recipe.usesFileName()
                                  || !column.hidden()
                                  || !column.name().equals(Source.FILE_NAME))
                      .map(Column::name)
                      .toList()),
              table);
        });
  }

  private List<Row> rows(PlainPlan plan, Input stage, Recipe recipe, int steps) {
    if (results.size() > 40) {
      results.clear();
    }
    String key =
        recipe.feed().source()
            + " "
            + recipe.usesFileName()
            + recipe.feed().steps().subList(0, steps).stream()
                .map(step -> step.verb() + YamlText.inline(step.node().plain()))
                .toList();
    return results.computeIfAbsent(
        key,
        unused ->
            job.engine()
                .query(
                    plan.around(
                        Sql.query(
                            "SELECT * FROM {0} ORDER BY {1} LIMIT {2}",
                            stage.from(),
                            stage.numbered() ? List.of(Sql.column(Engine.ROW)) : List.of(),
                            ROWS * 5)))
                .list());
  }

  private static @Nullable String shown(@Nullable Object value) {
    return value == null ? null : Values.shown(value);
  }
}
