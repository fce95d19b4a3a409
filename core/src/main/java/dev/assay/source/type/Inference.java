package dev.assay.source.type;

import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The judgement of each column of a source: proposed by the sample when it is first asked for, and
 * revised by the cells that surprise it. Columns go by their stored names.
 */
final class Inference {
  private static final int SURPRISES_PER_PASS = 1000;

  private static final double CELLS_WEIGHED = 4000;

  private final Source source;
  private final ReadOptions options;
  private final Supplier<Engine> engine;
  private final Map<String, ColumnTyping> proposals = new LinkedHashMap<>();

  private final Set<String> verified = new HashSet<>();
  private final Set<String> ofBothMarks = new HashSet<>();
  private @Nullable Sample ownSample;
  private @Nullable Conventions conventions;

  Inference(Source source, ReadOptions options, Supplier<Engine> engine) {
    this.source = source;
    this.options = options;
    this.engine = engine;
  }

  static Optional<Type> declaredType(ReadOptions options, String column) {
    for (Map.Entry<String, Type> declared : options.types().entrySet()) {
      if (declared.getKey().equalsIgnoreCase(column)) {
        return Optional.of(declared.getValue());
      }
    }
    return Optional.empty();
  }

  /** A column's cells as text, over the source's own table. */
  static Expr written(Source source, String column) {
    Column stored = source.table().schema().require(column, null);
    Expr cell = Sql.column(stored.name());
    return stored.type().equals(Type.STRING) ? cell : Sql.expr("CAST({0} AS STRING)", cell);
  }

  /** The cells that a column's judgement is about: as written, unless its files differ. */
  synchronized Expr readable(String name) {
    Expr cell = written(source, name);
    return proposal(name)
        .respelling()
        .map(
            respelling ->
                respelling.apply(cell, conventions().file(), options.missing().orElse(List.of())))
        .orElse(cell);
  }

  synchronized void useSample(Sample rows) {
    ownSample = rows;
  }

  /**
   * The judgement from the cells seen so far. A doubt about mark or order is settled on all rows.
   */
  synchronized ColumnTyping proposal(String name) {
    ColumnTyping typing = informed(peek(name));
    if (typing.needsConvention()) {
      typing = settled(typing);
    }
    proposals.put(name, typing);
    return typing;
  }

  /**
   * Whether the cells seen keep a column text whichever mark it has, as 2.5 beside 2,70 does in one
   * file. Reading it then needs no scan to choose one.
   */
  synchronized boolean isTextWithEitherMark(String name) {
    if (!ofBothMarks.contains(name) && !proposals.containsKey(name)) {
      ColumnTyping typing = peek(name);
      if (!typing.needsConvention()) {
        proposals.put(name, typing);
      } else if (!hasManyFiles() && typing.isTextWithEitherMark()) {
        ofBothMarks.add(name);
      }
    }
    return ofBothMarks.contains(name);
  }

  /** The judgement, verified first if the sample leaves open what no guard can check. */
  synchronized ColumnTyping typing(String name) {
    if (!isVerified(name) && isUnsure(proposal(name))) {
      List<String> open = new ArrayList<>(List.of(name));
      open.addAll(
          columnsOfText().stream()
              .filter(other -> source.isText(other) && isUnsure(peek(other)))
              .toList());
      verify(open);
    }
    return proposal(name);
  }

  void prepare(List<String> names) {
    Parallel.map(names.stream().map(this::judging).toList(), Supplier::get).forEach(this::assume);
    names.forEach(this::proposal);
  }

  private synchronized Supplier<ColumnTyping> judging(String name) {
    ColumnTyping known = proposals.get(name);
    return known == null ? ofSample(name) : () -> known;
  }

  private synchronized void assume(ColumnTyping typing) {
    proposals.putIfAbsent(typing.name(), typing);
  }

  /** Different columns can learn side by side. */
  void learn(String name, Collection<String> cells) {
    ColumnTyping revised = proposal(name).with(cells);
    synchronized (this) {
      proposals.put(name, revised);
    }
  }

  void weigh(String name, Collection<String> cells, ToLongFunction<String> rows) {
    ColumnTyping typing = proposal(name);
    if (typing.isMixed()) {
      double share =
          Math.min(1, CELLS_WEIGHED / cells.stream().mapToDouble(rows::applyAsLong).sum());
      List<String> weighed = new ArrayList<>();
      cells.forEach(
          cell ->
              weighed.addAll(
                  Collections.nCopies(
                      (int) Math.ceil((double) rows.applyAsLong(cell) * share), cell)));
      ColumnTyping revised = typing.of(weighed);
      synchronized (this) {
        proposals.put(name, revised);
      }
    }
  }

  synchronized void offer(String name, Collection<String> cells, ToLongFunction<String> rows) {
    conventions().offer(name, cells, rows);
  }

  synchronized void confirm(String name) {
    verified.add(name);
  }

  synchronized boolean isVerified(String name) {
    return verified.contains(name)
        || (source.isText(name) && source.sample().complete() && !isRespelled(name));
  }

  synchronized boolean isRespelled(String name) {
    ColumnTyping known = proposals.get(name);
    return known != null && known.respelling().isPresent();
  }

