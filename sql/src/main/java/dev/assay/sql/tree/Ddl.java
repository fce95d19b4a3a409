package dev.assay.sql.tree;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER or DROP. */
public sealed interface Ddl extends Command {
  Subject subject();

  /** What can be created and dropped, longest names first. */
  enum Kind {
    TABLE_FUNCTION,
    AGGREGATE_FUNCTION,
    EXTERNAL_TABLE,
    SNAPSHOT_TABLE,
    TABLE,
    VIEW,
    SCHEMA,
    FUNCTION,
    PROCEDURE;

    public boolean isRoutine() {
      return this == TABLE_FUNCTION
          || this == AGGREGATE_FUNCTION
          || this == FUNCTION
          || this == PROCEDURE;
    }

    public String keywords() {
      return name().replace('_', ' ');
    }

    public String words() {
      return keywords().toLowerCase(Locale.ROOT);
    }
  }

  /** What a statement is about. {@code temporary} if it says so, by TEMP or {@code _SESSION}. */
  record Subject(Kind kind, String name, boolean temporary, Spot spot) {}

  /** What CREATE does where the name is taken. */
  enum IfTaken {
    FAIL,
    REPLACE,
    KEEP
  }

  record Option(String name, Expr value, Spot spot) {}

  /** PARTITION BY and CLUSTER BY, which change what BigQuery charges, and never an answer. */
  record Arrangement(@Nullable Expr partitionBy, List<String> clusterBy) {}

  /** The table after LIKE, or with its rows, after COPY or CLONE. */
  record Pattern(From.Named table, boolean withRows) {}

  record CreateTable(
      Subject subject,
      IfTaken ifTaken,
      List<ColumnDefinition> columns,
      @Nullable Pattern pattern,
      Arrangement arrangement,
      List<Option> options,
      @Nullable Query query)
      implements Ddl {
    @Override
    public List<Query> queries() {
      return Stream.concat(
              Stream.ofNullable(query),
              Stream.ofNullable(pattern)
                  .map(
                      own -> Query.Select.of(List.of(Expr.Star.ALL), own.table(), null, List.of())))
          .toList();
    }
  }

  /** {@code columns}, unless empty, renames those of the query. */
  record CreateView(
      Subject subject,
      IfTaken ifTaken,
      List<String> columns,
      List<Option> options,
      Query query,
      Fragment text)
      implements Ddl {
    @Override
    public List<Query> queries() {
      return List.of(query);
    }
  }

  record CreateExternalTable(
      Subject subject, IfTaken ifTaken, List<ColumnDefinition> columns, List<Option> options)
      implements Ddl {}

  record CreateSchema(Subject subject, IfTaken ifTaken, List<Option> options) implements Ddl {}

  record CreateRoutine(Subject subject, IfTaken ifTaken, Routine routine, List<Option> options)
      implements Ddl {
    @Override
    public List<Query> queries() {
      return routine.queries();
    }
  }

  record Drop(Subject subject, boolean ifPresent, boolean cascade) implements Ddl {}

  record Alter(Subject subject, boolean ifPresent, List<Alteration> alterations) implements Ddl {}

  /** One action of an ALTER. */
  sealed interface Alteration {}

  record SetOptions(List<Option> options) implements Alteration {}

  record RenameTo(String name, Spot spot) implements Alteration {}

  record AddColumn(ColumnDefinition column, boolean ifAbsent, Spot spot) implements Alteration {}

  record AlterColumn(String name, boolean ifPresent, ColumnChange change, Spot spot)
      implements Alteration {}

  /** What ALTER does to a column that is there. */
  sealed interface ColumnChange {}

  record DropColumn() implements ColumnChange {}

  record RenameColumn(String name) implements ColumnChange {}

  record DropNotNull() implements ColumnChange {}

  /** Without a value, DROP DEFAULT. */
  record SetDefault(@Nullable Fragment value) implements ColumnChange {}

  record SetDescription(@Nullable String description) implements ColumnChange {}

  record SetType(ColumnDefinition declared) implements ColumnChange {}
}
