package dev.assay.query;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.Sql;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** DECLARE, SET and INTO. */
final class Assignments {
  private final Evaluator values;
  private final Variables variables;

  Assignments(Evaluator values, Variables variables) {
    this.values = values;
    this.variables = variables;
  }

  void declare(Statement.Declare declare) {
    ColumnDefinition type = declare.type();
    Fragment text = declare.value();
    Operand value;
    if (type == null) {
      value = values.value(values.parse(requireNonNull(text)));
      type = ColumnDefinition.of("", value.type());
    } else {
      Expr given = text == null ? Sql.literal(null) : values.parse(text);
      value = values.held(given, type.named(declare.names().get(0)));
    }
    for (String name : declare.names()) {
      variables.declare(type.named(name), value);
    }
  }

  void assign(Statement.Assign assign) {
    Expr value = values.parse(assign.value());
    List<String> names = assign.names();
    Spot spot = assign.value().spot();
    if (!assign.fromStruct()) {
      setAll(names, List.of(value), spot);
    } else if (value instanceof Expr.StructOf tuple && tuple.type() == null) {
      setAll(names, tuple.fields(), spot);
    } else {
      into(names, fieldsOf(values.value(value), names.size()), spot);
    }
  }

  private static List<Operand> fieldsOf(Operand struct, int wanted) {
    List<Type.Field> fields = struct.type().fields();
    if (fields.isEmpty() && wanted == 1) {
      return List.of(struct);
    }
    return IntStream.range(0, fields.size())
        .mapToObj(
            i ->
                new Operand(
                    fields.get(i).type(),
                    struct.form(),
                    struct.value() instanceof Values.Struct own ? own.values().get(i) : null))
        .toList();
  }

  /** Gives each variable the value at its position. */
  void into(List<String> names, List<Operand> row, Spot spot) {
    setAll(names, row.stream().map(value -> literal(value, spot)).toList(), spot);
    if (!row.stream().allMatch(Operand::isKnown)) {
      forget(names);
    }
  }

  private static Expr literal(Operand value, Spot spot) {
    return new Expr.Literal(Operand.constant(value.type(), value.value()), spot);
  }

  /** In a dry run, leaves only the types of these variables known. */
  void forget(List<String> names) {
    names.forEach(name -> variables.set(name, Operand.of(variables.get(name).declared().type())));
  }

  /** No variable changes until every value is known to fit. */
  private void setAll(List<String> names, List<Expr> given, Spot spot) {
    if (given.size() != names.size()) {
      throw new SqlException(
          spot, "There are " + given.size() + " values for " + names.size() + " variables.");
    }
    List<Operand> held = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      held.add(values.held(given.get(i), variables.get(names.get(i)).declared()));
    }
    for (int i = 0; i < names.size(); i++) {
      variables.set(names.get(i), held.get(i));
    }
  }
}
