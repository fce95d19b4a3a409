package dev.assay.recipe.execute;

import dev.assay.recipe.plan.PlannedColumn;
import dev.assay.recipe.plan.PlannedColumns;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.step.RowStage;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Marks the rows whose cell came from the clock or chance, in a column that also holds data. In
 * {@code COALESCE(id, GENERATE_UUID())}, the real ids must still tell rows apart.
 */
final class ChanceMarks {
  private final MarkedRows rows;
  private Map<String, Symbol> byColumn = Map.of();

  ChanceMarks(MarkedRows rows) {
    this.rows = rows;
  }

  /** Follows the marks across a step, and adds to its select list those of the cells it sets. */
  void follow(PlannedStep step, RowStage stage, UnaryOperator<Expr> ifAlive, List<Expr> items) {
    Map<String, Symbol> next = new HashMap<>();
    Set<String> mixed = step.after().varying().readingData();
    for (String key : mixed) {
      step.after()
          .find(key)
          .flatMap(PlannedColumn::copyOf)
          .map(old -> byColumn.get(Schema.key(old)))
          .ifPresent(mark -> next.put(key, mark));
    }
    for (RowStage.Assignment each : stage.assignments()) {
      String key = Schema.key(each.column());
      if (mixed.contains(key) && step.others().isEmpty()) {
        next.put(key, rows.mark(ifAlive.apply(byChance(each.value(), step.before())), items));
      }
    }
    byColumn = next;
  }

  void forget() {
    byColumn = Map.of();
  }

  /** Whether any such cell of a row came by chance, or may have. */
  Expr any(PlannedColumns columns) {
    return Sql.or(columns.varying().readingData().stream().sorted().map(this::markOf).toList());
  }

  private Expr markOf(String column) {
    Symbol mark = byColumn.get(Schema.key(column));
    return mark == null ? Sql.TRUE : Sql.expr("{0} IS NOT FALSE", mark);
  }

  private Expr byChance(Expr value, PlannedColumns input) {
    Analysis analysis = Sql.analyse(value, input.schema());
    Set<String> varying = input.varying().columns();
    if (analysis.volatility().isStable()
        && analysis.columns().stream().map(Schema::key).noneMatch(varying::contains)) {
      return Sql.FALSE;
    }
    if (value instanceof Expr.Name name) {
      return markOf(name.name());
    }
    if (value instanceof Expr.Cast cast) {
      return byChance(cast.value(), input);
    }
    if (!(value instanceof Expr.Call call)) {
      return Sql.TRUE;
    }
    List<Expr> parts = call.arguments();
    return switch (call.name().toUpperCase(Locale.ROOT)) {
      case "IF", "$CASE" -> ofCases(parts, input);
      case "COALESCE", "IFNULL" -> ofCases(asCases(parts), input);
      default -> Sql.TRUE;
    };
  }

  private static List<Expr> asCases(List<Expr> choices) {
    List<Expr> cases = new ArrayList<>();
    for (Expr choice : choices.subList(0, choices.size() - 1)) {
      cases.addAll(List.of(Sql.expr("{0} IS NOT NULL", choice), choice));
    }
    cases.add(choices.get(choices.size() - 1));
    return cases;
  }

  /** Conditions and results in turn, and perhaps a last result. */
  private Expr ofCases(List<Expr> parts, PlannedColumns input) {
    if (parts.size() < 2) {
      return parts.isEmpty() ? Sql.FALSE : byChance(parts.get(0), input);
    }
    return byChance(parts.get(0), input).equals(Sql.FALSE)
        ? Sql.expr(
            "IF({0}, {1}, {2})",
            parts.get(0),
            byChance(parts.get(1), input),
            ofCases(parts.subList(2, parts.size()), input))
        : Sql.TRUE;
  }
}
