package dev.assay.job;

import dev.assay.engine.EngineException;
import dev.assay.report.Figures;
import dev.assay.source.Sources;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Runs work again until its sources are read soundly and its inferred types let it compile. */
final class Attempts {
  private static final int MOST_DEMOTIONS = 60;
  private static final List<Type> FOR_EMPTY_COLUMNS =
      List.of(Type.INT64, Type.DATE, Type.DATETIME, Type.TIMESTAMP, Type.BOOL, Type.TIME);

  private final Job job;
  private int demotions;

  Attempts(Job job) {
    this.job = job;
  }

  /**
   * {@code readAs} has STRING for each inferred column that must stay text, and a type for each
   * empty one that needs it.
   */
  <T> T run(Supplier<T> work, Map<String, Type> readAs) {
    while (true) {
      job.catalog().readAs(readAs);
      try {
        T result = work.get();
        readAs.forEach(
            (column, type) -> {
              if (type.is(Kind.STRING)) {
                job.notice(
                    "Column "
                        + column
                        + " is read as text, as written, because it is used as text. It also sorts as text.");
              }
            });
        return result;
      } catch (SqlException e) {
        return withOtherTypes(work, readAs, e);
      } catch (EngineException e) {
        if (!recovers(e)) {
          throw e;
        }
      }
    }
  }

  private boolean recovers(EngineException failure) {
    if (Sources.isReadingFailure(failure)) {
      return job.catalog().verifyFiles();
    }
    if (!TypedSource.isGuardFailure(failure)) {
      return false;
    }
    try {
      return job.catalog().sources().stream()
          .map(TypedSource::verifyAll)
          .reduce(false, Boolean::logicalOr);
    } catch (EngineException e) {
      if (recovers(e)) {
        return true;
      }
      throw e;
    }
  }

  private <T> T withOtherTypes(Supplier<T> work, Map<String, Type> readAs, SqlException failure) {
    List<String> inferred =
        failure.columns().stream()
            .distinct()
            .filter(
                column ->
                    !failure.ordersColumns()
                        && job.catalog().sources().stream()
                            .anyMatch(source -> source.isInferred(column)))
            .toList();
    List<String> empty =
        failure.columns().stream()
            .distinct()
            .filter(
                column ->
                    !readAs.containsKey(column)
                        && job.catalog().sources().stream()
                            .anyMatch(source -> source.isEmpty(column)))
            .toList();
    List<Map<String, Type>> choices = new ArrayList<>();
    for (Type type : empty.isEmpty() ? List.<Type>of() : FOR_EMPTY_COLUMNS) {
      choices.add(all(empty, type));
    }
    inferred.forEach(column -> choices.add(Map.of(column, Type.STRING)));
    if (inferred.size() > 1) {
      choices.add(all(inferred, Type.STRING));
    }
    for (Map<String, Type> choice : choices) {
      if (demotions++ < MOST_DEMOTIONS) {
        Map<String, Type> next = new HashMap<>(readAs);
        next.putAll(choice);
        try {
          return run(work, next);
        } catch (SqlException e) {
          if (e.columns().isEmpty()) {
            throw e;
          }
        }
      }
    }
    job.catalog().readAs(readAs);
    throw new SqlException(
        new Spot(failure.place().orElse(null)),
        failure.problem() + whyText(failure.columns()),
        failure.columns());
  }

  private static Map<String, Type> all(List<String> columns, Type type) {
    return columns.stream().collect(Collectors.toMap(column -> column, column -> type));
  }

  private String whyText(List<String> columns) {
    for (TypedSource source : job.catalog().sources()) {
      for (String column : columns) {
        if (source.source().isText(column) && source.declaredType(column).isEmpty()) {
          ColumnTyping typing = source.proposal(column);
          if (!typing.obstacles().isEmpty()) {
            return " Column "
                + column
                + " is STRING because of cells such as "
                + Figures.list(typing.obstacles().stream().map(cell -> "'" + cell + "'").toList())
                + ". Write SAFE_CAST("
                + Sql.text(Sql.column(column))
                + " AS "
                + typing.mainSpelling().orElseThrow().type()
                + "), or list such cells in the missing option.";
          }
          if (typing.notice().isPresent()) {
            return " " + typing.notice().get();
          }
        }
      }
    }
    return "";
  }
}
