package dev.assay.connector.database;

import dev.assay.engine.Engine;
import dev.assay.source.Constraints;
import dev.assay.source.FieldCount;
import dev.assay.source.Origin;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.source.feed.CellFeed;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table of a database, as a job's source. */
final class DatabaseSource implements Source {
  private final SourceSpec spec;
  private final DatabaseLink snapshot;
  private final TableName name;
  private final TableReader reader;
  private final Engine engine;
  private @Nullable Sample sample;

  DatabaseSource(
      SourceSpec spec, DatabaseLink snapshot, TableName name, TableReader reader, Engine engine) {
    this.spec = spec;
    this.snapshot = snapshot;
    this.name = name;
    this.reader = reader;
    this.engine = engine;
  }

  @Override
  public Table table() {
    return reader.table();
  }

  @Override
  public Optional<CellFeed> feed(List<String> wanted) {
    return reader.feed(wanted);
  }

  @Override
  public boolean verify() {
    return reader.judgeAllRows();
  }

  @Override
  public synchronized Sample sample() {
    if (sample == null) {
      sample = StoredSource.sample(engine.query(reader.firstRows()), reader.firstRowsAreAll());
    }
    return sample;
  }

  @Override
  public long estimatedRows() {
    return reader.count();
  }

  @Override
  public Reading reading() {
    List<String> notices = new ArrayList<>();
    List<Column> read = table().schema().columns();
    for (int i = 0; i < read.size(); i++) {
      DatabaseColumn column = reader.columns().get(i);
      if (read.get(i).type().is(Kind.STRING) && !column.type().is(Kind.STRING)) {
        notices.add(
            "Column "
                + column.name()
                + " is "
                + column.declared()
                + " in the database, and is read as STRING because some of its values do not fit "
                + column.type()
                + ". To convert the others, give it that type with the types option.");
      }
    }
    return Reading.ofStored(snapshot.vendor().product() + " " + name.kind(), 0, notices);
  }

  @Override
  public Constraints constraints() {
    return snapshot.run(
        open ->
            new TableDefinition(open, snapshot.vendor(), name).constraints(spec, reader.columns()));
  }

  @Override
  public String name() {
    return spec.location();
  }

  @Override
  public ReadOptions options() {
    return spec.options();
  }

  @Override
  public boolean isText(String column) {
    return false;
  }

  @Override
  public List<Path> files() {
    return List.of();
  }

  @Override
  public List<FieldCount> fields() {
    return List.of();
  }

  @Override
  public Origin locate(long ordinal) {
    return new Origin(name(), ordinal + 1);
  }
}
