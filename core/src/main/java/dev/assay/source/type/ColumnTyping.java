package dev.assay.source.type;

import dev.assay.error.AssayException;
import dev.assay.source.ReadOptions;
import dev.assay.spelling.BoolSpelling;
import dev.assay.spelling.Cells;
import dev.assay.spelling.DateOrder;
import dev.assay.spelling.NullText;
import dev.assay.spelling.NumberSpelling;
import dev.assay.spelling.NumberSpelling.Form;
import dev.assay.spelling.NumberText.Trait;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TemporalSpelling;
import dev.assay.spelling.TemporalText;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the cells seen so far say about one text column. It holds for all rows once no row {@link
 * #surprises} it.
 */
public final class ColumnTyping {
  private static final int EXAMPLES = 3;

  private final String column;
  private final List<@Nullable String> cells;
  private final ReadOptions options;
  private final Optional<Character> fileMark;
  private final boolean alwaysText;
  private final Evidence evidence;
  private final Spelling spelling;
  private final List<String> nullText;
  private final int longestNullText;

  private ColumnTyping(
      String column,
      Collection<@Nullable String> cells,
      ReadOptions options,
      Optional<Character> fileMark,
      boolean alwaysText) {
    this.column = column;
    this.cells = new ArrayList<>(cells);
    this.options = options;
    this.fileMark = fileMark;
    this.evidence = new Evidence(cells, options, fileMark);
    this.alwaysText = alwaysText;
    this.spelling = alwaysText ? TextSpelling.AS_WRITTEN : lossless(evidence);
    this.nullText = judgeNullText();
    this.longestNullText = nullText.stream().mapToInt(String::length).max().orElse(0);
  }

  /** Judges a column from these cells alone. */
  public static ColumnTyping of(
      String column, Collection<@Nullable String> cells, ReadOptions options) {
    return new ColumnTyping(column, cells, options, Optional.empty(), false);
  }

  /** This judgement, revised by more cells. */
  public ColumnTyping with(Collection<String> more) {
    List<@Nullable String> all = new ArrayList<>(cells);
    all.addAll(more);
    return new ColumnTyping(column, all, options, fileMark, alwaysText);
  }

  /** The spelling that converts every cell without loss; text when there is none. */
  public Spelling spelling() {
    return spelling;
  }

  /** The spelling of most cells that are not missing, though a few may keep the column text. */
  public Optional<Spelling> mainSpelling() {
    if (spelling != TextSpelling.AS_WRITTEN) {
      return Optional.of(spelling);
    }
    if (evidence.isMostly(evidence.numbers.numbers())) {
      return Optional.of(evidence.numbers.spelling().allowing(usualTraits()));
    }
    TemporalJudge temporals = evidence.temporals;
    if (evidence.isMostly(temporals.values()) && !temporals.isAmbiguous()) {
      return Optional.of(temporals.spellingFor(temporals.type(), temporals.orders().get(0)));
    }
    return evidence.isMostly(evidence.truths)
        ? Optional.of(BoolSpelling.TRUE_OR_FALSE)
        : Optional.empty();
  }

  /**
   * How to read the column as a declared type: in its own local spelling, and forgiving of what
   * only inference distrusts, such as leading zeros.
   */
  public Spelling spellingFor(Type type) {
    char mark = evidence.numbers.mark();
    Set<Trait> any = EnumSet.allOf(Trait.class);
    String name = type.toString();
    return switch (name.startsWith("NUMERIC") ? "NUMERIC" : name) {
      case "STRING" -> TextSpelling.AS_WRITTEN;
      case "BOOL" -> BoolSpelling.TRUE_OR_FALSE;
      case "INT64" -> NumberSpelling.whole(mark, any);
      case "FLOAT64" -> NumberSpelling.floating(mark, any);
      case "NUMERIC" ->
          evidence.isMostly(evidence.numbers.numbers())
              ? new GrowingSpelling(evidence.numbers.decimal().allowing(any), widestDecimal(any))
              : widestDecimal(any);
      case "DATE", "TIME", "DATETIME", "TIMESTAMP" -> {
        if (evidence.temporals.isAmbiguous()) {
          throw new AssayException(ambiguousDates(""));
        }
        yield evidence.temporals.spellingFor(type, evidence.temporals.orders().get(0));
      }
      default ->
          throw new AssayException(
              "The text of column "
                  + column
                  + " cannot be read as "
                  + type
                  + ". Use STRING, INT64, NUMERIC, FLOAT64, BOOL, DATE, TIME, DATETIME or"
                  + " TIMESTAMP.");
    };
  }

  /** The texts that mean "no value" in this column, once trimmed. */
  public List<String> nullText() {
    return nullText;
  }

  private List<String> judgeNullText() {
    if (options.missing().isPresent()) {
      return options.missing().get();
    }
    int typed = evidence.numbers.numbers() + evidence.temporals.values() + evidence.truths;
    return evidence.isMostly(typed) ? NullText.amongValues() : NullText.amongText(evidence.values);
  }

  /** Whether a cell is empty, spaces or null text. */
  public boolean isMissing(@Nullable String cell) {
    String text = cell == null ? "" : Cells.trim(cell);
    return text.isEmpty() || (text.length() <= longestNullText && nullText.contains(text));
  }

  /** Whether a cell is empty, spaces or null text. Never NULL. */
  public Expr isMissing(Expr cell) {
    return isBlankOr(cell, nullText());
  }

  /** Whether a cell would change this judgement. Never NULL. */
  public Expr surprises(Expr cell) {
    List<Expr> ways = new ArrayList<>();
    if (spelling != TextSpelling.AS_WRITTEN) {
      ways.add(
          Sql.expr("CASE WHEN {0} THEN FALSE ELSE NOT {1} END", spelling.fits(cell), isNull(cell)));
    } else if (evidence.values.isEmpty()) {
      ways.add(Sql.expr("NOT {0}", evidence.nullText.isEmpty() ? isNull(cell) : isMissing(cell)));
    } else if (evidence.temporals.isAmbiguous() && evidence.isMostly(evidence.temporals.values())) {
      ways.add(settlesDateOrder(cell));
    }
    if (evidence.isMostly(evidence.numbers.numbers())) {
      if (spelling == TextSpelling.AS_WRITTEN && evidence.numbers.spelling().form() != Form.FLOAT) {
        Expr narrow = evidence.numbers.spelling().allowing(usualTraits()).fits(cell);
        Expr wide = widestDecimal(EnumSet.allOf(Trait.class)).fits(cell);
        Expr roomy = evidence.numbers.decimal().allowing(EnumSet.allOf(Trait.class)).fits(cell);
        ways.add(
            Sql.expr(
                "CASE WHEN {0} THEN FALSE WHEN {1} THEN FALSE ELSE {2} END", narrow, roomy, wide));
      }
      if (evidence.markIsOpen) {
        ways.add(settlesMark(cell));
      }
    }
    return ways.isEmpty() || alwaysText ? Sql.literal(false) : Sql.or(ways);
  }

  /** Whether some cell could still change this judgement. */
  public boolean canBeSurprised() {
    return !surprises(Sql.column(column)).equals(Sql.literal(false));
  }

  /** What the user should know about how the column was read. */
  public Optional<String> notice() {
    TemporalJudge temporals = evidence.temporals;
    if (temporals.isAmbiguous() && evidence.isMostly(temporals.values())) {
      return Optional.of(ambiguousDates(", so the column stays STRING"));
    }
    if (spelling instanceof TemporalSpelling && temporals.hasShortYears()) {
      return Optional.of(
          "Column "
              + column
              + " has two-digit years, read as 1969 to 2068. If that is wrong, read"
              + " it as text with the types option.");
    }
    if (evidence.markIsOpen
        && fileMark.isEmpty()
        && evidence.isMostly(evidence.numbers.numbers())) {
      String example =
          evidence.values.stream()
              .filter(cell -> cell.matches(".*\\d[.,]\\d.*"))
              .findFirst()
              .orElse("");
      return Optional.of(
          "In column "
              + column
              + ", "
              + example
              + " reads two ways. The point was taken as the"
              + " decimal mark, and the comma as grouping; set decimal to ',' if it is the reverse.");
    }
    return Optional.empty();
  }

  /** Some of the cells that keep a column of mostly typed values text. */
  public List<String> obstacles() {
    Optional<Spelling> main = mainSpelling();
    if (main.isEmpty() || spelling != TextSpelling.AS_WRITTEN) {
      return List.of();
    }
    List<String> seen = new ArrayList<>(evidence.values);
    seen.addAll(evidence.nullText);
    return seen.stream()
        .filter(cell -> main.get().read(cell).isEmpty())
        .distinct()
        .limit(EXAMPLES)
        .toList();
  }

  /** The order of day and month, where the column's dates need one and show it. */
  public Optional<DateOrder> dateOrder() {
    return mainSpelling().orElse(null) instanceof TemporalSpelling dates
            && dates.layouts().get(0).date().startsWith("%1")
        ? Optional.of(dates.order())
        : Optional.empty();
  }

  /** The decimal mark, where the column's own numbers show it. */
  public Optional<Character> decimalMark() {
    NumberJudge numbers = evidence.numbers;
    return numbers.markMatters() && !evidence.markIsOpen && evidence.isMostly(numbers.numbers())
        ? Optional.of(numbers.mark())
        : Optional.empty();
  }

  /** Whether a cell is blank, or one of the texts that the user declared missing. */
  Expr isNull(Expr cell) {
    return isBlankOr(cell, options.missing().orElse(List.of()));
  }

  boolean markIsOpen() {
    return evidence.markIsOpen && evidence.isMostly(evidence.numbers.numbers());
  }

  /** Whether the cells seen leave open what a guard cannot check: a mark, an order or any type. */
  boolean isOpen() {
    return (markIsOpen() && fileMark.isEmpty())
        || (evidence.temporals.isAmbiguous() && evidence.isMostly(evidence.temporals.values()));
  }

  boolean isBlank() {
    return evidence.values.isEmpty() && evidence.nullText.isEmpty();
  }

  /** The judgement of a column that is text whatever its cells look like. */
  ColumnTyping asText() {
    return new ColumnTyping(column, cells, options, fileMark, true);
  }

  boolean hasNoValues() {
    return evidence.values.isEmpty();
  }

  ColumnTyping withFileMark(Optional<Character> mark) {
    return mark.equals(fileMark)
        ? this
        : new ColumnTyping(column, cells, options, mark, alwaysText);
  }

  private static Spelling lossless(Evidence evidence) {
    if (evidence.isAll(evidence.numbers.numbers()) && evidence.numbers.isLossless()) {
      return evidence.numbers.spelling();
    }
    TemporalJudge temporals = evidence.temporals;
    if (evidence.isAll(temporals.values())
        && temporals.isConsistent()
        && !temporals.isAmbiguous()) {
      return temporals.spelling();
    }
    return evidence.isAll(evidence.truths) ? BoolSpelling.TRUE_OR_FALSE : TextSpelling.AS_WRITTEN;
  }

  private Set<Trait> usualTraits() {
    Set<Trait> traits =
        EnumSet.copyOf(
            evidence
                .numbers
                .spelling()
                .allowing(Set.of(Trait.GROUPED_BY_OTHER_MARK, Trait.SURPLUS_ZEROS))
                .traits());
    traits.addAll(evidence.numbers.spelling().traits());
    return traits;
  }

  private NumberSpelling widestDecimal(Set<Trait> traits) {
    return NumberSpelling.decimal(
        evidence.numbers.mark(),
        traits,
        NumberSpelling.NUMERIC_DIGITS,
        NumberSpelling.NUMERIC_SCALE);
  }

  private Expr settlesMark(Expr cell) {
    Set<Trait> traits = EnumSet.of(Trait.GROUPED_BY_OTHER_MARK);
    return Sql.expr(
        """
        CASE WHEN {0} IS NULL OR REGEXP_CONTAINS({0}, r'^-?[1-9]\\d{0,2}(?:[.,]\\d{3})?$') THEN FALSE
             ELSE ({1}) != ({2}) END""",
        cell,
        NumberSpelling.floating('.', traits).fits(cell),
        NumberSpelling.floating(',', traits).fits(cell));
  }

  private Expr settlesDateOrder(Expr cell) {
    TemporalJudge temporals = evidence.temporals;
    List<Expr> fits = new ArrayList<>();
    for (DateOrder order : temporals.orders()) {
      fits.add(temporals.spellingFor(temporals.type(), order).fits(cell));
    }
    return Sql.expr("({0}) AND NOT ({1})", Sql.or(fits), Sql.and(fits));
  }

  private String ambiguousDates(String consequence) {
    List<String> orders =
        evidence.temporals.orders().stream()
            .map(order -> order.name().toLowerCase(Locale.ROOT))
            .toList();
    String example =
        evidence.values.stream()
            .filter(cell -> TemporalText.parse(cell) != null)
            .findFirst()
            .orElse("");
    return "In column "
        + column
        + ", day and month cannot be told apart ("
        + example
        + ")"
        + consequence
        + ". Set date-order to "
        + String.join(" or ", orders)
        + ".";
  }

  private static Expr isBlankOr(Expr cell, List<String> words) {
    List<String> all = new ArrayList<>(List.of(""));
    all.addAll(words);
    return Sql.expr("({0} IS NULL OR TRIM({0}) IN ({1}))", cell, all);
  }
}
