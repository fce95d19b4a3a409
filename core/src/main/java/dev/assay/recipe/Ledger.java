package dev.assay.recipe;

import static java.util.Objects.requireNonNull;

import dev.assay.destination.Batch;
import dev.assay.destination.EngineText;
import dev.assay.destination.RunStopped;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.step.Feed;
import dev.assay.recipe.step.Input;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.source.Source;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs a feed with every row accounted for. A row that leaves is marked with its fate and carried
 * along, untouched, so that many steps share one scan. The rows are stored and counted only where a
 * step must not see the marked ones, and at the end.
 */
final class Ledger implements Input.Others {

  static final String PREFIX = "assay__";
  static final Expr FATE = Sql.column(PREFIX + "fate");
  static final Expr REASON = Sql.column(PREFIX + "reason");
  static final Expr CELLS = Sql.column(PREFIX + "cells");
  private static final int PASSES = 4;
  private static final Set<String> REREADING =
      Set.of("dedupe", "join", "union", "aggregate", "unnest", "sql", "correct");
  private static final String GROUP = PREFIX + "group";
  private static final long ALIVE = 1_000_000;
  private static final Expr IS_ALIVE = Sql.expr("{0} = {1}", FATE, ALIVE);

  private final Job job;
  private final Recipe recipe;
  private final Feed feed;
  private final Rejects rejects;
  private final boolean main;
  private final List<StepAccount> accounts = new ArrayList<>();
  private final List<OpenStep> open = new ArrayList<>();
  private final Map<Integer, List<String>> rejecting = new HashMap<>();
  private final TypedSource typed;
  private final Unsteady unsteady = new Unsteady();
  private Table rows;
  private Optional<String> amount = Optional.empty();
  private boolean someMayHaveLeft;
  private boolean sorted = true;
  private boolean sourceRows = true;
  private int marks;

  Ledger(Job job, Recipe recipe, Feed feed, Rejects rejects) {
    this.job = job;
    job.costs()
        .expectPasses(
            PASSES
                + 2
                    * (int)
                        feed.steps().stream()
                            .filter(step -> REREADING.contains(step.verb()))
                            .count());
    this.recipe = recipe;
    this.feed = feed;
    this.rejects = rejects;
    main = feed.equals(recipe.feed());
    typed = job.catalog().open(feed.source());
    Table raw = typed.source().table();
    Intake intake = Intake.of(typed, main && recipe.usesFileName());
    List<Expr> items = new ArrayList<>(Sql.columns(intake.kept()));
    items.addAll(
        fateItems(0, intake.misfits(), Optional.empty(), raw.schema(), intake::written, true));
    rows = Sql.view(raw.name(), Sql.query("SELECT {0} FROM {1}", items, intake.rows()));
    note(0, "read", raw.name(), Map.of(), Optional.empty());
  }

  Batch run() {
    for (int i = 0; i < feed.steps().size(); i++) {
      apply(i + 1, feed.steps().get(i));
    }
    settle();
    Source source = typed.source();
    rejects.addDamaged(source);
    List<Expr> items =
        new ArrayList<>(
            Sql.columns(
                schema().names().stream()
                    .filter(
                        name ->
                            !name.equals(Source.FILE_NAME)
                                || !recipe.usesFileName()
                                || source.ownsFileName())
                    .toList()));
    if (isNumbered()) {
      items.add(Sql.column(Engine.ROW));
    }
    return new Batch(
        Sql.view("the result", Sql.query("SELECT {0} FROM {1}", items, rows))
            .hiding(Engine.ROW::equals),
        accounts.get(accounts.size() - 1).counts().rowsOut(),
        sorted && job.engine().can(Capability.ROW_ORDER),
        unsteady.volatility(),
        Sql.TRUE);
  }

  List<StepAccount> accounts() {
    return accounts;
  }

  @Override
  public Input read(Feed other) {
    Table table =
        rejects.resultOf(other, () -> new Ledger(job, recipe, other, rejects).run().table());
    Table whole =
        Sql.view(
            table.name(),
            Sql.query(
                "SELECT {0} FROM {1}",
                Sql.columns(table.schema().all().stream().map(Column::name).toList()), table));
    return new Input(
        new From.Bound(whole, null),
        new Schema(table.schema().columns()),
        table.schema().find(Engine.ROW).isPresent(),
        true,
        this);
  }

  @Override
  public Rows ask(Query query) {
    return job.engine().query(query);
  }

