package dev.assay.check.rule;

import dev.assay.report.Text;
import dev.assay.source.type.Keys;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Columns whose values must not repeat. The rows after the first of each value fail.
 *
 * @param columns none for whole rows
 */
public record UniqueRule(RuleSettings settings, List<Expr.Name> columns, Role role)
    implements Rule {
  private static final String REPEATS = "repeats that of an earlier row";

  /** Where it was written, which decides its id and what a missing value means. */
  public enum Role {
    KEY,
    COLUMN,
    RULE
  }

  public static UniqueRule key(List<Expr.Name> columns) {
    return new UniqueRule(RuleSettings.strict("key"), columns, Role.KEY);
  }

  public static UniqueRule readKey(YamlNode node) {
    return key(RuleKinds.someColumns(node));
  }

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("unique");
    boolean wholeRows = node.texts().equals(List.of("*"));
    return new UniqueRule(settings, wholeRows ? List.of() : RuleKinds.someColumns(node), Role.RULE);
  }

  @Override
  public void requireSoundKeys(RuleScope scope) {
    if (!columns.isEmpty()) {
      Keys.requireApart(scope.key(columns));
    }
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    List<CheckedTable.Cell> cells =
        columns.isEmpty()
            ? scope.schema().names().stream().map(scope.table()::cell).toList()
            : columns.stream().map(scope.table()::cell).toList();
    String names = String.join(",", cells.stream().map(CheckedTable.Cell::name).toList());
    List<Expr> keys = keys(cells);
    // Rows without a key have nothing to repeat. In a rule, as in GROUP BY, NULL equals NULL.
    Expr counts =
        role == Role.RULE
            ? settings.applies()
            : Sql.and(cells.stream().map(cell -> Sql.expr("NOT {0}", cell.isMissing())).toList());
    // A rule's own condition may fail, which must break that rule alone.
    Repeats found =
        settings.where().isEmpty() ? Repeats.find(scope, keys) : Repeats.byWindows(scope, keys);
    Expr repeats = Sql.and(List.of(counts, found.isLater()));
    Expr isCopy = found.isCopy();
    if (columns.isEmpty()) {
      return List.of(
          RowTest.of(settings, "unique", Text.of("the row repeats an earlier one"), repeats));
    }
    if (role == Role.RULE) {
      Text clause = Text.of(names + " " + REPEATS);
      return List.of(RowTest.of(settings, "unique", clause, repeats).withCopies(isCopy));
    }
    List<RuleTest> tests = new ArrayList<>();
    tests.add(
        RowTest.ofColumn(settings, "duplicate_key", names, REPEATS, repeats).withCopies(isCopy));
    if (role == Role.KEY) {
      cells.forEach(cell -> tests.add(ColumnRule.missing(settings, cell)));
    }
    return tests;
  }

  private List<Expr> keys(List<CheckedTable.Cell> cells) {
    List<Expr> keys = new ArrayList<>();
    for (CheckedTable.Cell cell : cells) {
      keys.add(Sql.partitionKey(cell.value(), cell.type()));
      cell.unreadable().ifPresent(keys::add);
    }
    settings.where().ifPresent(where -> keys.add(settings.applies()));
    return keys;
  }
}
