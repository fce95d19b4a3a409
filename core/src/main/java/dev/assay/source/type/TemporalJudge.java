package dev.assay.source.type;

import static dev.assay.spelling.TemporalSpelling.ISO_DATE;
import static dev.assay.spelling.TemporalSpelling.ISO_TIME;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.Clue;
import dev.assay.spelling.DateOrder;
import dev.assay.spelling.TemporalSpelling;
import dev.assay.spelling.TemporalSpelling.Layout;
import dev.assay.spelling.TemporalText;
import dev.assay.sql.type.Type;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Weighs some cells of one column as dates or times in their commonest layout. */
final class TemporalJudge {
  private static final String COMPACT_DATE = "%Y%m%d";

  private final ReadOptions options;
  private final List<Layout> layouts;
  private final List<DateOrder> orders = new ArrayList<>();
  private final String dateLayout;
  private int values;
  private int ofAnyLayout;
  private boolean needsOrder;

  TemporalJudge(List<String> cells, ReadOptions options, Optional<Convention> convention) {
    this.options = options;
    Map<String, List<TemporalText>> byDateLayout = new LinkedHashMap<>();
    for (String cell : cells) {
      TemporalText text = TemporalText.parse(cell);
      needsOrder |= text == null ? Clue.needsOrder(cell) : text.layout().needsOrder();
      ofAnyLayout += text == null ? 0 : 1;
      if (text != null
          && !text.namesZone()
          && convention.map(known -> follows(text, known)).orElse(true)) {
        // May is both a short name and a full one.
        String family = text.dateLayout().replace("%B", "%b");
        byDateLayout.computeIfAbsent(family, key -> new ArrayList<>()).add(text);
      }
    }
    List<TemporalText> texts = List.of();
    for (List<TemporalText> family : byDateLayout.values()) {
      texts = family.size() > texts.size() ? family : texts;
    }
    Optional<DateStyle> style = convention.flatMap(Convention::dates);
    dateLayout =
        style.map(DateStyle::layout).orElse(texts.isEmpty() ? ISO_DATE : texts.get(0).dateLayout());
    for (DateOrder order :
        style.map(known -> List.of(known.order())).orElseGet(this::possibleOrders)) {
      int real = 0;
      for (TemporalText text : texts) {
        real += dateLayout.isEmpty() || text.date(order) != null ? 1 : 0;
      }
      if (real > values) {
        orders.clear();
        values = real;
      }
      if (real == values) {
        orders.add(order);
      }
    }
    layouts = commonestFirst(texts);
  }

  /**
   * The count of cells that are dates or times. A bare 20240105 is first of all a number, and
   * 1.2.10 a version.
   */
  int values() {
    boolean versions = !layouts.isEmpty() && looksLikeVersion(layouts.get(0));
    return versions || layouts.equals(List.of(new Layout(COMPACT_DATE, "", false))) ? 0 : values;
  }

  private boolean looksLikeVersion(Layout layout) {
    return layout.likeVersion() && options.dateOrder().isEmpty();
  }

  /** The count of cells that have the shape of a date or time. */
  int ofAnyLayout() {
    return ofAnyLayout;
  }

  /** Whether any cell is written as 03/04/2026 is. */
  boolean needsOrder() {
    return needsOrder;
  }

  /** The orders that explain the cells equally well; several when the dates are ambiguous. */
  List<DateOrder> orders() {
    return orders;
  }

  boolean isAmbiguous() {
    return orders.size() > 1;
  }

  boolean hasOpenCentury() {
    return layouts.stream().anyMatch(Layout::openCentury);
  }

  boolean hasShortYears() {
    return dateLayout.endsWith("%3") || dateLayout.endsWith("%y");
  }

  /** Whether one type holds every value: a zone's name, or a mix of zoned and local, does not. */
  boolean isConsistent() {
    boolean zoned = false;
    boolean local = false;
    for (Layout layout : layouts) {
      if (layout.time().endsWith("UTC") || looksLikeVersion(layout) || layout.openCentury()) {
        return false;
      }
      boolean hasOffset = layout.naturalType().equals(Type.TIMESTAMP);
      zoned |= hasOffset;
      local |= !hasOffset;
    }
    return !(zoned && local) || options.timezone().isPresent();
  }

  /** The spelling of exactly the layouts seen. */
  TemporalSpelling spelling() {
    return new TemporalSpelling(type(), layouts, orders.get(0), zone());
  }

  Type type() {
    Type type = dateLayout.isEmpty() ? Type.TIME : Type.DATE;
    for (Layout layout : layouts) {
      Type natural = layout.naturalType();
      if (natural.equals(Type.TIMESTAMP)) {
        return natural;
      }
      type = natural.equals(Type.DATETIME) ? natural : type;
    }
    return type.equals(Type.DATETIME) && options.timezone().isPresent() ? Type.TIMESTAMP : type;
  }

  /** The layouts seen and their usual variations, as far as a type can hold them. */
  TemporalSpelling spellingFor(Type type, DateOrder order) {
    Set<Layout> wide = new LinkedHashSet<>();
    layouts.forEach(seen -> wide.add(new Layout(seen.date(), seen.time(), true)));
    if (type.equals(Type.TIME)) {
      for (String time : List.of(ISO_TIME, "%H:%M", "%I:%M %p", "%I:%M:%E*S %p")) {
        wide.add(new Layout("", time, true));
      }
    } else {
      Set<String> dates = new LinkedHashSet<>(List.of(dateLayout, ISO_DATE));
      dates.remove("");
      for (String date : dates) {
        wide.add(new Layout(date, "", true));
        wide.add(new Layout(date, " " + ISO_TIME, true));
        if (!type.equals(Type.DATE)) {
          wide.add(new Layout(date, " %H:%M", true));
        }
        if (!date.equals(ISO_DATE)) {
          wide.add(new Layout(date, " %I:%M %p", true));
          wide.add(new Layout(date, " %I:%M:%E*S %p", true));
        }
      }
      for (String zone : List.of("", "Z", "%Ez")) {
        wide.add(new Layout(ISO_DATE, "T" + ISO_TIME + zone, true));
        wide.add(new Layout(ISO_DATE, " " + ISO_TIME + zone, true));
      }
    }
    wide.removeIf(layout -> !holds(type, layout.naturalType()));
    return new TemporalSpelling(type, List.copyOf(wide), order, zone());
  }

  private static boolean holds(Type type, Type written) {
    return type.equals(Type.TIME) == written.equals(Type.TIME)
        && (type.equals(Type.TIMESTAMP) || !written.equals(Type.TIMESTAMP));
  }

  private ZoneId zone() {
    return options.timezone().orElse(ZoneOffset.UTC);
  }

  private static boolean follows(TemporalText text, Convention convention) {
    return convention
        .dates()
        .map(style -> style.layout().equals(text.dateLayout()))
        .orElse(!text.layout().needsOrder());
  }

  private List<DateOrder> possibleOrders() {
    Layout layout = new Layout(dateLayout, "", false);
    return options
        .dateOrder()
        .filter(given -> layout.needsOrder())
        .map(List::of)
        .orElseGet(layout::orders);
  }

  private static List<Layout> commonestFirst(List<TemporalText> texts) {
    Map<Layout, Integer> counts = new LinkedHashMap<>();
    for (TemporalText text : texts) {
      counts.merge(text.layout(), 1, Integer::sum);
    }
    List<Layout> layouts = new ArrayList<>(counts.keySet());
    if (layouts.size() > 1) {
      layouts.sort(Comparator.comparing(layout -> -counts.getOrDefault(layout, 0)));
    }
    return List.copyOf(layouts);
  }
}