  private Schema schema() {
    return new Schema(
        rows.schema().columns().stream().filter(column -> !isMark(column.name())).toList());
  }

  private static boolean isMark(String name) {
    return name.startsWith(PREFIX) || name.equals(Engine.ROW);
  }

  private boolean isNumbered() {
    return rows.schema().find(Engine.ROW).isPresent();
  }

  private Stage plan(int number) {
    return feed.action(number - 1, typed)
        .plan(new Input(new From.Bound(rows, null), schema(), isNumbered(), true, this));
  }

  private void apply(int number, Step step) {
    Stage stage = plan(number);
    if (!(stage instanceof Stage.PerRow each) || each.looksAround()) {
      settle();
      stage = plan(number);
      sorted = false;
    }
    for (Stage.Guard guard : stage.guards()) {
      Rows trouble =
          guard.suspicion().filter(query -> ask(query).isEmpty()).isPresent()
              ? null
              : ask(guard.trouble());
      if (trouble != null && !trouble.isEmpty()) {
        throw new RunStopped(
            step.place(), "Step " + number + ": " + guard.problem().apply(trouble));
      }
    }
    if (stage instanceof Stage.PerRow each) {
      unsteady.note(step, each, schema());
      perRow(number, step, each);
      return;
    }
    Table input = rows;
    rows =
        Sql.view(
            rows.name(),
            Sql.query(
                "SELECT *, {0} FROM {1}",
                fateItems(number, List.of(), Optional.empty(), schema(), Sql::column, true),
                ((Stage.Rebuilt) stage).query()));
    sorted = !isNumbered();
    sourceRows = false;
    amount = Optional.empty();
    note(number, step.verb(), step.subject(), Map.of(), Optional.empty());
    if (step.verb().equals("sql")) {
      noteNulls(input);
    }
  }

  /** A query's rows cannot be traced, so its NULLs are set against those of its input. */
  private void noteNulls(Table input) {
    List<String> shared =
        schema().names().stream().filter(name -> input.schema().find(name).isPresent()).toList();
    if (shared.isEmpty()) {
      return;
    }
    Row before =
        ask(Sql.query(
                "SELECT {0} FROM {1}",
                shared.stream()
                    .map(name -> Sql.expr("COUNTIF({0} IS NULL)", Sql.column(name)))
                    .toList(),
                input))
            .single();
    List<Expr> items = new ArrayList<>(List.of(Expr.Star.ALL));
    Map<String, OpenStep.Nulls> nulls = new LinkedHashMap<>();
    for (String name : shared) {
      nulls.put(
          name,
          new OpenStep.Nulls(
              mark(Sql.expr("{0} IS NULL", Sql.column(name)), items),
              (Long) requireNonNull(before.get(nulls.size()))));
    }
    rows = Sql.view(rows.name(), Sql.query("SELECT {0} FROM {1}", items, rows));
    OpenStep last = open.remove(open.size() - 1);
    open.add(
        new OpenStep(
            last.step(), last.verb(), last.subject(), rows, amount, nulls, Optional.empty()));
  }

  private void perRow(int number, Step step, Stage.PerRow stage) {
    List<Expr> fate =
        fateItems(number, stage.rejections(), stage.keep(), schema(), Sql::column, false);
    boolean starred = stage.items().get(0) instanceof Expr.Star;
    List<Expr> items = new ArrayList<>();
    for (Expr item : stage.items()) {
      items.add(
          item instanceof Expr.Star star
              ? new Expr.Star(
                  star.of(),
                  Stream.concat(
                          star.except().stream(),
                          fate.stream().map(mark -> ((Expr.Alias) mark).name()))
                      .toList(),
                  star.replace().stream().map(this::ifAlive).toList(),
                  List.of(),
                  star.spot())
              : ifAlive((Expr.Alias) item));
    }
    if (starred) {
      items.addAll(fate);
    } else {
      for (String mark : rows.schema().names()) {
        if (isMark(mark)) {
          items.add(
              fate.stream()
                  .filter(item -> ((Expr.Alias) item).name().equals(mark))
                  .findFirst()
                  .orElse(Sql.column(mark)));
        }
      }
    }
    Map<String, String> filled = new LinkedHashMap<>();
    stage.filled().forEach((column, had) -> filled.put(column, mark(had, items)));
    Optional<String> unmatched = stage.unmatched().map(test -> mark(test, items));
    rows = Sql.view(rows.name(), Query.Select.of(items, stage.from(), null, List.of()));
    someMayHaveLeft |= !fate.isEmpty();
    sourceRows &= !stage.renumbers();
    // Rows that a join has added come with no marks.
    if (stage.renumbers()) {
      rows =
          Sql.view(
              rows.name(),
              Sql.query("SELECT * REPLACE (IFNULL({0}, {1}) AS {0}) FROM {2}", FATE, ALIVE, rows));
    }
    boolean onlyRenamed =
        step.verb().equals("rename")
            && recipe.measure().filter(measure -> measure.fits(schema())).isEmpty();
    if (!onlyRenamed && !stage.items().equals(List.of(Expr.Star.ALL))) {
      amount = Optional.empty();
    }
    note(number, step.verb(), step.subject(), filled, unmatched);
  }

