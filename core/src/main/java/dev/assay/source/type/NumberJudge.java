package dev.assay.source.type;

import dev.assay.spelling.Clue;
import dev.assay.spelling.NumberSpelling;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.NumberText.Trait;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Weighs some cells of one column as numbers with a given decimal mark. */
final class NumberJudge {
  /** Room for values larger than those seen, since outgrowing the type means planning again. */
  private static final int SPARE_DIGITS = 3;

  private final char mark;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private int numbers;
  private int digits;
  private int decimals;
  private int scale;
  private boolean allSurviveFloat = true;
  private int marked;
  private final Set<Clue> clues = EnumSet.noneOf(Clue.class);
  private int ownCells;
  private boolean fractions;
  private boolean negatives;
  private boolean allNumerals;
  private int candidateCount;

  NumberJudge(List<String> cells, char mark) {
    this.mark = mark;
    List<NumberText> candidates = new ArrayList<>();

    for (String cell : cells) {
      char first = cell.charAt(0);
      NumberText number = first > '9' && first != '−' ? null : NumberText.parse(cell, mark);
      if (number != null) {
        candidates.add(number);
        Clue clue = Clue.of(cell, number, mark);
        clues.add(clue);
        ownCells += clue == Clue.POINT || clue == Clue.COMMA ? 1 : 0;
        fractions |= number.decimals() > 0;
        negatives |= first == '-' || first == '−';
      }
    }
    if (areCodes(candidates)) {
      return;
    }
    allNumerals =
        candidates.size() == cells.size()
            && candidates.stream().noneMatch(number -> number.has(Trait.LEADING_ZEROS));
    candidateCount = candidates.size();
    for (NumberText number : candidates) {
      if (!number.has(Trait.LEADING_ZEROS) && (fractions || standsAlone(number, negatives))) {
        count(number);
      }
    }
  }

  char mark() {
    return mark;
  }

  /** The count of cells that are numbers. */
  int numbers() {
    return numbers;
  }

  Set<Clue> clues() {
    return clues;
  }

  /** The count of cells that the other mark cannot read. */
  int ownCells() {
    return ownCells;
  }

  /**
   * Whether cells such as +5 or (3) would be numbers too in the company of a fraction or a minus.
   */
  boolean awaitsCompany() {
    return allNumerals && !fractions && numbers < candidateCount;
  }

  /** Whether a cell may be that company. Never NULL. */
  Expr isCompany(Expr cell) {
    return Sql.expr(
        "IFNULL(REGEXP_CONTAINS(TRIM({0}), {1}), FALSE)",
        cell, "[" + mark + "]\\d" + (negatives ? "" : "|^[-−]\\d"));
  }

  /** Whether the choice of decimal mark changes the value of any cell. */
  boolean markMatters() {
    return marked > 0;
  }

  /** The narrowest spelling of the numbers. */
  NumberSpelling spelling() {
    boolean exponents = traits.contains(Trait.EXPONENT) || traits.contains(Trait.BARE_EXPONENT);
    if (!exponents && !traits.contains(Trait.DECIMAL_MARK)) {
      return NumberSpelling.whole(mark, traits);
    }
    boolean numeric =
        !exponents
            && digits <= NumberSpelling.NUMERIC_DIGITS
            && scale <= NumberSpelling.NUMERIC_SCALE;
    return numeric ? decimal() : NumberSpelling.floating(mark, traits);
  }

  /** The narrowest NUMERIC that has room for the numbers, as far as any NUMERIC has. */
  NumberSpelling decimal() {
    return NumberSpelling.decimal(
        mark,
        traits,
        Math.min(digits + SPARE_DIGITS, NumberSpelling.NUMERIC_DIGITS),
        Math.min(decimals, NumberSpelling.NUMERIC_SCALE));
  }

  /** Every decimal with this mark that NUMERIC holds, however it is written. */
  NumberSpelling widestDecimal() {
    return NumberSpelling.decimal(
        mark(),
        EnumSet.allOf(Trait.class),
        NumberSpelling.NUMERIC_DIGITS,
        NumberSpelling.NUMERIC_SCALE);
  }

  /** Whether {@link #spelling} keeps every digit of every number. */
  boolean isLossless() {
    return allSurviveFloat || spelling().form() != NumberSpelling.Form.FLOAT;
  }

  private void count(NumberText number) {
    numbers++;
    traits.addAll(number.traits());
    digits = Math.max(digits, number.digits());
    decimals = Math.max(decimals, number.decimals());
    scale = Math.max(scale, number.scale());
    if (number.decimals() > NumberSpelling.NUMERIC_SCALE) {
      traits.add(Trait.SURPLUS_ZEROS);
    }
    allSurviveFloat &= number.survivesFloat();
    marked += number.has(Trait.DECIMAL_MARK) || number.has(Trait.GROUPED_BY_OTHER_MARK) ? 1 : 0;
  }

  /** Without decimals nearby, +44123 is a phone, (3) a footnote, 9e42 a code, and 7. a rank. */
  private static boolean standsAlone(NumberText number, boolean negatives) {
    if (number.has(Trait.EXPONENT)) {
      return true;
    }
    boolean grouped = number.has(Trait.GROUPED_BY_OTHER_MARK);
    return number.fitsLong()
        && !number.has(Trait.DECIMAL_MARK)
        && (negatives || !number.has(Trait.PLUS))
        && (grouped || !(number.has(Trait.BRACKETS) || number.has(Trait.TRAILING_MINUS)));
  }

  /** Where leading zeros are usual, the cells without one are codes too. */
  private static boolean areCodes(List<NumberText> candidates) {
    int padded = 0;
    boolean oneLength = true;
    for (NumberText number : candidates) {
      padded += number.has(Trait.LEADING_ZEROS) ? 1 : 0;
      oneLength &= number.plain().length() == candidates.get(0).plain().length();
    }
    return padded > 0 && (oneLength || padded * 20 >= candidates.size());
  }
}
