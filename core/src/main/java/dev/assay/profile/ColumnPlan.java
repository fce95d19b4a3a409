package dev.assay.profile;

import dev.assay.destination.EngineText;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one column is loaded and counted. The plan changes the speed, and never the answer.
 *
 * @param stored the column as the source holds it
 * @param spelling how its text becomes values while loading, for {@link Way#VALUES}
 * @param sample its filled cells in the sample
 */
record ColumnPlan(
    int index, Column stored, Way way, Optional<Spelling> spelling, List<String> sample) {
  enum Way {
    /** Few values: they are counted by the engine, and analysed in Java. */
    LISTED,
    /**
     * Many numbers or times: loaded as values, beside the text of any that would not print back the
     * same.
     */
    VALUES,
    /** Much text: analysed by the engine. */
    TEXT
  }

  /** The most values that are worth fetching. */
  private static final int MOST_LISTED = 12_000;

  private static final int NEARBY = 20;

  static ColumnPlan of(
      int index,
      Column stored,
      List<@Nullable String> cells,
      long rows,
      long alwaysListed,
      Supplier<Optional<Spelling>> mainSpelling) {
    List<String> sample = new ArrayList<>();
    Map<String, Integer> counts = new HashMap<>();
    Map<String, Integer> lastSeen = new HashMap<>();
    for (String cell : cells) {
      if (cell != null) {
        // A sample is made of runs of rows, and a value that repeats within one says little of the
        // rest.
        Integer before = lastSeen.put(cell, sample.size());
        if (before == null || sample.size() - before > NEARBY) {
          counts.merge(cell, 1, Integer::sum);
        }
        sample.add(cell);
      }
    }
    double once = Collections.frequency(counts.values(), 1);
    double twice = Collections.frequency(counts.values(), 2);
    // Chao's estimate of the values that the sample has missed.
    double distinct = counts.size() + once * once / (2 * twice + 1);
    if ((rows >= 0 && rows <= alwaysListed)
        || stored.type().is(Kind.BOOL)
        || distinct < MOST_LISTED / 2.0
        || sample.isEmpty()) {
      return new ColumnPlan(index, stored, Way.LISTED, Optional.empty(), sample);
    }
    Optional<Spelling> spelling =
        stored.type().is(Kind.STRING) ? mainSpelling.get() : Optional.empty();
    Type type = spelling.map(Spelling::type).orElse(stored.type());
    return new ColumnPlan(
        index,
        stored,
        type.isNumber() || type.isTemporal() ? Way.VALUES : Way.TEXT,
        spelling,
        sample);
  }

  String name() {
    return stored.name();
  }

  boolean isText() {
    return stored.type().is(Kind.STRING);
  }

  Type valueType() {
    return spelling.map(Spelling::type).orElse(stored.type());
  }

  /** In the loaded table: the cell, or for {@link Way#VALUES} its value. */
  Expr loaded() {
    return Sql.column("cell" + index);
  }

  /** In the loaded table: the text of a cell that its value would not print back as. */
  Expr kept() {
    return Sql.column("kept" + index);
  }

  boolean keepsText() {
    return way == Way.VALUES && isText();
  }

  /** The loaded columns that together tell one cell from another. */
  List<Expr> identity() {
    return keepsText()
        ? List.of(loaded(), kept())
        : List.of(stored.type().isOrderable() ? loaded() : text());
  }

  /** The cell as the source holds it. */
  Expr written() {
    return keepsText()
        ? Sql.expr("COALESCE({0}, ASSAY.TRUSTED_TEXT({1}))", kept(), loaded())
        : loaded();
  }

  /** The cell as text, whatever its type. */
  Expr text() {
    return isText() ? written() : EngineText.of(loaded(), stored.type());
  }
}
