package dev.assay.studio;

import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.job.Job;
import dev.assay.query.ResultTable;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** Shows the rows behind a figure, or sends them all as a file. */
final class Drill {
  private static final int MOST_SHOWN = 200;

  private Drill() {}

  static boolean send(Context request, Job job, String title, Query rows) {
    if (request.queryParam("download") != null) {
      try {
        Path file = job.session().scratch().file("csv");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
          Exports.stream(job, rows, out, ExportFormat.CSV, Audience.PEOPLE);
        }
        request
            .contentType("text/csv; charset=utf-8")
            .header("Content-Disposition", "attachment; filename=rows.csv")
            .result(Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return true;
    }
    ResultTable first = ResultTable.of(job, rows, MOST_SHOWN);
    long count =
        first.more()
            ? job.engine()
                .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows))
                .single()
                .getLong("n")
            : first.rows().size();
    Pages.send(
        request,
        "drill",
        Map.of(
            "title",
            title,
            "rows",
            first.rows(),
            "count",
            count,
            "download",
            request.path() + "?" + request.queryString() + "&download=csv"));
    return true;
  }
}
