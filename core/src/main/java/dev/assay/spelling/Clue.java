package dev.assay.spelling;

import dev.assay.spelling.NumberText.Trait;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What one trimmed cell tells about the decimal mark or the date order of its file. */
public enum Clue {
  /** 613, which stands beside 2.590 if the point groups thousands. */
  HUNDREDS,
  /** 2590, which shows that thousands are not grouped. */
  THOUSANDS,
  /** 1.234 */
  POINT_OR_GROUP,
  /** 1,234 */
  COMMA_OR_GROUP,
  /** 1.5 or 1,234,567 */
  POINT,
  /** 1,5 or 1.234.567 */
  COMMA,
  OTHER_NUMBER,
  /** 1.5% or $1.50, which is no number, and speaks for the numbers beside it. */
  SIGNED_POINT,
  /** 1,5% or 1,50 € */
  SIGNED_COMMA,
  /** 03/04/2026, with or without a time. */
  DATE_NEEDING_ORDER,
  ISO_DATE,
  NONE;

  /** The cells that are different numbers under the two marks. */
  public static final Set<Clue> TWO_WAYS = Set.of(POINT_OR_GROUP, COMMA_OR_GROUP);

  /** The start of a {@link #DATE_NEEDING_ORDER}. */
  public static final String THREE_NUMBERS = "^\\d\\d?[-/.]\\d\\d?[-/.](?:\\d{4}|\\d\\d)";

  private static final Pattern NEEDING_ORDER = Pattern.compile(THREE_NUMBERS + "(?:[ T,]|$)");
  private static final Pattern ISO = Pattern.compile("^\\d{4}-\\d\\d?-\\d");

  private static final Pattern SIGNED = Pattern.compile(signed("[.,]"));

  public static Clue of(String cell) {
    for (char mark : new char[] {'.', ','}) {
      NumberText number = NumberText.parse(cell, mark);
      if (number != null) {
        return of(cell, number, mark);
      }
    }
    if (needsOrder(cell)) {
      return DATE_NEEDING_ORDER;
    }
    if (SIGNED.matcher(cell).matches()) {
      return cell.lastIndexOf('.') > cell.lastIndexOf(',') ? SIGNED_POINT : SIGNED_COMMA;
    }
    return ISO.matcher(cell).find() ? ISO_DATE : NONE;
  }

  /** Whether a cell is a {@link #DATE_NEEDING_ORDER}. */
  public static boolean needsOrder(String cell) {
    return cell.length() >= 6
        && Cells.isDigit(cell.charAt(0))
        && !(Cells.isDigit(cell.charAt(1)) && Cells.isDigit(cell.charAt(2)))
        && NEEDING_ORDER.matcher(cell).find();
  }

  /** The same in SQL. Never NULL. */
  public static Expr needsOrder(Expr cell) {
    return Sql.expr("IFNULL(REGEXP_CONTAINS({0}, {1}), FALSE)", cell, NEEDING_ORDER.pattern());
  }

  /** The clue of a cell that has been read as a number with this mark. */
  public static Clue of(String cell, NumberText number, char mark) {
    if (number.traits().isEmpty()) {
      return number.digits() < 3 ? OTHER_NUMBER : number.digits() == 3 ? HUNDREDS : THOUSANDS;
    }
    boolean grouped = number.has(Trait.GROUPED_BY_OTHER_MARK);
    if (!grouped && number.decimals() == 0) {
      return OTHER_NUMBER;
    }
    if ((grouped || number.decimals() == 3)
        && NumberText.parse(cell, NumberText.otherMark(mark)) != null) {
      return cell.indexOf('.') >= 0 ? POINT_OR_GROUP : COMMA_OR_GROUP;
    }
    return mark == '.' ? POINT : COMMA;
  }

  /** The {@link #name} of a cell's clue. */
  public static Expr of(Expr cell) {
    String point = NumberSpelling.any(Type.FLOAT64, '.').pattern();
    String comma = NumberSpelling.any(Type.FLOAT64, ',').pattern();
    List<Expr> cases = new ArrayList<>();
    cases.addAll(when(cell, signed("\\."), SIGNED_POINT.sql()));
    cases.addAll(when(cell, signed(","), SIGNED_COMMA.sql()));
    cases.addAll(when(cell, "^[^-+−(.,\\d]", NONE.sql()));
    cases.addAll(when(cell, NEEDING_ORDER.pattern(), DATE_NEEDING_ORDER.sql()));
    cases.addAll(when(cell, ISO.pattern(), ISO_DATE.sql()));
    cases.addAll(List.of(Sql.expr("LENGTH({0}) > 64", cell), NONE.sql()));
    cases.addAll(when(cell, "^-?[1-9]\\d\\d$", HUNDREDS.sql()));
    cases.addAll(when(cell, "^-?[1-9]\\d{3,}$", THOUSANDS.sql()));
    cases.addAll(when(cell, twoWays('.'), POINT_OR_GROUP.sql()));
    cases.addAll(when(cell, twoWays(','), COMMA_OR_GROUP.sql()));
    cases.addAll(when(cell, point, POINT.ifMarked(cell)));
    cases.addAll(when(cell, comma, COMMA.ifMarked(cell)));
    return Sql.caseWhen(cases, NONE.sql());
  }

  /** One or two decimals, with a sign for money or per cent. */
  private static String signed(String mark) {
    String number = "[-+]?\\d[\\d.,]{0,18}" + mark + "\\d\\d?";
    return "^(?:-?[$€£] ?" + number + "|" + number + " ?[%$€£])$";
  }

  private static String twoWays(char mark) {
    String body = "[1-9]\\d{0,2}[" + mark + "]\\d{3}";
    return "^(?:[-+−]?" + body + "|\\(" + body + "\\)|" + body + "-)$";
  }

  /** The point of 7. may as well make it a rank. */
  private Expr ifMarked(Expr cell) {
    return Sql.expr(
        "IF(REGEXP_CONTAINS({0}, r'[.,]\\d'), {1}, {2})", cell, sql(), OTHER_NUMBER.sql());
  }

  private static List<Expr> when(Expr cell, String pattern, Expr clue) {
    return List.of(Sql.expr("REGEXP_CONTAINS({0}, {1})", cell, pattern), clue);
  }

  private Expr sql() {
    return Sql.literal(name());
  }
}
