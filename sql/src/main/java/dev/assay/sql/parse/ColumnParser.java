package dev.assay.sql.parse;

import dev.assay.sql.parse.Token.Sort;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the definitions of columns, and OPTIONS. */
final class ColumnParser {
  private final Cursor in;
  private final ExprParser exprs;

  ColumnParser(Cursor in, QueryParser queries) {
    this.in = in;
    exprs = queries.exprs;
  }

  /** A table's columns, in brackets. */
  List<ColumnDefinition> columns() {
    List<ColumnDefinition> columns = new ArrayList<>();
    in.expect("(");
    do {
      if (!takeKey() && !(in.sees(")") && !columns.isEmpty())) {
        String name = in.peek().text();
        if (columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(name))) {
          throw in.wrong("Two columns are called " + name + ". Rename one.");
        }
        columns.add(column());
      }
    } while (in.take(","));
    in.expect(")");
    return columns;
  }

  ColumnDefinition column() {
    ColumnDefinition column = type(in.name());
    while (true) {
      if (in.take("DEFAULT")) {
        column = column.withDefault(in.fragment(exprs::expr));
      } else if (in.sees("NOT", "NULL") || in.sees("OPTIONS")) {
        column = attributes(column);
      } else if (in.take("PRIMARY", "KEY")) {
        notEnforced();
      } else if (in.sees("REFERENCES")) {
        references();
      } else if (in.sees("GENERATED")) {
        throw in.wrong("A generated column is not supported. Compute it in a view.");
      } else {
        return column;
      }
    }
  }

  ColumnDefinition type(String name) {
    in.descend();
    ColumnDefinition declared;
    if (in.take("ARRAY", "<")) {
      if (in.sees("ARRAY")) {
        throw in.wrong("An array cannot hold arrays. Put the inner one in a STRUCT.");
      }
      declared = ColumnDefinition.array(name, attributes(type("")));
      in.expect(">");
    } else if (in.take("STRUCT", "<")) {
      declared = ColumnDefinition.struct(name, in.list(this::field));
      in.expect(">");
    } else {
      Type type = in.type();
      declared = ColumnDefinition.scalar(name, type, in.sees("(") ? limits(type) : List.of());
    }
    collation();
    in.ascend(1);
    return declared;
  }

  /** Reads a collation, if one is next. The empty one compares code points, as all text does. */
  void collation() {
    if ((in.sees("COLLATE") || in.sees("DEFAULT", "COLLATE"))) {
      Spot spot = in.spot();
      in.take("DEFAULT");
      in.next();
      if (!(exprs.operand() instanceof Expr.Literal name && "".equals(name.value().value()))) {
        throw new SqlException(
            spot, "COLLATE is not supported, except as ''. Compare with LOWER on both sides.");
      }
    }
  }

  private ColumnDefinition field() {
    boolean named = in.peek().isName() && in.peek(1).sort() == Sort.WORD && !in.peek(1).is("NOT");
    return attributes(type(named ? in.name() : ""));
  }

  private ColumnDefinition attributes(ColumnDefinition column) {
    ColumnDefinition read = in.take("NOT", "NULL") ? column.withRequired(true) : column;
    List<Ddl.Option> others = new ArrayList<>();
    for (Ddl.Option option : options()) {
      if (option.name().equals("rounding_mode")) {
        read = read.withHalfEven(isHalfEven(option, column));
      } else {
        others.add(option);
      }
    }
    return others.isEmpty() ? read : read.withDescription(description(others));
  }

  private static boolean isHalfEven(Ddl.Option option, ColumnDefinition column) {
    Object mode = option.value() instanceof Expr.Literal text ? text.value().value() : null;
    if (!column.type().isDecimal()
        || !("ROUND_HALF_EVEN".equals(mode) || "ROUND_HALF_AWAY_FROM_ZERO".equals(mode))) {
      throw new SqlException(
          option.spot(),
          "rounding_mode is for a NUMERIC or BIGNUMERIC, and is 'ROUND_HALF_EVEN' or 'ROUND_HALF_AWAY_FROM_ZERO'.");
    }
    return "ROUND_HALF_EVEN".equals(mode);
  }

  private List<Long> limits(Type type) {
    Spot spot = in.spot();
    List<Long> limits = in.bracketed(() -> in.list(in::count));
    long first = limits.get(0);
    if (type.isDecimal()) {
      long scale = limits.size() > 1 ? limits.get(1) : 0;
      int whole = type.precision() - type.scale();
      if (limits.size() > 2
          || scale > type.scale()
          || first < Math.max(1, scale)
          || first > scale + whole) {
        throw new SqlException(
            spot,
            "%s takes a precision and a scale, for up to %d digits before the point and %d after it."
                .formatted(type, whole, type.scale()));
      }
    } else if (!(type.is(Kind.STRING) || type.is(Kind.BYTES))) {
      throw new SqlException(spot, type + " takes no length or digits.");
    } else if (limits.size() > 1 || first < 1) {
      throw new SqlException(spot, type + " takes one length, of 1 or more.");
    }
    return limits;
  }

  /** Reads a primary or foreign key, if one is next. It is a hint to BigQuery, and no more. */
  boolean takeKey() {
    if (in.sees("CONSTRAINT") && (in.peek(2).is("FOREIGN") || in.peek(1).is("IF"))) {
      in.next();
      in.take("IF", "NOT", "EXISTS");
      in.name();
    }
    if (in.take("PRIMARY", "KEY")) {
      in.names();
      notEnforced();
    } else if (in.take("FOREIGN", "KEY")) {
      in.names();
      references();
    } else {
      return false;
    }
    return true;
  }

  private void references() {
    in.expect("REFERENCES");
    in.path();
    in.names();
    notEnforced();
  }

  private void notEnforced() {
    if (!in.take("NOT", "ENFORCED")) {
      throw in.wrong("A key is never enforced. Write NOT ENFORCED, and test it in a checks file.");
    }
  }

  /** The OPTIONS of a column, which can only describe it. */
  @Nullable String description() {
    return description(options());
  }

  private static @Nullable String description(List<Ddl.Option> options) {
    String description = null;
    for (Ddl.Option option : options) {
      if (!option.name().equals("description")) {
        throw new SqlException(
            option.spot(), "The option " + option.name() + " is not supported here.");
      }
      if (!(option.value() instanceof Expr.Literal text)
          || !(text.value().isNull() || text.value().type().is(Kind.STRING))) {
        throw new SqlException(option.spot(), "A description is text in quotes.");
      }
      description = (String) text.value().value();
    }
    return description;
  }

  /** Empty unless OPTIONS is next. */
  List<Ddl.Option> options() {
    List<Ddl.Option> options = new ArrayList<>();
    if (in.take("OPTIONS", "(")) {
      while (!in.take(")")) {
        Spot spot = in.spot();
        String name = Schema.key(in.name());
        if (options.stream().anyMatch(option -> option.name().equals(name))) {
          throw new SqlException(spot, "The option " + name + " is given twice.");
        }
        in.expect("=");
        options.add(new Ddl.Option(name, exprs.expr(), spot));
        if (!in.sees(")")) {
          in.expect(",");
        }
      }
    }
    return options;
  }
}
