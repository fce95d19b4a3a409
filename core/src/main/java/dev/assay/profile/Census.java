package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.job.Job;
import dev.assay.profile.finding.ColumnFacts;
import dev.assay.source.Sample;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Loads a table and counts its columns, settling each one's type on all rows as it goes. */
final class Census {
  private static final int MOST_ODD_CELLS_LEARNED = 20_000;
  private final Job job;
  private final TypedSource source;
  private final Table rowsToRead;
  private final List<Column> columns;
  private final Sample sample;

  final List<ColumnPlan> plans = new ArrayList<>();
  final List<ColumnProfile> profiles = new ArrayList<>();
  final List<ColumnFacts> evidence = new ArrayList<>();
  final Table loaded;
  final long rows;

  /**
   * The exact copies, already being sought while the columns are counted if no column can rule them
   * out.
   */
  final Optional<CompletableFuture<Duplicates>> duplicates;

  /** The first {@code profiled} columns are counted, and the others only loaded. */
  Census(
      Job job,
      TypedSource source,
      Table rowsToRead,
      List<Column> columns,
      int profiled,
      Sample sample,
      long expectedRows,
      long alwaysListed) {
    this.job = job;
    this.source = source;
    this.rowsToRead = rowsToRead;
    this.columns = columns;
    this.sample = sample;
    Attempt attempt = new Attempt(profiled, expectedRows, alwaysListed);
    for (int tries = 1; !attempt.holds(); tries++) {
      job.engine().drop(attempt.table);
      attempt = new Attempt(profiled, expectedRows, tries < 3 ? alwaysListed : Long.MAX_VALUE);
    }
    loaded = attempt.table;
    rows = attempt.count;
    duplicates = attempt.copies;
    attempt.analyse();
  }

  private Optional<Spelling> mainSpelling(String column, ColumnTyping typing) {
    Optional<Type> declared = source.declaredType(column);
    return declared.isEmpty()
        ? typing.mainSpelling()
        : declared.get().is(Kind.STRING)
            ? Optional.empty()
            : Optional.of(
                typing
                    .mainSpelling()
                    .filter(own -> own.type().kind() == declared.get().kind())
                    .orElseGet(
                        () ->
                            typing.spellingFor(
                                declared.get().isDecimal() ? Type.FLOAT64 : declared.get())));
  }

  /** One load under one plan. It fails if cells that the plan left aside turn out to be values. */
  private final class Attempt {
    final Table table;
    final long count;
    final Optional<CompletableFuture<Duplicates>> copies;
    private final List<ColumnPlan> counted;
    private final List<Tally> tallies = new ArrayList<>();
    private final Measurements measurements;

    Attempt(int profiled, long expectedRows, long alwaysListed) {
      plans.clear();
      for (Column column : columns) {
        boolean wanted = plans.size() < profiled;
        plans.add(
            ColumnPlan.of(
                plans.size(),
                column,
                wanted ? sample.cells(column.name()) : List.of(),
                alwaysListed == Long.MAX_VALUE ? 0 : expectedRows,
                alwaysListed,
                () -> mainSpelling(column.name(), source.typing(column.name()))));
        tallies.add(new Tally());
      }
      counted = List.copyOf(plans.subList(0, profiled));
      Engine engine = job.engine();
      table = Loader.load(job, rowsToRead, plans);
      count = engine.query(Sql.query("SELECT COUNT(*) AS n FROM {0}", table)).single().getLong("n");
      boolean mayBeUnique =
          counted.stream()
              .anyMatch(plan -> Set.copyOf(plan.sample()).size() == sample.rows().size());
      copies =
          mayBeUnique || !engine.can(Capability.CHEAP_QUERIES) || count > 5_000_000
              ? Optional.empty()
              : Optional.of(
                  Parallel.start(() -> new Duplicates(engine, table, counted, count).find()));
      measurements = new Measurements(engine, table, count);
      for (ColumnPlan plan : counted) {
        if (plan.way() == ColumnPlan.Way.TEXT) {
          measurements.texts(
              plan,
              value -> plan.isText() ? source.proposal(plan.name()).isMissing(value) : Sql.FALSE);
        }
      }
      measurements.listed(
          counted.stream().filter(plan -> plan.way() == ColumnPlan.Way.LISTED).toList());
      for (ColumnPlan plan : counted) {
        if (plan.way() == ColumnPlan.Way.VALUES) {
          measurements.values(plan, isText(plan));
        }
      }
      measurements.run(tallies);
    }

