package dev.assay.profile.finding;

import dev.assay.profile.finding.text.LetterCase;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One value written in several cases, as Pro, PRO and pro; or a code in another case than all
 * others.
 */
final class CaseVariants implements Detector.OfText {
  private static final double CUSTOM = 0.95;
  private static final int LONGEST_CODE = 10;
  private static final Pattern TOKEN =
      Pattern.compile("[\\w-]*[a-z\\d][A-Z][\\w-]*|[A-Z]{2,}[a-z][\\w-]*");

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    ValueCounts cases = values.by(LetterCase::nameOf);
    // Ids such as oJBl and OjBL are different ids.
    if (cases.isEmpty()
        || column.isStructured()
        || values.mostly(value -> values.count(value) == 1 && TOKEN.matcher(value).matches())) {
      return;
    }
    LetterCase usual = LetterCase.valueOf(cases.top());
    boolean codes =
        usual != LetterCase.MIXED
            && cases.share(cases.top()) >= CUSTOM
            && values.size() >= 20
            && (column.isIdentifier() || values.mostly(value -> value.length() <= LONGEST_CODE))
            && values.share(values.filter(value -> value.indexOf(' ') >= 0).values()) <= 1 - CUSTOM;
    (codes ? outOfCase(column, usual) : lesserForms(table, column, usual)).ifPresent(table::report);
  }

  private static Optional<Candidate> outOfCase(InspectedColumn column, LetterCase usual) {
    return column
        .select(
            value -> !usual.apply(value).equals(value),
            () ->
                Sql.and(
                    List.of(
                        Sql.expr(
                            usual == LetterCase.UPPER ? "{0} != UPPER({0})" : "{0} != LOWER({0})",
                            column.expr()),
                        column.facts().missingTexts().isEmpty() ? Sql.TRUE : column.isFilled())))
        .filter(
            odd ->
                column.isIdentifier()
                    || odd.known().mostly(value -> value.length() <= LONGEST_CODE))
        .map(
            odd ->
                Candidate.of(FindingKind.CASE_VARIANTS, odd)
                    .proposing(usual::apply)
                    .showingValues("is written in another case"));
  }

  private static Optional<Candidate> lesserForms(
      InspectedTable table, InspectedColumn column, LetterCase usual) {
    ValueCounts values = column.sound();
    Map<String, String> proposals = new HashMap<>();
    for (List<String> group : values.collisions(Schema::key)) {
      // LaMar and Lamar each write their own name rightly.
      if (group.stream().allMatch(LetterCase.MIXED::fits) && column.isPeople()) {
        continue;
      }
      long most = values.count(group.get(0));
      String meant =
          group.stream()
              .filter(value -> usual.fits(value) && values.count(value) * 3 >= most)
              .findFirst()
              .orElse(group.get(0));
      group.stream()
          .filter(value -> !value.equals(meant))
          .forEach(value -> proposals.put(value, meant));
    }
    // Which form is the commonest, only the engine knows where not every value is listed.
    Optional<Candidate> found =
        column.isComplete()
            ? column
                .selectTexts(proposals.keySet())
                .map(
                    odd ->
                        Candidate.of(FindingKind.CASE_VARIANTS, odd)
                            .proposing(proposals::get)
                            .showingValues("is written in another case"))
            : column
                .select(
                    proposals::containsKey,
                    () ->
                        Sql.expr(
                            "{0} IN (SELECT {0} FROM {1} WHERE {2} GROUP BY {0} QUALIFY ROW_NUMBER() OVER (PARTITION BY LOWER({0}) ORDER BY COUNT(*) DESC, {0}) > 1)",
                            column.expr(), table.source(), column.isSound()))
                .map(
                    odd ->
                        Candidate.of(FindingKind.CASE_VARIANTS, odd)
                            .inRows(
                                "{} is a rarer case of one of its values, which it writes both as {} and as {}",
                                column.name(),
                                Wording.quoted(column, odd.known().top()),
                                Wording.quoted(
                                    column, proposals.getOrDefault(odd.known().top(), ""))));
    // Two titles or remarks that differ in case may well be two things.
    return found.map(
        candidate ->
            candidate.onlyNoteIf(
                !column.isLabel() && !values.mostly(value -> value.contains("@"))));
  }
}
