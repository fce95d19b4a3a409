package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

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
  private final Survey survey;
  private final Map<Lead, Finding> found = new LinkedHashMap<>();

  /** Without {@code allRows}, rows are missing by design, so holes in time are not sought. */
  public Findings(Engine engine, Evidence evidence, boolean allRows) {
    this.engine = engine;
    survey = new Survey(evidence);
    if (evidence.rows() == 0) {
      return;
    }
    // The engine searches all rows while Java searches the sample. The two share no state.
    Survey apart = engine.isLocal() && evidence.rows() > 50_000 ? new Survey(evidence) : null;
    List<Detector> ofAllRows =
        allRows
            ? List.of(new Copies(engine), new SameThings(engine), new TimeSeries(engine))
            : List.of(new Copies(engine));
    CompletableFuture<Boolean> searching =
        apart == null
            ? null
            : Parallel.start(
                () -> {
                  ofAllRows.forEach(detector -> detector.search(apart));
                  return true;
                });
    ofSample().forEach(detector -> detector.search(survey));
    if (searching == null) {
      ofAllRows.forEach(detector -> detector.search(survey));
    }
    count(survey.leads());
    if (apart != null && searching != null && Parallel.join(searching)) {
      count(apart.leads());
    }
  }

  /** An odd value goes to the first detector that claims it. */
  private static List<Detector> ofSample() {
    return List.of(
        new NotFinite(),
        new PlaceholderWords(),
        new GarbledText(),
        new SpaceVariants(),
        new JsonText(),
        new NumberFormats(),
        new DateFormats(),
        new Customs(),
        new MixedKinds(),
        new CaseVariants(),
        new MisplacedValues(),
        new CopiedCells(),
        new Mistypings(),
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
   * The suspect cells: from the survey where it saw every row, and otherwise by each finding's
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
        (lead, finding) -> {
          if (survey.sampleIsWhole()) {
            lead.suspects()
                .forEach(
                    suspect ->
                        add.accept(
                            new Cell(
                                suspect.row(),
                                suspect.column().name(),
                                suspect.column().cell(suspect.row()),
                                finding.id(),
                                suspect.proposed())));
          } else if (lead.blamesCells()) {
            engine.stream(
                onSource(
                    Sql.query(
                        "SELECT {0} AS position, CAST({1} AS STRING) AS value FROM source WHERE {2}",
                        Sql.column(Engine.ROW), lead.column().expr(), lead.where())),
                row ->
                    add.accept(
                        new Cell(
                            row.getLong("position"),
                            lead.column().name(),
                            row.getString("value"),
                            finding.id(),
                            lead.proposalFor(Values.text(row.get("value"))))));
          }
        });
    List<String> order = survey.table().schema().names();
    return cells.values().stream()
        .sorted(
            Comparator.comparingLong(Cell::row)
                .thenComparingInt(cell -> order.indexOf(cell.column())))
        .toList();
  }

  private void count(List<Lead> leads) {
    List<Lead> open = leads.stream().filter(lead -> lead.rows() == null).toList();
    Row counted =
        open.isEmpty()
            ? null
            : engine
                .query(
                    onSource(
                        Sql.query(
                            "SELECT {0} FROM source",
                            open.stream()
                                .map(lead -> Sql.expr("COUNTIF({0})", lead.countable()))
                                .toList())))
                .single();
    Set<String> ids = found.values().stream().map(Finding::id).collect(Collectors.toSet());
    for (Lead lead : leads) {
      Long known = lead.rows();
      lead.finding(
              known != null
                  ? known
                  : (Long) requireNonNull(requireNonNull(counted).get(open.indexOf(lead))))
          .filter(finding -> ids.add(finding.id()))
          .ifPresent(finding -> found.put(lead, finding));
    }
  }

  private Query onSource(Query query) {
    return Conditions.over(survey.table(), query);
  }
}
