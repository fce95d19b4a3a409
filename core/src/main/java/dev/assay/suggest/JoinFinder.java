package dev.assay.suggest;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.step.ProposedStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the likely keys between two tables, from one pass over each. */
final class JoinFinder {
  private static final int MOST_COLUMNS = 30;
  private static final int MOST_KEYS = 5;
  private static final double NEARLY_ALL = 0.9;

  /** Words that say only that a column is a key, and not of what. */
  private static final Set<String> KEY_WORDS =
      Set.of("id", "key", "code", "no", "nr", "number", "ref", "name");

  private static final Set<String> DAY_WORDS =
      Set.of("date", "day", "dt", "calendar", "datum", "fecha", "tag", "jour");

  /** A column that could be a key. One with a time of day takes part by its day. */
  private record Side(Table table, Column column) {
    Expr of(Expr cell) {
      return isDay() && !column.type().is(Kind.DATE) ? Sql.expr("DATE({0})", cell) : cell;
    }

    boolean isDay() {
      return column.type().isTemporal();
    }

    /** The words that say what it is of. A bare "id" is of its table. */
    Set<String> subject() {
      Set<String> words = singular(column.name());
      words.removeAll(KEY_WORDS);
      return words.isEmpty()
          ? singular(table.name().replaceAll(".*/|\\.\\w{2,7}(\\.gz)?$", ""))
          : words;
    }

    private static Set<String> singular(String name) {
      return ColumnNames.words(name).stream()
          .map(word -> word.replaceFirst("ies$", "y").replaceFirst("(?<=..)s$", ""))
          .collect(Collectors.toCollection(HashSet::new));
    }
  }

  /**
   * What two columns have in common.
   *
   * @param shared the different values that both hold
   * @param mineUnique its different values, as a share of its filled rows
   */
  private record Overlap(
      Side mine,
      Side theirs,
      long matched,
      long extra,
      long shared,
      double mineUnique,
      double theirsUnique) {
    /** How well the names agree, from 0 to 1. */
    double naming() {
      String own = mine.column().name();
      String other = theirs.column().name();
      if (mine.subject().equals(theirs.subject())) {
        return 1;
      }
      if (!Collections.disjoint(mine.subject(), theirs.subject())) {
        return 0.7;
      }
      return own.equalsIgnoreCase(other)
          ? 0.5
          : ColumnNames.isIdentifier(own) && KEY_WORDS.contains(Schema.key(other)) ? 0.3 : 0;
    }

    boolean isOfNumbers() {
      return mine.column().type().isNumber() || theirs.column().type().isNumber();
    }

    /** One side identifies its rows, and the names or enough shared text rule out chance. */
    boolean isKeyLike() {
      boolean named =
          naming() > 0
              && (!isOfNumbers()
                  || ColumnNames.isIdentifier(theirs.column().name())
                  || theirsUnique == 1);
      return !mine.isDay()
          && Math.max(mineUnique, theirsUnique) >= NEARLY_ALL
          && (named || (!isOfNumbers() && shared >= 3));
    }

    /** Any two tables of one period share days, and any two columns of small numbers overlap. */
    boolean isChance(long rows) {
      if (mine.isDay() || theirs.isDay()) {
        boolean isCalendar =
            theirsUnique == 1
                && theirs.column().type().is(Kind.DATE)
                && DAY_WORDS.containsAll(ColumnNames.words(theirs.column().name()));
        return !(mine.isDay() && isCalendar);
      }
      return !isKeyLike()
          && (matched * 20 < rows
              || (isOfNumbers() && naming() == 0 && (theirsUnique < NEARLY_ALL || shared < 30)));
    }

    /** At least 1 for a key, however few rows match, and less for anything else. */
    double score(long rows) {
      double rate = (double) matched / rows;
      double fanOut = Math.sqrt(1 + (double) extra / matched);
      return isKeyLike()
          ? 1
              + naming()
              + (ColumnNames.isIdentifier(theirs.column().name()) ? 0.5 : 0)
              + (isOfNumbers() ? 0 : 0.25)
              + rate / fanOut / 4
          : rate * (1 + naming()) / fanOut / 3;
    }

    JoinKey key(long rows) {
      String left = mine.column().name();
      String right = theirs.column().name();
      boolean sameType = mine.isDay() || mine.column().type().sameAs(theirs.column().type());
      String alias = ProposedStep.Join.freeAlias(mine.table().schema().names());
      Expr on =
          Sql.expr(
              sameType ? "{0} = {1}" : "CAST({0} AS STRING) = CAST({1} AS STRING)",
              mine.of(Sql.column(left)),
              theirs.of(Sql.column(alias, right)));
      return new JoinKey(left, right, alias, Sql.text(on), rows, matched, extra, score(rows));
    }
  }

