package dev.assay.source.type;

import dev.assay.spelling.Clue;
import dev.assay.spelling.DateOrder;
import dev.assay.spelling.TemporalText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clues in all the filled cells of one column of one file. */
record ClueCounts(List<Group> groups) {
  static final ClueCounts EMPTY = new ClueCounts(List.of());
  private static final Pattern DATE = Pattern.compile(Clue.THREE_NUMBERS);
  private static final Set<Clue> NO_NUMBER =
      Set.of(
          Clue.NONE, Clue.SIGNED_POINT, Clue.SIGNED_COMMA, Clue.ISO_DATE, Clue.DATE_NEEDING_ORDER);

  /** Cells that tell the same, with the least of them as their example. */
  record Group(Clue clue, String example, long rows) {
    /** The example without its time; null if it is no date that needs an order. */
    @Nullable TemporalText date() {
      Matcher date = DATE.matcher(example);
      return clue == Clue.DATE_NEEDING_ORDER && date.find()
          ? TemporalText.parse(date.group())
          : null;
    }
  }

  long count(Clue clue) {
    return of(Set.of(clue)).mapToLong(Group::rows).sum();
  }

  Optional<String> example(Collection<Clue> clues) {
    return of(clues).map(Group::example).min(Comparator.naturalOrder());
  }

  boolean isMostlyNumbers() {
    return of(NO_NUMBER).mapToLong(Group::rows).sum() * 2 < filled();
  }

  /** The decimal mark that most cells show. */
  Optional<Character> mark() {
    long lead = count(Clue.POINT) - count(Clue.COMMA);
    return lead == 0 ? Optional.empty() : Optional.of(lead > 0 ? '.' : ',');
  }

  /**
   * The mark, if the column is sure enough of it to speak for others. Codes such as 01.02 are not.
   */
  Optional<Character> sureMark() {
    boolean codes =
        example(Set.of(Clue.POINT, Clue.COMMA)).filter(cell -> cell.matches("0\\d.*")).isPresent();
    return isMostlyNumbers() && !codes && (count(Clue.POINT) == 0 || count(Clue.COMMA) == 0)
        ? mark()
        : markOfSignedCells();
  }

  /** The one mark of a column of percentages or prices. */
  Optional<Character> markOfSignedCells() {
    long points = count(Clue.SIGNED_POINT);
    long commas = count(Clue.SIGNED_COMMA);
    return (points + commas) * 2 > filled() && (points == 0 || commas == 0)
        ? Optional.of(points > 0 ? '.' : ',')
        : Optional.empty();
  }

  /**
   * The decimal mark that 2.590 beside 613 implies. A writer who keeps the last zero of a fraction
   * would have written 613.000, so that point groups thousands.
   */
  Optional<Character> markImpliedByGrouping() {
    boolean points = count(Clue.POINT_OR_GROUP) > 0;
    boolean implied =
        points != (count(Clue.COMMA_OR_GROUP) > 0)
            && count(Clue.HUNDREDS) > 0
            && count(Clue.THOUSANDS) + count(Clue.POINT) + count(Clue.COMMA) == 0
            && of(Clue.TWO_WAYS).anyMatch(group -> group.example().endsWith("0"));
    return implied ? Optional.of(points ? ',' : '.') : Optional.empty();
  }

  /** Whether one mark is so far ahead that the other is a slip. */
  boolean hasClearMark() {
    long points = count(Clue.POINT);
    long commas = count(Clue.COMMA);
    return isFarAhead(points, commas) || isFarAhead(commas, points);
  }

  /** Whether nearly all cells are ISO dates, or dates in one order. */
  boolean hasClearDates() {
    long iso = count(Clue.ISO_DATE);
    long ordered = orders().size() == 1 ? days().getOrDefault(orders().get(0), 0L) : 0;
    return isFarAhead(iso, filled() - iso) || isFarAhead(ordered, filled() - ordered);
  }

  private static boolean isFarAhead(long cells, long others) {
    return cells >= 10 && cells >= 4 * others;
  }

  /** Whether more of its dates need an order than are ISO dates. */
  boolean needsOrder() {
    return count(Clue.DATE_NEEDING_ORDER) > count(Clue.ISO_DATE) && !orders().isEmpty();
  }

  /** The commonest layout of its dates that need an order; empty if it has none. */
  String layout() {
    Map<String, Long> rows = new TreeMap<>();
    for (Group group : groups) {
      TemporalText date = group.date();
      if (date != null) {
        rows.merge(date.dateLayout(), group.rows(), Long::sum);
      }
    }
    return rows.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }

  /** The orders under which the most cells of that layout are days of the calendar. */
  List<DateOrder> orders() {
    Map<DateOrder, Long> days = days();
    long most = days.values().stream().max(Comparator.naturalOrder()).orElse(0L);
    List<DateOrder> orders = new ArrayList<>(days.keySet());
    orders.removeIf(order -> days.getOrDefault(order, 0L) < most);
    return orders;
  }

  /** The order, if the column is sure enough of it to speak for others with this separator. */
  Optional<DateOrder> sureOrder(char separator) {
    List<DateOrder> orders = orders();
    if (orders.size() != 1 || DateStyle.separator(layout()) != separator) {
      return Optional.empty();
    }
    long days = days().getOrDefault(orders.get(0), 0L);
    boolean versions = dates().anyMatch(TemporalText::likeVersion);
    return !versions && days == count(Clue.DATE_NEEDING_ORDER) && days * 2 > filled()
        ? Optional.of(orders.get(0))
        : Optional.empty();
  }

  private Stream<TemporalText> dates() {
    return groups.stream().flatMap(group -> Stream.ofNullable(group.date()));
  }

  private Map<DateOrder, Long> days() {
    Map<DateOrder, Long> days = new EnumMap<>(DateOrder.class);
    String layout = layout();
    for (Group group : groups) {
      TemporalText date = group.date();
      if (date != null && date.dateLayout().equals(layout)) {
        date.layout().orders().stream()
            .filter(order -> date.date(order) != null)
            .forEach(order -> days.merge(order, group.rows(), Long::sum));
      }
    }
    return days;
  }

  private long filled() {
    return groups.stream().mapToLong(Group::rows).sum();
  }

  private Stream<Group> of(Collection<Clue> clues) {
    return groups.stream().filter(group -> clues.contains(group.clue()));
  }
}
