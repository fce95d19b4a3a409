package dev.assay.check.rule;

import dev.assay.error.Place;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Trees;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads the SQL and the sources that a file's rules name, and notes which tables those are. */
public final class RuleInputs {
  private final Catalog catalog;
  private final Path base;
  private final Set<SourceSpec> sources = new LinkedHashSet<>();

  public RuleInputs(Catalog catalog, Path base) {
    this.catalog = catalog;
    this.base = base;
  }

  public Expr expr(YamlNode node) {
    Expr expr = node.expr(catalog);
    note(Trees.tablesNamed(expr));
    return expr;
  }

  public Query query(YamlNode node) {
    return noted(node.query(catalog));
  }

  /** A query of another tool's, with its placeholders filled in and its tables renamed. */
  public Query query(String text, Place place, UnaryOperator<From> tables) {
    return noted(Trees.rewriteTables(Sql.parseQuery(text, place, catalog), tables));
  }

  public SourceSpec source(SourceSpec spec) {
    sources.add(spec);
    return spec;
  }

  /** The other tables that the rules read. */
  public List<SourceSpec> sources() {
    return List.copyOf(sources);
  }

  private Query noted(Query query) {
    note(Trees.tablesNamed(query));
    return query;
  }

  private void note(List<From.Named> tables) {
    tables.stream()
        .map(From.Named::name)
        .filter(name -> !name.equalsIgnoreCase(CheckedTable.SOURCE))
        .forEach(name -> sources.add(new SourceSpec(name, base, ReadOptions.NONE)));
  }
}
