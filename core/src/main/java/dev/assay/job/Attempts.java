package dev.assay.job;

import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.source.type.TypingNotes;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs work again until its sources are read soundly, and with types that hold for all rows. */
final class Attempts {
  private final TableCatalog catalog;
  private boolean surprised;

  Attempts(Job job) {
    catalog = job.catalog();
  }

  <T> T run(Supplier<T> work) {
    while (true) {
      catalog.forgetViews();
      try {
        T result = work.get();
        catalog.requireTidy();
        return result;
      } catch (EngineException e) {
        if (!recovers(e)) {
          throw e;
        }
      } catch (AssayException e) {
        if (!wasMisled()) {
          throw e instanceof SqlException mismatch ? explained(mismatch) : e;
        }
      }
    }
  }

  /** Whether a line that is no row may explain a failure. If so, the files are now read in full. */
  private boolean wasMisled() {
    return catalog.hasBeenQueried() && !catalog.looksTidy() && catalog.verifyFiles();
  }

  private boolean recovers(EngineException failure) {
    if (failure.failure() == EngineException.Failure.UNTIDY) {
      return catalog.verifyFiles();
    }
    if (failure.failure() != EngineException.Failure.CANCELLED && wasMisled()) {
      return true;
    }
    try {
      return failure.failure() == EngineException.Failure.SURPRISE && revisesTypes();
    } catch (EngineException e) {
      if (recovers(e)) {
        return true;
      }
      throw e;
    }
  }

  /** Most sources have one surprise, such as a rare null text, so the first is met cheaply. */
  private boolean revisesTypes() {
    boolean revised =
        catalog.sources().stream()
            .map(source -> surprised ? source.verifyAll() : source.learnFromFirstSurprises())
            .reduce(false, Boolean::logicalOr);
    surprised = true;
    return revised;
  }

  private SqlException explained(SqlException mismatch) {
    return whyText(mismatch.columns())
        .map(
            why ->
                new SqlException(new Spot(mismatch.place().orElse(null)), mismatch.problem() + why))
        .orElse(mismatch);
  }

  /** For a mismatch of types, why a column behind it is text. */
  private Optional<String> whyText(List<String> columns) {
    for (TypedSource source : catalog.sources()) {
      for (String column : columns) {
        if (source.source().isText(column) && source.declaredType(column).isEmpty()) {
          ColumnTyping typing = source.proposal(column);
          TypingNotes notes = typing.notes();
          if (!notes.obstacles().isEmpty()) {
            return Optional.of(
                " Column "
                    + column
                    + " is STRING because of cells such as "
                    + Figures.list(
                        notes.obstacles().stream().map(cell -> "'" + cell + "'").toList())
                    + ". Write SAFE_CAST("
                    + Sql.quoted(column)
                    + " AS "
                    + typing.mainSpelling().orElseThrow().type()
                    + "), or list such cells in the missing option.");
          }
          if (notes.notice().isPresent()) {
            return Optional.of(" " + notes.notice().get());
          }
        }
      }
    }
    return Optional.empty();
  }
}
