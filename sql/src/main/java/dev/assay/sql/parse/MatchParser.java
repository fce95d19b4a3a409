package dev.assay.sql.parse;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.RowPattern;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads what follows MATCH_RECOGNIZE. */
final class MatchParser {
  private static final int LARGEST_BOUND = 10_000;

  private final Cursor in;
  private final ExprParser exprs;

  MatchParser(Cursor in, ExprParser exprs) {
    this.in = in;
    this.exprs = exprs;
  }

  From clause(From input, Spot spot) {
    in.expect("(");
    List<Expr> partitionBy = in.take("PARTITION", "BY") ? exprs.list() : List.of();
    List<Expr.Sorted> orderBy = exprs.orderBy();
    if (orderBy.isEmpty()) {
      throw in.unexpected("ORDER BY");
    }
    in.expect("MEASURES");
    List<Expr.Alias> measures = in.list(this::measure);
    boolean overlapping = in.take("AFTER", "MATCH", "SKIP", "TO", "NEXT", "ROW");
    if (!overlapping) {
      in.take("AFTER", "MATCH", "SKIP", "PAST", "LAST", "ROW");
    }
    in.expect("PATTERN");
    Spot ofPattern = in.spot();
    RowPattern pattern = withRows(in.bracketed(this::choice), ofPattern, "A PATTERN");
    in.expect("DEFINE");
    List<Expr.Alias> symbols = in.list(this::symbol);
    From.Search search = new From.Search(pattern, overlapping, longest());
    in.expect(")");
    return new From.Matched(
        input, partitionBy, orderBy, measures, search, symbols, in.alias(), spot);
  }

  private Expr.Alias measure() {
    Expr value = exprs.expr();
    if (in.sees("PATTERN", "(") || in.sees("AFTER", "MATCH") || in.sees(",")) {
      throw in.wrong("Each measure needs a name. Add AS and one.");
    }
    in.take("AS");
    return new Expr.Alias(value, in.name());
  }

  private Expr.Alias symbol() {
    String name = in.name();
    in.expect("AS");
    return new Expr.Alias(exprs.expr(), name);
  }

  private boolean longest() {
    if (!in.take("OPTIONS", "(") || in.take(")")) {
      return false;
    }
    in.expect("USE_LONGEST_MATCH", "=");
    boolean longest = in.take("TRUE");
    if (!longest && !in.take("FALSE")) {
      throw in.unexpected("TRUE or FALSE");
    }
    in.expect(")");
    return longest;
  }

  private RowPattern choice() {
    in.descend();
    List<RowPattern> ways = new ArrayList<>();
    do {
      List<RowPattern> parts = new ArrayList<>();
      while (!in.sees("|") && !in.sees(")")) {
        parts.add(in.sees("^") || in.sees("$") ? new RowPattern.Anchor(in.next().text()) : part());
      }
      ways.add(parts.size() == 1 ? parts.get(0) : new RowPattern.Sequence(parts));
    } while (in.take("|"));
    in.ascend(1);
    return ways.size() == 1 ? ways.get(0) : new RowPattern.Choice(ways);
  }

  private RowPattern part() {
    Spot spot = in.spot();
    RowPattern part =
        in.sees("(") ? in.bracketed(this::choice) : new RowPattern.Row(in.name(), spot);
    if (Stream.of("?", "*", "+", "{").noneMatch(in::sees)) {
      return part;
    }
    String sign = in.next().text();
    long least = sign.equals("+") ? 1 : 0;
    long most = sign.equals("?") ? 1 : -1;
    if (sign.equals("{")) {
      least = in.sees(",") ? 0 : in.count();
      most = !in.take(",") ? least : in.sees("}") ? -1 : in.count();
      if (Math.max(least, most) > LARGEST_BOUND || (most >= 0 && most < least)) {
        throw in.wrong("A quantifier's bounds are from 0 to 10,000, with the smaller one first.");
      }
      in.expect("}");
    }
    return new RowPattern.Repeat(
        most < 0 ? withRows(part, spot, "Repeating without bound a part") : part,
        least,
        most,
        !in.take("?"));
  }

  private static RowPattern withRows(RowPattern pattern, Spot spot, String subject) {
    if (pattern.canBeEmpty()) {
      throw new SqlException(
          spot, subject + " that can match no rows is not supported. Write + in place of a *.");
    }
    return pattern;
  }
}
