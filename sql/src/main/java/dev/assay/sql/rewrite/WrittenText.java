package dev.assay.sql.rewrite;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Signature;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the text that an inferred value was read from, one query down. */
final class WrittenText {
  private WrittenText() {}

  /** {@code keys} are those of the groups that the value is computed for. */
  static Term of(Term value, Set<Term> keys) {
    if (value.operand().isNull()) {
      return Terms.nullOf(Type.STRING);
    }
    if (keys.contains(value)) {
      // 1.5 and 1.50 are one group, which shows the least of its spellings.
      return Terms.call(
          "IF",
          Terms.call("$IS_NULL", value),
          Terms.nullOf(Type.STRING),
          Terms.call("MIN", of(value, Set.of())));
    }
    if (value instanceof Term.Ref column) {
      return new Term.Ref(column.range(), new Slot(column.slot().position(), true), column.spot());
    } else if (value instanceof Term.Cell cell) {
      return cell.text();
    } else if (value instanceof Term.Convert conversion) {
      return of(conversion.value(), keys);
    } else if (value instanceof Term.Nested query) {
      return ofSubquery(query);
    }
    Term.Apply call = (Term.Apply) value;
    return ofCall(call, call.aggregates() ? Set.of() : keys);
  }

  private static Term ofSubquery(Term.Nested query) {
    Input.Inline input = Input.Inline.of(query.plan());
    Plan text =
        Plan.Block.of(
            Schema.of(new Column("", Type.STRING)),
            List.of(new Plan.Output(Slot.of(0), new Term.Written(input.range().column(0)))),
            input);
    return new Term.Nested(query.use(), text, null, Type.STRING, query.spot());
  }

  /** The same choice among the texts as the call makes among the values. */
  private static Term ofCall(Term.Apply call, Set<Term> keys) {
    Signature function = call.function();
    List<Term> values = call.arguments();
    if (function.is(Trait.COMPARES)) {
      return Terms.call(function.name() + "_BY", of(values.get(0), keys), values.get(0));
    }
    if (function.name().equals("COALESCE") || function.name().equals("IFNULL")) {
      List<Term> cases = new ArrayList<>();
      for (Term value : values.subList(0, values.size() - 1)) {
        cases.addAll(List.of(Terms.call("$NOT", Terms.call("$IS_NULL", value)), of(value, keys)));
      }
      cases.add(of(values.get(values.size() - 1), keys));
      return Terms.call("$CASE", cases, Modifiers.NONE, call.spot());
    }
    List<Term> arguments =
        IntStream.range(0, values.size())
            .mapToObj(
                i -> function.passesOn(i, values.size()) ? of(values.get(i), keys) : values.get(i))
            .toList();
    return Terms.call(function.name(), arguments, call.modifiers(), call.spot());
  }
}
