package dev.assay.connector;

import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.StoredRelation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The workspace's tables whose names start alike, such as {@code shop.day_*}, as one table. */
public final class WildcardConnector implements Connector {
  private static final String SUFFIX = "_TABLE_SUFFIX";

  private final Session session;
  private final Function<String, Table> tables;

  /** {@code tables} opens a relation of the workspace by its whole name. */
  public WildcardConnector(Session session, Function<String, Table> tables) {
    this.session = session;
    this.tables = tables;
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return !members(spec.location()).isEmpty();
  }

  /** Whether a name is a wildcard that takes in this table. */
  public static boolean matches(String pattern, String table) {
    return isWildcard(pattern)
        && Datasets.holds(Datasets.datasetOf(pattern), table)
        && Schema.key(Datasets.tableOf(table)).startsWith(Schema.key(prefixOf(pattern)));
  }

  private static boolean isWildcard(String name) {
    return name.endsWith("*") && name.contains(".") && !name.contains("/");
  }

  private List<StoredRelation> members(String pattern) {
    if (!isWildcard(pattern)) {
      return List.of();
    }
    return Datasets.relationsOf(Datasets.datasetOf(pattern), session.tables().list()).stream()
        .filter(relation -> matches(pattern, relation.name()))
        .sorted(Comparator.comparing(StoredRelation::name))
        .toList();
  }

  private static String prefixOf(String pattern) {
    return Datasets.tableOf(pattern.substring(0, pattern.length() - 1));
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    String pattern = spec.location();
    List<StoredRelation> members = members(pattern);
    StoredRelation newest = members.get(0);
    for (StoredRelation member : members) {
      if (!member.isTable()) {
        throw new AssayException(
            "%s matches the %s %s, and a wildcard reads only tables. Write a longer prefix."
                .formatted(pattern, member.kind().words(), member.name()));
      }
      newest = created(member).isBefore(created(newest)) ? newest : member;
    }
    // As in BigQuery, the table that was created last gives the columns.
    Table model = tables.apply(newest.name());
    List<Query> selects = new ArrayList<>();
    for (StoredRelation member : members) {
      Table rows = tables.apply(member.name());
      selects.add(
          Sql.query(
              "SELECT {0}, {1} FROM {2}",
              model.schema().columns().stream().map(own -> valueOf(own, rows, model)).toList(),
              Sql.as(Datasets.tableOf(member.name()).substring(prefixOf(pattern).length()), SUFFIX),
              rows));
    }
    Table all = Sql.view(pattern, Sql.unionAll(selects)).hiding(SUFFIX::equals);
    return Optional.of(StoredSource.of(spec, all, session.engines()::current));
  }

  private static Instant created(StoredRelation table) {
    return TableDeclaration.of(table).created().orElse(Instant.MIN);
  }

  /** A column of another type stops only the queries that read it there. */
  private static Expr valueOf(Column column, Table member, Table model) {
    Optional<Column> own = member.schema().find(column.name());
    Expr value = Sql.nullOf(column.type());
    if (own.isPresent() && Retyping.areAlike(own.get().type(), column.type())) {
      value = Sql.column(column.name());
    } else if (own.isPresent()) {
      value =
          Sql.expr(
              "IF({0} IS NULL, {1}, ERROR({2}))",
              Sql.column(column.name()),
              value,
              "The column %s is %s in %s, and %s in %s. Give it one type, or leave a table out."
                  .formatted(
                      column.name(), own.get().type(), member.name(), column.type(), model.name()));
    }
    return Sql.as(value, column.name());
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    return Optional.of(members(spec.location()).toString());
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    return Optional.empty();
  }
}
