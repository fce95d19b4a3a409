package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cells that do not fit the type that the user declared, and so have no value. Once typed they are
 * like missing cells, so the condition is on the cells as written.
 */
final class UnreadableCells implements Detector {
  private final Engine engine;

  UnreadableCells(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void search(InspectedTable table) {
    TypedSource source = table.loaded().source();
    Map<InspectedColumn, Expr> misfits = new LinkedHashMap<>();
    for (InspectedColumn column : table.columns()) {
      source
          .misfit(column.name())
          .filter(misfit -> !misfit.equals(Sql.FALSE))
          .ifPresent(misfit -> misfits.put(column, misfit));
    }
    if (misfits.isEmpty()) {
      return;
    }
    List<Expr> written = new ArrayList<>();
    List<Expr> items = new ArrayList<>();
    misfits.forEach(
        (column, misfit) -> {
          written.add(Sql.as(column.plan().text(), column.name()));
          items.add(Sql.expr("COUNTIF({0})", misfit));
          items.add(Sql.expr("MIN(IF({0}, {1}, NULL))", misfit, column.expr()));
          items.add(Sql.expr("MAX(IF({0}, {1}, NULL))", misfit, column.expr()));
        });
    Row row =
        engine
            .query(
                Sql.query(
                    "SELECT {0} FROM (SELECT {1} FROM {2})",
                    items, written, table.loaded().table()))
            .single();
    Iterator<@Nullable Object> answers = row.values().iterator();
    for (Map.Entry<InspectedColumn, Expr> misfit : misfits.entrySet()) {
      InspectedColumn column = misfit.getKey();
      long count = (Long) requireNonNull(answers.next());
      List<String> examples =
          Stream.of(answers.next(), answers.next())
              .filter(Objects::nonNull)
              .map(String::valueOf)
              .distinct()
              .toList();
      table.report(
          new Candidate(FindingKind.UNREADABLE, column, misfit.getValue())
              .counted(count)
              .examples(examples)
              .inRows(
                  "{} does not fit its declared type, {}, and so has no value: {}",
                  column.name(),
                  source.type(column.name()).kind(),
                  Wording.list(examples, cell -> Wording.quoted(column, cell))));
    }
  }
}
