package dev.assay.sql.tree;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The PATTERN of MATCH_RECOGNIZE, or a part of it. */
public sealed interface RowPattern {
  /** One row for which a symbol of DEFINE holds. */
  record Row(String symbol, Spot spot) implements RowPattern {}

  /** {@code ^} or {@code $}. */
  record Anchor(String sign) implements RowPattern {}

  record Sequence(List<RowPattern> parts) implements RowPattern {}

  /** The earlier ones are preferred. */
  record Choice(List<RowPattern> parts) implements RowPattern {}

  /** {@code most} is negative where there is no bound. */
  record Repeat(RowPattern part, long least, long most, boolean greedy) implements RowPattern {}

  default List<RowPattern> parts() {
    return this instanceof Repeat repeat ? List.of(repeat.part()) : List.of();
  }

  default List<Row> rows() {
    return this instanceof Row row
        ? List.of(row)
        : parts().stream().flatMap(part -> part.rows().stream()).toList();
  }

  default boolean canBeEmpty() {
    if (this instanceof Row) {
      return false;
    }
    return this instanceof Choice
        ? parts().stream().anyMatch(RowPattern::canBeEmpty)
        : (this instanceof Repeat repeat && repeat.least() == 0)
            || parts().stream().allMatch(RowPattern::canBeEmpty);
  }

  /** As an engine's matcher takes it: operators before operands, and symbols by their numbers. */
  default String code(List<String> symbolKeys) {
    if (this instanceof Row row) {
      return String.valueOf(symbolKeys.indexOf(Schema.key(row.symbol())));
    } else if (this instanceof Anchor anchor) {
      return anchor.sign();
    }
    String head =
        this instanceof Repeat repeat
            ? (repeat.greedy() ? "more " : "fewer ") + repeat.least() + " " + repeat.most()
            : (this instanceof Choice ? "or " : "then ") + parts().size();
    return head + parts().stream().map(part -> " " + part.code(symbolKeys)).collect(joining());
  }
}
