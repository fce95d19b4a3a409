package dev.assay.source.type;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.Clue;
import dev.assay.spelling.SerialDates;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Whether the cells seen of a column leave its decimal mark or date order to be judged on all rows.
 * Plain numbers and ISO dates raise no question, and so cost no scan.
 */
record Questions(
    Evidence evidence,
    Optional<Type> declared,
    ReadOptions options,
    boolean manyFiles,
    Optional<Character> fileMark) {
  private static final Set<Clue> MARKED =
      Set.of(Clue.POINT, Clue.COMMA, Clue.POINT_OR_GROUP, Clue.COMMA_OR_GROUP);

  boolean areAboutNumbers() {
    return declared
        .map(Type::isNumber)
        .orElse(
            evidence.isMostly(evidence.numbersOfEitherMark) || evidence.numbers.awaitsCompany());
  }

  /** Whether the mark of the file's other columns would help. */
  boolean wantFileMark() {
    return areAboutNumbers()
        && fileMark.isEmpty()
        && !manyFiles
        && !Collections.disjoint(evidence.clues, Clue.TWO_WAYS);
  }

  /** Whether the cells seen so far need all rows. */
  boolean areOpen() {
    if (areAboutNumbers()) {
      return options.decimal().isEmpty() && markIsOpen();
    }
    if (!areAboutDates()) {
      return false;
    }
    TemporalJudge dates = evidence.temporals;
    boolean oneOrder = evidence.isAll(dates.values()) && !dates.isAmbiguous();
    return (dates.needsOrder() && (manyFiles || !oneOrder))
        || (declared.isPresent() && evidence.values.stream().anyMatch(SerialDates::isSerial));
  }

  /** Whether a cell is of a kind not seen so far, which may open a question. Never NULL. */
  Expr raisedBy(Expr cell) {
    if (areAboutNumbers() && options.decimal().isEmpty()) {
      Set<Clue> unseen = EnumSet.copyOf(MARKED);
      unseen.removeAll(evidence.clues);
      return hasClue(cell, hint(), unseen);
    }
    return areAboutDates() && !evidence.temporals.needsOrder()
        ? Clue.needsOrder(Sql.expr("TRIM({0})", cell))
        : Sql.FALSE;
  }

  /** Whether the option or a cell seen says how 1.000 is to be read, wherever it turns up. */
  boolean markIsKnown() {
    return options.decimal().isPresent()
        || (!manyFiles
            && (fileMark.isPresent()
                || evidence.clues.contains(Clue.POINT)
                || evidence.clues.contains(Clue.COMMA)));
  }

  private boolean areAboutDates() {
    return declared
        .map(type -> type.isTemporal() && !type.equals(Type.TIME))
        .orElse(
            evidence.temporals.values() > 0 && evidence.isMostly(evidence.temporals.ofAnyLayout()));
  }

  private boolean markIsOpen() {
    boolean point = evidence.clues.contains(Clue.POINT);
    boolean comma = evidence.clues.contains(Clue.COMMA);
    boolean twoWays = !Collections.disjoint(evidence.clues, Clue.TWO_WAYS);
    return (point && comma)
        || (twoWays && !point && !comma && fileMark.isEmpty())
        || (manyFiles && (twoWays || evidence.numbers.spelling().admitsTwoReadings()));
  }

  /** A pattern that rules out nearly every cell before its clue is worked out. */
  private String hint() {
    if (fileMark.isEmpty()
        && !evidence.clues.contains(Clue.POINT)
        && !evidence.clues.contains(Clue.COMMA)) {
      return "[.,]";
    }
    return (evidence.numbers.mark() == '.' ? "," : "[.]") + (manyFiles ? "|[.,]\\d{3}" : "");
  }

  private static Expr hasClue(Expr cell, String hint, Set<Clue> clues) {
    return clues.isEmpty()
        ? Sql.FALSE
        : Sql.expr(
            "CASE WHEN REGEXP_CONTAINS({0}, {1}) THEN {2} IN ({3}) ELSE FALSE END",
            cell,
            hint,
            Clue.of(Sql.expr("TRIM({0})", cell)),
            clues.stream().map(Clue::name).toList());
  }
}
