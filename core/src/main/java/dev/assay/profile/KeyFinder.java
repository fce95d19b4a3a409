package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.count.Identity;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.ExactCopies;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.ValueKind;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the columns that were meant to identify a row, and counts how well they do. */
final class KeyFinder {
  private static final double NEARLY_UNIQUE = 0.9;
  private static final int MOST_PARTNERS = 4;
  private static final int FEWEST_SHARED_BY_DESIGN = 10;

  /** Words for a column that numbers the rows of one thing. */
  private static final Set<String> SEQUENCES =
      Set.of(
          "line",
          "item",
          "seq",
          "sequence",
          "sequential",
          "position",
          "pos",
          "part",
          "leg",
          "step",
          "instalment",
          "installment",
          "version",
          "revision",
          "round",
          "visit");

  private static final Set<String> PERIODS =
      Set.of("year", "month", "quarter", "week", "season", "period", "term", "wave");

  private final Engine engine;
  private final LoadedRows loaded;
  private final List<ColumnAnalysis> columns;
  private final long surplus;

  KeyFinder(Engine engine, LoadedRows loaded, List<ColumnAnalysis> columns, ExactCopies copies) {
    this.engine = engine;
    this.loaded = loaded;
    this.columns = columns;
    this.surplus = copies.surplus();
  }

  /** The counts of the given key, or else of the likely one, if there is one. */
  Optional<KeyCounts> find(List<ColumnAnalysis> given) {
    if (!given.isEmpty()) {
      return Optional.of(count(given, true));
    }
    return columns.stream().filter(this::isLikelyKey).findFirst().map(this::aloneOrPaired);
  }

  /** It is named as an id or comes first, and is nearly unique. */
  private boolean isLikelyKey(ColumnAnalysis analysis) {
    ColumnProfile column = analysis.profile();
    long rows = loaded.count();
    boolean named =
        ColumnNames.isIdentifier(column.name())
            && PersonalData.of(column.name(), column.top().stream().map(Counted::value).toList())
                .isEmpty();
    boolean labels =
        column.type().is(Kind.INT64)
            || (column.type().is(Kind.STRING) && column.mainKind() == ValueKind.TEXT);
    if (!labels || rows < 2 || column.missing() * 20 > (named ? rows : 0)) {
      return false;
    }
    double unique = (double) column.distinct() / Math.max(1, rows - column.missing() - surplus);
    boolean leads = analysis.equals(columns.get(0));
    return unique >= 1 ? named || leads : named && unique >= (leads ? NEARLY_UNIQUE : 0.99);
  }

  /** An order's id is shared by its lines, which are no conflict if another column numbers them. */
  private KeyCounts aloneOrPaired(ColumnAnalysis id) {
    KeyCounts alone = count(List.of(id), false);
    if (alone.conflictingKeys() == 0) {
      return alone;
    }
    return columns.stream()
        .filter(other -> !other.equals(id) && mayComplete(alone, other.profile()))
        .limit(MOST_PARTNERS)
        .map(other -> count(List.of(id, other), false))
        .filter(pair -> pair.conflictingKeys() * 10 < alone.conflictingKeys())
        .findFirst()
        .orElse(alone);
  }

  /** Any two different rows differ somewhere, so the second column must look like part of a key. */
  private boolean mayComplete(KeyCounts alone, ColumnProfile other) {
    if (other.missing() > 0 || other.distinct() < 2) {
      return false;
    }
    boolean numbersRows =
        ColumnNames.mentions(other.name(), SEQUENCES)
            && !other.top().isEmpty()
            && other.min().equals(Optional.of(other.top().get(0).value()))
            && other.top().get(0).count() * 2 > loaded.count();
    boolean byDesign =
        alone.conflictingKeys() >= FEWEST_SHARED_BY_DESIGN
            && (ColumnNames.mentions(other.name(), PERIODS)
                || (ColumnNames.isIdentifier(other.name())
                    && alone.conflictingKeys() * 50 >= alone.distinct()));
    return numbersRows || byDesign;
  }

  private KeyCounts count(List<ColumnAnalysis> key, boolean given) {
    List<String> names = key.stream().map(column -> column.profile().name()).toList();
    ColumnProfile first = key.get(0).profile();
    long extra = loaded.count() - first.distinct() - first.missing();
    if (key.size() == 1 && (extra == 0 || (extra == surplus && first.missing() == 0))) {
      return new KeyCounts(
          names, given, first.distinct(), extra, extra, 0, 0, first.missing(), List.of());
    }
    Expr absent = Sql.or(key.stream().map(column -> column.column().isMissing()).toList());
    long nullKeys =
        key.size() == 1 || key.stream().allMatch(column -> column.profile().missing() == 0)
            ? first.missing()
            : engine
                .query(Sql.query("SELECT COUNTIF({0}) AS n FROM {1}", absent, loaded.table()))
                .single()
                .getLong("n");
    long keyed = loaded.count() - nullKeys;
    return loaded
        .sharingIfCheap(engine, CopyFinder.identities(key))
        .map(rows -> engine.query(repeats(key, absent, rows)).single())
        .map(
            counts ->
                new KeyCounts(
                    names,
                    given,
                    keyed - counts.getLong("extra"),
                    counts.getLong("extra"),
                    counts.getLong("copies"),
                    counts.getLong("conflicts"),
                    counts.getLong("conflicting"),
                    nullKeys,
                    Optional.ofNullable(counts.getString("example")).stream().toList()))
        .orElseGet(() -> new KeyCounts(names, given, keyed, 0, 0, 0, 0, nullKeys, List.of()));
  }

  /** Counts the keys that repeat among some rows, and the versions of their rows. */
  private Query repeats(List<ColumnAnalysis> key, Expr absent, Table rows) {
    List<Expr> texts = key.stream().map(column -> column.column().plan().text()).toList();
    List<Expr> parts = Identity.keys(CopyFinder.identities(key));
    List<Expr> cells = new ArrayList<>(parts);
    // Where no row is a copy, each is a version of its own, and the other columns need no look.
    if (surplus > 0) {
      cells.addAll(Identity.keys(CopyFinder.identities(columns)));
    }
    List<Expr> names =
        IntStream.range(0, cells.size()).mapToObj(i -> Symbol.of("key", i).column()).toList();
    return Sql.query(
        """
        WITH keyed AS (SELECT {0} AS label, {1} FROM {2} WHERE NOT {3}),
          versions AS (SELECT MIN(label) AS label, COUNT(*) AS n, {4} FROM keyed GROUP BY {5}),
          keys AS (SELECT MIN(label) AS label, SUM(n) AS n, {6} AS versions FROM versions AS each_version GROUP BY {4})
        SELECT SUM(n - 1) AS extra, SUM(n - versions) AS copies, COUNTIF(versions > 1) AS conflicts,
          SUM(IF(versions > 1, n, 0)) AS conflicting, MIN(IF(versions > 1, label, NULL)) AS example
        FROM keys""",
        texts.size() == 1 ? texts.get(0) : Sql.expr("ARRAY_TO_STRING([{0}], ', ')", texts),
        IntStream.range(0, cells.size())
            .mapToObj(i -> Sql.as(cells.get(i), Symbol.of("key", i)))
            .toList(),
        rows,
        absent,
        names.subList(0, parts.size()),
        names,
        Sql.expr(surplus > 0 ? "COUNT(*)" : "SUM(n)"));
  }
}
