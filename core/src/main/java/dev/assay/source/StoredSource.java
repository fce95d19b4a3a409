package dev.assay.source;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source whose columns have types of their own: Parquet, a view, or a table of an engine. */
public final class StoredSource implements Source {
  private final SourceSpec spec;
  private final Table table;
  private final Snapshot files;
  private final Reading reading;
  private final Supplier<Engine> engine;
  private final long rows;
  private @Nullable Sample sample;

  /** {@code rows} is -1 where counting them would take a scan. */
  StoredSource(
      SourceSpec spec,
      Table table,
      Snapshot files,
      long rows,
      Reading reading,
      Supplier<Engine> engine) {
    this.spec = spec;
    this.table = new Table(spec.location(), table.schema(), table.storage());
    this.files = files;
    this.rows = rows;
    this.reading = reading;
    this.engine = engine;
  }

  public static StoredSource of(SourceSpec spec, Table table, Supplier<Engine> engine) {
    return new StoredSource(
        spec, table, Snapshot.NONE, -1, Reading.ofStored("table", 0, List.of()), engine);
  }

  /** Rows from across a query of about so many rows, with each value as text. */
  public static Sample sample(Engine engine, Query query, long rows, int width) {
    int wanted = Sample.rowsFor(width);
    // A hash picks the same rows each time. Where the size is unknown, the first rows must do.
    Expr drawn =
        rows <= wanted
            ? Sql.TRUE
            : Sql.expr(
                "MOD(ASSAY.ROW_HASH({0}), {1}) = 0",
                Sql.columns(Sql.schemaOf(query).names().stream().limit(12).toList()),
                Math.max(1, rows / wanted));
    Rows found =
        engine.query(Sql.query("SELECT * FROM {0} WHERE {1} LIMIT {2}", query, drawn, wanted * 2));
    return found.size() < wanted / 4 && rows > wanted
        ? sample(engine, query, -1, width)
        : sample(found, rows >= 0 && rows <= wanted);
  }

  public static Sample sample(Rows rows, boolean complete) {
    List<List<@Nullable String>> cells = new ArrayList<>();
    for (Row row : rows) {
      List<@Nullable String> texts = new ArrayList<>();
      row.values().forEach(value -> texts.add(value == null ? null : Values.shown(value)));
      cells.add(texts);
    }
    return new Sample(rows.schema().names(), cells, complete);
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
  public Table table() {
    return table;
  }

  @Override
  public boolean isText(String column) {
    return Locations.isRemoteText(spec.location())
        && table
            .schema()
            .find(column)
            .filter(found -> !found.hidden() && found.type().is(Kind.STRING))
            .isPresent();
  }

  @Override
  public synchronized Sample sample() {
    if (sample == null) {
      int width = table.schema().columns().size();
      sample =
          engine
              .get()
              .peek(table, Sample.rowsFor(width))
              .map(found -> sample(found, false))
              .orElseGet(
                  () ->
                      sample(
                          engine.get(),
                          Sql.query("SELECT * FROM {0}", table),
                          rows <= 500_000 ? rows : -1,
                          width));
    }
    return sample;
  }

  @Override
  public long estimatedRows() {
    return rows;
  }

  @Override
  public List<Path> files() {
    return files.originals();
  }

  @Override
  public Optional<Table> standalone() {
    return spec.isPath() && files.isReadInPlace() ? Optional.of(table) : Optional.empty();
  }

  @Override
  public void requireUnchanged() {
    files.requireUnchanged();
  }

  @Override
  public Reading reading() {
    return reading;
  }

  @Override
  public List<FieldCount> fields() {
    return List.of();
  }

  @Override
  public Origin locate(long ordinal) {
    return new Origin(name(), ordinal + 1);
  }

  @Override
  public boolean verify() {
    return false;
  }
}
