package dev.assay.profile;

import dev.assay.destination.Audience;
import dev.assay.destination.Exports;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.Findings;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the cells that findings point at, once for each finding, in the table's order. */
final class SuspectCells {
  private static final Schema SCHEMA =
      Schema.of(
          new Column("row", Type.INT64),
          new Column("column", Type.STRING),
          new Column("value", Type.STRING),
          new Column("finding", Type.STRING),
          new Column("proposed", Type.STRING));

  private SuspectCells() {}

  static void write(
      Job job, Findings findings, LoadedRows loaded, ProfileOptions options, Path file) {
    if (options.narrowsRows() || !loaded.isNumbered()) {
      throw new AssayException(
          "Suspect cells are listed by their row in a file, so they need a file, and all its rows. Leave out --where and --sample.");
    }
    Function<@Nullable Object[], Row> factory = Row.factory(SCHEMA);
    List<Row> rows =
        findings.cells().stream()
            .map(
                cell ->
                    factory.apply(
                        new @Nullable Object[] {
                          cell.row() + 1,
                          cell.column(),
                          cell.value(),
                          cell.finding(),
                          cell.proposed()
                        }))
            .toList();
    Exports.write(job, new Rows(SCHEMA, rows), file, Audience.PEOPLE);
  }
}
