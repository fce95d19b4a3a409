package dev.assay.sql.rewrite;

import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Signature;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the aggregates that only BigQuery has: those with HAVING MAX or MIN, and those with a
 * GROUP BY of their own. A query below marks, by windows, the rows that each of them sees. The same
 * query holds the arguments that come only from an outer query, whose aggregate other engines would
 * take for that outer query's.
 */
public final class AggregateLevels extends Rewriter {
  private final Predicate<Signature> lacks;

  /** {@code lacks} says which functions the engine has no body for. */
  public AggregateLevels(Predicate<Signature> lacks) {
    this.lacks = lacks;
  }

  @Override
  protected Plan.Block block(Plan.Block given) {
    Plan.Block block = super.block(given);
    Plan.Grouping grouping = block.grouping();
    if (grouping == null) {
      return block;
    }
    Set<Range> own = block.ranges();
    boolean needed =
        block.results().stream()
            .anyMatch(
                result ->
                    Terms.any(
                        result, term -> term instanceof Term.Apply call && needsLevel(call, own)));
    return needed ? new Level(block, grouping).split() : block;
  }

  @Override
  protected Term term(Term term) {
    Term own = super.term(term);
    return own instanceof Term.Apply call
            && call.aggregates()
            && call.function().name().startsWith("APPROX_TOP_")
            && lacks.test(call.function())
        ? heaviest(call)
        : own;
  }

  /** APPROX_TOP_COUNT or APPROX_TOP_SUM, exactly, as the first of the values in order of weight. */
  private static Term heaviest(Term.Apply call) {
    if (!call.modifiers().equals(Modifiers.NONE)) {
      throw new SqlException(
          call.spot(), call.function() + " with HAVING or GROUP BY is not supported.");
    }
    List<Term> given = call.arguments();
    Term weight =
        given.size() == 2
            ? Terms.call("$COUNT_ROWS")
            : Terms.call("SUM", notNegative(given.get(1), call.spot()));
    Long count = (Long) given.get(given.size() - 1).operand().value();
    Modifiers levels =
        new Modifiers(
            false,
            false,
            Expr.Nulls.UNSAID,
            null,
            given.subList(0, 1),
            null,
            List.of(new SortKey(weight, true, false)),
            count,
            null);
    return Terms.call(
        "ARRAY_AGG",
        List.of(new Term.Compose(List.of(given.get(0), weight), call.type().element(), true)),
        levels,
        call.spot());
  }

  private static Term notNegative(Term weight, Spot spot) {
    Term failure =
        Terms.call(
            "ERROR",
            List.of(Terms.literal("APPROX_TOP_SUM takes no negative weight, and no NaN.")),
            Modifiers.NONE,
            spot);
    return Terms.call(
        "IF",
        Terms.call("$IS_FALSE", Terms.call("$>=", weight, Terms.literal(0))),
        failure,
        weight);
  }

  private static boolean needsLevel(Term.Apply call, Set<Range> own) {
    return call.aggregates() && (isRestricted(call) || readsOnlyOutside(call, own));
  }

  private static boolean isRestricted(Term.Apply call) {
    return call.modifiers().having() != null || !call.modifiers().groupBy().isEmpty();
  }

  private static boolean readsOnlyOutside(Term.Apply call, Set<Range> own) {
    List<Term.Ref> columns = Terms.columns(call);
    return !columns.isEmpty()
        && !Terms.any(call, Term.Local.class::isInstance)
        && columns.stream().noneMatch(column -> own.contains(column.range()));
  }

  /** The query below one SELECT. */
  private static final class Level extends QueryBelow {
    private final Plan.Block block;
    private final Plan.Grouping grouping;

    Level(Plan.Block block, Plan.Grouping grouping) {
      super(block);
      this.block = block;
      this.grouping = grouping;
    }

    Plan.Block split() {
      return split(block.rows(), block);
    }

    @Override
    protected @Nullable Term replace(Term term) {
      if (!(term instanceof Term.Apply call) || !needsLevel(call, block.ranges())) {
        return null;
      }
      if (!isRestricted(call)) {
        return call.map(this::lift);
      }
      if (grouping.keys().stream().anyMatch(key -> !(key instanceof GroupKey.Single))) {
        throw new SqlException(
            call.spot(),
            "HAVING or GROUP BY inside an aggregate is not supported beside ROLLUP, CUBE or GROUPING SETS.");
      }
      SortKey having = call.modifiers().having();
      return having == null ? ofGroups(call) : ofExtremes(call, having);
    }

    private Term ofExtremes(Term.Apply call, SortKey having) {
      Term extreme =
          Terms.call(having.descending() ? "MAX" : "MIN", having.value())
              .with(Modifiers.NONE.within(window(List.of())));
      Term seen =
          Terms.call(
              "IF",
              Terms.call("$IS_NULL", having.value()),
              Terms.literal(false),
              Terms.call("$NOT", Terms.call("$IS_DISTINCT", having.value(), extreme)));
      Term.Apply plain =
          (Term.Apply) call.with(call.modifiers().filtered(Terms.literal(true))).map(this::term);
      return plain.with(plain.modifiers().filtered(lift(seen)));
    }

    /** Each inner aggregate is a window over its group, of which the outer one sees one row. */
    private Term ofGroups(Term.Apply call) {
      Modifiers.Over group = window(call.modifiers().groupBy());
      Term first =
          Terms.call(
              "$=", Terms.call("ROW_NUMBER").with(Modifiers.NONE.within(group)), Terms.literal(1));
      Term.Apply plain =
          (Term.Apply)
              call.with(call.modifiers().filtered(Terms.literal(true)))
                  .map(part -> lift(windowed(part, group)));
      return plain.with(plain.modifiers().filtered(lift(first)));
    }

    private static Term windowed(Term term, Modifiers.Over group) {
      if (!(term instanceof Term.Apply call) || !call.aggregates()) {
        return term.map(part -> windowed(part, group));
      }
      if (isRestricted(call)) {
        throw new SqlException(
            call.spot(),
            "An aggregate inside an aggregate cannot have HAVING or GROUP BY. Compute it in a subquery.");
      }
      return call.with(call.modifiers().within(group));
    }

    private Modifiers.Over window(List<Term> more) {
      return new Modifiers.Over(
          Stream.concat(grouping.keys().stream().flatMap(GroupKey::terms), more.stream()).toList(),
          List.of(),
          "");
    }
  }
}
