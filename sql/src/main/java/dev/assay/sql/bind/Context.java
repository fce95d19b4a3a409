package dev.assay.sql.bind;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one place in a query can see, beside its own FROM.
 *
 * @param outer the names of the enclosing queries, nearest first
 * @param previous the rows that reach the pipe operator which is being bound
 * @param source the table that an expression is about, which its subqueries call {@code source}
 */
record Context(
    @Nullable Definitions definitions,
    List<Scope> outer,
    Clause previous,
    @Nullable Table source,
    int depth) {
  static final Context TOP = new Context(null, List.of(), Clause.NONE, null, 0);

  /** A query of a WITH. */
  record Defined(Range name, Relation relation) {}

  /** The queries of one WITH, as far as they are bound, by the key of their names. */
  record Definitions(Map<String, Defined> own, @Nullable Definitions outer) {}

  Context inside(List<Scope> scopes) {
    return new Context(
        definitions,
        Stream.concat(scopes.stream(), outer.stream()).toList(),
        previous,
        source,
        depth);
  }

  Context defining(Map<String, Defined> own) {
    return new Context(new Definitions(own, definitions), outer, previous, source, depth);
  }

  Context after(Clause rows) {
    return new Context(definitions, outer, rows, source, depth);
  }

  Context deeper() {
    if (depth >= Plan.DEEPEST) {
      throw Plan.tooDeep();
    }
    return new Context(definitions, outer, previous, source, depth + 1);
  }

  /** A view sees nothing of the query that reads it. */
  Context ofView() {
    return new Context(null, List.of(), Clause.NONE, null, depth);
  }

  @Nullable Defined find(String name) {
    for (Definitions each = definitions; each != null; each = each.outer()) {
      Defined found = each.own().get(Schema.key(name));
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  List<String> definedNames() {
    List<String> names = new ArrayList<>();
    for (Definitions each = definitions; each != null; each = each.outer()) {
      each.own().values().forEach(defined -> names.add(defined.name().name()));
    }
    return names;
  }
}
