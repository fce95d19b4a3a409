package dev.assay.source.type;

import dev.assay.spelling.DateOrder;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Rewrites a column whose files differ so that one spelling reads it: numbers with a point, and ISO
 * dates.
 *
 * @param commas the files whose decimal mark is a comma
 * @param dates the files whose dates are in each style
 */
record Respelling(List<String> commas, Map<DateStyle, List<String>> dates) {
  /** The texts that mean no value stay as they are, so that they still do. */
  Expr apply(Expr cell, Expr file, List<String> missing) {
    List<Expr> cases = new ArrayList<>();
    if (!missing.isEmpty()) {
      cases.addAll(List.of(Sql.expr("TRIM({0}) IN ({1})", cell, missing), cell));
    }
    if (!commas.isEmpty()) {
      cases.add(Sql.expr("{0} IN ({1}) AND REGEXP_CONTAINS({2}, r'\\d')", file, commas, cell));
      cases.add(
          Sql.expr("REPLACE(REPLACE(REPLACE({0}, '.', {1}), ',', '.'), {1}, ',')", cell, "\ue000"));
    }
    dates.forEach(
        (style, files) ->
            cases.addAll(List.of(Sql.expr("{0} IN ({1})", file, files), iso(cell, style))));
    return Sql.caseWhen(cases, cell);
  }

  private static Expr iso(Expr cell, DateStyle style) {
    DateOrder order = style.order();
    String gap = "[" + style.separator() + "]";
    Expr text = Sql.expr("TRIM({0})", cell);
    // Each kind of year, with the century that it leaves out.
    List<List<String>> kinds =
        style.layout().endsWith("%Y")
            ? List.of(List.of("\\d{4}", ""))
            : List.of(List.of("69|[7-9]\\d", "19"), List.of("\\d\\d", "20"));
    for (List<String> year : kinds) {
      String dayAndMonth = "(\\d\\d?)" + gap + "(\\d\\d?)";
      String years = "(" + year.get(0) + ")";
      String written =
          order == DateOrder.YMD ? years + gap + dayAndMonth : dayAndMonth + gap + years;
      String rewritten =
          switch (order) {
            case DMY -> "\\3-\\2-\\1";
            case MDY -> "\\3-\\1-\\2";
            case YMD -> "\\1-\\2-\\3";
          };
      text =
          Sql.expr(
              "REGEXP_REPLACE({0}, {1}, {2})",
              text, "^" + written + "([ T,]|$)", year.get(1) + rewritten + "\\4");
    }
    return text;
  }
}
