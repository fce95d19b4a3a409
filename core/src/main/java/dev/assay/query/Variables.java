package dev.assay.query;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.Sql;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables of a script, or of one call of a procedure. The parser has checked their names. */
final class Variables {
  /** In a dry run, only the type of a value may be known. */
  record Variable(ColumnDefinition declared, Operand value) {
    Expr expr() {
      return Sql.literal(value.value(), value.type());
    }
  }

  private final Map<String, Variable> byName = new HashMap<>();

  Optional<Variable> find(String name) {
    return Optional.ofNullable(byName.get(Schema.key(name)));
  }

  Variable get(String name) {
    return requireNonNull(byName.get(Schema.key(name)));
  }

  void declare(ColumnDefinition declared, Operand value) {
    byName.put(Schema.key(declared.name()), new Variable(declared, value));
  }

  void set(String name, Operand value) {
    declare(get(name).declared(), value);
  }

  /** Runs work, and then forgets the variables that it declared. */
  <T extends @Nullable Object> T inBlock(Supplier<T> work) {
    Set<String> outer = Set.copyOf(byName.keySet());
    try {
      return work.get();
    } finally {
      byName.keySet().retainAll(outer);
    }
  }
}
