package dev.assay.suggest.draft;

import dev.assay.profile.finding.ColumnFacts;
import dev.assay.profile.finding.TableFacts;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.Cells;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What has been seen of a column's text.
 *
 * @param values the values that are not missing, trimmed
 * @param nullTexts the trimmed texts in it that mean no value, the empty one aside
 * @param complete whether these are all of its values
 */
public record TextColumn(
    String name, ValueCounts values, List<String> nullTexts, boolean complete) {
  static TextColumn of(TableFacts table, int position) {
    ColumnFacts column = table.columns().get(position);
    ColumnTyping typing = column.typing();

    return of(
        column.name(),
        column.written(),
        text -> typing != null && typing.isMissing(text),
        column.complete());
  }

  public static TextColumn of(
      String name, ValueCounts seen, Predicate<String> isNullText, boolean complete) {
    ValueCounts filled = seen.by(Cells::trim).without(Set.of(""));
    return new TextColumn(
        name,
        filled.filter(isNullText.negate()),
        filled.filter(isNullText).values().stream().sorted().toList(),
        complete);
  }

  TextColumn withNullTexts(Set<String> more) {
    return new TextColumn(
        name,
        values.without(more),
        Stream.concat(nullTexts.stream(), more.stream()).toList(),
        complete);
  }

  Expr cell() {
    return Sql.column(name);
  }

  Expr trimmed() {
    return Sql.expr("TRIM({0})", cell());
  }

  /** The cell without its spaces, and NULL where it has no value. */
  Expr tidied() {
    return nullTexts.isEmpty()
        ? Sql.expr("NULLIF({0}, '')", trimmed())
        : Sql.expr("IF({0} IN ('', {1}), NULL, {0})", trimmed(), nullTexts);
  }

  /** A step that casts the column, and so rejects what it cannot read. */
  Proposal cast(String title, Type type, List<String> formats, Optional<Character> decimal) {
    return Proposal.of(
        name,
        title,
        new ProposedStep.Cast(name, new ProposedStep.CastTarget(type, formats, decimal, nullTexts)),
        Proposal.Purpose.PARSE);
  }

  /** A step that replaces the text by a value, which is NULL for text that it cannot read. */
  Proposal converted(String title, Expr value) {
    return Proposal.of(name, title, new ProposedStep.Assign(name, value), Proposal.Purpose.PARSE)
        .understanding(
            Sql.or(
                List.of(
                    Sql.expr(
                        nullTexts.isEmpty()
                            ? "IFNULL({0}, '') = ''"
                            : "IFNULL({0}, '') IN ('', {1})",
                        trimmed(),
                        nullTexts),
                    Sql.expr("{0} IS NOT NULL", value))));
  }
}
