package dev.assay.profile.finding;

import dev.assay.profile.finding.text.Shapes;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.ValueKind;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.runtime.Texts;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Codes, clock times and email addresses that lack the shape which nearly all of their column has.
 */
final class OffPattern implements Detector.OfText {
  private static final int FEWEST_VALUES = 20;
  private static final int FEWEST_ROWS = 30;
  private static final int SHORTEST_CODE = 5;
  private static final double USUAL = 0.9;

  /** A shape that more rows than this share is a second sort of code. */
  private static final double FAMILY = 0.01;

  private static final String EMAIL = "^[^@ ]+@[^@ ]+\\.[^@ .]+$";

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (values.size() < FEWEST_VALUES
        || values.total() < FEWEST_ROWS
        || column.isStructured()
        || column.holdsAmounts()) {
      return;
    }
    if (values.mostly(value -> value.contains("@"))) {
      unlike(column, EMAIL, value -> null)
          .filter(found -> found.share() <= 1 - USUAL)
          .ifPresent(found -> table.report(candidate(table, found)));
    } else if (values.mostly(
        value -> ValueKind.ofPattern(Texts.pattern(value)) == ValueKind.TIME)) {
      unlike(column, Shapes.loosePattern(values.by(Shapes::loose).top()), value -> null)
          .filter(found -> found.share() <= 0.3)
          // A clock may show tenths only in its last minute.
          .ifPresent(found -> table.report(candidate(table, found).onlyNoteIf(true)));
    } else if (values.mostly(
        value ->
            value.length() >= SHORTEST_CODE
                && value.chars().anyMatch(Character::isDigit)
                && WrittenDate.readings(value).isEmpty())) {
      codes(column, values).ifPresent(found -> table.report(candidate(table, found)));
    }
  }

  private record Unlike(OddValues odd, Function<String, @Nullable String> proposal) {
    double share() {
      return odd.share();
    }
  }

  private static Optional<Unlike> codes(InspectedColumn column, ValueCounts values) {
    ValueCounts shapes = values.by(Shapes::exact);
    String usual = shapes.top();
    // Names of models and streets have digits too.
    boolean code =
        column.isIdentifier()
            || (!usual.contains(" ")
                && values.share(values.filter(value -> value.contains(" ")).values()) < FAMILY);
    if (!code || shapes.share(usual) < 0.7) {
      return Optional.empty();
    }
    Function<String, @Nullable String> poured =
        value -> Shapes.pouredInto(usual, value).orElse(null);
    // The same signs with other punctuation are the same code, however many they are.
    ValueCounts others =
        values
            .filter(value -> !Shapes.exact(value).equals(usual) && poured.apply(value) == null)
            .by(Shapes::exact);
    boolean scattered =
        others.total() <= (1 - USUAL) * values.total()
            && others.values().stream()
                .allMatch(
                    shape ->
                        others.count(shape) <= Math.max(2, FAMILY * values.total())
                            && !isInnocent(usual, shape, values));
    return scattered ? unlike(column, Shapes.exactPattern(usual), poured) : Optional.empty();
  }

  /** T9999 is followed by T10000, and a hash or an ISBN has a letter or a digit as chance will. */
  private static boolean isInnocent(String usual, String shape, ValueCounts values) {
    int digits = usual.indexOf('9');
    boolean counts =
        Shapes.loose(shape).equals(Shapes.loose(usual))
            && values.values().stream()
                .noneMatch(
                    value ->
                        Shapes.exact(value).equals(usual)
                            && digits >= 0
                            && value.charAt(digits) == '0');
    return counts || (shape.equals(usual.replaceFirst("9$", "A")) && usual.length() >= 8);
  }

  private static Optional<Unlike> unlike(
      InspectedColumn column, String pattern, Function<String, @Nullable String> proposal) {
    return column
        .select(
            Pattern.compile(pattern).asMatchPredicate().negate(),
            () -> Conditions.filledUnlike(column, pattern))
        .map(odd -> new Unlike(odd, proposal));
  }

  private static Candidate candidate(InspectedTable table, Unlike found) {
    InspectedColumn column = found.odd().column();
    String example = column.sound().without(found.odd().known().values()).top();
    return Candidate.of(FindingKind.OFF_PATTERN, found.odd())
        .atMost(0.35 * table.rows())
        .showingValues("is not shaped like {} as the rest are", Wording.quoted(column, example))
        .proposing(found.proposal());
  }
}
