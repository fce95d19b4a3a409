package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.profile.count.LoadedRows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds what looks wrong in a table: discovers it in the inspected rows, and counts it on all. */
public final class Findings {
  private static final int MOST_COUNTED_AT_ONCE = 1000;

  /** A cell at fault. Rows count from 0, and the proposal is null where there is none. */
  public record Cell(
      long row, String column, @Nullable String value, String finding, @Nullable String proposed) {}

  private record Found(Candidate candidate, Finding finding, FindingKind.Harm harm, double share) {}

  private static final Comparator<Found> MOST_HARMFUL_FIRST =
      Comparator.comparing((Found each) -> each.finding().severity() == Finding.Severity.NOTE)
          .thenComparing(Found::harm)
          .thenComparingDouble(each -> -each.share())
          .thenComparing(each -> each.finding().kind())
          .thenComparingLong(each -> -each.finding().rows());

  private final Engine engine;
  private final InspectedTable table;
  private final List<Found> found = new ArrayList<>();
  private final Set<String> ids = new HashSet<>();

  /** What the search of whole rows starts from. */
  public record RowFacts(ExactCopies copies, Optional<KeyCounts> key) {}

  /**
   * Searches a table.
   *
   * @param rowFacts asked once, on a thread that works the engine while Java searches the cells
   * @param allRows false if rows are missing by design, so that holes in time are not sought
   */
  public Findings(Engine engine, TableFacts facts, Supplier<RowFacts> rowFacts, boolean allRows) {
    this.engine = engine;
    table = new InspectedTable(facts);
    if (facts.rows() == 0) {
      count(search(table, List.of(new UnreadLines())));
      return;
    }
    Supplier<List<Candidate>> ofRows =
        () -> search(new InspectedTable(facts), ofRows(rowFacts.get(), allRows));
    CompletableFuture<List<Candidate>> beside =
        engine.can(Capability.CHEAP_QUERIES)
            ? Parallel.start(ofRows)
            : CompletableFuture.completedFuture(ofRows.get());
    List<Candidate> candidates = new ArrayList<>();
    try {
      candidates.addAll(search(table, ofCells()));
    } finally {
      candidates.addAll(Parallel.join(beside));
    }
    // Missing cells of a key are told once, as the key's.
    List<String> key = rowFacts.get().key().map(KeyCounts::columns).orElse(List.of());
    candidates.removeIf(
        each -> each.kind() == FindingKind.MISSING && key.contains(each.columns().get(0).name()));
    for (int from = 0; from < candidates.size(); from += MOST_COUNTED_AT_ONCE) {
      count(candidates.subList(from, Math.min(candidates.size(), from + MOST_COUNTED_AT_ONCE)));
    }
    found.sort(MOST_HARMFUL_FIRST);
  }

  /** An odd value goes to the first detector that claims it. */
  private List<Detector> ofCells() {
    Namesakes namesakes = new Namesakes(engine);
    return List.of(
        new UnreadLines(),
        new UnreadableCells(engine),
        new DatesAsNumbers(),
        new NotFinite(),
        new PlaceholderWords(),
        new GarbledText(),
        new SpaceVariants(),
        new JsonInText(),
        new MisplacedValues(),
        new MixedNumberFormats(),
        new MixedDateFormats(),
        new MixedStyles(),
        new MixedKinds(),
        new CaseVariants(),
        new SpellingVariants(namesakes),
        new MistypedValues(namesakes),
        new LostZeros(),
        new OffPattern(),
        new PlaceholderNumbers(),
        new Zeros(),
        new MovedPoints(),
        new Outliers(),
        new RareNegatives(),
        new SlipsInGroups(),
        new StrayDates(),
        new BrokenDependencies(),
        new BrokenOrder(),
        new BrokenSums(),
        new TotalsAmongRows(),
        new MissingValues(),
        new MixedUnits(),
        new ColumnNotes(),
        new RepeatedItems());
  }

  /**
   * These query the engine as they search. They claim no value, so they can run beside the others.
   */
  private List<Detector> ofRows(RowFacts facts, boolean allRows) {
    List<Detector> detectors =
        new ArrayList<>(
            List.of(
                new DuplicateRows(engine, facts), new KeyFaults(facts), new PackedFields(engine)));
    if (allRows) {
      detectors.addAll(
          List.of(new RelistedRows(engine, facts), new TimeSeries(engine, facts.copies())));
    }
    return detectors;
  }

  private static List<Candidate> search(InspectedTable table, List<Detector> detectors) {
    detectors.forEach(detector -> detector.search(table));
    return table.candidates();
  }

  /** The findings: by their harm to a total, and then the notes. */
  public List<Finding> list() {
    return found.stream().map(Found::finding).toList();
  }

  /** For each finding that blames cells, those of the rows that its condition selects, in order. */
  public List<Cell> cells() {
    List<Cell> cells = new ArrayList<>();
    for (Found each : found) {
      each.candidate().blame().ifPresent(blame -> addCells(each, blame, cells));
    }
    Map<String, Integer> positions = new HashMap<>();
    table.columns().forEach(column -> positions.put(column.name(), positions.size()));
    cells.sort(
        Comparator.comparingLong(Cell::row)
            .thenComparingInt(cell -> positions.getOrDefault(cell.column(), 0)));
    return cells;
  }

  private void addCells(Found each, Candidate.Blame blame, List<Cell> cells) {
    InspectedColumn column = each.candidate().columns().get(0);
    LoadedRows.Extra written =
        new LoadedRows.Extra(Symbol.of("written"), Type.STRING, column.plan().text());
    Table rows =
        table
            .loaded()
            .typed(
                table.loaded().table(),
                RowCounts.plans(List.of(each.candidate())),
                List.of(written));
    Expr proposal =
        blame instanceof Candidate.Blame.ByRow byRow ? byRow.proposal() : Sql.nullOf(Type.STRING);
    // The proposal may be a window over all rows, so it is worked out before any is left out.
    engine.stream(
        Conditions.over(
            rows,
            Sql.query(
                "SELECT $row, $written, $proposed FROM (SELECT $row, $written, CAST({0} AS STRING) AS $proposed, {1} AS $chosen FROM source AS $rows) WHERE $chosen",
                proposal, each.candidate().where())),
        row -> {
          String value = (String) row.get(1);
          String proposed =
              value == null || row.get(2) != null
                  ? (String) row.get(2)
                  : each.candidate().proposalFor(value);
          cells.add(
              new Cell(
                  row.getLong(Symbol.ROW), column.name(), value, each.finding().id(), proposed));
        });
  }

  /** Counts what the profile does not know already. */
  private void count(List<Candidate> candidates) {
    Map<Candidate, RowCounts.Counts> counts = RowCounts.of(engine, table.loaded(), candidates);
    for (Candidate candidate : candidates) {
      RowCounts.Counts own = requireNonNull(counts.get(candidate));
      if (candidate.holds(own.rows(), own.against())) {
        add(candidate, own.rows());
      }
    }
  }

  private void add(Candidate candidate, long rows) {
    String id = candidate.id();
    for (int n = 2; !ids.add(id); n++) {
      id = candidate.id() + "#" + n;
    }
    Finding finding = candidate.finding(id, rows);
    found.add(
        finding.severity() == Finding.Severity.NOTE
            ? new Found(candidate, finding, FindingKind.Harm.CELLS, 0)
            : new Found(candidate, finding, candidate.harm(), candidate.share(rows, table.rows())));
  }
}
