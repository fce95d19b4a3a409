package dev.assay.profile.count;

import dev.assay.destination.EngineText;
import dev.assay.profile.measure.CellReader;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How one column is loaded and counted. The plan changes the speed, and never the answer.
 *
 * @param stored the column as the source holds it
 * @param spelling how its text becomes values while loading, for {@link Way#VALUES}
 */
public record ColumnPlan(int index, Column stored, Way way, Optional<Spelling> spelling) {
  public enum Way {
    /** Few values: they are counted by the engine, and analysed in Java. */
    LISTED,
    /**
     * Many numbers or times: loaded as values, beside any text that would not print back the same.
     */
    VALUES,
    /** Much text: analysed by the engine. */
    TEXT
  }

  private static final int NEARBY = 20;

  public static ColumnPlan listed(int index, Column stored) {
    return new ColumnPlan(index, stored, Way.LISTED, Optional.empty());
  }

  /** The plan for a column of many values, which as text are mostly in this spelling. */
  public static ColumnPlan measured(int index, Column stored, Optional<Spelling> spelling) {
    return new CellReader(stored.type(), spelling).isOrdered()
        ? new ColumnPlan(index, stored, Way.VALUES, spelling)
        : spelling.isPresent() || stored.type().is(Kind.BOOL)
            ? listed(index, stored)
            : new ColumnPlan(index, stored, Way.TEXT, spelling);
  }

  /** Guesses from a column's filled cells in a sample whether it has too many values to list. */
  public static boolean seemsMany(List<String> sample, long rows) {
    if (rows <= ValueStatistics.FEW) {
      return false;
    }
    Map<String, Integer> counts = new HashMap<>();
    Map<String, Integer> lastSeen = new HashMap<>();
    for (int i = 0; i < sample.size(); i++) {
      // A sample is made of runs of rows, and a value that repeats within one says little of the
      // rest.
      Integer before = lastSeen.put(sample.get(i), i);
      if (before == null || i - before > NEARBY) {
        counts.merge(sample.get(i), 1, Integer::sum);
      }
    }
    double once = Collections.frequency(counts.values(), 1);
    double twice = Collections.frequency(counts.values(), 2);
    // Chao's estimate of the values that the sample has missed.
    return counts.size() + once * once / (2 * twice + 1) >= ValueStatistics.FEW / 2.0;
  }

  public String name() {
    return stored.name();
  }

  public boolean isText() {
    return stored.type().is(Kind.STRING);
  }

  public CellReader reader() {
    return new CellReader(stored.type(), spelling);
  }

  /** Its columns in the loaded table. */
  public List<String> loadedNames() {
    return keepsText() ? List.of(loadedName(), keptName()) : List.of(loadedName());
  }

  String loadedName() {
    return "cell" + index;
  }

  String keptName() {
    return "kept" + index;
  }

  /** In the loaded table: the cell, or for {@link Way#VALUES} its value. */
  Expr loaded() {
    return Sql.column(loadedName());
  }

  /** In the loaded table: the text of a cell that its value would not print back as. */
  Expr kept() {
    return Sql.column(keptName());
  }

  boolean keepsText() {
    return way == Way.VALUES && isText();
  }

  /** The loaded columns that together tell one written cell from another. */
  public List<Expr> identity() {
    return keepsText()
        ? List.of(loaded(), kept())
        : List.of(stored.type().isOrderable() ? loaded() : text());
  }

  /** The cell in a form that is cheap to hash, and the same under every plan. */
  public Expr content() {
    return stored.type().isOrderable() ? written() : text();
  }

  /** The cell as the source holds it. */
  Expr written() {
    return keepsText()
        ? Sql.expr("COALESCE({0}, ASSAY.TRUSTED_TEXT({1}))", kept(), loaded())
        : loaded();
  }

  /** The cell as text, whatever its type. */
  public Expr text() {
    return isText() ? written() : EngineText.of(loaded(), stored.type());
  }
}
