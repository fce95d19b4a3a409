package dev.assay.source.type;

import dev.assay.engine.Engine;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.source.SourceFile;
import dev.assay.source.StoredSource;
import dev.assay.source.type.FileByFile.Part;
import dev.assay.spelling.Clue;
import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Convention} of a source's columns, counting each column's clues at most once.
 */
final class Conventions {
  private static final int FIRST_ROWS = 500;
  private static final int FIRST_CELLS = 20_000;

  private final Source source;
  private final ReadOptions options;
  private final Supplier<Engine> engine;
  private final ClueScan scan;
  private final Map<String, Supplier<ClueCounts>> offered = new HashMap<>();
  private final List<Part> parts;
  private final Map<String, Map<String, ClueCounts>> counted = new HashMap<>();
  private @Nullable Map<String, ClueCounts> firstRows;

  Conventions(Source source, ReadOptions options, Supplier<Engine> engine) {
    this.source = source;
    this.options = options;
    this.engine = engine;
    scan = new ClueScan(options);
    boolean oneColumn = source.table().schema().columns().size() == 1;
    List<Part> files = source.textFiles().stream().map(file -> Part.of(file, oneColumn)).toList();
    parts = files.isEmpty() ? List.of(Part.table(source.name())) : files;
  }

  boolean hasManyFiles() {
    return parts.size() > 1;
  }

  /** Whether it holds a sheet, where a date whose format was lost shows as a serial number. */
  boolean hasSheets() {
    return source.textFiles().stream().anyMatch(SourceFile::sheet);
  }

  /** The days from which its files count such numbers. */
  List<DayZero> dayZeros() {
    return source.textFiles().stream().map(SourceFile::dayZero).distinct().toList();
  }

  /**
   * The mark on which the columns of a single file agree in its first rows. These are the same rows
   * whatever the sample, and they spare most files a scan.
   */
  Optional<Character> markOfFirstRows(boolean sampleOnly) {
    if (hasManyFiles()) {
      return Optional.empty();
    }
    List<Character> marks =
        firstRows(sampleOnly).values().stream()
            .flatMap(counts -> counts.sureMark().stream())
            .distinct()
            .toList();
    return marks.size() == 1 ? Optional.of(marks.get(0)) : Optional.empty();
  }

  /**
   * Judges a column on all rows, unless its first leave no doubt. Columns that are in doubt too
   * share its scan.
   */
  Convention ofAllRows(ColumnTyping column, Supplier<List<String>> alsoInDoubt) {
    Optional<Map<String, ClueCounts>> first = clearFromFirstRows(column, false);
    if (first.isPresent()) {
      return choose(column, parts, first.get(), List::of);
    }
    if (!counted.containsKey(column.name())) {
      List<String> columns = new ArrayList<>(alsoInDoubt.get());
      columns.add(column.name());
      count(columns);
    }
    List<Map<String, ClueCounts>> witnesses = new ArrayList<>();
    return choose(
        column,
        parts,
        count(List.of(column.name())).get(0),
        () -> {
          if (witnesses.isEmpty()) {
            witnesses.addAll(count(witnesses(column, false)));
          }
          return witnesses;
        });
  }

  /** Judges a column on cells that are at hand, as if they were one file. */
  Convention ofCells(ColumnTyping column, Function<String, List<@Nullable String>> cells) {
    Part part = parts.get(0);
    Function<String, Map<String, ClueCounts>> counts =
        name ->
            counted.computeIfAbsent(
                name, key -> Map.of(part.name(), scan.count(cells.apply(name))));
    return choose(
        column,
        List.of(part),
        clearFromFirstRows(column, true).orElseGet(() -> counts.apply(column.name())),
        () -> witnesses(column, true).stream().map(counts).toList());
  }

  private Optional<Map<String, ClueCounts>> clearFromFirstRows(
      ColumnTyping column, boolean sampleOnly) {
    if (hasManyFiles()) {
      return Optional.empty();
    }
    ClueCounts first = firstRows(sampleOnly).getOrDefault(column.name(), ClueCounts.EMPTY);
    boolean clear =
        column.questions().areAboutNumbers() ? first.hasClearMark() : first.hasClearDates();
    return clear ? Optional.of(Map.of(parts.get(0).name(), first)) : Optional.empty();
  }

