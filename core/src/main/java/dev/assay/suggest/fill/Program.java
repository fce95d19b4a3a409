package dev.assay.suggest.fill;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A learned expression.
 *
 * @param text gives exactly the examples' text
 * @param value the same as a number, where the outputs are plain numbers
 * @param note the name of a known conversion, or empty
 * @param proof the bits of evidence that the examples give beyond what it needs
 */
public record Program(
    Expr text,
    Expr value,
    String note,
    Function<Inputs, @Nullable String> inJava,
    double cost,
    double proof) {
  static Program of(List<Piece> pieces, double cost, double proof) {
    Expr text = joined(pieces);
    Piece first = pieces.get(0);
    return new Program(
        text,
        pieces.size() == 1 ? first.number().map(Supplier::get).orElse(text) : text,
        pieces.stream()
            .filter(piece -> !piece.isConstant())
            .map(Piece::note)
            .findFirst()
            .orElse(""),
        row -> {
          StringBuilder output = new StringBuilder();
          for (Piece piece : pieces) {
            String part = piece.of(row);
            if (part == null) {
              return null;
            }
            output.append(part);
          }
          return output.toString();
        },
        cost,
        proof);
  }

  /** Parts of one date, and the constants between them, become one format string. */
  private static Expr joined(List<Piece> pieces) {
    List<Expr> parts = new ArrayList<>();
    for (int i = 0; i < pieces.size(); i++) {
      Piece.MomentPart moment =
          pieces.get(i).moment().filter(part -> !part.element().isEmpty()).orElse(null);
      if (moment == null) {
        parts.add(pieces.get(i).sql().get());
        continue;
      }
      StringBuilder format = new StringBuilder(moment.element());
      for (; i + 1 < pieces.size(); i++) {
        Piece next = pieces.get(i + 1);
        String more =
            next.isConstant()
                ? String.valueOf(next.of(new Inputs(0, List.of()))).replace("%", "%%")
                : next.moment()
                    .filter(part -> part.of().equals(moment.of()))
                    .map(Piece.MomentPart::element)
                    .orElse("");
        if (more.isEmpty()) {
          break;
        }
        format.append(more);
      }
      parts.add(Sql.expr("FORMAT_DATETIME({0}, {1})", format.toString(), moment.of().get()));
    }
    return parts.size() == 1 ? parts.get(0) : Sql.expr("CONCAT({0})", parts);
  }
}
