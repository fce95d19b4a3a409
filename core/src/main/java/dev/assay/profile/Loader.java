package dev.assay.profile;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.job.Job;
import dev.assay.profile.finding.TableFacts;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the source once, into a table on which every later count is cheap. */
final class Loader {
  private Loader() {}

  static Table load(Job job, Table rows, List<ColumnPlan> plans) {
    List<Expr> cells = new ArrayList<>();
    List<Expr> tested = new ArrayList<>();
    List<Expr> items = new ArrayList<>();
    if (rows.schema().find(Engine.ROW).isPresent()) {
      cells.add(Sql.column(Engine.ROW));
      tested.add(Sql.column(Engine.ROW));
    }
    for (ColumnPlan plan : plans) {
      String name = "cell" + plan.index();
      Expr cell = plan.loaded();
      cells.add(Sql.as(Sql.column(plan.name()), name));
      tested.add(cell);
      if (!plan.keepsText()) {
        items.add(cell);
        continue;
      }
      Spelling spelling = plan.spelling().orElseThrow();
      // Engines print numbers differently, so only the local one is trusted to give the text back.
      Optional<Expr> bare =
          job.engine().can(Capability.PLAIN_NUMBER_TEXT)
              ? spelling.bareCast(Sql.column(plan.name()))
              : Optional.empty();
      if (bare.isEmpty()) {
        items.addAll(
            List.of(Sql.as(spelling.convert(cell), name), Sql.as(cell, "kept" + plan.index())));
        continue;
      }
      Expr value = Sql.column("bare" + plan.index());
      Expr same = Sql.column("same" + plan.index());
      cells.add(Sql.as(bare.get(), "bare" + plan.index()));
      tested.addAll(
          List.of(
              value,
              Sql.as(
                  Sql.expr("{1} IS NULL OR ASSAY.TRUSTED_TEXT({0}) = {1}", value, cell),
                  "same" + plan.index())));
      items.addAll(
          List.of(
              Sql.as(Sql.expr("IF({0}, {1}, {2})", same, value, spelling.convert(cell)), name),
              Sql.as(Sql.expr("IF({0}, NULL, {1})", same, cell), "kept" + plan.index())));
    }
    boolean layered = plans.stream().anyMatch(ColumnPlan::keepsText);
    Query first = Sql.query("SELECT {0} FROM {1}", cells, rows);
    // On a remote engine these rows are a scratch copy already, and another would be billed.
    if (!layered && !job.engine().can(Capability.CHEAP_QUERIES)) {
      return Sql.view("cells", first).hiding(Engine.ROW::equals);
    }
    return job.engines()
        .numbered(
            items,
            Sql.view(
                rows.name(), layered ? Sql.query("SELECT {0} FROM {1}", tested, first) : first));
  }

  static Table named(Table loaded, List<ColumnPlan> plans) {
    return Sql.view(
        loaded.name(),
        Sql.query(
            "SELECT {0} FROM {1}",
            plans.stream().map(plan -> Sql.as(plan.loaded(), plan.name())).toList(), loaded));
  }

  /** The loaded rows as a query of the source would see them. */
  static Table typed(Table loaded, List<ColumnPlan> plans, TypedSource source) {
    List<Expr> written = new ArrayList<>();
    List<Expr> typed = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    Schema names = new Schema(plans.stream().map(ColumnPlan::stored).toList());
    for (ColumnPlan plan : plans) {
      Type type = plan.stored().hidden() ? plan.stored().type() : source.type(plan.name());
      boolean ready = plan.keepsText() && type.equals(plan.valueType());
      String spare = names.unused("assay_value" + plan.index());
      written.add(ready ? Sql.as(plan.loaded(), spare) : Sql.as(plan.written(), plan.name()));
      typed.add(
          Sql.as(
              ready
                  ? Sql.column(spare)
                  : plan.stored().hidden() ? Sql.column(plan.name()) : source.value(plan.name()),
              plan.name()));
      columns.add(new Column(plan.name(), type, plan.stored().hidden()));
    }
    for (String extra : List.of(Engine.ROW, TableFacts.COPIES)) {
      if (loaded.schema().find(extra).isPresent()) {
        written.add(Sql.column(extra));
        typed.add(Sql.column(extra));
        columns.add(new Column(extra, Type.INT64, true));
      }
    }
    return new Table(
        source.source().name(),
        new Schema(columns),
        new Table.View(Sql.query("SELECT {0} FROM (SELECT {1} FROM {2})", typed, written, loaded)));
  }
}
