package dev.assay.check;

import dev.assay.destination.EngineText;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.job.Job;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table as a checks file sees it: typed columns, and beside them, hidden, what became of each
 * cell.
 */
final class CheckedTable {
  /**
   * One column's cells.
   *
   * @param unreadable the text of a cell that is neither missing nor of its type
   * @param text the cell as it was written, or else its value as text
   */
  record Cell(
      String name, Type type, Expr value, Expr text, Expr isMissing, Optional<Expr> unreadable) {
    Expr isSound() {
      return Sql.expr("NOT {0} AND {1} IS NOT NULL", isMissing, value);
    }
  }

  static final String CONTENT = "assay_content";
  private final TypedSource source;
  private final Table all;
  private final Table rows;

  private CheckedTable(TypedSource source, Table all, Optional<Expr> where) {
    this.source = source;
    this.all = all;
    rows = where.map(condition -> filtered(all, inScope(condition))).orElse(all);
  }

  static CheckedTable of(TypedSource source, ChecksFile checks) {
    Table raw = source.source().table();
    Map<String, ColumnRule> rules = new HashMap<>();
    checks.columns.forEach(rule -> rules.put(raw.schema().require(rule.name()).name(), rule));
    List<Expr> first = new ArrayList<>();
    List<Expr> items = new ArrayList<>();
    for (Column column : raw.schema().all()) {
      String name = column.name();
      int index = raw.schema().all().indexOf(column);
      ColumnRule rule = rules.get(name);
      items.add(Sql.column(name));
      if (column.hidden()) {
        first.add(Sql.column(name));
        continue;
      }
      Expr cell =
          column.type().isOrderable() && !column.type().is(Kind.BYTES)
              ? source.cell(name)
              : EngineText.of(Sql.column(name), column.type());
      Expr missing = isMissing(source, column, rule);
      Optional<Type> implied =
          Optional.ofNullable(rule)
              .flatMap(ColumnRule::impliedType)
              .filter(type -> source.type(name).is(Kind.STRING));
      boolean declared = source.declaredType(name).isPresent();
      boolean blanks =
          (declared && source.type(name).is(Kind.STRING))
              || (rule != null
                  && rule.missing().isPresent()
                  && (declared || !source.type(name).is(Kind.STRING)));
      first.addAll(
          List.of(
              Sql.as(
                  blanks
                      ? Sql.expr("IF({0}, NULL, {1})", missing, source.value(name))
                      : source.value(name),
                  name),
              Sql.as(cell, "assay_cell" + index)));
      implied.ifPresent(
          type -> {
            first.add(
                Sql.as(
                    source.typing(name).spellingFor(type).convert(cell), "assay_bounded" + index));
            items.add(Sql.column("assay_bounded" + index));
          });
      Expr text = Sql.column("assay_cell" + index);
      Expr value = Sql.column(implied.isPresent() ? "assay_bounded" + index : name);
      // Only a cell without a value can be missing, which spares the others the test.
      Expr absent =
          !column.type().is(Kind.STRING) && !declared
              ? Sql.expr("{0} IS NULL", value)
              : implied.isEmpty() && source.type(name).is(Kind.STRING)
                  ? missingText(source, name, rule, text)
                  : Sql.expr(
                      "IF({0} IS NULL, {1}, FALSE)", value, missingText(source, name, rule, text));
      items.addAll(List.of(text, Sql.as(absent, "assay_missing" + index)));
      if (implied.isPresent()
          || (source.misfit(name).isPresent() && !source.type(name).is(Kind.STRING))) {
        items.add(
            Sql.as(
                Sql.expr("IF({0} IS NULL AND NOT {1}, {2}, NULL)", value, absent, text),
                "assay_unreadable" + index));
      }
    }
    first.add(Sql.as(Sql.expr("ASSAY.ROW_HASH({0})", Sql.columns(raw.schema().names())), CONTENT));
    items.add(Sql.column(CONTENT));
    Table view =
        Sql.view(
            raw.name() + " (checked)",
            Sql.query("SELECT {0} FROM (SELECT {1} FROM {2})", items, first, raw));
    return new CheckedTable(source, hiding(view, raw.schema()), checks.where);
  }

