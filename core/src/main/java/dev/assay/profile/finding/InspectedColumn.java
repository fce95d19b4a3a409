package dev.assay.profile.finding;

import dev.assay.privacy.PersonalData;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Quantity;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column under inspection: its values, its cells in the inspected rows, and conditions on them.
 */
final class InspectedColumn {
  private static final int LONGEST_LABEL = 40;

  private static final int MOST_WORDS = 5;

  private final ColumnFacts facts;
  private final ColumnPlan plan;
  private final long tableRows;
  private final List<String> allNames;
  private final Scale scale;
  private final List<OddValues> claims = new ArrayList<>();
  private final Set<String> claimed = new HashSet<>();
  private final Set<InspectedColumn> readByClaims = new LinkedHashSet<>();
  private ValueCounts sound;
  private @Nullable Distribution distribution;
  private @Nullable CodedCells coded;
  private @Nullable Boolean structured;
  private @Nullable Boolean personal;

  InspectedColumn(ColumnFacts facts, ColumnPlan plan, long tableRows, List<String> allNames) {
    this.facts = facts;
    this.plan = plan;
    this.tableRows = tableRows;
    this.allNames = allNames;
    sound = facts.values();
    scale = new Scale(facts);
  }

  String name() {
    return facts.name();
  }

  ColumnFacts facts() {
    return facts;
  }

  ColumnPlan plan() {
    return plan;
  }

  Scale scale() {
    return scale;
  }

  /** What personal data the column seems to hold. */
  Optional<PersonalData> personalData() {
    return PersonalData.of(name(), values().top(20), allNames);
  }

  boolean isPersonal() {
    if (personal == null) {
      personal = personalData().isPresent();
    }
    return personal;
  }

  /** Whether it holds parts of people's names, of which Sanchez and Sánchez are two. */
  boolean isPeople() {
    return ColumnNames.isPartOfAName(name())
        || personalData().equals(Optional.of(PersonalData.NAME));
  }

  /** Whether its text is JSON or web addresses, which have no spelling or shape to judge. */
  boolean isStructured() {
    if (structured == null) {
      structured =
          values()
              .mostly(
                  value ->
                      value.startsWith("{") || value.startsWith("[") || value.startsWith("http"));
    }
    return structured;
  }

  /** Whether its text is words, as opposed to numbers, dates, JSON or web addresses. */
  boolean isWords() {
    return isText() && !scale.isNumber() && !scale.type().isTemporal() && !isStructured();
  }

  /**
   * Whether rows are likely to be grouped or matched by it: it is a code, or its short texts recur.
   */
  boolean isLabel() {
    return isIdentifier() || (facts.distinct() * 2 <= filled() && isShort());
  }

  /** Whether it holds names, as opposed to sentences. */
  boolean isShort() {
    return !ColumnNames.isFreeText(name())
        && values()
            .mostly(
                value ->
                    value.length() <= LONGEST_LABEL
                        && Cells.trim(value).split(" +").length <= MOST_WORDS);
  }

  boolean isIdentifier() {
    return ColumnNames.isIdentifier(name());
  }

  /** Whether it holds numbers that would be added up, even if they are written with a unit. */
  boolean holdsAmounts() {
    return scale.isAmount()
        || (isText() && !isIdentifier() && values().areQuantities() && !isList());
  }

  /** Such as 1Story and 2Story: a few names that start with a digit. */
  private boolean isList() {
    Collection<Quantity> quantities = Quantity.readAll(values().top(50)).values();
    return quantities.stream().map(quantity -> quantity.number().doubleValue()).distinct().count()
            < 5
        && quantities.stream().anyMatch(quantity -> quantity.unit().matches("\\p{Lu}\\p{Ll}{2,}"));
  }

  boolean isText() {
    return facts.type().is(Kind.STRING);
  }

  /** Whether its values can be compared and grouped, as an array or a JSON value cannot. */
  boolean isPlain() {
    return facts.type().isOrderable() && !facts.type().is(Kind.BYTES);
  }

  /** Whether {@link #values} has every value of the table, with its exact count. */
  boolean isComplete() {
    return facts.complete();
  }

  /** The number of rows that have a value. */
  long filled() {
    return tableRows - facts.missing();
  }

  /** Whether it has a few values that recur, as a category does. */
  boolean isCategory(int mostValues) {
    return facts.distinct() >= 2
        && facts.distinct() <= mostValues
        && facts.distinct() * 3 <= filled();
  }

  /** The known values that are not missing. */
  ValueCounts values() {
    return facts.values();
  }

  /** The known values that no detector has claimed. */
  ValueCounts sound() {
    return sound;
  }

