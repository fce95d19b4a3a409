package dev.assay.sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a pruned plan reads and calls. */
public final class Uses extends Rewriter {
  private final Set<Read> reads = new LinkedHashSet<>();
  private final Set<Read> asText = new LinkedHashSet<>();
  private final List<Table> tables = new ArrayList<>();
  private Volatility volatility = Volatility.STABLE;
  private boolean mayStopEarly;

  private Uses() {}

  public static Uses of(Plan pruned) {
    Uses uses = new Uses();
    var unused = uses.plan(pruned);
    return uses;
  }

  /** The columns of tables and views. */
  public Set<Read> reads() {
    return reads;
  }

  public Set<Read> asText() {
    return asText;
  }

  /** The stored tables, once for each scan. */
  public List<Table> tables() {
    return tables;
  }

  public Volatility volatility() {
    return volatility;
  }

  /** Whether it is one scan, which no engine can end early or skip. */
  public boolean isOneWholeScan() {
    return tables.size() == 1 && !mayStopEarly;
  }

  @Override
  public Plan plan(Plan plan) {
    mayStopEarly |= !(plan instanceof Plan.Block block) || block.order().limit() != null;
    return super.plan(plan);
  }

  @Override
  protected Input input(Input input) {
    if (input instanceof Input.Scan scan) {
      tables.add(scan.table());
      note(scan.table(), scan.used());
    } else if (input instanceof Input.Inline inline) {
      if (inline.view() != null) {
        note(requireNonNull(inline.view()), inline.used());
      }
    } else {
      mayStopEarly = true;
      volatility = input instanceof Input.Drawn ? Volatility.CHANCE : volatility;
    }
    return super.input(input);
  }

  @Override
  protected Term term(Term term) {
    mayStopEarly |= term instanceof Term.Nested;
    if (term instanceof Term.Apply call) {
      volatility = volatility.and(call.volatility());
    }
    return super.term(term);
  }

  private void note(Table table, List<Slot> slots) {
    for (Slot slot : slots) {
      Read read = new Read(table.name(), table.schema().name(slot.position()));
      reads.add(read);
      if (slot.written()) {
        asText.add(read);
      }
    }
  }
}