  private static Expr isMissing(TypedSource source, Column column, @Nullable ColumnRule rule) {
    return missingText(source, column.name(), rule, source.cell(column.name()));
  }

  private static Expr missingText(
      TypedSource source, String column, @Nullable ColumnRule rule, Expr text) {
    if (rule == null || rule.missing().isEmpty()) {
      return source.proposal(column).isMissing(text);
    }
    return Sql.expr("{0} IS NULL OR TRIM({0}) IN ('', {1})", text, rule.missing().get());
  }

  private static Table hiding(Table table, Schema visible) {
    return table.hiding(name -> visible.find(name).map(Column::hidden).orElse(true));
  }

  static Table filtered(Table table, Expr condition) {
    return new Table(
        table.name(),
        table.schema(),
        new Table.View(
            Sql.query(
                "SELECT {0} FROM {1} WHERE {2}",
                Sql.columns(table.schema().all().stream().map(Column::name).toList()),
                table,
                condition)));
  }

  /**
   * Reads the source once, keeping only these columns. Locally every row is kept, so that each has
   * its place.
   */
  CheckedTable load(Job job, Set<String> needed, Optional<Expr> where) {
    Table from = job.engine().can(Capability.ROW_ORDER) ? all : rows;
    List<String> names =
        all.schema().all().stream()
            .map(Column::name)
            .filter(name -> needed.contains(name) && !name.equals(Engine.ROW))
            .toList();
    Table stored =
        job.engines()
            .numbered(names.isEmpty() ? List.of(Sql.as(1, "assay_one")) : Sql.columns(names), from);
    List<Expr> items = new ArrayList<>();
    for (Column column : all.schema().all()) {
      if (!column.name().equals(Engine.ROW)) {
        items.add(
            needed.contains(column.name())
                ? Sql.column(column.name())
                : Sql.as(Sql.nullOf(column.type()), column.name()));
      }
    }
    stored.schema().find(Engine.ROW).ifPresent(row -> items.add(Sql.column(Engine.ROW)));
    return new CheckedTable(
        source,
        hiding(
            Sql.view(source.source().name(), Sql.query("SELECT {0} FROM {1}", items, stored)),
            source.source().table().schema()),
        job.engine().can(Capability.ROW_ORDER) ? where : Optional.empty());
  }

  TypedSource source() {
    return source;
  }

  /** The rows that the file's {@code where} selects. */
  Table rows() {
    return rows;
  }

  Cell cell(Expr.Name written) {
    Schema raw = source.source().table().schema();
    Column column = all.schema().require(written);
    if (column.hidden()) {
      return new Cell(
          column.name(),
          column.type(),
          written,
          written,
          Sql.expr("{0} IS NULL", written),
          Optional.empty());
    }
    int index = raw.all().indexOf(raw.require(written));
    Column value = all.schema().find("assay_bounded" + index).orElse(column);
    return new Cell(
        column.name(),
        value.type(),
        new Expr.Name(value.name(), written.spot()),
        Sql.column("assay_cell" + index),
        Sql.column("assay_missing" + index),
        all.schema().find("assay_unreadable" + index).map(found -> Sql.column(found.name())));
  }

  Cell cell(String name) {
    return cell(new Expr.Name(name, Spot.NONE));
  }

  /** A row that an unreadable cell keeps from being judged in or out stays in, to be reported. */
  private Expr inScope(Expr where) {
    List<Expr> unreadable =
        Sql.analyse(where, all.schema()).columns().stream()
            .flatMap(name -> cell(name).unreadable().stream())
            .map(text -> Sql.expr("{0} IS NOT NULL", text))
            .toList();
    return unreadable.isEmpty() ? where : Sql.expr("IFNULL({0}, {1})", where, Sql.or(unreadable));
  }
}
