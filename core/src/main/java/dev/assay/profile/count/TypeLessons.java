package dev.assay.profile.count;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Has a source learn its columns' types from the cells that a counter has met. */
public final class TypeLessons {
  private static final int MOST_ODD_CELLS_LEARNED = 20_000;

  private TypeLessons() {}

  /** How most cells of a text column write a value, going by those that the source has seen. */
  public static Optional<Spelling> mainSpelling(TypedSource source, String column) {
    return CountedColumn.mainSpelling(source, column, source.proposal(column));
  }

  /**
   * Teaches the cells that a plan lists. A doubt about the mark or the date order is settled here,
   * before the type is confirmed.
   */
  public static void teach(
      TypedSource source,
      ColumnPlan plan,
      ValueCounts listed,
      List<String> sample,
      boolean allRows) {
    source.proposal(plan.name());
    Set<String> unseen = new LinkedHashSet<>(listed.values());
    sample.forEach(unseen::remove);
    if (!unseen.isEmpty()) {
      source.learn(
          plan.name(),
          plan.way() == ColumnPlan.Way.LISTED
              ? unseen
              : unseen.stream().limit(MOST_ODD_CELLS_LEARNED).toList());
    }
    if (plan.way() == ColumnPlan.Way.LISTED && allRows && !source.source().sample().complete()) {
      source.weigh(plan.name(), listed.values(), listed::count);
    }
    source.proposal(plan.name());
  }

  /** Whether a plan for many values still holds, once the cells that it left aside are taught. */
  public static boolean keepsItsSpelling(TypedSource source, ColumnPlan plan, ValueCounts odd) {
    ColumnTyping typing = source.proposal(plan.name());
    return mainSpelling(source, plan.name())
        .filter(now -> now.type().kind() == plan.reader().type().kind())
        .filter(
            now ->
                odd.values().stream()
                    .noneMatch(cell -> !typing.isMissing(cell) && now.read(cell).isPresent()))
        .isPresent();
  }
}
