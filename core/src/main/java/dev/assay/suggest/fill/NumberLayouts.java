package dev.assay.suggest.fill;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The ways of writing a number in which every example's output holds it. */
final class NumberLayouts {
  private static final JavaCall PRINTF = JavaCall.safe("FORMAT", Type.STRING, Type.NUMERIC);

  /** The marks for groups and decimals, in place of a comma and a point. */
  private static final List<String> MARKS = List.of(".,", " .", " ,", "'.");

  private final Goal goal;
  private final List<Piece> found = new ArrayList<>();

  NumberLayouts(Goal goal) {
    this.goal = goal;
  }

  List<Piece> found() {
    return found;
  }

  void offer(Amount amount) {
    format(amount, "", 0);
    for (int places = 0; places <= 6; places++) {
      int scale = places;
      format(
          amount.then(
              0.15 + 0.01 * places,
              number -> number.setScale(scale, RoundingMode.HALF_UP),
              places == 0 ? "ROUND({0})" : "ROUND({0}, {1})",
              places),
          "",
          0);
      format(amount, "%." + places + "f", 0.14);
      format(amount, "%'." + places + "f", 0.2);
      format(amount, "%+." + places + "f", 0.3);
      for (int width = 2; width <= 10; width++) {
        format(amount, "%0" + (width + (places == 0 ? 0 : places + 1)) + "." + places + "f", 0.45);
      }
    }
    keep(
        text(amount, "", 0.2)
            .then(
                0,
                digits -> digits + Piece.ordinalEnding(digits),
                "CONCAT({0}, " + Piece.ORDINAL_ENDING + ")"));
  }

  void offerScientific(Amount amount) {
    for (int places = 0; places <= 6; places++) {
      keep(text(amount, "%." + places + "e", 0.4));
      keep(text(amount, "%." + places + "E", 0.4));
    }
  }

  private void format(Amount amount, String format, double cost) {
    Piece piece = text(amount, format, cost).remembered();
    keep(piece);
    for (String marks :
        format.startsWith("%0")
            ? List.<String>of()
            : format.startsWith("%'") ? MARKS : MARKS.subList(0, 1)) {
      keep(
          piece.then(
              0.4,
              digits ->
                  digits
                      .replace(',', '_')
                      .replace('.', marks.charAt(1))
                      .replace('_', marks.charAt(0)),
              "TRANSLATE({0}, ',.', {1})",
              marks));
    }
  }

  private void keep(Piece piece) {
    if (goal.admits(piece, false)) {
      found.add(piece);
    }
  }

  private static Piece text(Amount amount, String format, double cost) {
    Optional<Supplier<Expr>> number =
        format.isEmpty()
            ? Optional.of(amount.sql())
            : format.matches("%\\.\\df")
                ? Optional.of(
                    () -> Sql.expr("ROUND({0}, {1})", amount.sql().get(), format.charAt(2) - '0'))
                : Optional.empty();
    return new Piece(
        () ->
            format.isEmpty()
                ? Sql.expr("CAST({0} AS STRING)", amount.sql().get())
                : Sql.expr("FORMAT({0}, {1})", format, amount.sql().get()),
        row -> {
          BigDecimal value = amount.value().apply(row);
          return value == null
              ? null
              : format.isEmpty()
                  ? Values.text(value)
                  : PRINTF.apply(new String[] {format, value.toPlainString()});
        },
        amount.cost() + cost,
        Optional.empty(),
        number,
        amount.note());
  }
}
