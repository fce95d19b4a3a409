package dev.assay.source.type;

import static java.util.stream.Collectors.toSet;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.DateOrder;
import dev.assay.spelling.TemporalSpelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The reading options that describe how a source's columns are written. */
public final class AgreedOptions {
  private AgreedOptions() {}

  /**
   * The date order and the decimal mark. An option holds for every column and file, so all must
   * agree.
   */
  public static ReadOptions of(List<ColumnTyping> typings) {
    if (typings.stream().anyMatch(typing -> typing.respelling().isPresent())) {
      return ReadOptions.NONE;
    }
    Set<DateOrder> orders =
        typings.stream().flatMap(typing -> dateOrder(typing).stream()).collect(toSet());
    Set<Character> marks =
        typings.stream().flatMap(typing -> decimalMark(typing).stream()).collect(toSet());
    return ReadOptions.of(
            orders.size() == 1 ? Map.of("date-order", orders.iterator().next()) : Map.of())
        .with(marks.size() == 1 ? Map.of("decimal", marks.iterator().next()) : Map.of());
  }

  /** The order of day and month, where the column's dates need one and show it. */
  private static Optional<DateOrder> dateOrder(ColumnTyping typing) {
    return typing.mainSpelling().orElse(null) instanceof TemporalSpelling dates
            && dates.layouts().get(0).needsOrder()
        ? Optional.of(dates.order())
        : Optional.empty();
  }

  /** The decimal mark, where it matters to the column's numbers and is known. */
  private static Optional<Character> decimalMark(ColumnTyping typing) {
    NumberJudge numbers = typing.evidence().numbers;
    return numbers.markMatters()
            && typing.doubt().isEmpty()
            && typing.evidence().isMostly(numbers.numbers())
        ? Optional.of(numbers.mark())
        : Optional.empty();
  }
}
