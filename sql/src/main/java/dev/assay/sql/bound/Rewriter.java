package dev.assay.sql.bound;

/** Copies a plan, node by node. A pass overrides the nodes that it changes, or takes note of. */
public abstract class Rewriter {
  public Plan plan(Plan plan) {
    if (plan instanceof Plan.Block block) {
      return block(block);
    } else if (plan instanceof Plan.Combine set) {
      return new Plan.Combine(
          set.schema(), set.operator(), set.inputs().stream().map(this::plan).toList());
    } else if (plan instanceof Plan.Spread spread) {
      return spread.with(block(spread.input()));
    }
    Plan.Defining with = (Plan.Defining) plan;
    return new Plan.Defining(
        with.definitions().stream().map(each -> each.with(plan(each.plan()), each.uses())).toList(),
        plan(with.body()));
  }

  protected Plan.Block block(Plan.Block block) {
    Input from = block.from();
    Term where = block.where();
    return block
        .reading(from == null ? null : input(from), where == null ? null : term(where))
        .mapResults(this::term);
  }

  protected Input input(Input input) {
    if (input instanceof Input.Inline own) {
      return new Input.Inline(own.range(), plan(own.plan()), own.view(), own.used());
    } else if (input instanceof Input.Elements own) {
      return new Input.Elements(own.range(), term(own.array()), own.lateral(), own.usesOffset());
    } else if (input instanceof Input.Joined own) {
      Term on = own.on();
      return new Input.Joined(
          own.kind(), input(own.left()), input(own.right()), on == null ? null : term(on));
    }
    return input instanceof Input.Drawn own
        ? new Input.Drawn((Input.Leaf) input(own.input()), own.percent())
        : input;
  }

  protected Term term(Term term) {
    Term changed = term.map(this::term);
    return changed instanceof Term.Nested query ? query.with(plan(query.plan())) : changed;
  }
}