    private boolean isText(ColumnPlan plan) {
      return plan.isText()
          && (!source.source().isText(plan.name())
              || source.proposal(plan.name()).spelling().type().is(Kind.STRING))
          && source.declaredType(plan.name()).filter(type -> !type.is(Kind.STRING)).isEmpty();
    }

    boolean holds() {
      Set<Integer> wasText = new HashSet<>();
      for (ColumnPlan plan : counted) {
        if (plan.isText()) {
          if (isText(plan)) {
            wasText.add(plan.index());
          }
          Set<String> unseen =
              new HashSet<>(tallies.get(plan.index()).of(Measurements.LISTED).keySet());
          plan.sample().forEach(unseen::remove);
          if (!unseen.isEmpty()) {
            source.learn(
                plan.name(),
                plan.way() == ColumnPlan.Way.LISTED
                    ? unseen
                    : unseen.stream().sorted().limit(MOST_ODD_CELLS_LEARNED).toList());
          }
        }
      }
      boolean holds = true;
      for (ColumnPlan plan : counted) {
        if (plan.keepsText()) {
          Optional<Spelling> now = mainSpelling(plan.name(), source.proposal(plan.name()));
          holds &=
              now.isPresent()
                  && now.get().type().kind() == plan.valueType().kind()
                  && tallies.get(plan.index()).of(Measurements.LISTED).keySet().stream()
                      .noneMatch(cell -> now.get().read(cell).isPresent());
          // Values that are spelled in two ways count twice in a column of text.
          if (holds && isText(plan) && !wasText.contains(plan.index())) {
            tallies.set(plan.index(), new Tally());
            measurements.values(plan, true);
          }
        }
      }
      if (!holds) {
        copies.ifPresent(Parallel::join);
      }
      return holds;
    }

    void analyse() {
      measurements.run(tallies);
      counted.forEach(plan -> source.confirm(plan.name()));
      for (ColumnPlan plan : counted) {
        if (plan.way() == ColumnPlan.Way.VALUES) {
          measurements.below(
              plan, ValueSummaries.edges(tallies.get(plan.index()), plan.valueType()));
        }
      }
      CompletableFuture<Boolean> histograms =
          Parallel.start(
              () -> {
                measurements.run(tallies);
                return true;
              });
      Map<Integer, ColumnAnalysis> analyses = new HashMap<>();
      Map<Integer, ColumnProfile> done = new TreeMap<>();
      for (boolean listed : List.of(true, false)) {
        if (!listed) {
          Parallel.join(histograms);
        }
        for (ColumnPlan plan : counted) {
          if ((plan.way() != ColumnPlan.Way.VALUES) == listed) {
            ColumnTyping typing = plan.isText() ? source.proposal(plan.name()) : null;
            ColumnAnalysis analysis =
                new ColumnAnalysis(
                    plan,
                    tallies.get(plan.index()),
                    source.type(plan.name()),
                    typing,
                    typing == null || plan.way() != ColumnPlan.Way.LISTED
                        ? plan.spelling()
                        : mainSpelling(plan.name(), typing));
            analyses.put(plan.index(), analysis);
            done.put(plan.index(), analysis.profile(count));
          }
        }
      }
      done.forEach(
          (index, profile) -> {
            profiles.add(profile);
            evidence.add(requireNonNull(analyses.get(index)).evidence(profile));
          });
    }
  }
}
