package dev.assay.destination;

import dev.assay.connector.AtomicFile;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.FileFormat;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.Transfers;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes a query's rows, in its order. Dates are ISO 8601, with {@code Z} on a TIMESTAMP. */
public final class Exports {
  private Exports() {}

  /** Replaces a file atomically when the job's work ends, in the format that its ending names. */
  public static void write(Job job, Query query, Path file, Audience audience) {
    ExportFormat format = ExportFormat.of(file);
    replace(job, file, draft -> fill(job, query, draft, format, audience));
  }

  /**
   * Writes one of Assay's own files, which may lie outside the folders that the user's must be in.
   */
  public static void writeOwn(Job job, Query query, Path file, ExportFormat format) {
    AtomicFile.write(file, draft -> fill(job, query, draft, format, Audience.MACHINES));
  }

  /** Replaces a file when the job's work ends, with rows that are already in memory. */
  public static void write(Job job, Rows rows, Path file, Audience audience) {
    ExportFormat format = ExportFormat.of(file);
    replace(
        job,
        file,
        draft -> {
          if (format == ExportFormat.PARQUET) {
            DuckDbEngine embedded = job.engines().embedded();
            Table table = embedded.upload(rows.schema(), rows.stream().map(Row::values).toList());
            embedded.export(Sql.query("SELECT * FROM {0}", table), draft, FileFormat.PARQUET);
            return;
          }
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
            stream(rows, out, format, audience);
          }
        });
  }

  private static void replace(Job job, Path file, AtomicFile.Content content) {
    job.catalog().guard().requireNotASource(file);
    job.read(
        () -> {
          AtomicFile atomic = AtomicFile.begin(job.folder().allow(file));
          job.defer(atomic);
          atomic.fill(content);
          return true;
        });
  }

  /** Writes to a stream as the rows arrive, and flushes it without closing it. */
  public static void stream(
      Job job, Query query, OutputStream out, ExportFormat format, Audience audience)
      throws IOException {
    if (format != ExportFormat.PARQUET) {
      copy(Sql.schemaOf(query), rows -> job.engine().stream(query, rows), out, format, audience);
      return;
    }
    Path file = job.session().scratch().file("parquet");
    try {
      fill(job, query, file, format, audience);
      Files.copy(file, out);
      out.flush();
    } finally {
      Files.deleteIfExists(file);
    }
  }

  /** Writes rows that are already in memory, in any format but Parquet. */
  public static void stream(Rows rows, OutputStream out, ExportFormat format, Audience audience)
      throws IOException {
    copy(rows.schema(), rows::forEach, out, format, audience);
  }

  private static void fill(Job job, Query query, Path file, ExportFormat format, Audience audience)
      throws IOException {
    fill(job.engine(), job.engines().embedded(), query, file, format, audience);
  }

  /** Writes a query of any engine to a local file. */
  static void fill(
      Engine engine,
      DuckDbEngine embedded,
      Query query,
      Path file,
      ExportFormat format,
      Audience audience)
      throws IOException {
    boolean local = engine.can(Capability.LOCAL_FILES);
    if (format == ExportFormat.PARQUET) {
      embedded.export(
          local ? query : Transfers.fetch(engine, query, embedded), file, FileFormat.PARQUET);
      return;
    }
    // Spelling the cells in SQL wraps the query, and only DuckDB keeps a subquery's order.
    Optional<Query> spelled = local ? EngineText.spell(query, format, audience) : Optional.empty();
    if (spelled.isPresent()) {
      embedded.export(
          spelled.get(), file, format == ExportFormat.CSV ? FileFormat.CSV : FileFormat.LINES);
      return;
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      copy(Sql.schemaOf(query), rows -> engine.stream(query, rows), out, format, audience);
    }
  }

  private static void copy(
      Schema schema,
      Consumer<Consumer<Row>> rows,
      OutputStream out,
      ExportFormat format,
      Audience audience)
      throws IOException {
    RowWriter writer =
        switch (format) {
          case CSV -> new DelimitedWriter(out, schema, ',', audience);
          case TSV -> new DelimitedWriter(out, schema, '\t', audience);
          case JSON -> JsonWriter.array(out, schema);
          case JSON_LINES -> JsonWriter.lines(out, schema);
          case XLSX -> new SheetWriter(out, schema);
          case MARKDOWN -> new MarkdownWriter(out, schema);
          case PARQUET -> throw new AssayException("Parquet needs a file. Name one with -o.");
        };
    try {
      rows.accept(
          row -> {
            try {
              writer.write(row);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      writer.finish();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    out.flush();
  }
}
