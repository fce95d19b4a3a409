package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.Shapes;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values that lack the shape which nearly all of their column has. */
final class OffPattern implements Detector.OfColumn {
  private static final int FEWEST_VALUES = 8;
  private static final String STRANGE = "[\\d*_#@$%^=~|<>{}\\\\]";
  private static final Pattern STRANGE_SIGN = Pattern.compile(STRANGE);

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    ValueCounts values = column.sound();
    boolean code = ColumnNames.isIdentifier(column.name());
    if (values.size() < FEWEST_VALUES || values.total() < 30 || column.isStructured()) {
      return;
    }
    if (!column.isText() || column.scale().isNumber()) {
      if (code && column.scale().isNumber()) {
        lengths(table, column, values);
      }
    } else if (values.mostly(value -> value.chars().anyMatch(Character::isDigit))) {
      shapes(table, column, values);
    } else {
      words(table, column, values);
    }
  }

  /** Codes, times and the like: first the order of their parts, then the length of each. */
  private static void shapes(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (values.mostly(
        value -> Quantity.read(value).isPresent() || !WrittenDate.readings(value).isEmpty())) {
      return;
    }
    ValueCounts exact = values.by(Shapes::exact);
    ValueCounts loose = exact.by(Shapes::loose);
    String usual = exact.top();
    boolean freeText =
        values.mostly(value -> value.matches("(?s).*\\p{L}\\p{Ll}{4}.*"))
            && exact.share(usual) < 0.5;
    ValueCounts alike = exact.filter(shape -> Shapes.loose(shape).equals(loose.top()));
    boolean fixedWidth = alike.share(usual) >= 0.9 && !isCounter(values, usual);
    boolean regular = loose.share(loose.top()) >= (freeText ? 0.97 : fixedWidth ? 0.7 : 0.8);
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : values.values()) {
      String shape = Shapes.exact(value);
      boolean odd = fixedWidth ? !shape.equals(usual) : !Shapes.loose(shape).equals(loose.top());
      // X is the check digit ten, in an ISSN or ISBN.
      odd &=
          !(value.endsWith("X")
              && Shapes.exact(value.replaceFirst("X$", "0")).equals(usual)
              && usual.length() >= 8);
      Optional<String> poured = odd ? Shapes.pouredInto(usual, value) : Optional.empty();
      if (odd && (regular || (fixedWidth && poured.isPresent()))) {
        proposals.put(value, poured.orElse(""));
      }
    }
    String pattern = fixedWidth ? Shapes.exactPattern(usual) : Shapes.loosePattern(loose.top());
    report(table, column, proposals, regular ? pattern : null);
  }

  /** T9999 is followed by T10000, and neither is wrong. */
  private static boolean isCounter(ValueCounts values, String shape) {
    int digits = shape.indexOf('9');
    return shape.matches("[^9]*9{1,6}[^9]*")
        && values.values().stream()
            .noneMatch(value -> value.length() == shape.length() && value.charAt(digits) == '0');
  }

  /** Codes of digits alone, such as postcodes, which lose their leading zeros as numbers. */
  private static void lengths(InspectedTable table, InspectedColumn column, ValueCounts values) {
    ValueCounts exact = values.by(Shapes::exact);
    String usual = exact.top();
    boolean fixedByNature =
        ColumnNames.mentions(
            column.name(), Set.of("zip", "zipcode", "postcode", "postal", "phone", "ssn"));
    if (!usual.matches("9{4,}")
        || exact.share(usual) < 0.8
        || (!fixedByNature && isCounter(values, usual))) {
      return;
    }
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : values.filter(value -> !Shapes.exact(value).equals(usual)).values()) {
      int lost = usual.length() - value.length();
      proposals.put(value, lost == 1 || lost == 2 ? "0".repeat(lost) + value : "");
    }
    report(table, column, proposals, Shapes.exactPattern(usual));
  }

  /** Names and short codes of letters, where a digit, a symbol or a sentence is out of place. */
  private static void words(InspectedTable table, InspectedColumn column, ValueCounts values) {
    ValueCounts exact = values.by(Shapes::exact);
    String usual = exact.top();
    if (usual.matches("A{2,3}") && exact.share(usual) >= 0.9) {
      ValueCounts odd = values.filter(value -> !Shapes.exact(value).equals(usual));
      report(table, column, InspectedTable.unexplained(odd.values()), Shapes.exactPattern(usual));
      return;
    }
    ValueCounts strange = values.filter(value -> STRANGE_SIGN.matcher(value).find());
    ValueCounts plain = values.without(strange.values());
    boolean names =
        plain.mostly(value -> value.length() <= 16 && value.indexOf(' ') == value.lastIndexOf(' '));
    if (values.share(strange.values()) <= (names ? 0.06 : 0.003)) {
      Map<String, String> proposals = new LinkedHashMap<>();
      for (String value : strange.values()) {
        String bare = value.replaceAll("-?" + STRANGE, "").strip();
        // Among names, a number as a word of its own is common enough: Studio 54.
        if (value.matches("\\D+ \\d")) {
          continue;
        }
        if (plain.count(bare) > 0
            || !value.matches("[\\p{L} .,'&-]*( |^)#?\\d+(st|nd|rd|th)?( [\\p{L} .,'&-]+)?")
            || bare.isEmpty()) {
          proposals.put(value, plain.count(bare) > 0 ? bare : "");
        }
      }
      table.reportValues(
          FindingKind.OFF_PATTERN,
          column,
          proposals,
          proposals.size() == strange.size() ? Conditions.matches(column.expr(), STRANGE) : null,
          "has digits or symbols, unlike the rest: " + Wording.values(proposals.keySet()));
    }
  }

  private static void report(
      InspectedTable table,
      InspectedColumn column,
      Map<String, String> proposals,
      @Nullable String pattern) {
    if (!proposals.isEmpty()) {
      String example = column.sound().without(proposals.keySet()).top();
      table.reportValues(
          FindingKind.OFF_PATTERN,
          column,
          proposals,
          pattern == null ? null : Conditions.filledUnlike(column, pattern),
          "is not shaped like "
              + Wording.quoted(example)
              + " as the rest are: "
              + Wording.values(proposals.keySet()));
    }
  }
}
