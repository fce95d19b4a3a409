package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.engine.Row;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Values;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what looks wrong in a table: discovers it on a sample, and counts it on all rows. */
public final class Findings {
  /** A cell at fault. Rows count from 0, and the proposal is empty where there is none. */
  public record Cell(
      long row, String column, @Nullable String value, String finding, String proposed) {}

  private final Engine engine;
  private final InspectedTable table;
  private final Map<Candidate, Finding> found = new LinkedHashMap<>();

  /** Without {@code allRows}, rows are missing by design, so holes in time are not sought. */
  public Findings(Engine engine, TableFacts facts, boolean allRows) {
    this.engine = engine;
    table = new InspectedTable(facts);
    if (facts.rows() == 0) {
      return;
    }
    // The engine searches all rows while Java searches the sample. The two share no state.
    InspectedTable apart =
        engine.can(Capability.CHEAP_QUERIES) && facts.rows() > 50_000
            ? new InspectedTable(facts)
            : null;
    List<Detector> ofAllRows =
        allRows
            ? List.of(new DuplicateRows(engine), new RelistedRows(engine), new TimeSeries(engine))
            : List.of(new DuplicateRows(engine));
    CompletableFuture<Boolean> searching =
        apart == null
            ? null
            : Parallel.start(
                () -> {
                  ofAllRows.forEach(detector -> detector.search(apart));
                  return true;
                });
    ofSample().forEach(detector -> detector.search(table));
    if (searching == null) {
      ofAllRows.forEach(detector -> detector.search(table));
    }
    count(table.candidates());
    if (apart != null && searching != null && Parallel.join(searching)) {
      count(apart.candidates());
    }
  }

  /** An odd value goes to the first detector that claims it. */
  private static List<Detector> ofSample() {
    return List.of(
        new NotFinite(),
        new PlaceholderWords(),
        new GarbledText(),
        new SpaceVariants(),
        new JsonInText(),
        new MixedNumberFormats(),
        new MixedDateFormats(),
        new MixedStyles(),
        new MixedKinds(),
        new CaseVariants(),
        new MisplacedValues(),
        new CopiedCells(),
        new MistypedValues(),
        new SpellingVariants(),
        new OffPattern(),
        new PackedFields(),
        new PlaceholderNumbers(),
        new RareNegatives(),
        new Outliers(),
        new SlipsInGroups(),
        new StrayDates(),
        new BrokenDependencies(),
        new BrokenOrder(),
        new BrokenSums(),
        new MissingValues(),
        new MixedUnits(),
        new ColumnNotes(),
        new KeyFaults(),
        new RepeatedItems());
  }

  /** The findings, the gravest first. */
  public List<Finding> list() {
    return found.values().stream()
        .sorted(Comparator.comparing(Finding::kind).thenComparingLong(finding -> -finding.rows()))
        .toList();
  }

  /**
   * The suspect cells: from the table where it saw every row, and otherwise by each finding's
   * condition.
   */
  public List<Cell> cells() {
    Map<List<Object>, Cell> cells = new HashMap<>();
    Consumer<Cell> add =
        cell ->
            cells.merge(
                List.of(cell.row(), cell.column()),
                cell,
                (first, later) ->
                    first.proposed().isEmpty() && !later.proposed().isEmpty() ? later : first);
    found.forEach(
        (candidate, finding) -> {
          if (table.sampleIsWhole()) {
            candidate
                .suspects()
                .forEach(
                    suspect ->
                        add.accept(
                            new Cell(
                                suspect.row(),
                                suspect.column().name(),
                                suspect.column().cell(suspect.row()),
                                finding.id(),
                                suspect.proposed())));
          } else if (candidate.blamesCells()) {
            engine.stream(
                onSource(
                    Sql.query(
                        "SELECT {0} AS position, CAST({1} AS STRING) AS value FROM source WHERE {2}",
                        Sql.column(Engine.ROW), candidate.column().expr(), candidate.where())),
                row ->
                    add.accept(
                        new Cell(
                            row.getLong("position"),
                            candidate.column().name(),
                            row.getString("value"),
                            finding.id(),
                            candidate.proposalFor(Values.text(row.get("value"))))));
          }
        });
    List<String> order = table.relation().schema().names();
    return cells.values().stream()
        .sorted(
            Comparator.comparingLong(Cell::row)
                .thenComparingInt(cell -> order.indexOf(cell.column())))
        .toList();
  }

  private void count(List<Candidate> candidates) {
    List<Candidate> open =
        candidates.stream().filter(candidate -> candidate.rows() == null).toList();
    Row counted =
        open.isEmpty()
            ? null
            : engine
                .query(
                    onSource(
                        Sql.query(
                            "SELECT {0} FROM source",
                            open.stream()
                                .map(candidate -> Sql.expr("COUNTIF({0})", candidate.countable()))
                                .toList())))
                .single();
    Set<String> ids = found.values().stream().map(Finding::id).collect(Collectors.toSet());
    for (Candidate candidate : candidates) {
      Long known = candidate.rows();
      candidate
          .finding(
              known != null
                  ? known
                  : (Long) requireNonNull(requireNonNull(counted).get(open.indexOf(candidate))))
          .filter(finding -> ids.add(finding.id()))
          .ifPresent(finding -> found.put(candidate, finding));
    }
  }

  private Query onSource(Query query) {
    return Conditions.over(table.relation(), query);
  }
}
