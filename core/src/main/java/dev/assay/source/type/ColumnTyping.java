package dev.assay.source.type;

import dev.assay.source.ReadOptions;
import dev.assay.source.feed.Words;
import dev.assay.source.type.Convention.Doubt;
import dev.assay.spelling.BoolSpelling;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Clue;
import dev.assay.spelling.NullText;
import dev.assay.spelling.NumberSpelling.Form;
import dev.assay.spelling.NumberText.Trait;
import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the cells seen so far say about one text column. It holds for all rows once no row {@link
 * #surprises} it.
 */
public final class ColumnTyping {
  /** What stays the same about a column while its judgement is revised. */
  private record Setting(
      String column,
      ReadOptions options,
      boolean manyFiles,
      boolean sheets,
      List<DayZero> dayZeros,
      Optional<Character> fileMark) {}

  private final Setting setting;
  private final List<@Nullable String> cells;
  private final Optional<Convention> convention;
  private final boolean alwaysText;
  private final Evidence evidence;
  private final Questions questions;
  private final Spelling spelling;
  private final List<String> nullText;
  private final int longestNullText;
  private final boolean needsConvention;

  private ColumnTyping(
      Setting setting,
      Collection<@Nullable String> cells,
      Optional<Convention> convention,
      boolean alwaysText) {
    ReadOptions options = setting.options();
    this.setting = setting;
    this.cells = new ArrayList<>(cells);
    this.convention = convention;
    this.alwaysText = alwaysText;
    this.evidence = new Evidence(cells, options, convention, setting.fileMark());
    this.questions =
        new Questions(
            evidence,
            Inference.declaredType(options, setting.column()),
            options,
            setting.manyFiles(),
            setting.fileMark());
    this.needsConvention = convention.isEmpty() && questions.areOpen();
    this.spelling =
        alwaysText || doubt().isPresent() ? TextSpelling.AS_WRITTEN : lossless(evidence);
    this.nullText = judgeNullText();
    this.longestNullText = nullText.stream().mapToInt(String::length).max().orElse(0);
  }

  /** Judges a column from these cells alone. */
  static ColumnTyping of(
      String column,
      Collection<@Nullable String> cells,
      ReadOptions options,
      boolean manyFiles,
      boolean sheets,
      List<DayZero> dayZeros) {
    return new ColumnTyping(
        new Setting(column, options, manyFiles, sheets, dayZeros, Optional.empty()),
        cells,
        Optional.empty(),
        false);
  }

  /** This judgement, revised by more cells. */
  ColumnTyping with(Collection<String> more) {
    List<@Nullable String> all = new ArrayList<>(cells);
    all.addAll(more);
    return new ColumnTyping(setting, all, convention, alwaysText);
  }

  /** A new judgement of the same column, from these cells alone. */
  ColumnTyping of(Collection<String> others) {
    return new ColumnTyping(setting, new ArrayList<>(others), convention, alwaysText);
  }

  /** Whether some cells are values and others not, so that their shares decide the main kind. */
  boolean isMixed() {
    return spelling == TextSpelling.AS_WRITTEN
        && evidence.numbersOfEitherMark + evidence.temporals.values() + evidence.truths > 0;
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
    if (doubt().isPresent()) {
      return Optional.empty();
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
    boolean serials =
        questions.declared().isPresent()
            && (setting.sheets() || convention.filter(Convention::serials).isPresent());
    if (doubt().isPresent() && (type.isNumber() || type.isTemporal())) {
      throw doubt().get().refusal();
    }
    return new DeclaredSpellings(name(), evidence, serials, setting.dayZeros()).of(type);
  }

  /** The texts that mean "no value" in this column, once trimmed. */
  public List<String> nullText() {
    return nullText;
  }

  private List<String> judgeNullText() {
    if (setting.options().missing().isPresent()) {
      return setting.options().missing().get();
    }
    int typed = evidence.numbersOfEitherMark + evidence.temporals.values() + evidence.truths;
    return evidence.isMostly(typed) ? NullText.amongValues() : NullText.amongText(evidence.values);
  }

  /** Whether a cell is empty, spaces or null text. */
  public boolean isMissing(@Nullable String cell) {
    String text = cell == null ? "" : Cells.trim(cell);
    return text.isEmpty() || (text.length() <= longestNullText && nullText.contains(text));
  }

  /** Whether a cell's UTF-8 is worth that test. */
  public boolean mayBeMissing(byte[] cell, int start, int length) {
    return (length <= longestNullText * 3
            && Words.characters(cell, start, start + length) <= longestNullText)
        || Cells.mayBePadded(cell, start, length);
  }

  /** Whether a cell is empty, spaces or null text. Never NULL. */
  public Expr isMissing(Expr cell) {
    return isBlankOr(cell, nullText());
  }

  /** Whether a cell would change this judgement. Never NULL. */
  public Expr surprises(Expr cell) {
    if (alwaysText) {
      return Sql.FALSE;
    }
    if (spelling != TextSpelling.AS_WRITTEN) {
      return unless(spelling.fits(cell), Sql.expr("NOT {0}", isNull(cell)));
    }
    if (evidence.values.isEmpty()) {
      return Sql.expr("NOT {0}", evidence.nullText.isEmpty() ? isNull(cell) : isMissing(cell));
    }
    return doubt().isPresent() ? Sql.FALSE : changesMainSpelling(cell);
  }

  private Expr changesMainSpelling(Expr cell) {
    NumberJudge numbers = evidence.numbers;
    List<Expr> ways = new ArrayList<>(List.of(raisesQuestion(cell)));
    if (numbers.awaitsCompany()) {
      ways.add(numbers.isCompany(cell));
    }
    boolean mostlyNumbers = evidence.isMostly(numbers.numbers());
    if (mostlyNumbers && numbers.spelling().form() != Form.FLOAT) {
      ways.add(
          unless(
              numbers.decimal().allowing(EnumSet.allOf(Trait.class)).fits(cell),
              numbers.widestDecimal().fits(cell)));
    }
    ways.removeIf(Sql.FALSE::equals);
    if (ways.isEmpty()) {
      return Sql.FALSE;
    }
    return mostlyNumbers && !numbers.awaitsCompany()
        ? unless(numbers.spelling().allowing(usualTraits()).fits(cell), Sql.or(ways))
        : Sql.or(ways);
  }

  /** The test, which is not worked out for the usual cells. */
  private static Expr unless(Expr usual, Expr test) {
    return Sql.expr("CASE WHEN {0} THEN FALSE ELSE {1} END", usual, test);
  }

  /** Whether some cell could still change this judgement. */
  boolean canBeSurprised() {
    return !surprises(Sql.column(name())).equals(Sql.FALSE);
  }

  /** What there is to say about this judgement. */
  public TypingNotes notes() {
    return new TypingNotes(this, convention.flatMap(Convention::note));
  }

  /** Whether a cell is blank, or one of the texts that the user declared missing. */
  Expr isNull(Expr cell) {
    return isBlankOr(cell, setting.options().missing().orElse(List.of()));
  }

  String name() {
    return setting.column();
  }

  Evidence evidence() {
    return evidence;
  }

  Questions questions() {
    return questions;
  }

  /** Whether only all rows can say how the cells seen are to be read. */
  boolean needsConvention() {
    return needsConvention;
  }

  /** Whether a cell could put the mark or the order in doubt. Never NULL. */
  Expr raisesQuestion(Expr cell) {
    return convention.isPresent() || alwaysText ? Sql.FALSE : questions.raisedBy(cell);
  }

  Optional<Respelling> respelling() {
    return convention.flatMap(Convention::respelling);
  }

  Optional<Doubt> doubt() {
    return convention.flatMap(Convention::doubt);
  }

  /**
   * Whether other rows may give a type to cells that are text by themselves, which no guard sees.
   */
  boolean isOpen() {
    return !alwaysText && evidence.nullText.isEmpty() && evidence.numbers.awaitsCompany();
  }

  boolean isBlank() {
    return evidence.values.isEmpty() && evidence.nullText.isEmpty();
  }

  /** The judgement of a column that is text whatever its cells look like. */
  ColumnTyping asText() {
    return new ColumnTyping(setting, cells, convention, true);
  }

  boolean hasNoValues() {
    return evidence.values.isEmpty();
  }

  /** The same cells, read with the file's mark unless they show another. */
  ColumnTyping inFileWith(char mark) {
    return new ColumnTyping(
        new Setting(
            name(),
            setting.options(),
            setting.manyFiles(),
            setting.sheets(),
            setting.dayZeros(),
            Optional.of(mark)),
        cells,
        convention,
        alwaysText);
  }

  ColumnTyping following(Convention found) {
    return new ColumnTyping(setting, cells, Optional.of(found), alwaysText);
  }

  boolean isTextWithEitherMark() {
    return questions.areAboutNumbers()
        && evidence.clues.containsAll(List.of(Clue.POINT, Clue.COMMA))
        && Stream.of('.', ',')
            .map(mark -> following(Convention.ofMark(Optional.of(mark), Optional.empty())))
            .allMatch(typing -> typing.spelling == TextSpelling.AS_WRITTEN);
  }

  /** A new judgement, of other cells. */
  ColumnTyping following(Convention found, List<String> others) {
    return new ColumnTyping(setting, new ArrayList<>(others), Optional.of(found), false);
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

  /** The traits seen, and those of 1,000 and 1.000 where such cells can raise no question. */
  private Set<Trait> usualTraits() {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    traits.addAll(evidence.numbers.spelling().traits());
    if (convention.isPresent() || questions.markIsKnown()) {
      traits.addAll(Set.of(Trait.GROUPED_BY_OTHER_MARK, Trait.SURPLUS_ZEROS));
    }
    return traits;
  }

  private static Expr isBlankOr(Expr cell, List<String> words) {
    List<String> all = new ArrayList<>(List.of(""));
    all.addAll(words);
    return Sql.expr("({0} IS NULL OR TRIM({0}) IN ({1}))", cell, all);
  }
}
