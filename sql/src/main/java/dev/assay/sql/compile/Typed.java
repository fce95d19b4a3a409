package dev.assay.sql.compile;

import dev.assay.sql.Dialect;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Literals;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose type is known, with its text on the engine.
 *
 * @param reads the stored columns that it is computed from
 * @param ungrouped a column that it reads outside any aggregate and any grouping key
 */
record Typed(
    Operand operand,
    String text,
    Set<Read> reads,
    Expr.@Nullable Name ungrouped,
    boolean aggregates,
    boolean windows) {
  static Typed of(Operand operand, String text, List<Typed> parts) {
    Set<Read> reads = Set.of();
    Expr.Name ungrouped = null;
    boolean aggregates = false;
    boolean windows = false;
    boolean shared = true;
    for (Typed part : parts) {
      if (reads.isEmpty()) {
        reads = part.reads();
      } else if (!reads.containsAll(part.reads())) {
        reads = shared ? new LinkedHashSet<>(reads) : reads;
        shared = false;
        reads.addAll(part.reads());
      }
      ungrouped = ungrouped == null ? part.ungrouped() : ungrouped;
      aggregates |= part.aggregates();
      windows |= part.windows();
    }
    return new Typed(operand, text, reads, ungrouped, aggregates, windows);
  }

  static Typed column(Type type, String text, Set<Read> reads) {
    return new Typed(Operand.of(type), text, reads, null, false, false);
  }

  Type type() {
    return operand.type();
  }

  Typed withUngrouped(Expr.@Nullable Name name) {
    return new Typed(operand, text, reads, name, aggregates, windows);
  }

  List<String> columnNames() {
    return Compiler.columns(reads).stream().map(Read::column).distinct().toList();
  }

  Typed field(int index, Dialect dialect) {
    return of(
        Operand.of(type().fields().get(index).type()),
        Literals.field(text, type(), index, dialect),
        List.of(this));
  }

  String as(Type target, Dialect dialect) {
    return Coercions.coerce(operand, text, target, dialect);
  }
}