  /** The marks that say whether a row leaves at this step, why, and what it then held. */
  private List<Expr> fateItems(
      int step,
      List<Stage.Rejection> rejections,
      Optional<Expr> keep,
      Schema held,
      Function<String, Expr> cell,
      boolean first) {
    List<Expr> fates = new ArrayList<>();
    List<Expr> reasons = new ArrayList<>();
    if (someMayHaveLeft && !first) {
      fates.addAll(List.of(Sql.expr("NOT {0}", IS_ALIVE), FATE));
      reasons.addAll(List.of(Sql.expr("NOT {0}", IS_ALIVE), REASON));
    }
    for (Stage.Rejection rejection : rejections) {
      fates.addAll(List.of(rejection.when(), Sql.literal(2 * step + 1)));
      reasons.addAll(List.of(rejection.when(), rejection.reason()));
    }
    keep.ifPresent(
        condition ->
            fates.addAll(List.of(Sql.expr("{0} IS NOT TRUE", condition), Sql.literal(2 * step))));
    List<Expr> items = new ArrayList<>();
    if (first || keep.isPresent() || !rejections.isEmpty()) {
      items.add(Sql.as(Sql.caseWhen(fates, Sql.literal(ALIVE)), PREFIX + "fate"));
    }
    if (!first && rejections.isEmpty()) {
      return items;
    }
    Expr none = Sql.nullOf(Type.array(Type.STRING));
    Expr cells =
        Sql.expr(
            "IF({0}, [{1}], NULL)",
            Sql.or(rejections.stream().map(Stage.Rejection::when).toList()),
            held.columns().stream()
                .map(
                    column ->
                        Sql.expr(
                            "IFNULL({0}, '')",
                            EngineText.of(cell.apply(column.name()), column.type())))
                .toList());
    items.add(Sql.as(Sql.caseWhen(reasons, Sql.nullOf(Type.STRING)), PREFIX + "reason"));
    items.add(
        Sql.as(
            rejections.isEmpty()
                ? none
                : someMayHaveLeft && !first
                    ? Sql.expr("IF({0}, {1}, {2})", IS_ALIVE, cells, CELLS)
                    : cells,
            PREFIX + "cells"));
    if (!rejections.isEmpty()) {
      rejecting.put(step, held.names());
    }
    someMayHaveLeft |= first && !rejections.isEmpty();
    return items;
  }

  /** Keeps an expression from running, and perhaps failing, on a row that has left. */
  private Expr.Alias ifAlive(Expr.Alias item) {
    return !someMayHaveLeft || item.value() instanceof Expr.Name
        ? item
        : new Expr.Alias(Sql.expr("IF({0}, {1}, NULL)", IS_ALIVE, item.value()), item.name());
  }

  private String mark(Expr value, List<Expr> items) {
    String name = PREFIX + ++marks;
    items.add(Sql.as(value, name));
    return name;
  }

  /**
   * Marks what the step has just done: cells that are now NULL, the measure, and each row's group.
   */
  private void note(
      int step,
      String verb,
      String subject,
      Map<String, String> filled,
      Optional<String> unmatched) {
    List<Expr> items =
        new ArrayList<>(
            List.of(
                new Expr.Star(
                    null, List.copyOf(filled.values()), List.of(), List.of(), Spot.NONE)));
    Map<String, OpenStep.Nulls> nulled = new LinkedHashMap<>();
    filled.forEach(
        (column, had) ->
            nulled.put(
                column,
                new OpenStep.Nulls(
                    mark(
                        Sql.expr("{0} AND {1} IS NULL", Sql.column(had), Sql.column(column)),
                        items),
                    0)));
    if (amount.isEmpty() && main) {
      amount =
          recipe
              .measure()
              .filter(measure -> measure.fits(schema()))
              .map(
                  measure ->
                      mark(
                          someMayHaveLeft
                              ? Sql.expr("IF({0}, {1}, NULL)", IS_ALIVE, measure.amount())
                              : measure.amount(),
                          items));
    }
    if (main && rows.schema().find(GROUP).isEmpty()) {
      recipe
          .by()
          .flatMap(schema()::find)
          .ifPresent(
              column ->
                  items.add(
                      Sql.as(
                          Sql.expr(
                              "IFNULL({0}, 'NULL')",
                              EngineText.of(Sql.column(column.name()), column.type())),
                          GROUP)));
    }
    if (items.size() > 1) {
      rows = Sql.view(rows.name(), Sql.query("SELECT {0} FROM {1}", items, rows));
    }
    open.add(new OpenStep(step, verb, subject, rows, amount, nulled, unmatched));
  }

