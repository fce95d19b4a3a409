package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;

/**
 * Columns whose values must not repeat. The rows after the first of each value fail.
 *
 * @param columns none for whole rows
 */
record UniqueRule(Terms terms, List<Expr.Name> columns, Role role) implements Rule {
  /** Where it was written, which decides its id and what a missing value means. */
  enum Role {
    KEY,
    COLUMN,
    RULE
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    List<CheckedTable.Cell> cells =
        columns.isEmpty()
            ? scope.rows().schema().names().stream().map(scope.table()::cell).toList()
            : columns.stream().map(scope.table()::cell).toList();
    String names = cells.stream().map(CheckedTable.Cell::name).collect(joining(","));
    List<Expr> keys = new ArrayList<>();
    for (CheckedTable.Cell cell : cells) {
      keys.add(Sql.partitionKey(cell.value(), cell.type()));
      cell.unreadable().ifPresent(keys::add);
    }
    if (terms.where().isPresent()) {
      keys.add(terms.applies());
    }
    // Rows without a key have nothing to repeat. In a rule, as in GROUP BY, NULL equals NULL.
    Expr counts =
        role == Role.RULE
            ? terms.applies()
            : Sql.and(cells.stream().map(cell -> Sql.expr("NOT {0}", cell.isMissing())).toList());
    Expr repeats =
        Sql.and(
            List.of(
                counts,
                Sql.expr(
                    "ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1}) > 1", keys, scope.order())));
    Expr isCopy =
        Sql.expr(
            "ROW_NUMBER() OVER (PARTITION BY {0}, {1} ORDER BY {2}) > 1",
            keys, Sql.column(CheckedTable.CONTENT), scope.order());
    if (role == Role.RULE) {
      RowTest test =
          RowTest.of(
              terms,
              "unique",
              columns.isEmpty()
                  ? "the row repeats an earlier one"
                  : names + " repeats that of an earlier row",
              repeats);
      return List.of(columns.isEmpty() ? test : test.withCopies(isCopy));
    }
    List<Probe> tests =
        new ArrayList<>(
            List.of(
                RowTest.ofColumn(
                        terms,
                        "duplicate_key",
                        names,
                        names + " repeats that of an earlier row",
                        repeats,
                        null)
                    .withCopies(isCopy)));
    if (role == Role.KEY) {
      cells.forEach(
          cell ->
              tests.add(
                  RowTest.ofColumn(
                      terms,
                      "missing",
                      cell.name(),
                      cell.name() + " is missing",
                      cell.isMissing(),
                      null)));
    }
    return tests;
  }
}
