package dev.assay.spelling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words that stand for "no value" in one column. They depend on the company they keep. */
public final class NullText {
  private static final List<String> ALWAYS =
      List.of(
          "NULL", "Null", "null", "(null)", "N/A", "N/a", "n/a", "#N/A", "n.a.", "N.A.", "<NA>",
          "\\N", "?", "NaN", "nan", "NaT");
  private static final List<String> NOT_AVAILABLE = List.of("NA", "na");
  private static final List<String> NONE = List.of("None", "NONE", "none");
  private static final List<String> MARKS =
      List.of("-", "--", "---", "–", "—", ".", "..", "...", "…", "*", "**", "***", "****", "*****");
  private static final Set<String> DEGREES =
      Set.of(
          "low",
          "light",
          "mild",
          "minor",
          "some",
          "partial",
          "moderate",
          "severe",
          "high",
          "full",
          "all");
  private static final Set<String> ANSWERS =
      Set.of("YES", "NO", "TRUE", "FALSE", "OK", "ON", "OFF");

  private static final int MOST_CATEGORIES = 12;

  private NullText() {}

  /** Whether a trimmed cell is null text in some column. */
  public static boolean isCandidate(String cell) {
    return cell.length() <= 6
        && !Cells.isDigit(cell.charAt(0))
        && (ALWAYS.contains(cell)
            || NOT_AVAILABLE.contains(cell)
            || NONE.contains(cell)
            || MARKS.contains(cell));
  }

  /** Among numbers, dates and the like, every candidate means that there is no value. */
  public static List<String> amongValues() {
    List<String> words = new ArrayList<>(ALWAYS);
    words.addAll(NOT_AVAILABLE);
    words.addAll(NONE);
    words.addAll(MARKS);
    return List.copyOf(words);
  }

  /** Among text, NA may be Namibia and None the lowest step of a scale. */
  public static List<String> amongText(Collection<String> otherCells) {
    List<String> words = new ArrayList<>(ALWAYS);
    int codes = 0;
    boolean scale = false;
    for (String cell : otherCells) {
      codes += isCode(cell) ? 1 : 0;
      scale |= cell.length() <= 8 && DEGREES.contains(cell.toLowerCase(Locale.ROOT));
    }
    boolean onlyAnswers = true;
    for (String cell : otherCells) {
      onlyAnswers = onlyAnswers && ANSWERS.contains(cell.toUpperCase(Locale.ROOT));
    }
    if (onlyAnswers || codes * 2 <= otherCells.size()) {
      words.addAll(NOT_AVAILABLE);
    }
    // Among a few categories, None is one of them.
    if (!scale && (onlyAnswers || Set.copyOf(otherCells).size() > MOST_CATEGORIES)) {
      words.addAll(NONE);
    }
    return List.copyOf(words);
  }

  /** Two letters (DE, fr), or a short name in capitals (EMEA). */
  private static boolean isCode(String cell) {
    if (cell.length() < 2 || cell.length() > 5) {
      return false;
    }
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (!(c >= 'A' && c <= 'Z') && !(cell.length() == 2 && c >= 'a' && c <= 'z')) {
        return false;
      }
    }
    return true;
  }
}
