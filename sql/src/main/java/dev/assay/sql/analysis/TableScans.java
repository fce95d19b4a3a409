package dev.assay.sql.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Finds a pruned plan's scans, and the filters and limits that can be moved down to each. */
public final class TableScans extends Rewriter {
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "!=", "!=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private record Filter(Term.Ref column, String operator, List<Object> constants) {}

  private final List<TableScan> scans = new ArrayList<>();

  private TableScans() {}

  public static List<TableScan> of(Plan pruned) {
    TableScans found = new TableScans();
    var unused = found.plan(pruned);
    return found.scans;
  }

  @Override
  protected Plan.Block block(Plan.Block block) {
    visit(block, List.of(), OptionalLong.empty());
    return block;
  }

  /** {@code above} are a reader's filters, on this query's columns. */
  private void visit(Plan.Block block, List<Filter> above, OptionalLong limit) {
    boolean rowByRow =
        block.grouping() == null
            && block.qualify() == null
            && block.results().stream().noneMatch(Terms::windows);
    Long own = block.order().limit();
    List<Filter> filters = new ArrayList<>();
    for (Filter filter : rowByRow && own == null ? above : List.<Filter>of()) {
      int position = block.slots().indexOf(filter.column().slot());
      if (block.values().get(position) instanceof Term.Ref below) {
        filters.add(new Filter(below, filter.operator(), filter.constants()));
      }
    }
    Term where = block.where();
    if (where != null) {
      conjuncts(where, filters);
      var unused = term(where);
    }
    var unused = block.mapResults(this::term);
    boolean anyRows =
        rowByRow && where == null && !block.distinct() && block.order().keys().isEmpty();
    OptionalLong enough = own == null ? limit : OptionalLong.of(own + block.order().offset());
    if (block.from() != null) {
      visit(requireNonNull(block.from()), filters, anyRows ? enough : OptionalLong.empty());
    }
  }

  private void visit(Input input, List<Filter> all, OptionalLong limit) {
    List<Filter> filters =
        all.stream().filter(filter -> input.ranges().contains(filter.column().range())).toList();
    if (input instanceof Input.Scan scan) {
      scans.add(
          new TableScan(
              scan.table(),
              scan.used().stream()
                  .map(slot -> scan.table().schema().name(slot.position()))
                  .collect(toSet()),
              filters.stream()
                  .filter(filter -> filter.column().slot().isPlain())
                  .map(
                      filter ->
                          new TableScan.Test(
                              filter.column().name(), filter.operator(), filter.constants()))
                  .toList(),
              limit));
    } else if (input instanceof Input.Inline inline && inline.plan() instanceof Plan.Block block) {
      visit(block, filters, limit);
    } else if (input instanceof Input.Joined join) {
      // A side that an outer join fills with NULLs must keep all its rows.
      visit(
          join.left(),
          Set.of("RIGHT", "FULL").contains(join.kind()) ? List.of() : filters,
          OptionalLong.empty());
      visit(
          join.right(),
          Set.of("LEFT", "FULL").contains(join.kind()) ? List.of() : filters,
          OptionalLong.empty());
      var unused = Optional.ofNullable(join.on()).map(this::term);
    } else if (input instanceof Input.Drawn drawn) {
      visit(drawn.input(), filters, OptionalLong.empty());
    } else {
      var unused = input(input);
    }
  }

  private static void conjuncts(Term condition, List<Filter> filters) {
    if (!(condition instanceof Term.Apply call)) {
      return;
    }
    String operator = call.function().name().substring(1);
    List<Term> parts = call.arguments();
    switch (call.function().name()) {
      case "$AND" -> parts.forEach(part -> conjuncts(part, filters));
      case "$IS_NULL", "$IN" ->
          add(parts.get(0), operator, parts.subList(1, parts.size()), filters);
      case "$NOT" -> {
        if (parts.get(0) instanceof Term.Apply test && test.function().name().equals("$IS_NULL")) {
          add(test.arguments().get(0), "IS_NOT_NULL", List.of(), filters);
        }
      }
      case "$BETWEEN" -> {
        add(parts.get(0), ">=", parts.subList(1, 2), filters);
        add(parts.get(0), "<=", parts.subList(2, 3), filters);
      }
      case "$=", "$!=", "$<", "$<=", "$>", "$>=" -> {
        add(parts.get(0), operator, parts.subList(1, 2), filters);
        add(parts.get(1), requireNonNull(MIRRORED.get(operator)), parts.subList(0, 1), filters);
      }
      default -> {}
    }
  }

  private static void add(Term value, String operator, List<Term> others, List<Filter> filters) {
    // More digits change no decimal.
    Term bare =
        value instanceof Term.Convert wider
                && wider.manner() == Term.Manner.IMPLICIT
                && wider.type().sameAs(wider.value().type())
            ? wider.value()
            : value;
    List<Object> constants = new ArrayList<>();
    others.forEach(other -> Optional.ofNullable(other.operand().value()).ifPresent(constants::add));
    if (bare instanceof Term.Ref column && constants.size() == others.size()) {
      filters.add(new Filter(column, operator, constants));
    }
  }
}