  /** The unclaimed numbers or days, with the table's least and greatest even if not inspected. */
  Distribution distribution() {
    if (distribution == null) {
      List<String> landmarks =
          scale.landmarks().stream().filter(value -> !claimed.contains(value)).toList();
      distribution = new Distribution(sound, landmarks, scale::of);
    }
    return distribution;
  }

  /** This column, and the others that the conditions of its claims read. */
  Stream<InspectedColumn> withThoseItsClaimsRead() {
    return Stream.concat(Stream.of(this), readByClaims.stream());
  }

  void claim(OddValues odd, List<InspectedColumn> read) {
    readByClaims.addAll(read);
    claims.add(odd);
    claimed.addAll(odd.known().values());
    sound = sound.without(odd.known().values());
    distribution = null;
  }

  /** The number of inspected rows. */
  int size() {
    return facts.cells().size();
  }

  /** Its cells in the inspected rows. */
  CodedCells cells() {
    if (coded == null) {
      coded = new CodedCells(facts.cells(), cell -> facts.missingTexts().count(cell) > 0);
    }
    return coded;
  }

  /** The code of each inspected cell, with claimed values as missing. */
  int[] soundCodes() {
    return cells().codesWithout(claimed);
  }

  /**
   * The number or day in each inspected cell; NaN where it is missing, claimed or of another kind.
   */
  double[] soundPlaces() {
    double[] places =
        IntStream.range(0, cells().values())
            .mapToDouble(code -> scale.of(cells().valueOf(code)))
            .toArray();
    return IntStream.of(soundCodes())
        .mapToDouble(code -> code == CodedCells.NONE ? Double.NaN : places[code])
        .toArray();
  }

  /** The cells that a rule picks out, given as a test in Java and as the same test in SQL. */
  Optional<OddValues> select(Predicate<String> test, Supplier<Expr> where) {
    ValueCounts known = sound.filter(test);
    return known.isEmpty()
        ? Optional.empty()
        : Optional.of(new OddValues(this, unclaimed(where.get(), test), known, null));
  }

  /** The cells with exactly these texts. The list is a rule only if it came from every value. */
  Optional<OddValues> selectTexts(Set<String> texts) {
    ValueCounts known = texts.isEmpty() ? ValueCounts.NONE : sound.filter(texts::contains);
    return known.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new OddValues(
                this, isOneOf(known.values()), known, isComplete() ? known.total() : null));
  }

  /**
   * The cells whose number or day passes a test, given also as a condition on {@link Scale#expr}.
   */
  Optional<OddValues> selectPlaces(DoublePredicate test, Supplier<Expr> where) {
    ValueCounts known = distribution().written(test);
    Predicate<String> selects =
        value -> !Double.isNaN(scale.of(value)) && test.test(scale.of(value));
    return known.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new OddValues(
                this, unclaimed(where.get(), selects), known, isComplete() ? known.total() : null));
  }

  /** A condition, less the rows of earlier findings that it is known to overlap. */
  Expr unclaimed(Expr where, Predicate<String> selects) {
    return Sql.and(
        Stream.concat(
                Stream.of(where),
                claims.stream()
                    .filter(claim -> claim.known().values().stream().anyMatch(selects))
                    .map(claim -> Sql.expr("{0} IS NOT TRUE", claim.where())))
            .toList());
  }

  /** Whether a cell has a value that no finding has claimed. */
  Expr isSound() {
    return unclaimed(isFilled(), value -> true);
  }

  /** About what share of the column's gross total so many rows with these values hold. */
  double shareOfAmount(ValueCounts odd, long rows) {
    if (!scale.isAmount()) {
      return 0;
    }
    double own = rows * meanSize(odd);
    double rest = (filled() - rows) * meanSize(values().without(odd.values()));
    return own > 0 ? 1 / (1 + rest / own) : 0;
  }

  private double meanSize(ValueCounts counts) {
    return counts.values().stream()
        .mapToDouble(value -> Math.abs(scale.of(value)) * counts.share(value))
        .filter(Double::isFinite)
        .sum();
  }

  Expr expr() {
    return Sql.column(name());
  }

  Expr isOneOf(Collection<String> written) {
    return Conditions.oneOf(
        expr(),
        written.stream()
            .map(value -> isText() ? Sql.literal(value) : scale.literal(value))
            .distinct()
            .toList());
  }

  Expr isMissing() {
    ValueCounts texts = facts.missingTexts();
    Expr isNull = Sql.expr("{0} IS NULL", expr());
    if (!isText() || texts.isEmpty()) {
      return isNull;
    }
    return Sql.or(List.of(isNull, isOneOf(texts.values())));
  }

  /** Whether a cell has a value. */
  Expr isFilled() {
    return !isText() || facts.missingTexts().isEmpty()
        ? Sql.expr("{0} IS NOT NULL", expr())
        : Sql.expr("{0} NOT IN ({1})", expr(), List.copyOf(facts.missingTexts().values()));
  }
}