  private JoinFinder() {}

  /** The best first. */
  static List<JoinKey> between(Engine engine, Table table, Table other) {
    List<Side> own = sides(table);
    List<Side> theirs = sides(other);
    if (own.isEmpty() || theirs.isEmpty()) {
      return List.of();
    }
    long rows =
        engine.query(Sql.query("SELECT COUNT(*) AS n FROM {0}", table)).single().getLong("n");
    Rows overlaps =
        engine.query(
            Sql.query(
                """
              SELECT a.side AS mine, b.side AS theirs, SUM(a.n) AS matched,
                SUM(a.n * (b.n - 1)) AS extra, COUNT(*) AS shared,
                MAX(a.uniqueness) AS mine_unique, MAX(b.uniqueness) AS theirs_unique
              FROM {0} AS a JOIN {1} AS b USING (value) GROUP BY 1, 2
              """,
                counted(table, own), counted(other, theirs)));
    return overlaps.stream()
        .map(
            row ->
                new Overlap(
                    own.get((int) row.getLong("mine")),
                    theirs.get((int) row.getLong("theirs")),
                    row.getLong("matched"),
                    row.getLong("extra"),
                    row.getLong("shared"),
                    share(row, "mine_unique"),
                    share(row, "theirs_unique")))
        .filter(overlap -> !overlap.isChance(rows))
        .map(overlap -> overlap.key(rows))
        .sorted(Comparator.comparingDouble(JoinKey::score).reversed().thenComparing(JoinKey::on))
        .limit(MOST_KEYS)
        .toList();
  }

  private static double share(Row row, String column) {
    return ((Number) requireNonNull(row.get(column))).doubleValue();
  }

  /** In a wide table, the columns that are named as keys have the first claim. */
  private static List<Side> sides(Table table) {
    Set<Kind> kinds = EnumSet.of(Kind.STRING, Kind.INT64, Kind.DATE, Kind.DATETIME, Kind.TIMESTAMP);
    return table.schema().columns().stream()
        .filter(column -> kinds.contains(column.type().kind()))
        .sorted(Comparator.comparing(column -> !ColumnNames.isIdentifier(column.name())))
        .limit(MOST_COLUMNS)
        .map(column -> new Side(table, column))
        .toList();
  }

  private static Query counted(Table table, List<Side> sides) {
    List<Expr> texts = new ArrayList<>();
    List<From.Group> groups = new ArrayList<>();
    for (int i = 0; i < sides.size(); i++) {
      Expr value = sides.get(i).of(Sql.column(sides.get(i).column().name()));
      Symbol side = Symbol.of("side", i);
      texts.add(Sql.as(Sql.expr("CAST({0} AS STRING)", value), side));
      groups.add(new From.Group(List.of(side.name()), Sql.literal(i)));
    }
    return Sql.query(
        """
        SELECT side, value, n,
          COUNT(*) OVER (PARTITION BY side) / SUM(n) OVER (PARTITION BY side) AS uniqueness
        FROM (
          SELECT side, value, COUNT(*) AS n
          FROM (SELECT {0} FROM {1}) UNPIVOT(value FOR side IN ({2})) GROUP BY side, value)
        """,
        texts, table, groups);
  }
}