  /** Each row's file, over the source's own table. */
  Expr file() {
    return hasManyFiles()
        ? Sql.column(
            source.table().schema().all().stream()
                .filter(Column::hidden)
                .findFirst()
                .orElseThrow()
                .name())
        : Sql.literal(parts.get(0).name());
  }

  private Convention choose(
      ColumnTyping column,
      List<Part> files,
      Map<String, ClueCounts> own,
      Supplier<List<Map<String, ClueCounts>>> all) {
    FileByFile choice = new FileByFile(column.name(), files, own, all);
    if (column.questions().areAboutNumbers()) {
      return choice.marks(column.questions().fileMark());
    }
    Convention dates = choice.orders(options.dateOrder());
    List<ClueCounts.Group> groups =
        own.values().stream().flatMap(counts -> counts.groups().stream()).toList();
    return hasSheets() || new ClueCounts(groups).isMostlyNumbers() ? dates.withSerials() : dates;
  }

  /**
   * The columns that start out blank or with this column's kind of value, and so may speak for it.
   */
  private List<String> witnesses(ColumnTyping column, boolean sampleOnly) {
    Predicate<ClueCounts> alike =
        column.questions().areAboutNumbers()
            ? counts ->
                hasManyFiles() || counts.isMostlyNumbers() || counts.markOfSignedCells().isPresent()
            : counts -> counts.count(Clue.DATE_NEEDING_ORDER) + counts.count(Clue.ISO_DATE) > 0;
    return firstRows(sampleOnly).entrySet().stream()
        .filter(first -> first.getValue().groups().isEmpty() || alike.test(first.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * The clues in the first rows of each column. One declared STRING has none, whatever it shows.
   */
  private Map<String, ClueCounts> firstRows(boolean sampleOnly) {
    if (firstRows == null) {
      List<String> names =
          source.table().schema().names().stream()
              .filter(
                  name ->
                      source.isText(name)
                          && Inference.declaredType(options, name)
                              .filter(Type.STRING::equals)
                              .isEmpty())
              .toList();
      Map<String, ClueCounts> counts = new LinkedHashMap<>();
      if (!names.isEmpty()) {
        int wanted = Math.max(10, Math.min(FIRST_ROWS, FIRST_CELLS / names.size()));
        Sample rows =
            sampleOnly || source.sample().complete() ? source.sample() : readFirst(names, wanted);
        names.forEach(
            name ->
                counts.put(
                    name,
                    scan.count(rows.cells(name).subList(0, Math.min(wanted, rows.rows().size())))));
      }
      firstRows = counts;
    }
    return firstRows;
  }

  private Sample readFirst(List<String> names, long rows) {
    Optional<Sample> fed =
        source
            .feed(names)
            .flatMap(feed -> feed.firstRows((int) rows))
            .map(first -> new Sample(source.table().schema().names(), first, false));
    if (fed.isPresent()) {
      return fed.get();
    }
    Table table = source.table();
    List<Expr> order = table.schema().has(Symbol.ROW) ? List.of(Symbol.ROW.column()) : List.of();
    return StoredSource.sample(
        engine
            .get()
            .query(
                Sql.query(
                    "SELECT {0} FROM {1} ORDER BY {2} LIMIT {3}",
                    Sql.columns(names), table, order, rows)),
        false);
  }

  /** Takes every different cell of a column, which spares a source of one file its scan. */
  void offer(String column, Collection<String> cells, ToLongFunction<String> rows) {
    if (!hasManyFiles()) {
      offered.put(column, () -> scan.count(cells, rows));
    }
  }

  private List<Map<String, ClueCounts>> count(Collection<String> columns) {
    for (String name : columns) {
      Supplier<ClueCounts> atHand = offered.get(name);
      if (atHand != null) {
        counted.computeIfAbsent(name, key -> Map.of(parts.get(0).name(), atHand.get()));
      }
    }
    List<String> fresh =
        columns.stream().distinct().filter(name -> !counted.containsKey(name)).toList();
    List<Map<String, ClueCounts>> counts =
        scan.count(
            engine.get(),
            source.table(),
            file(),
            fresh.stream().map(name -> Inference.written(source, name)).toList());
    for (int i = 0; i < fresh.size(); i++) {
      counted.put(fresh.get(i), counts.get(i));
    }
    return columns.stream().map(name -> counted.getOrDefault(name, Map.of())).toList();
  }
}
