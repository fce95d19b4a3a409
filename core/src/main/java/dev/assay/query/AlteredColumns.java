package dev.assay.query;

import dev.assay.connector.Retyping;
import dev.assay.connector.TableDeclaration;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.print.ColumnPrinter;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table's columns as an ALTER changes them, and where each one's values come from. */
final class AlteredColumns {
  private final String table;
  private final TableDeclaration old;
  private final List<ColumnDefinition> columns;
  private final List<Expr> sources;
  private boolean changeRows;

  AlteredColumns(String table, TableDeclaration old) {
    this.table = table;
    this.old = old;
    columns = new ArrayList<>(old.columns());
    sources = new ArrayList<>(Sql.columns(columns.stream().map(ColumnDefinition::name).toList()));
  }

  TableDeclaration declaration() {
    return old.with(List.copyOf(columns));
  }

  /** Whether the table's file must be written again. */
  boolean changeRows() {
    return changeRows;
  }

  List<Expr> values() {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> Sql.as(sources.get(i), columns.get(i).name()))
        .toList();
  }

  void apply(Ddl.Alteration alteration) {
    if (alteration instanceof Ddl.AddColumn add) {
      add(add);
    } else if (alteration instanceof Ddl.AlterColumn change
        && (has(change.name()) || !change.ifPresent())) {
      ColumnDefinition column = RowValues.find(columns, change.name(), table, change.spot());
      change(columns.indexOf(column), change.change(), change.spot());
    }
  }

  private boolean has(String name) {
    return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }

  private void requireFree(String name, Spot spot) {
    if (has(name)) {
      throw new SqlException(spot, table + " has a column " + name + " already.");
    }
  }

  private void add(Ddl.AddColumn add) {
    ColumnDefinition column = add.column();
    if (add.ifAbsent() && has(column.name())) {
      return;
    }
    requireFree(column.name(), add.spot());
    if (column.required() || column.defaultValue() != null) {
      throw new SqlException(
          add.spot(),
          "The rows that are there get NULL, so a new column cannot be NOT NULL or have a DEFAULT. Add it, and then ALTER COLUMN SET DEFAULT.");
    }
    RelationDefinitions.requireSound(column, add.spot());
    columns.add(column);
    sources.add(RowValues.stored(RowValues.defaultOf(column), column.type()));
    changeRows = true;
  }

  private void change(int position, Ddl.ColumnChange change, Spot spot) {
    ColumnDefinition column = columns.get(position);
    if (change instanceof Ddl.DropNotNull) {
      columns.set(position, column.withRequired(false));
    } else if (change instanceof Ddl.SetDescription set) {
      columns.set(position, column.withDescription(set.description()));
    } else if (change instanceof Ddl.SetDefault set) {
      columns.set(position, column.withDefault(set.value()));
      RelationDefinitions.requireSound(columns.get(position), spot);
    } else if (change instanceof Ddl.SetType set) {
      retype(position, set.declared(), spot);
    } else {
      dropOrRename(position, change, spot);
    }
  }

  private void dropOrRename(int position, Ddl.ColumnChange change, Spot spot) {
    ColumnDefinition column = columns.get(position);
    if (old.clusteredBy().contains(column.name())
        || old.partitionedBy().filter(column.name()::equals).isPresent()) {
      throw new SqlException(
          spot, table + " is partitioned or clustered by " + column.name() + ". Create it again.");
    }
    if (change instanceof Ddl.RenameColumn rename) {
      if (!rename.name().equalsIgnoreCase(column.name())) {
        requireFree(rename.name(), spot);
      }
      columns.set(position, column.named(rename.name()));
    } else if (columns.size() == 1) {
      throw new SqlException(spot, "A table needs a column. To remove it all, write DROP TABLE.");
    } else {
      columns.remove(position);
      sources.remove(position);
    }
    changeRows = true;
  }

  private void retype(int position, ColumnDefinition wanted, Spot spot) {
    ColumnDefinition column = columns.get(position);
    if (!widens(column, wanted)) {
      throw new SqlException(
          spot,
          "The column %s is %s, and %s does not hold all its values. Convert it with CREATE OR REPLACE TABLE … AS SELECT."
              .formatted(column.name(), ColumnPrinter.type(column), ColumnPrinter.type(wanted)));
    }
    ColumnDefinition next =
        wanted
            .named(column.name())
            .withRequired(column.required())
            .withDefault(column.defaultValue())
            .withDescription(column.description())
            .withHalfEven(column.halfEven() && wanted.type().isDecimal());
    columns.set(position, next);
    sources.set(position, Retyping.of(sources.get(position), column.type(), next.type()));
    changeRows = true;
  }

  private static boolean widens(ColumnDefinition from, ColumnDefinition to) {
    if (!from.parts().isEmpty() || !to.parts().isEmpty()) {
      return from.type().kind() == to.type().kind()
          && from.parts().size() == to.parts().size()
          && IntStream.range(0, to.parts().size())
              .allMatch(i -> widensPart(from.parts().get(i), to.parts().get(i)));
    }
    if (!(from.type().sameAs(to.type())
        || (from.type().isNumber() && Coercions.canCoerce(Operand.of(from.type()), to.type())))) {
      return false;
    }
    return to.limits().isEmpty() || (whole(from) <= whole(to) && scale(from) <= scale(to));
  }

  private static boolean widensPart(ColumnDefinition from, ColumnDefinition to) {
    return from.name().equalsIgnoreCase(to.name())
        && (from.required() || !to.required())
        && widens(from, to);
  }

  /** The most digits before the point, or the greatest length. */
  private static long whole(ColumnDefinition column) {
    Type type = column.type();
    if (column.limits().isEmpty()) {
      return type.isNumber() ? type.precision() - type.scale() : Long.MAX_VALUE;
    }
    return column.limits().get(0) - column.scale();
  }

  private static int scale(ColumnDefinition column) {
    return column.limits().isEmpty() ? column.type().scale() : column.scale();
  }
}
