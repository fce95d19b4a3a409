package dev.assay.connector;

import dev.assay.session.Session;
import dev.assay.source.Constraints;
import dev.assay.source.FieldCount;
import dev.assay.source.Origin;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.SourceFile;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Local files for a remote engine. They are read here, as ever, and their cells are sent as
 * Parquet.
 */
public final class ShippedSource implements Source {
  private final Source files;
  private final Session session;
  private @Nullable Table shipped;

  private ShippedSource(Source files, Session session) {
    this.files = files;
    this.session = session;
  }

  /** A source of the embedded engine, as one that the job's engine can scan. */
  public static Source ifNeeded(Source files, Session session) {
    if (session.engines().isEmbedded()) {
      return files;
    }
    if (!session.isDryRun()) {
      files.verify();
    }
    return new ShippedSource(files, session);
  }

  @Override
  public synchronized Table table() {
    if (shipped != null || session.isDryRun()) {
      return shipped == null ? files.table() : shipped;
    }
    Schema own = files.table().schema();
    Table numbered =
        session
            .engines()
            .embedded()
            .materialiseInOrder(
                Sql.query(
                    "SELECT {0} FROM {1}",
                    Sql.columns(own.all().stream().map(Column::name).toList()), files.table()));
    Table sent = session.engines().ship(numbered, true);
    session.engines().embedded().drop(numbered);
    List<Column> columns = new ArrayList<>(own.all());
    columns.add(new Column(Symbol.ROW.name(), Type.INT64, true));
    shipped = new Table(name(), new Schema(columns), sent.storage());
    return shipped;
  }

  @Override
  public String name() {
    return files.name();
  }

  @Override
  public ReadOptions options() {
    return files.options();
  }

  @Override
  public boolean isText(String column) {
    return files.isText(column);
  }

  @Override
  public Sample sample() {
    return files.sample();
  }

  @Override
  public List<SourceFile> textFiles() {
    return files.textFiles();
  }

  @Override
  public Optional<Table> standalone() {
    return files.standalone();
  }

  @Override
  public long estimatedRows() {
    return files.estimatedRows();
  }

  @Override
  public List<Path> files() {
    return files.files();
  }

  @Override
  public Reading reading() {
    return files.reading();
  }

  @Override
  public List<FieldCount> fields() {
    return files.fields();
  }

  @Override
  public Origin locate(long ordinal) {
    return files.locate(ordinal);
  }

  @Override
  public Constraints constraints() {
    return files.constraints();
  }

  @Override
  public void requireUnchanged() {
    files.requireUnchanged();
  }

  @Override
  public boolean verify() {
    return false;
  }
}
