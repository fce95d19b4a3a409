package dev.assay.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.text.LetterCase;
import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The step that answers a finding, where there is one. */
final class FindingProposals {
  private FindingProposals() {}

  static Optional<Proposal> of(Finding finding, Profile profile) {
    String name = requireNonNullElse(finding.column(), "");
    Expr cell = Sql.column(name);
    Expr others = Sql.expr("{0} IS NOT TRUE", finding.where());
    String examples = Figures.list(finding.examples(), 3);
    return Optional.ofNullable(
        switch (finding.kind()) {
          case DUPLICATE_ROWS ->
              Proposal.of("", "Drop the exact copies", "dedupe", Map.of(), Proposal.Rank.COPIES);
          case CONFLICTING_KEY ->
              Proposal.of(
                      name,
                      "Keep the first row of each " + name,
                      "dedupe",
                      Map.of("key", finding.columns()),
                      Proposal.Rank.DOUBT)
                  .asking("Different rows share " + examples + ". Which is real, or are both?");
          case SPACE_VARIANTS ->
              Proposal.set(
                  name,
                  "Trim the spaces in " + name,
                  name,
                  Sql.expr(
                      finding.proposals().keySet().stream()
                              .anyMatch(value -> value.strip().contains("  "))
                          ? "TRIM(REGEXP_REPLACE({0}, ' +', ' '))"
                          : "TRIM({0})",
                      cell),
                  Proposal.Rank.TIDY);
          case CASE_VARIANTS ->
              oneCase(finding, profile.column(name))
                  .map(
                      function ->
                          Proposal.set(
                              name,
                              "Write " + name + " in one case",
                              name,
                              Sql.expr(function + "({0})", cell),
                              Proposal.Rank.SPELLING))
                  .orElseGet(() -> mergeCases(finding, name));
          case SPELLING_VARIANTS, GARBLED_TEXT ->
              askingIf(
                  map(finding, "Merge the spellings of " + name, Proposal.Rank.SPELLING),
                  finding,
                  SpellingGroups::onlySoundAlike);
          case TYPOS, LIKELY_SLIP ->
              Optional.ofNullable(
                      map(finding, "Correct the likely slips in " + name, Proposal.Rank.DOUBT))
                  .map(
                      map ->
                          map.asking(
                              "Did "
                                  + finding.proposals().entrySet().stream()
                                      .limit(3)
                                      .map(slip -> slip.getKey() + " mean " + slip.getValue())
                                      .collect(joining(", and "))
                                  + "?"))
                  .orElse(null);
          case PLACEHOLDER ->
              Proposal.set(
                      name,
                      "Turn the placeholder " + examples + " in " + name + " into NULL",
                      name,
                      Sql.expr("IF({0}, NULL, {1})", finding.where(), cell),
                      Proposal.Rank.DOUBT)
                  .asking("Is " + examples + " ever a real " + name + "?");
          case OUTLIERS, STRAY_DATES ->
              Proposal.filter(
                      name, "Leave out the far values of " + name, others, Proposal.Rank.DOUBT)
                  .asking("Can " + name + " really be " + examples + "?");
          case RARE_NEGATIVES ->
              Proposal.filter(
                      name, "Leave out the negative " + name, others, Proposal.Rank.OPTIONAL)
                  .asking("Are these refunds? If so, they must stay.");
          case BROKEN_ORDER, PARTS_EXCEED_TOTAL, BROKEN_ARITHMETIC ->
              Proposal.of(
                      name,
                      "Reject the rows where " + Sql.text(finding.where()),
                      "validate",
                      Sql.text(others),
                      Proposal.Rank.DOUBT)
                  .asking(
                      "Which of " + Figures.list(finding.columns()) + " is wrong in these rows?");
          case WHOLE_FLOATS ->
              Proposal.of(
                  name,
                  "Make " + name + " whole numbers",
                  "cast",
                  Map.of(name, "INT64"),
                  Proposal.Rank.NULLS);
          case MISSING_KEY,
              DOUBLED_GROUP,
              SILENT_GROUP,
              GAPS,
              MIXED_UNITS,
              SAME_THING,
              MIXED_KINDS,
              NUMBER_FORMAT,
              DATE_FORMAT,
              UNIT_IN_VALUE,
              MISSING,
              BROKEN_DEPENDENCY,
              MISPLACED,
              OFF_PATTERN,
              REPEATED_ITEMS,
              DEPENDENT_MISSING,
              REPEATED_ID,
              NUMBERS_AS_TEXT,
              DATES_AS_TEXT,
              ALMOST_EMPTY,
              PACKED,
              JSON_TEXT,
              PERSONAL_DATA,
              DOMINANT_VALUE ->
              null;
        });
  }

  /** In a short symbol the case may be the meaning, as in mW and MW. */
  private static @Nullable Proposal mergeCases(Finding finding, String name) {
    return askingIf(
        map(finding, "Write each value of " + name + " in one case", Proposal.Rank.SPELLING),
        finding,
        (odd, meant) -> odd.length() <= 3 && (odd + " " + meant).matches(".*\\p{Ll}\\p{Lu}.*"));
  }

  private static @Nullable Proposal askingIf(
      @Nullable Proposal merge, Finding finding, BiPredicate<String, String> isDoubtful) {
    return merge == null
        ? null
        : finding.proposals().entrySet().stream()
            .filter(pair -> isDoubtful.test(pair.getKey(), pair.getValue()))
            .findFirst()
            .map(
                pair ->
                    merge.asking("Is " + pair.getKey() + " the same as " + pair.getValue() + "?"))
            .orElse(merge);
  }

  private static Optional<String> oneCase(Finding finding, ColumnProfile column) {
    return Stream.of(LetterCase.UPPER, LetterCase.LOWER)
        .filter(
            letters ->
                !finding.proposals().isEmpty()
                    && finding.proposals().values().stream().allMatch(letters::fits)
                    && column.top().stream()
                        .allMatch(
                            top ->
                                letters.fits(
                                    finding.proposals().getOrDefault(top.value(), top.value()))))
        .map(LetterCase::name)
        .findFirst();
  }

  private static @Nullable Proposal map(Finding finding, String title, Proposal.Rank rank) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    finding
        .proposals()
        .forEach((odd, meant) -> values.computeIfAbsent(meant, key -> new ArrayList<>()).add(odd));
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("column", requireNonNull(finding.column()));
    body.put("values", values);
    return values.isEmpty() ? null : Proposal.of(finding.column(), title, "map", body, rank);
  }
}
