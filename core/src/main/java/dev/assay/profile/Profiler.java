package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.finding.ColumnFacts;
import dev.assay.profile.finding.Findings;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.profile.finding.TableFacts;
import dev.assay.report.Figures;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.Keys;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The job behind {@code assay profile}. */
public final class Profiler {
  private static final long ALWAYS_LISTED = 12_000;

  /** Up to this many cells, suspect cells are sought in every row rather than in a sample. */
  private static final long MOST_CELLS_SURVEYED = 4_000_000;

  private static final int PASSES = 8;
  private static final int MOST_GROUPS = 100_000;
  private final Job job;

  /** A profile, with the rows that it describes and what the search for findings knew of them. */
  public record Study(
      Profile profile, TypedSource source, Table table, TableFacts evidence, Explorer explorer) {}

  public Profiler(Job job) {
    this.job = job;
  }

  public Profile profile(SourceSpec spec, ProfileOptions options) {
    return explore(spec, options).profile();
  }

  /** Profiles a source and saves the result. Its rows stay loaded until the next job. */
  public Study explore(SourceSpec spec, ProfileOptions options) {
    Instant started = job.now();
    Study study = job.read(() -> study(spec, options));
    job.session()
        .save(
            "profile",
            job.folder().nameOf(spec),
            started,
            options.narrowsRows() ? "partial" : "done",
            () -> study.profile().masked().json());
    return study;
  }

  /** Profiles a source, and keeps its rows loaded. Call it inside {@link Job#read}. */
  public Study study(SourceSpec spec, ProfileOptions options) {
    return study(job.catalog().open(spec), options);
  }

  public Study study(TypedSource source, ProfileOptions options) {
    Study study = source.inOneSpelling(uniform -> studyUniform(uniform, options));
    Keys.requireApart(new Keys.Side(study.source(), options.key()));
    return study;
  }

