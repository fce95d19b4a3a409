package dev.assay.sql.parse;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.tree.Dml;
import dev.assay.sql.tree.Dml.Match;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads INSERT, UPDATE, DELETE, MERGE and TRUNCATE. */
final class DmlParser {
  private final Cursor in;
  private final QueryParser queries;
  private final ExprParser exprs;

  DmlParser(Cursor in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
    exprs = queries.exprs;
  }

  Dml statement() {
    if (in.take("INSERT")) {
      in.take("INTO");
      return insert(table(false));
    } else if (in.take("UPDATE")) {
      Dml.Changed table = table(true);
      List<Dml.SetItem> items = setItems();
      From from = in.take("FROM") ? queries.froms.from() : null;
      return new Dml.Update(table, items, from, where("UPDATE"));
    } else if (in.take("DELETE")) {
      in.take("FROM");
      return new Dml.Delete(table(true), where("DELETE"));
    } else if (in.take("MERGE")) {
      in.take("INTO");
      return merge(table(true));
    }
    in.expect("TRUNCATE", "TABLE");
    return new Dml.Truncate(table(false));
  }

  private Dml.Changed table(boolean mayHaveAlias) {
    Spot spot = in.spot();
    String name = in.path();
    return new Dml.Changed(
        name, requireNonNullElse(mayHaveAlias ? in.alias() : null, lastPart(name)), spot);
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private Dml insert(Dml.Changed table) {
    List<Expr.Name> columns = columns();
    return in.take("VALUES")
        ? new Dml.Insert(table, columns, in.list(this::row), null)
        : new Dml.Insert(table, columns, List.of(), queries.query());
  }

  private List<Expr.Name> columns() {
    return in.sees("(") && !queries.seesBracketedQuery()
        ? in.bracketed(() -> in.list(this::column))
        : List.of();
  }

  private Expr.Name column() {
    Spot spot = in.spot();
    return new Expr.Name(in.name(), spot);
  }

  private List<Expr> row() {
    return in.bracketed(() -> in.list(this::value));
  }

  private Expr value() {
    return in.take("DEFAULT") ? Dml.DEFAULT : exprs.expr();
  }

  private List<Dml.SetItem> setItems() {
    in.expect("SET");
    return in.list(this::setItem);
  }

  private Dml.SetItem setItem() {
    Spot spot = in.spot();
    List<String> path = new ArrayList<>();
    do {
      path.add(in.name());
    } while (in.take("."));
    if (in.sees("[")) {
      throw in.wrong("SET cannot change one element. Give the whole array, as ARRAY(SELECT …).");
    }
    in.expect("=");
    return new Dml.SetItem(path, value(), spot);
  }

  private Expr where(String verb) {
    if (!in.take("WHERE")) {
      throw in.wrong(verb + " needs a WHERE. For every row, write WHERE TRUE.");
    }
    return exprs.expr();
  }

  private Dml merge(Dml.Changed table) {
    in.expect("USING");
    From source = queries.froms.item();
    in.expect("ON");
    Expr on = exprs.expr();
    List<Dml.When> clauses = new ArrayList<>();
    do {
      clauses.add(when());
    } while (in.sees("WHEN"));
    return new Dml.Merge(table, source, aliasOf(source), on, clauses);
  }

  private static @Nullable String aliasOf(From source) {
    if (source instanceof From.Named named) {
      return requireNonNullElse(named.alias(), lastPart(named.name()));
    } else if (source instanceof From.Derived derived) {
      return derived.alias();
    } else if (source instanceof From.Invoked call) {
      return call.alias();
    }
    return source instanceof From.Unnest unnest ? unnest.alias() : null;
  }

  private Dml.When when() {
    Spot spot = in.spot();
    in.expect("WHEN");
    Match match = match();
    Expr condition = in.take("AND") ? exprs.expr() : Parser.node(true);
    in.expect("THEN");
    return new Dml.When(match, condition, match == Match.SOURCE_ONLY ? insertRow() : edit(), spot);
  }

  private Match match() {
    boolean matched = !in.take("NOT");
    in.expect("MATCHED");
    if (matched) {
      return Match.BOTH;
    }
    return !in.take("BY", "TARGET") && in.take("BY", "SOURCE")
        ? Match.TARGET_ONLY
        : Match.SOURCE_ONLY;
  }

  private Dml.Action insertRow() {
    in.expect("INSERT");
    List<Expr.Name> columns = columns();
    if (in.take("ROW")) {
      return new Dml.InsertRow(columns, List.of());
    }
    in.expect("VALUES");
    return new Dml.InsertRow(columns, row());
  }

  private Dml.Action edit() {
    if (in.take("DELETE")) {
      return new Dml.DeleteRow();
    } else if (in.take("UPDATE")) {
      return new Dml.UpdateRow(setItems());
    }
    throw in.unexpected("UPDATE or DELETE");
  }
}
