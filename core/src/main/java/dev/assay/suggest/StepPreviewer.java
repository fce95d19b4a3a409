package dev.assay.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.destination.EngineText;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.job.Job;
import dev.assay.profile.finding.Conditions;
import dev.assay.profile.finding.text.Shapes;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.recipe.step.StepInput;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.step.Suggestion;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries steps on a table, as a recipe would plan them, and counts what they do. */
final class StepPreviewer {
  private static final int ROWS_FOR_EXAMPLES = 3000;
  private static final Set<String> TIDYING = Set.of("TRIM", "LOWER", "UPPER");
  private final Job job;
  private final Table table;
  private final Schema schema;

  /**
   * What a step does to a row.
   *
   * @param ofItsRow whether that depends on the row alone
   */
  private record Effect(
      Expr changed, Expr lost, Optional<Expr> before, Optional<Expr> after, boolean ofItsRow) {}

  StepPreviewer(Job job, Table table) {
    this.job = job;
    this.table = table;
    schema = new Schema(table.schema().columns());
  }

  List<Suggestion> of(List<Proposal> proposals) {
    return of(proposals, false);
  }

  /**
   * With {@code byValue}, a step that reads one column of text is tried once on each different
   * text. That takes a query for each such column, and pays on a large table.
   */
  List<Suggestion> of(List<Proposal> proposals, boolean byValue) {
    if (proposals.isEmpty()) {
      return List.of();
    }
    List<Effect> effects = proposals.stream().map(this::effect).toList();
    Map<Integer, Row> counts = new HashMap<>();
    IntStream.range(0, effects.size())
        .boxed()
        .collect(groupingBy(i -> byValue ? onlyText(effects.get(i)) : Optional.<String>empty()))
        .forEach(
            (column, chosen) -> {
              Row row = count(effects, chosen, column);
              chosen.forEach(i -> counts.put(i, row));
            });
    Rows first = firstChanges(effects);
    return IntStream.range(0, effects.size())
        .mapToObj(
            i ->
                new Suggestion(
                    proposals.get(i),
                    requireNonNull(counts.get(i)).getLong(Symbol.of("changed", i)),
                    requireNonNull(counts.get(i)).getLong(Symbol.of("lost", i)),
                    examples(first, i)))
        .toList();
  }

  /** The column of text whose cell settles an effect, if there is one. */
  private Optional<String> onlyText(Effect effect) {
    if (!effect.ofItsRow()) {
      return Optional.empty();
    }
    Analysis read = Sql.analyse(Sql.or(List.of(effect.changed(), effect.lost())), schema);
    return read.columns().size() == 1 && read.volatility().isStable()
        ? schema
            .find(read.columns().get(0))
            .filter(only -> only.type().is(Kind.STRING) && only.typing() == Column.Typing.FIXED)
            .map(Column::name)
        : Optional.empty();
  }

  /** The rows that some effects change and lose, from each row or from each value of a column. */
  private Row count(List<Effect> effects, List<Integer> chosen, Optional<String> column) {
    List<Expr> flags = new ArrayList<>();
    List<Expr> counts = new ArrayList<>();
    String count = column.isEmpty() ? "COUNTIF({0})" : "IFNULL(SUM(IF({0}, $times, 0)), 0)";
    for (int i : chosen) {
      flags.add(Sql.as(effects.get(i).changed(), Symbol.of("changed", i)));
      flags.add(Sql.as(effects.get(i).lost(), Symbol.of("lost", i)));
      for (Symbol flag : List.of(Symbol.of("changed", i), Symbol.of("lost", i))) {
        counts.add(Sql.as(Sql.expr(count, flag), flag));
      }
    }
    Query flagged =
        column.isEmpty()
            ? Sql.query("SELECT {0} FROM source AS $rows", flags)
            : Sql.query(
                "SELECT {0}, $times FROM (SELECT {1}, COUNT(*) AS $times FROM source AS $rows GROUP BY 1) AS $rows",
                flags, Sql.column(column.get()));
    return query(Sql.query("SELECT {0} FROM {1}", counts, flagged)).single();
  }

  /** For each effect, the first rows before and after, or NULL where they stay the same. */
  private Rows firstChanges(List<Effect> effects) {
    List<Expr> shown = new ArrayList<>();
    for (Effect effect : effects) {
      shown.add(
          effect.after().isEmpty()
              ? Sql.literal(null)
              : Sql.expr(
                  "IF({0}, STRUCT({1}, {2}), NULL)",
                  effect.changed(),
                  effect.before().orElse(Sql.nullOf(Type.STRING)),
                  effect.after().get()));
    }
    return query(
        Sql.query(
            "SELECT {0} FROM (SELECT * FROM source AS $rows LIMIT {1})",
            shown, Math.max(100, ROWS_FOR_EXAMPLES * 10 / Math.max(10, shown.size()))));
  }

