package dev.assay.sql.dialect.bigquery;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.dialect.Labels;
import dev.assay.sql.dialect.Notes;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Signature;
import dev.assay.sql.function.Trait;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.runtime.ErrorMark;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns typed expressions back into GoogleSQL. Conversions that BigQuery makes itself are left out.
 */
final class TermUnbinder {
  private final QueryUnbinder queries;
  private final Notes notes;

  TermUnbinder(QueryUnbinder queries, Notes notes) {
    this.queries = queries;
    this.notes = notes;
  }

  /**
   * The names of one SELECT. With {@code labels}, those of the clauses that see its select list.
   */
  View view(Plan.Block block, @Nullable Labels labels) {
    Input from = block.from();
    View view =
        new View(
            from != null && from.ranges().size() == 1 ? from.ranges().get(0) : null,
            block.grouping() != null || block.distinct());
    if (labels != null
        && (block.grouping() != null
            || block.qualify() != null
            || !block.order().keys().isEmpty())) {
      for (Plan.Output output : block.outputs()) {
        view.selected.putIfAbsent(output.value(), labels.of(output.slot()));
        view.named.put(Schema.key(labels.of(output.slot())), output.value());
      }
    }
    return view;
  }

  /** For a FROM clause, where every column has its table before it. */
  View qualifying() {
    return new View(null, false);
  }

  static Term explicit(Term term) {
    return term instanceof Term.Convert own
            && own.manner() == Term.Manner.IMPLICIT
            && !own.value().type().sameAs(own.type())
        ? new Term.Convert(own.value(), own.operand(), Term.Manner.CAST, own.spot())
        : term;
  }

  /** The names at one place in a query. */
  final class View {
    private final @Nullable Range only;
    private final Map<Term, String> selected = new HashMap<>();
    private final Map<String, Term> named = new HashMap<>();
    private boolean bySelectedName;

    private View(@Nullable Range only, boolean bySelectedName) {
      this.only = only;
      this.bySelectedName = bySelectedName;
    }

    @Nullable Expr optional(@Nullable Term term) {
      return term == null ? null : expr(term);
    }

    Expr groupKey(Term key) {
      return selected.containsKey(key) ? name(selected.get(key)) : ofRows(() -> expr(key));
    }

    Expr.Sorted orderKey(SortKey key) {
      return selected.containsKey(key.value())
          ? new Expr.Sorted(name(selected.get(key.value())), key.descending(), key.nullsFirst())
          : key(key);
    }

    Expr expr(Term term) {
      if (bySelectedName
          && !selected.isEmpty()
          && !term.operand().isKnown()
          && selected.containsKey(term)) {
        return name(selected.get(term));
      } else if (term instanceof Term.Ref column) {
        return column(column);
      } else if (term instanceof Term.Constant constant) {
        Operand value = constant.operand();
        return value.form() == Operand.Form.KEYWORD
            ? word(String.valueOf(value.value()))
            : new Expr.Literal(value);
      } else if (term instanceof Term.Apply call) {
        return call.aggregates() ? ofRows(() -> call(call)) : call(call);
      } else if (term instanceof Term.Convert own) {
        return own.manner() == Term.Manner.IMPLICIT
            ? expr(own.value())
            : new Expr.Cast(
                expr(own.value()), own.type(), own.manner() == Term.Manner.SAFE_CAST, Spot.NONE);
      } else if (term instanceof Term.Compose whole) {
        return compose(whole);
      } else if (term instanceof Term.Member member) {
        return member(member);
      } else if (term instanceof Term.Nested query) {
        return new Expr.Subquery(
            query.use(), queries.query(query.plan()), optional(query.sought()), Spot.NONE);
      } else if (term instanceof Term.Placeholder parameter) {
        return new Expr.Param(parameter.name(), null, Spot.NONE);
      }
      Term.Local local = (Term.Local) term;
      Expr.Alias variable = new Expr.Alias(expr(local.value()), queries.declare(local.variable()));
      return new Expr.Let(List.of(variable), expr(local.body()), Spot.NONE);
    }

    private Expr ofRows(Supplier<Expr> inside) {
      boolean before = bySelectedName;
      bySelectedName = false;
      Expr result = inside.get();
      bySelectedName = before;
      return result;
    }

