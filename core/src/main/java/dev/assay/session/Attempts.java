package dev.assay.session;

import dev.assay.engine.EngineException;
import dev.assay.report.Figures;
import dev.assay.source.Sources;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs work again until its sources are read soundly and its inferred types let it compile. */
final class Attempts {
  private static final int MOST_DEMOTIONS = 60;
  private final Session session;
  private int demotions;

  Attempts(Session session) {
    this.session = session;
  }

  <T> T run(Supplier<T> work, Set<String> asText) {
    while (true) {
      session.keepAsText(asText);
      try {
        return work.get();
      } catch (SqlException e) {
        return withColumnsAsText(work, asText, e);
      } catch (EngineException e) {
        if (!recovers(e)) {
          throw e;
        }
      }
    }
  }

  private boolean recovers(EngineException failure) {
    if (Sources.isReadingFailure(failure)) {
      return session.verifyFiles();
    }
    if (!TypedSource.isGuardFailure(failure)) {
      return false;
    }
    try {
      return session.sources().stream()
          .map(TypedSource::verifyAll)
          .reduce(false, Boolean::logicalOr);
    } catch (EngineException e) {
      if (recovers(e)) {
        return true;
      }
      throw e;
    }
  }

  private <T> T withColumnsAsText(Supplier<T> work, Set<String> asText, SqlException failure) {
    List<String> inferred =
        failure.columns().stream()
            .distinct()
            .filter(
                column -> session.sources().stream().anyMatch(source -> source.isInferred(column)))
            .toList();
    List<List<String>> choices = new ArrayList<>(inferred.stream().map(List::of).toList());
    if (inferred.size() > 1) {
      choices.add(inferred);
    }
    for (List<String> choice : choices) {
      if (demotions++ < MOST_DEMOTIONS) {
        try {
          return run(
              work, Stream.concat(asText.stream(), choice.stream()).collect(Collectors.toSet()));
        } catch (SqlException e) {
          if (e.columns().isEmpty()) {
            throw e;
          }
        }
      }
    }
    session.keepAsText(asText);
    throw new SqlException(
        new Spot(failure.place().orElse(null)),
        failure.problem() + whyText(failure.columns()),
        failure.columns());
  }

  private String whyText(List<String> columns) {
    for (TypedSource source : session.sources()) {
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
