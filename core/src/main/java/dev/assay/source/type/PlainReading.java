package dev.assay.source.type;

import dev.assay.error.AssayException;
import dev.assay.source.ReadOptions;
import dev.assay.source.type.Convention.Doubt;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One column as plain SQL would read it, with no guard and none of Assay's own functions. */
final class PlainReading {
  private final TypedSource typed;
  private final ReadOptions options;
  private final String column;

  PlainReading(TypedSource typed, ReadOptions options, String column) {
    this.typed = typed;
    this.options = options;
    this.column = column;
  }

  Expr value() {
    Optional<Spelling> found = typed.spelling(column);
    if (typed.differsByFile(column) && !typed.type(column).equals(Type.STRING)) {
      throw new AssayException(
          "The files of "
              + typed.source().name()
              + " write column "
              + column
              + " in different ways, which plain SQL cannot tell apart. Use run, or compile for one kind of file at a time.");
    }
    Expr cell = typed.cell(column);
    List<String> missing = options.missing().orElse(List.of());
    if (typed.declaredType(column).isPresent()
        && found.isPresent()
        && found.get() != TextSpelling.AS_WRITTEN) {
      ColumnTyping typing = typed.proposal(column);
      missing =
          sample().stream()
              .filter(text -> text != null && typing.isMissing(text))
              .map(Cells::trim)
              .distinct()
              .toList();
    }
    if (!missing.isEmpty()) {
      cell = Sql.expr("IF(TRIM({0}) IN ({1}), NULL, {0})", cell, missing);
    }
    if (found.isEmpty() || found.get() == TextSpelling.AS_WRITTEN) {
      return found.isEmpty() ? Sql.column(column) : cell;
    }
    boolean padded =
        sample().stream().anyMatch(text -> text != null && !text.equals(Cells.trim(text)));
    return found.get().plain(padded ? Sql.expr("NULLIF(TRIM({0}), '')", cell) : cell);
  }

  Optional<Spelling> localSpelling(Type type) {
    if (!typed.source().isText(column)) {
      return Optional.empty();
    }
    Optional<Doubt> doubt = typed.proposal(column).doubt();
    if (doubt.isPresent() && (type.isNumber() || type.isTemporal())) {
      throw doubt.get().refusal();
    }
    return typed
        .proposal(column)
        .mainSpelling()
        .filter(main -> main.type().isNumber() ? type.isNumber() : main.type().is(type.kind()))
        .map(main -> type.isNumber() ? typed.proposal(column).spellingFor(type) : main)
        .filter(
            spelling ->
                sample().stream()
                    .anyMatch(
                        cell ->
                            cell != null && spelling.read(cell).isPresent() && !casts(cell, type)));
  }

  private static boolean casts(String cell, Type type) {
    try {
      Conversions.cast(Cells.trim(cell), type.isNumber() ? Kind.FLOAT64 : type.kind());
      return true;
    } catch (ValueException e) {
      return false;
    }
  }

  private List<@Nullable String> sample() {
    return typed.source().sample().cells(typed.stored(column).name());
  }
}
