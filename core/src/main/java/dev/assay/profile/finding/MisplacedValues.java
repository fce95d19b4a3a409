package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values that belong in a nearby column: moved out of it, run into this one's cell, or swapped. */
final class MisplacedValues implements Detector {
  private static final int REACH = 2;
  private static final int MOST_HOME_VALUES = 500;
  private static final int FEWEST_AT_HOME = 10;
  private static final double RARE = 0.02;
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> columns = table.compared(column -> true);
    for (int i = 0; i < columns.size(); i++) {
      InspectedColumn column = columns.get(i);
      for (int j = Math.max(0, i - REACH); j <= Math.min(columns.size() - 1, i + REACH); j++) {
        InspectedColumn home = columns.get(j);
        // Numbers meet by chance.
        if (i != j
            && column.isText()
            && !column.scale().isNumber()
            && home.isPlain()
            && !home.sound().isEmpty()) {
          moved(column, home)
              .or(() -> runOn(column, home))
              .or(() -> swapped(column, home))
              .ifPresent(table::report);
        }
      }
    }
  }

  /** Such as 74 min among ratings, where the duration is missing. */
  private static Optional<Candidate> moved(InspectedColumn column, InspectedColumn home) {
    long holes = home.facts().missing();
    if (holes == 0 || holes > home.filled() / 4 || !column.isCategory(MOST_HOME_VALUES)) {
      return Optional.empty();
    }
    ValueCounts own = column.sound().by(MisplacedValues::template);
    ValueCounts theirs = home.sound().by(MisplacedValues::template);
    ValueCounts foreign =
        own.filter(
            template ->
                theirs.count(template) >= FEWEST_AT_HOME
                    && own.share(template) <= Math.min(RARE, theirs.share(template) / 10));
    // Two columns of statuses may share their words.
    if (own.filter(template -> theirs.count(template) > 0).total() > foreign.total()) {
      return Optional.empty();
    }
    return column
        .select(
            value -> foreign.count(template(value)) > 0,
            () ->
                Conditions.matches(column.expr(), "^(" + String.join("|", foreign.values()) + ")$"))
        .map(odd -> besideAHole(odd, home, "holds what belongs in {}", value -> null));
  }

  /** A value's text as a regular expression, with any number in place of each number. */
  private static String template(String value) {
    return DIGITS.matcher(Regexes.quote(value)).replaceAll("[0-9]+");
  }

  /** Such as Portland OR among cities, where the state is missing. */
  private static Optional<Candidate> runOn(InspectedColumn column, InspectedColumn home) {
    if (home.facts().missing() < 2
        || home.facts().missing() > home.filled() / 4
        || !home.isText()
        || !home.isCategory(MOST_HOME_VALUES)) {
      return Optional.empty();
    }
    Predicate<String> endsInTheirs =
        value ->
            value.indexOf(' ') > 0
                && home.sound().count(value.substring(value.lastIndexOf(' ') + 1)) > 0;
    return column
        .select(
            endsInTheirs,
            () ->
                Sql.expr(
                    "REGEXP_EXTRACT({0}, r' ([^ ]+)$') IN ({1})",
                    column.expr(), List.copyOf(home.sound().values())))
        .filter(
            odd -> odd.known().total() >= 2 && odd.known().total() <= 1.1 * home.facts().missing())
        .map(
            odd ->
                besideAHole(
                    odd,
                    home,
                    "ends in what belongs in {}",
                    value -> value.substring(0, value.lastIndexOf(' ')).replaceAll("[ ,]+$", "")));
  }

  /** The same values beside a proper neighbour would show a coincidence. */
  private static Candidate besideAHole(
      OddValues odd,
      InspectedColumn home,
      String matter,
      Function<String, @Nullable String> proposal) {
    Expr where = Sql.and(List.of(odd.where(), home.isMissing()));
    return Candidate.of(
            FindingKind.MISPLACED, new OddValues(odd.column(), where, odd.known(), null), home)
        .unless(Sql.and(List.of(odd.where(), home.isFilled())), 0.1)
        .proposing(proposal)
        .showingValues(matter + ", which is missing", home.name());
  }

  /** Each of two categories holds a value of the other's, and they otherwise share none. */
  private static Optional<Candidate> swapped(InspectedColumn column, InspectedColumn home) {
    if (!home.isText()
        || !home.isCategory(MOST_HOME_VALUES)
        || !column.isCategory(10 * MOST_HOME_VALUES)) {
      return Optional.empty();
    }
    ValueCounts own = column.values();
    ValueCounts theirs = home.values();
    ValueCounts foreign =
        column.sound().filter(value -> theirs.count(value) >= 5 * own.count(value));
    ValueCounts lent = theirs.filter(value -> own.count(value) >= 3 * theirs.count(value));
    long shared = own.filter(value -> theirs.count(value) > 0 && lent.count(value) == 0).total();
    if (foreign.total() < 2 || lent.isEmpty() || shared > 1.1 * foreign.total()) {
      return Optional.empty();
    }
    return column
        .selectTexts(foreign.values())
        .map(
            odd ->
                Candidate.of(
                        FindingKind.MISPLACED,
                        new OddValues(
                            column,
                            Sql.and(List.of(odd.where(), home.isOneOf(lent.values()))),
                            odd.known(),
                            null),
                        home)
                    .unless(
                        Sql.expr(
                            "{0} AND {1} IS NOT TRUE", odd.where(), home.isOneOf(lent.values())),
                        0.5)
                    .showingValues("has changed places with {}", home.name())
                    .proposing(home.expr()));
  }
}
