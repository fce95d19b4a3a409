package dev.assay.profile.count;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.CellReader;
import dev.assay.profile.measure.TextStatistics;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The counts of one column. Each cell that is not NULL is in exactly one of {@code listed}, {@code
 * values} and {@code texts}. With at most {@link ValueStatistics#FEW} different values, all are
 * listed; missing cells always are.
 *
 * @param plan where its cells are among the loaded rows
 * @param type the type that queries see
 * @param typing how its text was judged, or null when the source stores a type
 * @param listed the rows of each cell, as written
 * @param values the statistics of all its numbers or times, if they were too many to list
 * @param texts the statistics of all its filled cells, if they were too many to list
 */
public record CountedColumn(
    ColumnPlan plan,
    Type type,
    @Nullable ColumnTyping typing,
    CellReader reader,
    ValueCounts listed,
    Optional<ValueStatistics> values,
    Optional<TextStatistics> texts) {

  /** A column whose cells are all listed, and whose type is settled. */
  public static CountedColumn listed(TypedSource source, ColumnPlan plan, ValueCounts cells) {
    ColumnTyping typing = plan.isText() ? source.proposal(plan.name()) : null;
    return new CountedColumn(
        plan,
        source.type(plan.name()),
        typing,
        new CellReader(
            plan.stored().type(),
            typing == null ? Optional.empty() : mainSpelling(source, plan.name(), typing)),
        cells,
        Optional.empty(),
        Optional.empty());
  }

  /** The same, beside the statistics of the numbers or times that are not listed. */
  public CountedColumn with(ValueStatistics more) {
    return new CountedColumn(plan, type, typing, plan.reader(), listed, Optional.of(more), texts);
  }

  /** The same, beside the statistics of the texts that are not listed. */
  public CountedColumn with(TextStatistics more) {
    return new CountedColumn(plan, type, typing, plan.reader(), listed, values, Optional.of(more));
  }

  /** How most of a text column's cells write a value, which a declared type may decide. */
  static Optional<Spelling> mainSpelling(TypedSource source, String column, ColumnTyping typing) {
    Type declared = source.declaredType(column).orElse(null);
    if (declared == null || declared.is(Kind.STRING)) {
      return typing.mainSpelling().filter(spelling -> declared == null);
    }
    return typing
        .mainSpelling()
        .filter(own -> own.type().kind() == declared.kind())
        .or(() -> Optional.of(typing.spellingFor(declared.isDecimal() ? Type.FLOAT64 : declared)));
  }

  public String name() {
    return plan.name();
  }

  /** The spaces and null text that stand for missing values. */
  public ValueCounts missingTexts() {
    return typing == null ? ValueCounts.NONE : listed.filter(typing::isMissing);
  }

  /** Over the loaded rows: whether the cell is missing. */
  public Expr isMissing() {
    List<String> texts = List.copyOf(missingTexts().values());
    Expr cell = plan.keepsText() ? plan.kept() : plan.loaded();
    Expr isNull =
        Sql.expr(
            plan.keepsText() ? "{0} IS NULL AND {1} IS NULL" : "{0} IS NULL", cell, plan.loaded());
    return texts.isEmpty()
        ? isNull
        : Sql.expr("IFNULL({0} IN ({1}), FALSE) OR {2}", cell, texts, isNull);
  }

  /** Over the loaded rows: the cell's value, or NULL if it is not of the main kind. */
  public Expr value() {
    if (plan.keepsText() || reader.spelling().isEmpty()) {
      return plan.loaded();
    }
    Expr value = reader.spelling().get().convert(plan.loaded());
    return missingTexts().values().stream().allMatch(text -> reader.read(text) == null)
        ? value
        : Sql.expr("IF({0}, NULL, {1})", isMissing(), value);
  }
}