  private Table store() {
    Query all = Sql.query("SELECT * FROM {0}", rows);
    try {
      return isNumbered() || !job.engine().can(Capability.ROW_ORDER)
          ? job.engine().materialise(all)
          : job.engines().embedded().materialiseInOrder(all);
    } catch (EngineException e) {
      if (e.concernsTheJob()) {
        throw e;
      }
      // Running the steps one by one to find the one at fault would be billed on a remote engine.
      int step =
          open.stream()
              .limit(open.size() - 1L)
              .filter(
                  each ->
                      !job.engine().can(Capability.CHEAP_QUERIES)
                          ? each.step() > 0
                          : fails(each.rows()))
              .findFirst()
              .orElse(open.get(open.size() - 1))
              .step();
      throw step == 0
          ? recipe
              .measure()
              .filter(measure -> main)
              .map(
                  measure ->
                      new AssayException(
                          measure.place(),
                          "Reading the source and its measure: " + e.getMessage(),
                          e))
              .orElse(e)
          : new AssayException(
              feed.steps().get(step - 1).place(),
              "Step "
                  + step
                  + (job.engine().can(Capability.CHEAP_QUERIES) ? ": " : " or a later one: ")
                  + e.getMessage(),
              e);
    }
  }

  private boolean fails(Table stage) {
    try {
      job.engine().drop(job.engine().materialise(Sql.query("SELECT * FROM {0}", stage)));
      return false;
    } catch (EngineException e) {
      return true;
    }
  }

  /**
   * Stores the rows, counts what the open steps did to them, and goes on with those that are left.
   */
  private void settle() {
    if (open.isEmpty()) {
      return;
    }
    Table stored = store();
    List<Expr> sums =
        stored.schema().columns().stream()
            .filter(column -> column.name().matches(PREFIX + "\\d+"))
            .map(
                column ->
                    Sql.as(
                        Sql.expr(
                            column.type().is(Kind.BOOL) ? "COUNTIF({0})" : "SUM({0})",
                            Sql.column(column.name())),
                        column.name()))
            .toList();
    Rows counts =
        ask(
            Sql.query(
                "SELECT {0} AS fate, {1} AS label, COUNT(*) AS n, {2} FROM {3} GROUP BY 1, 2",
                FATE,
                stored.schema().find(GROUP).isPresent()
                    ? Sql.column(GROUP)
                    : Sql.nullOf(Type.STRING),
                sums,
                stored));
    open.forEach(
        entry ->
            accounts.add(
                entry.account(
                    accounts.isEmpty()
                        ? Optional.empty()
                        : Optional.of(accounts.get(accounts.size() - 1)),
                    counts)));
    rejecting.forEach(
        (step, names) ->
            rejects.add(
                stored,
                step,
                main ? String.valueOf(step) : feed.source().location() + " " + step,
                names,
                counts.stream()
                    .filter(row -> row.getLong("fate") == 2L * step + 1)
                    .mapToLong(row -> row.getLong("n"))
                    .sum(),
                main && sourceRows,
                step == 0 ? feed.place() : feed.steps().get(step - 1).place()));
    List<Expr> kept =
        stored.schema().all().stream()
            .map(Column::name)
            .filter(name -> !name.matches(PREFIX + "\\d+") || amount.equals(Optional.of(name)))
            .map(Sql::column)
            .toList();
    rows =
        Sql.view(
            rows.name(),
            Sql.query(
                "SELECT {0} FROM {1} WHERE {2}",
                kept,
                stored,
                counts.stream().allMatch(row -> row.getLong("fate") == ALIVE)
                    ? Sql.TRUE
                    : IS_ALIVE));
    open.clear();
    rejecting.clear();
    someMayHaveLeft = false;
  }
}
