package dev.assay.sql.compile;

import dev.assay.sql.Dialect;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** What one place in a query can see: the dialect, the CTEs and the enclosing queries' columns. */
record Context(Shared shared, Map<String, Cte> tables, List<Scope> outer) {
  /** What all parts of one compilation share. */
  static final class Shared {
    final Dialect dialect;
    final Set<Read> reads = new LinkedHashSet<>();
    final Set<String> tableNames = new HashSet<>();
    int aliases;
    int depth;

    Shared(Dialect dialect) {
      this.dialect = dialect;
    }
  }

  /** A CTE, and how often it has been read. */
  record Cte(String name, String label, Relation relation, AtomicInteger uses) {}

  static Context of(Dialect dialect) {
    return new Context(new Shared(dialect), Map.of(), List.of());
  }

  Dialect dialect() {
    return shared.dialect;
  }

  String newAlias() {
    return "t" + ++shared.aliases;
  }

  String quote(String name) {
    return dialect().identifier(name);
  }

  Context inside(Scope scope) {
    List<Scope> scopes = new ArrayList<>(List.of(scope));
    scopes.addAll(outer);
    return new Context(shared, tables, scopes);
  }

  Context with(Cte table) {
    Map<String, Cte> more = new HashMap<>(tables);
    more.put(Schema.key(table.name()), table);
    return new Context(shared, more, outer);
  }

  /**
   * Notes that a value decides which rows there are, so its columns are read whatever is selected.
   */
  Typed needed(Typed value) {
    shared.reads.addAll(value.reads());
    return value;
  }
}
