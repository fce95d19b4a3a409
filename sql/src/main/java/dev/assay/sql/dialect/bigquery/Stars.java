package dev.assay.sql.dialect.bigquery;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a select list that mostly passes its input on as a star. */
final class Stars {
  private Stars() {}

  /** {@code offered} are the names of the input's columns, in order. */
  static List<Expr> folded(List<Expr> items, List<String> offered) {
    Map<String, Integer> positions = new HashMap<>();
    offered.forEach(name -> positions.put(name, positions.size()));
    Set<String> except = new LinkedHashSet<>(offered);
    List<Expr.Alias> replaced = new ArrayList<>();
    int covered = 0;
    for (int last = -1;
        covered < items.size()
            && items.get(covered) instanceof Expr.Alias item
            && positions.getOrDefault(item.name(), -1) > last
            && !hasWindow(item);
        covered++) {
      last = requireNonNull(positions.get(item.name()));
      except.remove(item.name());
      if (!(item.value() instanceof Expr.Name name && name.name().equals(item.name()))) {
        replaced.add(item);
      }
    }
    if (covered - replaced.size() <= except.size()) {
      return items;
    }
    List<Expr> folded =
        new ArrayList<>(
            List.of(new Expr.Star(null, List.copyOf(except), replaced, List.of(), Spot.NONE)));
    folded.addAll(items.subList(covered, items.size()));
    return folded;
  }

  /** BigQuery allows none in REPLACE. */
  private static boolean hasWindow(Expr item) {
    return Trees.find(item, Expr.Call.class).stream()
        .anyMatch(call -> call.clauses().over() != null);
  }
}
