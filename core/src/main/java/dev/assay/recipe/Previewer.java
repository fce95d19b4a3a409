package dev.assay.recipe;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.Capability;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.privacy.Privacy;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlainQuery;
import dev.assay.recipe.plan.PlannedColumn;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.plan.SourceRows;
import dev.assay.recipe.step.StepInput;
import dev.assay.report.Figures;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tries steps on the first rows of a source, which it keeps loaded. Use it inside {@link Job#read}.
 */
public final class Previewer {
  private static final int ROWS = 2000;
  private static final int MOST_RESULTS = 40;
  private static final int MOST_PREVIEWS = 6;

  /** A source as it was typed when it was loaded. */
  private record Loaded(
      SourceSpec spec,
      boolean sampled,
      List<String> columns,
      List<Type> types,
      boolean withFileName) {}

  private final Job job;
  private final Map<Loaded, Table> loaded = new HashMap<>();
  private final Map<List<Object>, List<Row>> results = latest(MOST_RESULTS);
  private final Map<List<Object>, Preview> previews = latest(MOST_PREVIEWS);

  public Previewer(Job job) {
    this.job = job;
  }

  private static <T> Map<List<Object>, T> latest(int most) {
    return new LinkedHashMap<>(most, 1, true) {
      @Override
      protected boolean removeEldestEntry(Map.Entry<List<Object>, T> eldest) {
        return size() > most;
      }
    };
  }

  /** The job behind {@code --preview}: a step's number from 1, or else the last. */
  public static Preview preview(Job job, Path file, Optional<SourceSpec> source, OptionalInt step) {
    Recipe recipe = Recipe.read(job, file, source);
    int steps = recipe.pipeline().steps().size();
    int wanted = step.orElse(steps);
    if (wanted < 0 || wanted > steps) {
      throw new AssayException(
          "The recipe has "
              + Figures.count(steps, "step")
              + ", so there is no step "
              + wanted
              + ".");
    }
    return job.read(() -> new Previewer(job).preview(recipe, wanted));
  }

  public Preview preview(Recipe recipe, int step) {
    Recipe first = recipe.firstSteps(step);
    Preview known = previews.get(keyOf(first));
    if (known != null) {
      return known;
    }
    PipelinePlan plan = planOf(first);
    Preview made = preview(plan, Math.max(0, step - 1));
    if (plan.volatility().isStable()) {
      previews.put(keyOf(first), made);
    }
    return made;
  }

  /**
   * The rows after the last step, for half the work: they need not be compared with those before
   * it.
   */
  public Preview outcome(Recipe recipe) {
    Preview known = previews.get(keyOf(recipe));
    return known != null ? known : preview(planOf(recipe), recipe.pipeline().steps().size());
  }

  private static List<Object> keyOf(Recipe recipe) {
    return List.of(recipe.pipeline().source(), recipe.pipeline().actions());
  }

  /** What depends on the clock or on chance is worked out afresh each time. */
  private PipelinePlan planOf(Recipe recipe) {
    PipelinePlan plan = RecipePlan.of(job, recipe).pipeline();
    if (!plan.volatility().isStable()) {
      results.clear();
    }
    return plan;
  }

  /**
   * Takes the types of all rows, if those of the first are not the ones that a run has found. It
   * says whether it did, which takes a scan.
   */
  public boolean retype(Recipe recipe, Schema inARun) {
    boolean differ =
        RecipePlan.of(job, recipe).pipeline().start().schema().columns().stream()
            .anyMatch(
                own ->
                    inARun
                        .find(own.name())
                        .filter(found -> !found.type().sameAs(own.type()))
                        .isPresent());
    if (!differ || !job.catalog().open(recipe.pipeline().source()).verifyAll()) {
      return false;
    }
    results.clear();
    previews.clear();
    return true;
  }

  /** The columns that a recipe's steps give, for which no row is read. */
  public List<String> columns(Recipe recipe) {
    return RecipePlan.of(job, recipe).pipeline().result().schema().names();
  }

  /** The rows after all of a plan's steps, compared with those after so many. */
  private Preview preview(PipelinePlan plan, int before) {
    int step = plan.steps().size();
    PlainQuery query = onSample(plan);
    List<Row> olds = rows(plan, query, before);
    List<Row> news = rows(plan, query, step);
    Optional<PlannedStep> last =
        step == 0 ? Optional.empty() : Optional.of(plan.steps().get(step - 1));
    boolean numbered = query.last().numbered();
    Map<Long, Row> byRow = new HashMap<>();
    if (numbered && before < step && last.filter(PlannedStep::keepsRows).isPresent()) {
      olds.forEach(row -> byRow.put(row.getLong(Symbol.ROW), row));
    }
    Schema shown = new Schema(plan.result().schema().columns());
    Set<String> written = last.map(Previewer::computed).orElse(Set.of());
    List<Preview.Line> lines = new ArrayList<>();
    for (Row row : news) {
      long position = numbered && keepsRows(plan) ? row.getLong(Symbol.ROW) : lines.size();
      Row old = numbered ? byRow.get(row.getLong(Symbol.ROW)) : null;
      lines.add(line(position, row, old, shown.names(), written));
    }
    long sampled = rows(plan, query, 0).size();
    boolean whole = sampled < ROWS && news.size() < Preview.MOST_ROWS;
    return new Preview(
        step,
        last.map(each -> "Step " + step + ": " + each.step().verb() + " " + each.step().subject())
            .orElse("The source"),
        shown,
        lines,
        olds.size(),
        news.size(),
        lines.stream().filter(line -> !line.before().isEmpty()).count(),
        lines.stream()
            .flatMap(line -> line.before().keySet().stream())
            .distinct()
            .map(shown.names()::get)
            .toList(),
        last.map(Previewer::turnedToText).orElse(List.of()),
        whole,
        sampled,
        sampled == ROWS && plan.steps().stream().anyMatch(PlannedStep::combinesRows),
        Privacy.ofSources(job.catalog().sources()));
  }

  /**
   * Whether a row's number is still that in the source. After a step that makes new rows it only
   * orders them.
   */
  private static boolean keepsRows(PipelinePlan plan) {
    return plan.steps().stream().allMatch(PlannedStep::keepsRows);
  }

  private static List<String> turnedToText(PlannedStep step) {
    return step.after().schema().columns().stream()
        .filter(column -> column.type().is(Type.Kind.STRING))
        .map(Column::name)
        .filter(
            name ->
                step.before()
                    .schema()
                    .find(name)
                    .filter(old -> old.type().isOrderable() && !old.type().is(Type.Kind.STRING))
                    .isPresent())
        .toList();
  }

  /** The columns that a step gives other cells. A new name alone changes none. */
  private static Set<String> computed(PlannedStep step) {
    return step.writes().stream()
        .filter(
            name ->
                step.after()
                    .find(name)
                    .flatMap(PlannedColumn::copyOf)
                    .flatMap(step::successor)
                    .filter(name::equals)
                    .isEmpty())
        .collect(Collectors.toSet());
  }

  private static Preview.Line line(
      long position, Row row, @Nullable Row old, List<String> names, Set<String> written) {
    List<@Nullable String> cells = new ArrayList<>();
    Map<Integer, String> was = new TreeMap<>();
    for (String name : names) {
      if (old != null && written.contains(name)) {
        boolean existed = old.schema().find(name).isPresent();
        if (existed
            ? !Objects.equals(old.getString(name), row.getString(name))
            : !row.isNull(name)) {
          was.put(cells.size(), existed ? requireNonNullElse(shown(old.get(name)), "NULL") : "");
        }
      }
      cells.add(shown(row.get(name)));
    }
    return new Preview.Line(position + 1, cells, was);
  }

  /**
   * The sample after all of a recipe's steps, as a table whose rows are numbered as in a preview.
   */
  public Table result(Recipe recipe) {
    PipelinePlan plan = RecipePlan.of(job, recipe).pipeline();
    PlainQuery query = onSample(plan);
    String rows =
        query.last().numbered() && !keepsRows(plan)
            ? "SELECT * REPLACE (ROW_NUMBER() OVER (ORDER BY $row) - 1 AS $row) FROM {0}"
            : "SELECT * FROM {0}";
    Set<String> hidden = Set.copyOf(query.last().hidden());
    return Sql.view("the sample", query.around(Sql.query(rows, query.last().from())))
        .hiding(name -> Symbol.isInternal(name) || hidden.contains(name));
  }

  /** Side tables are read whole, or a join would find no partners. */
  private PlainQuery onSample(PipelinePlan plan) {
    return new PlainQuery(
        plan, source -> source.stage(table(source, source.equals(plan.source())), Sql::column));
  }

  private Table table(SourceRows source, boolean sampled) {
    List<Type> types = source.columns().stream().map(source.typed()::type).toList();
    return loaded.computeIfAbsent(
        new Loaded(source.spec(), sampled, source.columns(), types, source.withFileName()),
        unused -> load(source, sampled));
  }

  private Table load(SourceRows source, boolean sampled) {
    results.clear();
    previews.clear();
    Query all = source.stage().query(List.of());
    Query rows = Sql.keepingText(sampled ? all.limited(ROWS) : all, source.columns());
    if (job.engine().can(Capability.ROW_ORDER)) {
      return job.engines().embedded().materialiseInOrder(rows);
    }
    return job.engine()
        .materialise(
            sampled && !source.raw().schema().has(Symbol.ROW)
                ? Sql.query("SELECT *, ROW_NUMBER() OVER () - 1 AS $row FROM {0}", rows)
                : rows);
  }

  private List<Row> rows(PipelinePlan plan, PlainQuery query, int steps) {

    StepInput stage = query.after(steps);
    return results.computeIfAbsent(
        List.of(
            plan.source().spec(),
            plan.start().schema(),
            plan.pipeline().firstSteps(steps).actions()),
        unused ->
            job.engine()
                .query(
                    query.around(
                        Sql.query(
                            "SELECT * FROM {0} ORDER BY {1} LIMIT {2}",
                            stage.from(),
                            stage.numbered() ? List.of(Symbol.ROW.column()) : List.of(),
                            Preview.MOST_ROWS)))
                .list());
  }

  private static @Nullable String shown(@Nullable Object value) {
    return value == null ? null : Values.shown(value);
  }
}
