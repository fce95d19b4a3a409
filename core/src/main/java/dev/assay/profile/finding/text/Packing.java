package dev.assay.profile.finding.text;

import dev.assay.spelling.Cells;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Several fields in one cell, such as {@code region, city, street}.
 *
 * @param parts the values of each field that nearly every cell has
 */
public record Packing(String delimiter, List<ValueCounts> parts) {
  private static final List<String> DELIMITERS = List.of("|", ";", ",", " / ", " > ");
  private static final int MOST_PARTS = 8;
  private static final int LONGEST_PART = 40;

  /** How a column's values are packed, if nearly all split into short fields in the same way. */
  public static Optional<Packing> of(ValueCounts values) {
    for (String delimiter : DELIMITERS) {
      if (values.size() >= 3
          && values.mostly(
              value ->
                  value.contains(delimiter)
                      && "{[".indexOf(value.charAt(0)) < 0
                      && Quantity.read(value).isEmpty()
                      && WrittenDate.readings(value).isEmpty())) {
        Optional<Packing> packing = split(values, delimiter);
        if (packing.isPresent()) {
          return packing;
        }
      }
    }
    return Optional.empty();
  }

  /** The expression for one field, counted from 0. */
  public Expr part(Expr cell, int index) {
    return Sql.expr("TRIM({0})", untrimmedPart(cell, index));
  }

  /** The same with the spaces around it, which is cheaper. */
  public Expr untrimmedPart(Expr cell, int index) {
    return Sql.expr("SPLIT({0}, {1})[SAFE_OFFSET({2})]", cell, delimiter, (long) index);
  }

  /** One field of a value, or null when it has too few. */
  public @Nullable String part(String value, int index) {
    return part(value, delimiter, index);
  }

  private static @Nullable String part(String value, String delimiter, int index) {
    int start = 0;
    for (int i = 0; i < index; i++) {
      int at = value.indexOf(delimiter, start);
      if (at < 0) {
        return null;
      }
      start = at + delimiter.length();
    }
    int end = value.indexOf(delimiter, start);
    return Cells.trim(value.substring(start, end < 0 ? value.length() : end));
  }

  private static Optional<Packing> split(ValueCounts values, String delimiter) {
    List<ValueCounts> parts = new ArrayList<>();
    while (parts.size() < MOST_PARTS) {
      int index = parts.size();
      ValueCounts part = values.by(value -> part(value, delimiter, index));
      if (part.total() < 0.9 * values.total()) {
        break;
      }
      if (!part.mostly(value -> value.length() <= LONGEST_PART)) {
        return Optional.empty();
      }
      parts.add(part);
    }
    return parts.size() < 2
        ? Optional.empty()
        : Optional.of(new Packing(delimiter, List.copyOf(parts)));
  }
}
