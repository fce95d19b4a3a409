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
import java.util.ArrayList;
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

  /** The select items that read the source's column. */
  List<Expr> read() {
    Expr written =
        column.type().isOrderable() && !column.type().is(Kind.BYTES)
            ? source.cell(name)
            : EngineText.of(Sql.column(name), column.type());
    // The type makes missing cells NULL, unless it is text or the rule has its own words for them.
    boolean blanks = isText() ? isDeclared() : missingTexts.isPresent();
    Expr value =
        blanks
            ? Sql.expr("IF({0}, NULL, {1})", isMissing(written), source.value(name))
            : source.value(name);
    List<Expr> items = new ArrayList<>(List.of(Sql.as(value, name), Sql.as(written, text)));
    boundedAs.ifPresent(
        type -> items.add(Sql.as(source.typing(name).spellingFor(type).convert(written), bounded)));
    return items;
  }

  /** The hidden select items, over those of {@link #read}. */
  List<Expr> judged() {
    Expr value = boundedAs.isPresent() ? bounded.column() : Sql.column(name);
    Expr absent;
    if (!column.type().is(Kind.STRING) && !isDeclared()) {
      absent = Sql.expr("{0} IS NULL", value);
    } else if (boundedAs.isEmpty() && isText()) {
      absent = isMissing(text.column());
    } else {
      // Only a cell without a value can be missing, which spares the others the test.
      absent = Sql.expr("IF({0} IS NULL, {1}, FALSE)", value, isMissing(text.column()));
    }
    List<Expr> items = new ArrayList<>(List.of(text.column(), Sql.as(absent, missing)));
    boundedAs.ifPresent(type -> items.add(bounded.column()));
    if (boundedAs.isPresent() || (source.misfit(name).isPresent() && !isText())) {
      items.add(
          Sql.as(
              Sql.expr("IF({0} IS NULL AND NOT {1}, {2}, NULL)", value, absent, text), unreadable));
    }
    return items;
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
