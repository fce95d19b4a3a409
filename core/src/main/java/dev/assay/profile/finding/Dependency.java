package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Columns that nearly determine another.
 *
 * @param agreement of the rows that could disagree with their group, the share that do not
 * @param byVote whether the rows of a group are reports from several sources, where any majority
 *     counts
 * @param necessary whether the columns are a code and its meaning, or the exceptions scatter as
 *     mistakes do
 */
record Dependency(
    Grouping from, InspectedColumn to, double agreement, boolean byVote, boolean necessary) {
  private static final int MOST_COLUMNS = 40;
  private static final Pattern READING =
      Pattern.compile("\\d\\d?:\\d\\d.*|[-+]?\\p{Sc}?\\d*\\.\\d+\\D{0,4}|[-+]?\\d+%");

  /** For each column that others nearly determine, the dependency that holds best. */
  static Collection<Dependency> in(InspectedTable table) {
    Map<InspectedColumn, int[]> columns = new LinkedHashMap<>();
    table
        .compared(
            column ->
                column.isPlain()
                    && column.cells().values() > 1
                    && column.cells().values() < column.size() * 0.7)
        .stream()
        .limit(MOST_COLUMNS)
        .forEach(column -> columns.put(column, column.soundCodes()));
    Map<InspectedColumn, Dependency> best = new LinkedHashMap<>();
    List<Dependency> votes = SourceVotes.in(columns);
    votes.forEach(vote -> best.put(vote.to(), vote));
    List<InspectedColumn> thing = votes.isEmpty() ? List.of() : votes.get(0).from().key;
    for (InspectedColumn from : columns.keySet()) {
      Grouping groups = canDetermine(from) ? new Grouping(List.of(from)) : null;
      columns.forEach(
          (to, codes) -> {
            if (groups != null && !to.equals(from) && !thing.contains(to)) {
              measure(groups, to, codes)
                  .ifPresent(
                      found ->
                          best.merge(
                              to,
                              found,
                              (old, other) ->
                                  old.byVote || old.agreement >= other.agreement ? old : other));
            }
          });
    }
    return best.values();
  }

  /** Names and codes can. Amounts and clock times coincide by chance. */
  static boolean canDetermine(InspectedColumn column) {
    return column.cells().values() >= 3
        && !column.scale().type().is(Kind.DATETIME)
        && !column.scale().type().is(Kind.TIMESTAMP)
        && !(column.scale().isAmount() && !column.facts().type().is(Kind.INT64))
        && !column.values().mostly(READING.asMatchPredicate());
  }

  /** Whether so many rows of a group are outvoted by those with its commonest value. */
  boolean isOutvoted(int rows, int most) {
    return byVote ? rows < most : rows * 2 <= most;
  }

  /** The same in SQL. */
  Expr isOutvoted(Expr rows, Expr most) {
    return Sql.expr(byVote ? "{0} < {1}" : "{0} * 2 <= {1}", rows, most);
  }

  private static Optional<Dependency> measure(Grouping grouping, InspectedColumn to, int[] codes) {
    if (to.sound().isEmpty()) {
      return Optional.empty();
    }
    String commonest = to.sound().top();
    int[] scratch = new int[to.cells().values()];
    long could = 0;
    long agree = 0;
    long unlikeMost = 0;
    long unlikeMostAgreeing = 0;
    long strays = 0;
    long straysAlike = 0;
    for (int[] rows : grouping.groups) {
      Grouping.Vote vote = Grouping.vote(rows, codes, scratch);
      if (vote.filled() >= 2) {
        could += vote.filled() - 1;
        agree += vote.most() - 1;
        boolean unlike = !to.cells().valueOf(vote.best()).equals(commonest);
        unlikeMost += unlike ? vote.filled() - 1 : 0;
        unlikeMostAgreeing += unlike ? vote.most() - 1 : 0;
        strays += vote.filled() - vote.most() >= 4 ? vote.filled() - vote.most() : 0;
        straysAlike += vote.filled() - vote.most() >= 4 ? vote.second() : 0;
      }
    }
    // A column that mostly holds one value agrees with anything, so its other values must agree
    // too.
    boolean telling =
        could >= Math.max(20, codes.length / 5)
            && unlikeMost >= Math.max(10, could * (1 - to.sound().share(commonest)) / 2)
            && unlikeMostAgreeing >= 0.9 * unlikeMost * agree / could;
    // Real exceptions gather on a second value. Mistakes scatter over all of them.
    boolean scattered =
        strays >= 20
            && straysAlike < 0.6 * strays
            && to.cells().values() >= 4
            && !to.scale().isAmount();
    return telling && agree >= needed(grouping.key.get(0), to, scattered) * could
        ? Optional.of(
            new Dependency(
                grouping,
                to,
                (double) agree / could,
                false,
                scattered || pairOff(grouping.key.get(0), to) || names(to, grouping.key.get(0))))
        : Optional.empty();
  }

  private static boolean pairOff(InspectedColumn from, InspectedColumn to) {
    return !(from.scale().isAmount() && to.scale().isAmount())
        && !(from.scale().isDate() && to.scale().isDate())
        && // Among hundreds of names, some belong to two things.
        (from.isIdentifier() || from.facts().distinct() <= 300)
        && Math.abs(from.sound().size() - to.sound().size()) <= to.sound().size() / 20;
  }

  /** Such as product_name or description, for product_id. */
  private static boolean names(InspectedColumn column, InspectedColumn id) {
    return column.isWords()
        && column.sound().size() * 2 > id.sound().size()
        && ColumnNames.mentions(column.name(), Set.of("name", "description", "title", "label"));
  }

  /**
   * The agreement that makes an exception a mistake. There is a London in two states, so a name
   * must pair off with the other column's values, as a code and its meaning do.
   */
  private static double needed(InspectedColumn from, InspectedColumn to, boolean scattered) {

    // A postcode may span two towns, but hardly two states.
    boolean spans =
        ColumnNames.isPostcode(from.name()) && to.sound().size() * 5 > from.sound().size();
    if (from.isIdentifier() && (scattered || !spans)) {
      return scattered ? 0.8 : to.scale().isAmount() || to.scale().isDate() ? 0.99 : 0.96;
    }
    return !pairOff(from, to) || spans ? Double.POSITIVE_INFINITY : scattered ? 0.8 : 0.98;
  }
}
