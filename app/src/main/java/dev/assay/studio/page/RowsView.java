package dev.assay.studio.page;

import dev.assay.destination.ExportFormat;
import dev.assay.engine.Rows;
import dev.assay.interactive.RowSet;
import dev.assay.report.Figures;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Shows the rows behind a figure a page at a time, or sends them all as a file. */
public record RowsView(
    String title, Rows rows, long skipped, long count, String address, List<String> notices) {
  public static final int PAGE = 200;

  /** {@code address} is where these rows are, to which the page or the format is added. */
  static Context send(
      Context request, String title, RowSet rows, String address, List<String> notices) {
    Form form = new Form(request);
    Optional<ExportFormat> format = form.optional("download").flatMap(ExportFormat::named);
    if (format.isPresent()) {
      return download(request, rows, format.get());
    }
    long skipped = (long) PAGE * form.number("page").orElse(0);
    Rows page = rows.page(skipped, PAGE);
    long count = skipped == 0 && page.size() < PAGE ? page.size() : rows.count();
    return Pages.send(
        request,
        "rows",
        Map.of("view", new RowsView(title, page, skipped, count, address, notices)));
  }

  /** For rows that are where the request asked. */
  static Context send(Context request, String title, RowSet rows) {
    String query = String.valueOf(request.queryString()).replaceAll("&page=\\d+", "");
    return send(request, title, rows, request.path() + "?" + query, List.of());
  }

  /** The file is whole before it is sent, so that a failure is not taken for its end. */
  private static Context download(Context request, RowSet rows, ExportFormat format) {
    try {
      Path file = Files.createTempFile("assay-rows", "." + format.ending());
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        rows.write(out, format);
      } catch (RuntimeException | IOException e) {
        Files.delete(file);
        throw e;
      }
      return Pages.attach(request, "rows." + format.ending())
          .result(Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long page() {
    return skipped / PAGE;
  }

  public long lastPage() {
    return Math.max(0, count - 1) / PAGE;
  }

  /** Such as "Rows 201 to 400 of 1,500". */
  public String extent() {
    return count <= PAGE
        ? Figures.count(count, "row")
        : "Rows %s to %s of %s"
            .formatted(
                Figures.count(skipped + 1),
                Figures.count(skipped + rows.size()),
                Figures.count(count));
  }
}
