package dev.assay.check.rule;

import dev.assay.destination.EngineText;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;

/** The hidden columns that say what became of the cells of one column. */
final class CellColumns {
  private final TypedSource source;
  private final Column column;
  private final String name;
  private final Optional<List<String>> missingTexts;

  /** For a column of text with bounds, the type in which they are compared. */
  private final Optional<Type> boundedAs;

  private final Symbol text;
  private final Symbol bounded;
  private final Symbol missing;
  private final Symbol unreadable;

  CellColumns(TypedSource source, Column column, int position, Optional<ColumnRule> rule) {
    this.source = source;
    this.column = column;
    name = column.name();
    missingTexts = rule.flatMap(ColumnRule::missing);
    boundedAs = rule.flatMap(ColumnRule::impliedType).filter(type -> isText());
    text = Symbol.of("text", position);
    bounded = Symbol.of("bounded", position);
    missing = Symbol.of("missing", position);
    unreadable = Symbol.of("unreadable", position);
  }

  /** Adds the value and the text, which are read from the source. */
  void addRead(LazyColumns view) {
    view.add(name, false, () -> source.column(name), this::value);
    view.addHidden(text, Type.STRING, this::written);
    boundedAs.ifPresent(
        type ->
            view.addHidden(
                bounded, type, () -> source.typing(name).spellingFor(type).convert(written())));
  }

  /** Adds what follows from those. */
  void addJudged(LazyColumns view) {
    view.addHidden(missing, Type.BOOL, this::isAbsent);
    if (boundedAs.isPresent() || (isDeclared() && !isText() && source.misfit(name).isPresent())) {
      view.addHidden(
          unreadable,
          Type.STRING,
          () -> Sql.expr("IF({0} IS NULL AND NOT {1}, {2}, NULL)", judged(), isAbsent(), text));
    }
  }

  private Expr written() {
    return column.type().isOrderable() && !column.type().is(Kind.BYTES)
        ? source.cell(name)
        : EngineText.of(Sql.column(name), column.type());
  }

  private Expr value() {
    // The type makes missing cells NULL, unless it is text or the rule has its own words for them.
    boolean blanks = isText() ? isDeclared() : missingTexts.isPresent();
    return blanks
        ? Sql.expr("IF({0}, NULL, {1})", isMissing(written()), source.value(name))
        : source.value(name);
  }

  private Expr judged() {
    return boundedAs.isPresent() ? bounded.column() : Sql.column(name);
  }

  private Expr isAbsent() {
    if (!column.type().is(Kind.STRING) && !isDeclared()) {
      return Sql.expr("{0} IS NULL", judged());
    }
    // Only a cell without a value can be missing, which spares the others the test.
    return boundedAs.isEmpty() && isText()
        ? isMissing(text.column())
        : Sql.expr("IF({0} IS NULL, {1}, FALSE)", judged(), isMissing(text.column()));
  }

  CheckedTable.Cell cell(Schema schema, Spot spot) {
    Column value = schema.find(bounded).orElseGet(() -> schema.require(name, null));
    return new CheckedTable.Cell(
        name,
        value.type(),
        new Expr.Name(value.name(), spot),
        text.column(),
        missing.column(),
        schema.find(unreadable).map(found -> unreadable.column()));
  }

  private Expr isMissing(Expr cell) {
    return missingTexts
        .map(words -> Sql.expr("{0} IS NULL OR TRIM({0}) IN ('', {1})", cell, words))
        .orElseGet(() -> source.proposal(name).isMissing(cell));
  }

  private boolean isText() {
    return source.type(name).is(Kind.STRING);
  }

  private boolean isDeclared() {
    return source.declaredType(name).isPresent();
  }
}
