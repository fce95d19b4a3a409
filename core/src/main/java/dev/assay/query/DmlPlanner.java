package dev.assay.query;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Dml;
import dev.assay.sql.tree.Dml.Match;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a DML statement into the queries that find the rows which it adds, changes and removes. */
final class DmlPlanner {
  private static final Symbol SOURCE = Symbol.of("source");
  private static final Symbol PAIRS = Symbol.of("pairs");
  private static final Symbol TURN = Symbol.of("turn");

  private final RowEdits edits;
  private final Dml.Changed table;
  private final RowValues rows;

  DmlPlanner(RowEdits edits, Dml.Changed table) {
    this.edits = edits;
    this.table = table;
    rows = new RowValues(edits.columns(), table);
  }

  void plan(Dml statement) {
    if (statement instanceof Dml.Insert insert) {
      Query query = insert.query();
      edits.insert(
          () ->
              query == null
                  ? rows.ofValues(insert.columns(), insert.rows())
                  : rows.ofQuery(insert.columns(), edits.timed(query)));
    } else if (statement instanceof Dml.Update update) {
      update(update);
    } else if (statement instanceof Dml.Delete delete) {
      edits.delete(() -> select(List.of(place()), target(), delete.where()));
    } else if (statement instanceof Dml.Merge merge) {
      merge(merge);
    } else {
      edits.truncate();
    }
  }

  private void update(Dml.Update update) {
    From others = update.from();
    From from =
        others == null
            ? target()
            : new From.Join("CROSS", target(), others, null, List.of(), table.spot());
    edits.update(() -> select(changed(update.items()), from, update.where()));
    if (others != null) {
      requireOneMatch(edits.lastUpdated());
    }
  }

  /** ON is evaluated once. Each WHEN then sees only the side or sides that its rows have. */
  private void merge(Dml.Merge merge) {
    String alias = Objects.requireNonNullElse(merge.alias(), SOURCE.name());
    From source = new From.Bound(numbered(merge.source()), alias);
    Expr turn = Sql.column(alias, TURN);
    From both = join(target(), source, merge.on());
    Table pairs = edits.stored(() -> select(List.of(place(), turn), both, null));
    for (Dml.When clause : merge.clauses()) {
      Expr chosen = chosen(clause, merge.clauses());
      switch (clause.match()) {
        case BOTH -> apply(clause, paired(pairs, source, turn), chosen);
        case SOURCE_ONLY -> apply(clause, source, unpaired(turn, TURN, pairs, chosen));
        case TARGET_ONLY -> apply(clause, target(), unpaired(place(), Symbol.ROW, pairs, chosen));
      }
    }
    if (merge.clauses().stream()
        .anyMatch(own -> own.match() == Match.BOTH && own.action() instanceof Dml.UpdateRow)) {
      requireOneMatch(pairs);
    }
  }

  private Table numbered(From source) {
    return edits
        .stored(
            () -> {
              Query all = select(List.of(Expr.Star.ALL), source, null);
              Query withText = Sql.keepingText(all, Sql.schemaOf(all).names());
              return Sql.query("SELECT *, ROW_NUMBER() OVER () AS {0} FROM {1}", TURN, withText);
            })
        .hiding(TURN);
  }

  private From paired(Table pairs, From source, Expr turn) {
    From places = new From.Bound(pairs, PAIRS.name());
    From targets = join(places, target(), Sql.expr("{0}.$row = {1}", PAIRS, place()));
    return join(targets, source, Sql.expr("{0}.{1} = {2}", PAIRS, TURN, turn));
  }

  private From join(From left, From right, Expr on) {
    return new From.Join("INNER", left, right, on, List.of(), table.spot());
  }

  private static Expr unpaired(Expr own, Symbol side, Table pairs, Expr chosen) {
    return Sql.expr(
        "IF({0} IN (SELECT $pairs.{1} FROM {2} AS $pairs), FALSE, {3})", own, side, pairs, chosen);
  }

  /** Whether a clause is the first, of those about the same rows, whose condition is true. */
  @SuppressWarnings("ReferenceEquality")
  private static Expr chosen(Dml.When clause, List<Dml.When> all) {
    List<Expr> tests = new ArrayList<>();
    for (Dml.When each : all) {
      if (each.match() == clause.match()) {
        tests.add(Sql.assigned(each.condition(), Type.BOOL, "A condition"));
        tests.add(Sql.literal(each == clause));
      }
      if (each == clause) {
        break;
      }
    }
    return Sql.caseWhen(tests, Sql.FALSE);
  }

  private void apply(Dml.When clause, From from, Expr where) {
    // Each WHEN evaluates the conditions before it again, so a row could meet two.
    if (edits.isRandom(select(List.of(where), from, null))) {
      throw new SqlException(
          clause.spot(),
          "A random condition is not supported in WHEN. Draw it in the USING query.");
    }
    if (clause.action() instanceof Dml.UpdateRow update) {
      edits.update(() -> select(changed(update.items()), from, where));
    } else if (clause.action() instanceof Dml.InsertRow insert) {
      edits.insert(
          () ->
              insert.values().isEmpty()
                  ? rows.ofQuery(insert.columns(), select(List.of(Expr.Star.ALL), from, where))
                  : select(rows.ofRow(insert.columns(), insert.values()), from, where));
    } else {
      edits.delete(
          () -> Sql.query("SELECT DISTINCT * FROM {0}", select(List.of(place()), from, where)));
    }
  }

  private void requireOneMatch(Table matches) {
    if (edits.touchesRepeated(matches)) {
      throw new SqlException(
          table.spot(),
          "UPDATE/MERGE must match at most one source row for each target row, and a row of "
              + table.name()
              + " has several. Keep one for each key, as with QUALIFY ROW_NUMBER().");
    }
  }

  private List<Expr> changed(List<Dml.SetItem> items) {
    List<Expr> values = new ArrayList<>(rows.afterSet(items));
    values.add(place());
    return values;
  }

  private From target() {
    return new From.Bound(edits.target(), table.alias());
  }

  private Expr place() {
    return Sql.column(table.alias(), Symbol.ROW);
  }

  private static Query select(List<Expr> items, From from, @Nullable Expr where) {
    return Query.Select.of(items, from, where, List.of());
  }
}
