package dev.assay.profile;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.count.Counter;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.StoredSource;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rows and columns of a source that a profile's options choose. */
final class RowsToProfile {
  private final Job job;
  private final TypedSource source;
  private final ProfileOptions options;
  private final Table raw;

  /** The profiled columns, and then those that only group the rows. */
  private final Set<Column> columns = new LinkedHashSet<>();

  private final int profiled;

  RowsToProfile(Job job, TypedSource source, ProfileOptions options) {
    this.job = job;
    this.source = source;
    this.options = options;
    raw = source.source().table();
    columns.addAll(options.columns().isEmpty() ? raw.schema().columns() : find(options.columns()));
    columns.addAll(find(options.key()));
    if (columns.stream().anyMatch(Column::hidden)) {
      throw new AssayException(
          Source.FILE_NAME + " is not a column of the data. Use it with --by or --where.");
    }
    profiled = columns.size();
    columns.addAll(find(options.by()));
  }

  Counter.Request request() {
    List<Column> all = List.copyOf(columns);
    if (!options.narrowsRows() && source.source().estimatedRows() >= 0) {
      return new Counter.Request(
          source, raw, all, profiled, source.source().sample(), source.source().estimatedRows());
    }
    // The source's own sample is not of these rows, or would cost another scan.
    List<Expr> cells = Sql.columns(all.stream().map(Column::name).toList());
    Table rows =
        !options.narrowsRows() && job.engine().needsNoCopy(raw)
            ? Sql.view(raw.name(), Sql.query("SELECT {0} FROM {1}", cells, raw))
            : job.engines().numbered(cells, options.narrowsRows() ? narrowed() : raw);
    long count =
        job.engine().query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows)).single().getLong("n");
    Sample sample =
        StoredSource.sample(job.engine(), Sql.query("SELECT * FROM {0}", rows), count, all.size());
    source.useSample(sample);
    return new Counter.Request(source, rows, all, profiled, sample, count);
  }

  private List<Column> find(List<String> names) {
    return names.stream().map(name -> raw.schema().require(name, null)).toList();
  }

  /** The cells as written, of the rows that {@code --where} and {@code --sample} choose. */
  private Table narrowed() {
    Optional<Expr> where = options.where().map(text -> job.expression(text, "--where"));
    List<String> tested =
        where
            .map(condition -> Sql.analyse(condition, source.table().schema()).columns())
            .orElse(List.of());
    if (where.isPresent() && !job.isDryRun()) {
      source.verify(
          raw.schema().columns().stream()
              .filter(
                  column ->
                      source.source().isText(column.name())
                          && (columns.contains(column) || tested.contains(column.name())))
              .map(Column::name)
              .toList());
    }
    List<Column> kept = new ArrayList<>(columns);
    raw.schema().find(Symbol.ROW).ifPresent(kept::add);
    List<Expr> inner = new ArrayList<>();
    List<Expr> outer = new ArrayList<>();
    for (Column column : kept) {
      Symbol cell = Symbol.of("cell", inner.size());
      inner.add(Sql.as(Sql.column(column.name()), cell));
      outer.add(Sql.as(cell.column(), column.name()));
    }
    tested.forEach(
        name ->
            inner.add(
                Sql.as(
                    raw.schema().require(name, null).hidden()
                        ? Sql.column(name)
                        : source.value(name),
                    name)));
    boolean blocks = options.sample().isPresent() && job.engine().samplesBlocks(raw);
    Query cells =
        blocks
            ? Sql.query(
                "SELECT {0} FROM {1} TABLESAMPLE SYSTEM ({2} PERCENT)",
                inner, raw, options.sample().getAsDouble())
            : Sql.query("SELECT {0} FROM {1}", inner, raw);
    Expr drawn =
        options.sample().isPresent() && !blocks
            ? Sql.expr("RAND() < {0}", options.sample().getAsDouble() / 100)
            : Sql.TRUE;
    return Sql.view(
        raw.name(),
        Sql.query(
            "SELECT {0} FROM {1} WHERE {2}",
            outer, cells, Sql.and(List.of(where.orElse(Sql.TRUE), drawn))));
  }
}
