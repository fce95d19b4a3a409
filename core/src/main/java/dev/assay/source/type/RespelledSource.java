package dev.assay.source.type;

import dev.assay.engine.Engine;
import dev.assay.source.FieldCount;
import dev.assay.source.Origin;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.SourceFile;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A source with the cells of some columns rewritten by a {@link Respelling}. */
record RespelledSource(Source written, Table table, Sample sample) implements Source {
  static RespelledSource of(Source written, Map<String, Expr> cells, Engine engine) {
    Table raw = written.table();
    List<Expr> items =
        raw.schema().all().stream()
            .map(
                column ->
                    Sql.as(
                        cells.getOrDefault(column.name(), Sql.column(column.name())),
                        column.name()))
            .toList();
    Table table =
        new Table(
            raw.name(),
            raw.schema(),
            new Table.View(Sql.query("SELECT {0} FROM {1} AS cells", items, raw)));
    Sample sample =
        StoredSource.sample(
            engine,
            Sql.query("SELECT * FROM {0}", table),
            written.estimatedRows(),
            raw.schema().columns().size());
    return new RespelledSource(
        written,
        table,
        new Sample(
            sample.columns(), sample.rows(), sample.complete() && written.sample().complete()));
  }

  @Override
  public String name() {
    return written.name();
  }

  @Override
  public ReadOptions options() {
    return written.options();
  }

  @Override
  public boolean isText(String column) {
    return written.isText(column);
  }

  @Override
  public long estimatedRows() {
    return written.estimatedRows();
  }

  @Override
  public List<Path> files() {
    return written.files();
  }

  @Override
  public List<SourceFile> textFiles() {
    return written.textFiles();
  }

  @Override
  public Reading reading() {
    return written.reading();
  }

  @Override
  public List<FieldCount> fields() {
    return written.fields();
  }

  @Override
  public Origin locate(long ordinal) {
    return written.locate(ordinal);
  }

  @Override
  public boolean looksTidy() {
    return written.looksTidy();
  }

  @Override
  public boolean verify() {
    return written.verify();
  }
}
