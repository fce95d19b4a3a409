package dev.assay.sql.dialect.bigquery;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.dialect.Labels;
import dev.assay.sql.parse.Keywords;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * Names the tables of one statement. In BigQuery a table's alias hides a column of the same name,
 * so no alias is the name of any column.
 */
final class Aliases extends Rewriter {
  private final Set<String> columns = new HashSet<>();
  private final Set<String> tables = new HashSet<>();
  private final Set<String> inUse = new HashSet<>();
  private final Deque<String> opened = new ArrayDeque<>();

  Aliases(Plan statement) {
    var unused = plan(statement);
  }

  /** An alias that lasts until {@link #close}. */
  String open(String wish) {
    String base =
        wish.isEmpty() || Symbol.isInternal(wish) || !Keywords.isPlainName(wish) ? "t" : wish;
    String name = base;
    for (int copy = 1; columns.contains(Schema.key(name)) || !inUse.add(Schema.key(name)); copy++) {
      name = base + copy;
    }
    opened.push(Schema.key(name));
    return name;
  }

  int depth() {
    return opened.size();
  }

  /** Frees the aliases of a query that has been written. */
  void close(int depth) {
    while (opened.size() > depth) {
      inUse.remove(opened.pop());
    }
  }

  /** The name of a WITH's query, which no other has. */
  String definition(String wish) {
    return Labels.unused(BigQueryGenerator.INSTANCE.columnName(Symbol.shown(wish)), tables);
  }

  /** Whether a table can go by this name alone. */
  boolean isFree(String name) {
    return !columns.contains(Schema.key(name)) && !inUse.contains(Schema.key(name));
  }

  @Override
  public Plan plan(Plan plan) {
    note(new Labels(plan.schema(), plan.slots(), BigQueryGenerator.INSTANCE));
    return super.plan(plan);
  }

  @Override
  protected Input input(Input input) {
    if (input instanceof Input.Scan scan) {
      note(new Labels(scan.range().schema(), scan.used(), BigQueryGenerator.INSTANCE));
      scan.range().schema().names().forEach(name -> columns.add(Schema.key(name)));
    }
    return super.input(input);
  }

  private void note(Labels labels) {
    labels.slots().forEach(slot -> columns.add(Schema.key(labels.of(slot))));
  }
}