  private Rows query(Query query) {
    return job.engine().query(Conditions.over(table, query));
  }

  /** Fails as a recipe with this step would, without reading a row. */
  void check(Proposal proposal) {
    Effect effect = effect(proposal);
    Sql.schemaOf(
        Conditions.over(
            table,
            Sql.query("SELECT {0}, {1} FROM source AS $rows", effect.changed(), effect.lost())));
  }

  /** Changes of as many different shapes as there are. */
  private static List<Suggestion.Change> examples(Rows rows, int position) {
    List<Suggestion.Change> all =
        rows.stream()
            .map(row -> row.get(position))
            .filter(Values.Struct.class::isInstance)
            .map(Values.Struct.class::cast)
            .map(
                pair ->
                    new Suggestion.Change(
                        (String) pair.values().get(0), (String) pair.values().get(1)))
            .distinct()
            .toList();
    Set<String> shapes = new HashSet<>();
    return Stream.concat(
            all.stream()
                .filter(change -> shapes.add(Shapes.loose(String.valueOf(change.before())))),
            all.stream())
        .distinct()
        .limit(3)
        .toList();
  }

  private Effect effect(Proposal proposal) {
    RowStage stage = planned(proposal.step());
    Expr rejected = Sql.or(stage.rejections().stream().map(Stage.Rejection::when).toList());
    if (stage.assignments().isEmpty()) {
      Expr removed =
          stage
              .keep()
              .map(keep -> Sql.expr("{0} IS NOT TRUE", keep))
              .orElse(stage.rejections().isEmpty() ? Sql.TRUE : rejected);
      return new Effect(removed, Sql.FALSE, Optional.empty(), Optional.empty(), isOfItsRow(stage));
    }
    Effect effect = ofValues(stage);
    if (proposal.purpose() != Proposal.Purpose.PARSE) {
      return effect;
    }
    // A conversion turns null text to NULL too, which loses nothing.
    Expr unread =
        proposal.understood().map(rows -> Sql.expr("{0} IS NOT TRUE", rows)).orElse(Sql.FALSE);
    return new Effect(
        effect.changed(),
        Sql.or(List.of(rejected, unread)),
        effect.before(),
        effect.after(),
        effect.ofItsRow());
  }

  /** The step goes the way that it would in a recipe, so what is tried is what the user gets. */
  private RowStage planned(ProposedStep proposed) {
    Step step =
        Step.read(
            YamlFile.parse(
                YamlText.block(proposed.written()), job.folder().directory().resolve("step")),
            Catalog.EMPTY);
    StepInput input = StepInput.alone(table, job.engine());
    return (RowStage) step.action().informedBy(input).plan(input);
  }

  private Effect ofValues(RowStage stage) {
    List<Expr> changed = new ArrayList<>();
    List<Expr> lost = new ArrayList<>();
    List<Expr> afters = new ArrayList<>();
    Set<String> read = new LinkedHashSet<>();
    for (RowStage.Assignment value : stage.assignments()) {
      Analysis analysis = Sql.analyse(value.value(), schema);
      Optional<Column> old = schema.find(value.column());
      Expr text = EngineText.of(value.value(), analysis.type());
      changed.add(
          old.filter(column -> column.type().sameAs(analysis.type()) && column.type().isOrderable())
                  .isPresent()
              ? Sql.expr("{0} IS DISTINCT FROM {1}", Sql.column(value.column()), value.value())
              : Sql.expr(
                  "{0} IS NOT NULL",
                  old.isPresent() ? Sql.column(value.column()) : untidied(value.value())));
      lost.add(Sql.expr("{0} AND {1} IS NULL", value.hadValue(), untidied(value.value())));
      afters.add(text);
      read.addAll(analysis.columns());
    }
    return new Effect(
        Sql.or(changed),
        Sql.or(lost),
        Optional.of(
            listed(
                read.stream()
                    .map(name -> EngineText.of(Sql.column(name), schema.require(name, null).type()))
                    .toList())),
        Optional.of(listed(afters)),
        isOfItsRow(stage));
  }

  private static boolean isOfItsRow(RowStage stage) {
    return stage.reach() == RowStage.Reach.OWN_ROW;
  }

  /** A value that is NULL in the same rows, without the costly tidying around it. */
  private static Expr untidied(Expr value) {
    return value instanceof Expr.Call call
            && call.arguments().size() == 1
            && TIDYING.contains(call.name())
        ? untidied(call.arguments().get(0))
        : value;
  }

  private static Expr listed(List<Expr> texts) {
    return texts.size() == 1
        ? texts.get(0)
        : Sql.expr(
            "ARRAY_TO_STRING([{0}], ' · ', 'NULL')",
            texts.isEmpty() ? List.of(Sql.literal("")) : texts);
  }
}
