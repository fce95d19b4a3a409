package dev.assay.source.type;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The SQL that turns a source's cells into typed values, with guards while a type is proposed. */
final class TypedValues {
  private final TypedSource typed;
  private final ReadOptions options;

  TypedValues(TypedSource typed, ReadOptions options) {
    this.typed = typed;
    this.options = options;
  }

  Expr tableValue(Column stored, boolean fences) {
    String name = stored.name();
    Expr cell =
        stored.type().is(Kind.STRING)
            ? Sql.column(name)
            : Sql.expr("IF({0} IS NULL, '', 'x')", Sql.column(name));
    BiFunction<Expr, Type, Expr> fence =
        (value, type) -> fences ? Guard.fence(value, type, cell) : value;
    return stored.hidden()
        ? fence.apply(Sql.column(name), stored.type())
        : withText(
            name,
            fence.apply(strictValue(name), typed.type(name)),
            text -> fence.apply(text, Type.STRING));
  }

  /** A value that tells the binder what else its column can be read as. */
  Expr withText(String column, Expr value, UnaryOperator<Expr> finish) {
    return switch (typed.spellings().typingOf(column)) {
      case INFERRED ->
          Sql.inferred(value, finish.apply(unlessMissing(typed.cell(column), typed.cell(column))));
      case EMPTY -> Sql.empty(value);
      case FIXED -> value;
    };
  }

  Expr converted(String column) {
    Optional<Spelling> found = typed.spelling(column);
    if (found.isEmpty()) {
      return Sql.column(column);
    }
    if (typed.spellings().staysText(column)) {
      return unlessMissing(typed.cell(column), typed.cell(column));
    }
    Spelling spelling = found.get();
    ColumnTyping typing = typed.judged(column);
    Expr cell = spelling == TextSpelling.AS_WRITTEN ? typed.cell(column) : typed.readable(column);
    boolean inferred =
        typed.declaredType(column).isEmpty() || typed.spellings().isExpectedToFit(column);
    if (typed.isVerified(column)) {
      return unlessMissing(
          cell, inferred ? spelling.convertVerified(cell) : spelling.convert(cell));
    }
    if (inferred && spelling != TextSpelling.AS_WRITTEN) {
      UnaryOperator<Expr> guard = read -> Guard.orStop(read, spelling.type(), typing.isNull(cell));
      return options.missing().orElse(List.of()).isEmpty()
          ? spelling.convert(cell, guard)
          : guard.apply(unlessMissing(cell, spelling.convert(cell)));
    }
    Expr value = unlessMissing(cell, spelling.convert(cell));
    if (inferred && typing.isBlank()) {
      return Sql.expr("IF({0}, {1}, {2})", typing.isNull(cell), value, Guard.stop());
    }
    Expr question = spelling == TextSpelling.AS_WRITTEN ? Sql.FALSE : typing.raisesQuestion(cell);
    return question.equals(Sql.FALSE)
        ? value
        : Sql.expr("IF({0}, {1}, {2})", question, Guard.stop(), value);
  }

  Optional<Expr> misfit(String column) {
    if (typed.declaredType(column).isEmpty() || typed.spelling(column).isEmpty()) {
      return Optional.empty();
    }
    if (typed.spellings().isExpectedToFit(column) || typed.type(column).equals(Type.STRING)) {
      return Optional.of(Sql.FALSE);
    }
    Expr missing = typed.settled(column).isMissing(typed.cell(column));
    return Optional.of(Sql.expr("{0} IS NULL AND NOT {1}", typed.value(column), missing));
  }

  private Expr strictValue(String column) {
    Expr value = converted(column);
    if (misfit(column).orElse(Sql.FALSE).equals(Sql.FALSE)) {
      return value;
    }
    Expr cell = typed.cell(column);
    // The other rows may show a spelling that the sample lacks.
    if (!typed.isVerified(column)) {
      return Guard.orStop(value, typed.type(column), typed.settled(column).isMissing(cell));
    }
    return Sql.expr(
        "COALESCE({1}, IF({2}, {0}, ERROR(CONCAT({3}, {4}, {5}))))",
        Sql.nullOf(typed.type(column)),
        value,
        typed.settled(column).isMissing(cell),
        "In " + typed.source().name() + ", column " + column + " holds '",
        cell,
        "', which is not the declared "
            + typed.type(column)
            + ". Declare it STRING, and use SAFE_CAST.");
  }

  private Expr unlessMissing(Expr cell, Expr value) {
    List<String> missing = options.missing().orElse(List.of());
    return missing.isEmpty()
        ? value
        : Sql.expr("IF(TRIM({0}) IN ({1}), NULL, {2})", cell, missing, value);
  }
}
