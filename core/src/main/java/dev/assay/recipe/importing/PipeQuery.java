package dev.assay.recipe.importing;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.recipe.importing.Preparation.ImportedStep;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a query in pipe syntax into steps. An operator becomes the verb that does the same, and
 * those that have none, such as a join, become a {@code sql} step.
 */
final class PipeQuery {
  private final Path file;
  private final List<SqlText> operators;
  private final List<ImportedStep> steps = new ArrayList<>();

  /** What the input is called, until an operator ends that; in lower case. */
  private Optional<String> alias = Optional.empty();

  /** The columns that the alias still has as they were, while the steps no longer do. */
  private final Set<String> changed = new HashSet<>();

  private PipeQuery(String sql, Path file) {
    this.file = file;
    operators = SqlText.of(sql).split(";").get(0).split("|>");
  }

  static Preparation.Chain chain(String sql, Path file) {
    Sql.parseQuery(sql, Place.startOf(file.toString()), Catalog.EMPTY);
    PipeQuery query = new PipeQuery(sql, file);
    String source = query.start();
    for (int next = 1; next < query.operators.size(); ) {
      next = query.translate(next);
    }
    return new Preparation.Chain(source, query.steps);
  }

  /** The first table is the source, and anything more around it is a step. */
  private String start() {
    SqlText head = operators.get(0);
    requireNoValidation(head);
    Query query = Sql.parseQuery(head.toString(), Place.startOf(file.toString()), Catalog.EMPTY);
    From.Named first =
        Trees.tablesNamed(query).stream()
            .findFirst()
            .orElseThrow(() -> refusal("The query reads no table, and a recipe needs a source."));
    String called = aliasOf(first);
    if (query instanceof Query.Pipe pipe && pipe.start() instanceof From.Named) {
      alias = Optional.of(Schema.key(called));
      return first.name();
    }
    Query overInput =
        Trees.rewriteTables(
            query,
            from ->
                from instanceof From.Named named && named.name().equals(first.name())
                    ? new From.Named("input", aliasOf(named), Catalog.EMPTY, Spot.NONE)
                    : from);
    steps.add(new ImportedStep("sql", Sql.text(overInput), ""));
    return first.name();
  }

  private static String aliasOf(From.Named table) {
    return requireNonNullElse(
        table.alias(), table.name().substring(table.name().lastIndexOf('.') + 1));
  }

  /** Adds the step that starts at this operator, and gives the operator after it. */
  private int translate(int at) {
    SqlText operator = operators.get(at);
    String why = operators.get(at - 1).trailingComments();
    Set<String> own = alias.map(Set::of).orElse(Set.of());
    requireUnchanged(operator);
    if (operator.keyword().equals("AS")) {
      alias = operator.afterKeyword().name().map(Schema::key);
      changed.clear();
      return at + 1;
    }
    Optional<ImportedStep> step = PipeOperators.step(operator.requalified(own, ""), why);
    if (step.isEmpty()) {
      return asQuery(at, why);
    }
    steps.add(step.get());
    changed.addAll(PipeOperators.changedBy(operator));
    alias = alias.filter(unused -> !endsAliases(operator));
    return at + 1;
  }

  /** Takes along the later operators that still need the tables' aliases, or the order. */
  private int asQuery(int first, String why) {
    Set<String> aliases = new HashSet<>(alias.stream().toList());
    int last = first;
    for (int at = first; at < operators.size(); at++) {
      SqlText operator = operators.get(at);
      if (!operator.qualifiedBy(aliases).isEmpty()
          || (at == last + 1 && PipeOperators.step(operator, "").isEmpty())) {
        last = at;
      }
      aliases.addAll(aliasesIn(operator));
      if (endsAliases(operator)) {
        break;
      }
    }
    StringBuilder sql =
        new StringBuilder("FROM input" + alias.map(name -> " AS " + Sql.quoted(name)).orElse(""));
    for (SqlText operator : operators.subList(first, last + 1)) {
      requireNoValidation(operator);
      requireUnchanged(operator);
      sql.append("\n|> ").append(operator);
    }
    steps.add(new ImportedStep("sql", sql.toString(), why));
    alias = Optional.empty();
    changed.clear();
    return last + 1;
  }

  /** Any name before a join's condition may be what it calls a table. */
  private static List<String> aliasesIn(SqlText operator) {
    if (!operator.keyword().equals("AS") && operator.split("JOIN").size() == 1) {
      return List.of();
    }
    return operator.split("ON").get(0).words().stream()
        .map(SqlText::key)
        .map(word -> word.substring(word.lastIndexOf('.') + 1))
        .toList();
  }

  private static boolean endsAliases(SqlText operator) {
    return operator.keyword().matches("SELECT|AGGREGATE|UNION|INTERSECT|EXCEPT");
  }

  private void requireUnchanged(SqlText operator) {
    for (String column : operator.qualifiedBy(alias.map(Set::of).orElse(Set.of()))) {
      if (changed.contains(column)) {
        throw refusal(
            alias.orElseThrow()
                + "."
                + column
                + " is that column as it was before an earlier step changed it. Copy it with EXTEND first.");
      }
    }
  }

  private void requireNoValidation(SqlText operator) {
    if (operator.pieces().contains(SqlxTemplates.VALIDATION)) {
      throw refusal(
          "The validation in '"
              + operator
              + "' stands inside a subquery, or among operators that need a join's aliases. Move it after the SELECT that names its columns.");
    }
  }

  private AssayException refusal(String problem) {
    return new AssayException(Place.startOf(file.toString()), problem);
  }
}