  synchronized boolean hasManyFiles() {
    return conventions().hasManyFiles();
  }

  synchronized List<String> judged() {
    return List.copyOf(proposals.keySet());
  }

  /** Holds these columns' judgements against all rows, usually in one pass, and revises them. */
  synchronized void verify(Collection<String> names) {
    revise(names, false);
  }

  /**
   * Revises these columns' judgements by the first cells that surprise them, as if the sample had
   * held those. The rows that were not reached are left to the guards of the next scan.
   */
  synchronized void learnFromFirstSurprises(Collection<String> names) {
    revise(names, true);
  }

  private void revise(Collection<String> names, boolean once) {
    Set<String> pending = new LinkedHashSet<>(names);
    pending.removeIf(name -> !source.isText(name) && !proposals.containsKey(name));
    pending.forEach(this::proposal);
    pending.removeIf(this::isVerified);
    Set<String> asked = new HashSet<>(pending);
    Set<List<Object>> learned = new HashSet<>();
    pending.removeIf(name -> !proposal(name).canBeSurprised());
    while (!pending.isEmpty()) {
      Rows surprises = surprises(pending);
      for (String name : List.copyOf(pending)) {
        List<String> cells = filledCells(surprises, name);
        if (!cells.isEmpty()) {
          if (!learned.add(List.of(name, isRespelled(name), Collections.min(cells)))) {
            // The same cell surprised twice, so no spelling holds it: only text is sure to.
            proposals.put(name, proposal(name).asText());
          }
          learn(name, cells);
        } else if (surprises.size() < SURPRISES_PER_PASS) {
          pending.remove(name);
        }
      }
      pending.removeIf(name -> !proposal(name).canBeSurprised());
      if (once) {
        asked.removeAll(pending);
        break;
      }
    }
    verified.addAll(asked);
  }

  /** A column's cells in the sample. */
  synchronized List<@Nullable String> sampled(String name) {
    Sample sample = ownSample == null || source.isText(name) ? source.sample() : ownSample;
    return sample.columns().contains(name) ? sample.cells(name) : List.of();
  }

  private static boolean isUnsure(ColumnTyping typing) {
    return typing.isOpen() || typing.hasNoValues();
  }

  /** The judgement so far, without making the column one of those judged. */
  private ColumnTyping peek(String name) {
    return judging(name).get();
  }

  private Supplier<ColumnTyping> ofSample(String name) {
    List<@Nullable String> cells = sampled(name);
    Conventions files = conventions();
    return () ->
        ColumnTyping.of(
            name, cells, options, files.hasManyFiles(), files.hasSheets(), files.dayZeros());
  }

  /** The judgement with its file's mark, where that is known and would help. */
  private ColumnTyping informed(ColumnTyping typing) {
    return typing.needsConvention() && typing.questions().wantFileMark()
        ? conventions()
            .markOfFirstRows(verified.contains(typing.name()))
            .map(typing::inFileWith)
            .orElse(typing)
        : typing;
  }

  private ColumnTyping settled(ColumnTyping typing) {
    String name = typing.name();
    boolean atHand = verified.contains(name) || (isVerified(name) && !conventions().hasManyFiles());
    Convention convention =
        atHand
            ? conventions().ofCells(typing, this::sampled)
            : conventions()
                .ofAllRows(
                    typing,
                    () ->
                        columnsOfText().stream()
                            .filter(other -> informed(peek(other)).needsConvention())
                            .toList());
    if (convention.respelling().isEmpty()) {
      return typing.following(convention);
    }
    // What was seen of the cells as written says nothing about them as they are now read.
    proposals.put(name, typing.following(convention, List.of()));
    Rows rows =
        engine
            .get()
            .query(
                Sql.query(
                    "SELECT {0} AS cell FROM {1} AS cells WHERE {2} IS NOT NULL LIMIT {3}",
                    readable(name),
                    source.table(),
                    written(source, name),
                    (long) SURPRISES_PER_PASS));
    return typing.following(convention, filledCells(rows, "cell"));
  }

  private Rows surprises(Collection<String> names) {
    List<Object> items = new ArrayList<>();
    List<Expr> conditions = new ArrayList<>();
    for (String name : names) {
      Expr surprising = proposal(name).surprises(readable(name));
      conditions.add(surprising);
      items.add(Sql.as(Sql.expr("IF({0}, {1}, NULL)", surprising, readable(name)), name));
    }
    return engine
        .get()
        .query(
            Sql.query(
                "SELECT {0} FROM {1} AS cells WHERE {2} LIMIT {3}",
                items, source.table(), Sql.or(conditions), (long) SURPRISES_PER_PASS));
  }

  private static List<String> filledCells(Rows rows, String column) {
    List<String> cells = new ArrayList<>();
    for (Row row : rows) {
      String cell = row.getString(column);
      if (cell != null) {
        cells.add(cell);
      }
    }
    return cells;
  }

  private List<String> columnsOfText() {
    return source.table().schema().columns().stream()
        .filter(column -> column.type().equals(Type.STRING))
        .map(Column::name)
        .toList();
  }

  private Conventions conventions() {
    if (conventions == null) {
      conventions = new Conventions(source, options, engine);
    }
    return conventions;
  }
}
