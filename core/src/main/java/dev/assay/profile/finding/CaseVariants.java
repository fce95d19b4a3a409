package dev.assay.profile.finding;

import dev.assay.profile.finding.text.LetterCase;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** One value written in several cases: Pro, PRO and pro. */
final class CaseVariants implements Detector.OfText {
  private static final double CUSTOM = 0.9;
  private static final Pattern TOKEN =
      Pattern.compile("[\\w-]*[a-z\\d][A-Z][\\w-]*|[A-Z]{2,}[a-z][\\w-]*");

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    ValueCounts cases = values.by(LetterCase::nameOf);
    // Ids such as oJBl and OjBL are different ids.
    if (cases.isEmpty()
        || values.mostly(value -> values.count(value) == 1 && TOKEN.matcher(value).matches())) {
      return;
    }
    LetterCase usual = LetterCase.valueOf(cases.top());
    Map<String, String> proposals = new LinkedHashMap<>();
    for (List<String> group : values.collisions(value -> value.toLowerCase(Locale.ROOT))) {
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
    if (cases.share(cases.top()) >= CUSTOM
        && cases.size() > 1
        && values.size() >= 20
        && !column.isStructured()) {
      for (String value : values.values()) {
        if (usual.isBrokenBy(value) && !proposals.containsValue(value)) {
          proposals.putIfAbsent(value, usual == LetterCase.MIXED ? "" : usual.apply(value));
        }
      }
    }
    boolean oneCase =
        usual != LetterCase.MIXED
            && values.values().stream()
                .allMatch(value -> usual.fits(proposals.getOrDefault(value, value)));
    table.reportValues(
        FindingKind.CASE_VARIANTS,
        column,
        proposals,
        oneCase
            ? Sql.expr(
                "{0} != {1}",
                column.expr(), new Expr.Call(usual.name(), List.of(column.expr()), Spot.NONE))
            : null,
        "is written in another case: " + Wording.corrections(proposals));
  }
}