  private Study studyUniform(TypedSource source, ProfileOptions options) {
    job.costs().expectPasses(PASSES);
    Schema schema = source.source().table().schema();
    Function<List<String>, List<Column>> find =
        names -> names.stream().map(name -> schema.require(name, null)).toList();
    Set<Column> columns =
        new LinkedHashSet<>(
            options.columns().isEmpty() ? schema.columns() : find.apply(options.columns()));
    columns.addAll(find.apply(options.key()));
    if (columns.stream().anyMatch(Column::hidden)) {
      throw new AssayException(
          Source.FILE_NAME + " is not a column of the data. Use it with --by or --where.");
    }
    int profiled = columns.size();
    columns.addAll(find.apply(options.by()));
    Table rows = rowsToRead(source, options, columns);
    Engine engine = job.engine();
    boolean ownSample = options.narrowsRows() || source.source().estimatedRows() < 0;
    if (ownSample) {
      rows = job.engines().numbered(Sql.columns(columns.stream().map(Column::name).toList()), rows);
    }
    long expected =
        ownSample
            ? engine.query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows)).single().getLong("n")
            : source.source().estimatedRows();
    boolean everyCell = options.cells().isPresent() && expected * profiled <= MOST_CELLS_SURVEYED;
    Sample sample =
        ownSample
            ? StoredSource.sample(
                engine, Sql.query("SELECT * FROM {0}", rows), expected, columns.size())
            : source.source().sample();
    if (ownSample) {
      source.useSample(sample);
    }
    Census census =
        new Census(
            job,
            source,
            rows,
            List.copyOf(columns),
            profiled,
            sample,
            expected,
            everyCell ? Long.MAX_VALUE : ALWAYS_LISTED);
    source.verify(
        find.apply(options.by()).stream()
            .filter(column -> !column.hidden())
            .map(Column::name)
            .toList());
    return assemble(
        source, options, census, everyCell && !sample.complete() ? wholeSample(census) : sample);
  }

  private Table rowsToRead(TypedSource source, ProfileOptions options, Set<Column> columns) {
    Table raw = source.source().table();
    if (!options.narrowsRows()) {
      return raw;
    }
    Optional<Expr> where =
        options.where().map(text -> Sql.parseExpr(text, Place.startOf("--where")));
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
    raw.schema().find(Engine.ROW).ifPresent(kept::add);
    List<Expr> inner = new ArrayList<>();
    List<Expr> outer = new ArrayList<>();
    for (Column column : kept) {
      String spare = raw.schema().unused("assay_cell" + inner.size());
      inner.add(Sql.as(Sql.column(column.name()), spare));
      outer.add(Sql.as(Sql.column(spare), column.name()));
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

  private Sample wholeSample(Census census) {
    List<Expr> order =
        census.loaded.schema().find(Engine.ROW).isPresent()
            ? List.of(Sql.column(Engine.ROW))
            : List.of();
    Rows rows =
        job.engine()
            .query(
                Sql.query(
                    "SELECT {0} FROM {1} ORDER BY {2}",
                    census.plans.stream().map(plan -> Sql.as(plan.text(), plan.name())).toList(),
                    census.loaded,
                    order));
    return StoredSource.sample(rows, true);
  }

  private Study assemble(TypedSource source, ProfileOptions options, Census census, Sample sample) {
    Engine engine = job.engine();
    List<String> names = census.profiles.stream().map(ColumnProfile::name).toList();
    List<ColumnProfile> columns =
        census.profiles.stream()
            .map(
                column ->
                    PersonalData.of(
                                    column.name(),
                                    column.top().stream().map(Counted::value).toList(),
                                    names)
                                .isPresent()
                            || column.quoted().anyMatch(PersonalData::isIn)
                        ? column.markedPersonal()
                        : column)
            .toList();
    columns.forEach(column -> noteMisfits(source, column));
    Duplicates unsought =
        new Duplicates(engine, census.loaded, census.plans.subList(0, names.size()), census.rows);
    Duplicates duplicates =
        census
            .duplicates
            .map(Parallel::join)
            .orElseGet(
                () ->
                    columns.stream().anyMatch(column -> column.distinct() == census.rows)
                        ? unsought
                        : unsought.find());
    Function<String, Expr> isMissing =
        name ->
            isMissing(
                census.plans.get(names.indexOf(name)), census.evidence.get(names.indexOf(name)));
    List<ColumnProfile> keyColumns =
        options.key().isEmpty()
            ? duplicates.likelyKey(columns).stream().toList()
            : options.key().stream()
                .map(
                    name ->
                        columns.stream()
                            .filter(column -> column.name().equalsIgnoreCase(name))
                            .findFirst()
                            .orElseThrow())
                .toList();
    Optional<KeyCounts> key =
        keyColumns.isEmpty()
            ? Optional.empty()
            : Optional.of(duplicates.key(keyColumns, !options.key().isEmpty(), isMissing));
    Table table = Loader.typed(census.loaded, census.plans, source);
    int[] positions = names.stream().mapToInt(sample.columns()::indexOf).toArray();
    List<List<@Nullable String>> cells =
        names.equals(sample.columns())
            ? sample.rows()
            : sample.rows().stream()
                .map(
                    row -> {
                      List<@Nullable String> own = new ArrayList<>();
                      for (int position : positions) {
                        own.add(row.get(position));
                      }
                      return own;
                    })
                .toList();
    List<NestedField> fields =
        NestedField.of(
            engine,
            table,
            options.narrowsRows() ? List.of() : source.source().fields(),
            census.rows);
    TableFacts evidence =
        new TableFacts(
            table,
            Loader.named(census.loaded, census.plans),
            census.rows,
            census.evidence,
            cells,
            duplicates.surplus(),
            duplicates
                .copies()
                .map(copies -> Loader.typed(copies, census.plans, source))
                .orElse(null),
            key.orElse(null));
    Findings findings = new Findings(engine, evidence, options.sample().isEmpty());
    options.cells().ifPresent(file -> SuspectCells.write(job, findings, evidence, options, file));
    boolean estimated =
        !engine.can(Capability.EXACT_QUANTILES)
            && census.plans.stream().anyMatch(plan -> plan.way() == ColumnPlan.Way.VALUES);
    return new Study(
        new Profile(
            source.source().name(),
            source.source().reading().withNotices(source.notices()),
            options,
            census.rows,
            duplicates.surplus(),
            key,
            columns,
            fields,
            groups(options, census, names, isMissing),
            findings.list(),
            estimated ? List.of("the quantiles of columns with many values") : List.of()),
        source,
        table,
        evidence,
        new Explorer(engine, census, source, table, isMissing));
  }

  private void noteMisfits(TypedSource source, ColumnProfile column) {
    long misfits =
        column.kinds().entrySet().stream()
            .filter(kind -> !kind.getKey().equals(Kinds.of(column.type())))
            .mapToLong(Map.Entry::getValue)
            .sum();
    if (misfits > 0
        && !column.type().is(Kind.STRING)
        && source.declaredType(column.name()).isPresent()) {
      job.notice(
          "In column "
              + column.name()
              + ", "
              + Figures.count(misfits, "cell does", "cells do")
              + " not fit the declared "
              + column.type().kind()
              + ".");
    }
  }

  /** Whether a loaded cell is missing, by the few texts that are known to be. */
  private static Expr isMissing(ColumnPlan plan, ColumnFacts column) {
    ColumnTyping typing = column.typing();
    List<String> texts =
        typing == null
            ? List.of()
            : column.counts().keySet().stream().filter(typing::isMissing).toList();
    Expr cell = plan.keepsText() ? plan.kept() : plan.loaded();
    return Sql.expr(
        "IFNULL({0} IN ({1}), FALSE) OR {2}",
        cell,
        texts,
        Sql.and(
            plan.keepsText()
                ? List.of(Sql.expr("{0} IS NULL", cell), Sql.expr("{0} IS NULL", plan.loaded()))
                : List.of(Sql.expr("{0} IS NULL", cell))));
  }

  private List<Profile.Group> groups(
      ProfileOptions options, Census census, List<String> names, Function<String, Expr> isMissing) {
    if (options.by().isEmpty()) {
      return List.of();
    }
    List<ColumnPlan> by =
        options.by().stream()
            .map(
                name ->
                    census.plans.stream()
                        .filter(plan -> plan.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow())
            .toList();
    Rows rows =
        job.engine()
            .query(
                Sql.query(
                    "SELECT {0}, COUNT(*), {1} FROM {2} GROUP BY {0} ORDER BY {0} LIMIT {3}",
                    by.stream().map(ColumnPlan::text).toList(),
                    names.stream()
                        .map(name -> Sql.expr("COUNTIF({0})", isMissing.apply(name)))
                        .toList(),
                    census.loaded,
                    MOST_GROUPS + 1));
    if (rows.size() > MOST_GROUPS) {
      throw new AssayException(
          "There are more than 100,000 groups, which is the limit. Group by a column with fewer values.");
    }
    List<Profile.Group> groups = new ArrayList<>();
    for (Row row : rows) {
      Map<String, String> values = new LinkedHashMap<>();
      Map<String, Long> missing = new LinkedHashMap<>();
      for (int i = 0; i < by.size(); i++) {
        values.put(by.get(i).name(), Values.text(row.get(i)));
      }
      for (int i = 0; i < names.size(); i++) {
        missing.put(names.get(i), (Long) requireNonNull(row.get(by.size() + 1 + i)));
      }
      groups.add(new Profile.Group(values, (Long) requireNonNull(row.get(by.size())), missing));
    }
    return groups;
  }
}
