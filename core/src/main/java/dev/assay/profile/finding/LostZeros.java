package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import java.util.Optional;
import java.util.Set;

/**
 * Postcodes and like codes of a fixed length that were once numbers, and lost their leading zeros.
 */
final class LostZeros implements Detector.OfColumn {
  private static final Set<String> OTHER_CODES = Set.of("ssn", "fips");
  private static final Set<String> COUNTRIES = Set.of("country", "nation", "land", "pays");
  private static final int SHORTEST = 5;
  private static final int MOST_LOST = 2;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    boolean fixed =
        ColumnNames.isPostcode(column.name()) || ColumnNames.mentions(column.name(), OTHER_CODES);
    if (!fixed || !column.isPlain() || hasSeveralCountries(table)) {
      return;
    }
    ValueCounts lengths =
        column.sound().by(value -> digits(value).map(found -> "" + found.length()).orElse("0"));
    int usual = lengths.isEmpty() ? 0 : Integer.parseInt(lengths.top());
    if (usual < SHORTEST || lengths.share(lengths.top()) < 0.5) {
      return;
    }
    int shortest = usual - MOST_LOST;
    ValueCounts firstDigits = column.sound().by(value -> value.substring(0, 1));
    column
        .select(
            value ->
                digits(value)
                    .filter(found -> found.length() >= shortest && found.length() < usual)
                    .isPresent(),
            () ->
                column.isText()
                    ? Conditions.matches(
                        column.expr(), "^[0-9]{" + shortest + "," + (usual - 1) + "}(\\.0)?$")
                    : Sql.expr(
                        "{0} BETWEEN {1} AND {2}",
                        column.expr(),
                        Scale.literal(Math.pow(10, shortest - 1)),
                        Scale.literal(Math.pow(10, usual - 1) - 1)))
        // Among the codes of one town, a short one has lost its end.
        .filter(
            odd ->
                !odd.known().mostly(value -> value.charAt(0) == firstDigits.top().charAt(0))
                    || firstDigits.share(firstDigits.top()) < 0.95)
        .map(
            odd ->
                Candidate.of(FindingKind.LOST_ZEROS, odd)
                    .proposing(
                        value ->
                            digits(value)
                                .map(found -> "0".repeat(usual - found.length()) + found)
                                .orElse(null))
                    .showingValues(
                        "has fewer than {} digits, as if it had lost a leading zero", usual))
        .ifPresent(table::report);
  }

  private static Optional<String> digits(String value) {
    String whole = value.endsWith(".0") ? value.substring(0, value.length() - 2) : value;
    return Optional.of(whole)
        .filter(text -> text.chars().allMatch(sign -> sign >= '0' && sign <= '9'));
  }

  /** Each country has postcodes of its own length. */
  private static boolean hasSeveralCountries(InspectedTable table) {
    return !table
        .compared(
            column ->
                ColumnNames.mentions(column.name(), COUNTRIES)
                    && !column.sound().isEmpty()
                    && column.sound().share(column.sound().top()) < 0.99)
        .isEmpty();
  }
}