    private Expr column(Term.Ref column) {
      QueryUnbinder.Visible table = queries.visible(column.range());
      String name = table.names.apply(column.slot());
      if (table.bare
          || (column.range().equals(only)
              && named.getOrDefault(Schema.key(name), column).equals(column))) {
        return name(name);
      }
      table.aliased = true;
      return new Expr.Field(name(table.alias), name, Spot.NONE);
    }

    private Expr member(Term.Member member) {
      Type type = member.struct().type();
      String name = type.fields().get(member.position()).name();
      boolean unique =
          !name.isEmpty()
              && type.fields().stream().filter(field -> field.name().equalsIgnoreCase(name)).count()
                  == 1;
      return unique
          ? new Expr.Field(expr(member.struct()), name, Spot.NONE)
          : new Expr.Call(
              "$OFFSET", List.of(expr(member.struct()), Parser.node(member.position())), Spot.NONE);
    }

    private Expr compose(Term.Compose whole) {
      Type declared = whole.declared() ? whole.type() : null;
      List<Expr> parts = exprs(whole.parts());
      if (whole.type().is(Kind.ARRAY)) {
        return new Expr.ArrayOf(parts, declared, Spot.NONE);
      }
      for (int i = 0; i < parts.size() && declared == null; i++) {
        String name = whole.type().fields().get(i).name();
        parts.set(
            i,
            name.isEmpty() || name.equals(parts.get(i).implicitName())
                ? parts.get(i)
                : new Expr.Alias(parts.get(i), name));
      }
      return new Expr.StructOf(parts, declared, Spot.NONE);
    }

    private Expr call(Term.Apply call) {
      Signature function = call.function();
      if (function.is(Trait.FAILS)) {
        return failure(call);
      }
      List<Expr> arguments = new ArrayList<>();
      for (int i = 0; i < call.arguments().size(); i++) {
        if (call.defaults().contains(i)) {
          continue;
        }
        if (function.takesStepAt(i) && !function.name().equals("$INTERVAL")) {
          arguments.add(
              new Expr.Call("$INTERVAL", exprs(call.arguments().subList(i, i + 2)), Spot.NONE));
          i++;
        } else {
          Expr value = expr(call.arguments().get(i));
          String name = function.argumentName(i, call.arguments().size());
          arguments.add(name.isEmpty() ? value : new Expr.NamedArgument(name, value));
        }
      }
      return InternalFunctions.spelledOut(
          new Expr.Call(function.name(), arguments, clauses(call.modifiers()), Spot.NONE),
          call.type());
    }

    private Expr failure(Term.Apply call) {
      Term message = call.arguments().get(0);
      String mark = notes.mark(notes.site(call.function().name(), call, call.spot()));
      Expr words =
          call.function().name().equals("ASSAY.STOP")
              ? Parser.node(ErrorMark.ofSignal(String.valueOf(message.operand().value())))
              : mark.isEmpty()
                  ? expr(message)
                  : new Expr.Call("CONCAT", List.of(Parser.node(mark), expr(message)), Spot.NONE);
      return new Expr.Call("ERROR", List.of(words), clauses(call.modifiers()), Spot.NONE);
    }

    private Expr.Clauses clauses(Modifiers own) {
      SortKey having = own.having();
      Modifiers.Over over = own.over();
      return new Expr.Clauses(
          own.safe(),
          own.distinct(),
          own.nulls(),
          having == null ? null : key(having),
          exprs(own.groupBy()),
          keys(own.orderBy()),
          own.limit(),
          over == null
              ? null
              : new Expr.Window(
                  null, exprs(over.partitionBy()), keys(over.orderBy()), over.frame()));
    }

    private List<Expr> exprs(List<Term> all) {
      return all.stream().map(this::expr).collect(Collectors.toCollection(ArrayList::new));
    }

    private List<Expr.Sorted> keys(List<SortKey> keys) {
      return keys.stream().map(this::key).toList();
    }

    private Expr.Sorted key(SortKey key) {
      return new Expr.Sorted(expr(key.value()), key.descending(), key.nullsFirst());
    }
  }

  private static Expr name(String name) {
    return new Expr.Name(name, Spot.NONE);
  }

  /** A date part, such as {@code DAY} or {@code WEEK(MONDAY)}. */
  private static Expr word(String word) {
    int open = word.indexOf('(');
    return open < 0
        ? name(word)
        : new Expr.Call(
            word.substring(0, open),
            List.of(name(word.substring(open + 1, word.length() - 1))),
            Spot.NONE);
  }
}
