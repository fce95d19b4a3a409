package dev.assay.source.type;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TextSpelling;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A source with a type for each column. The sample proposes the types, and guards inside the real
 * scan hold every row to them, so work on it must be ready to run again.
 */
public final class TypedSource {
  private static final int SURPRISES_PER_PASS = 1000;

  private final Source source;
  private final Supplier<Engine> engine;
  private final Map<String, ColumnTyping> proposals = new LinkedHashMap<>();
  private final Set<String> verified = new HashSet<>();
  private Set<String> keptAsText = Set.of();
  private Map<String, Type> assumed = Map.of();
  private @Nullable Sample ownSample;
  private boolean fenced;

  private final ReadOptions options;

  public TypedSource(Source source, ReadOptions given, Supplier<Engine> engine) {
    options = source.options().decimal().map(given::orDecimal).orElse(given);
    this.source = source;
    this.engine = engine;
    Schema schema = source.table().schema();
    for (String name : options.types().keySet()) {
      if (schema.find(name).isEmpty()) {
        throw new AssayException(
            "The types option names column "
                + name
                + ", which "
                + source.name()
                + " lacks."
                + Names.didYouMean(name, schema.names()));
      }
    }
  }

  /** Judges stored text by these rows, which spares the source a query of its own. */
  public synchronized void useSample(Sample rows) {
    ownSample = rows;
  }

  /**
   * Keeps filters behind the guards from now on, so that a plain scan holds every row to its types.
   */
  public void fence() {
    fenced = true;
  }

  /** The zone in which the source's people count days, if one was given. */
  public Optional<ZoneId> zone() {
    return options.timezone();
  }

  public Source source() {
    return source;
  }

  /** The typed rows. A cell that does not fit a declared type stops the query, naming the cell. */
  public Table table() {
    Table raw = source.table();
    List<Object> items = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    boolean converts = false;
    for (Column column : raw.schema().all()) {
      String name = column.name();
      Expr value = column.hidden() ? Sql.column(name) : strictValue(name);
      if (fenced) {
        value =
            Guard.fence(
                value,
                column.hidden() ? column.type() : type(name),
                column.type().is(Kind.STRING)
                    ? Sql.column(name)
                    : Sql.expr("IF({0} IS NULL, '', 'x')", Sql.column(name)));
      }
      converts |= !value.equals(Sql.column(name));
      items.add(Sql.as(value, name));
      columns.add(column.hidden() ? column : new Column(name, type(name), false));
    }
    return converts
        ? new Table(
            source.name(),
            new Schema(columns),
            new Table.View(Sql.query("SELECT {0} FROM {1} AS cells", items, raw)))
        : raw;
  }

  /** The type that queries see: declared, else inferred, else stored. */
  public Type type(String column) {
    return spelling(column).map(Spelling::type).orElseGet(() -> stored(column).type());
  }

  /**
   * A column's typed value, as an expression over the source's own table. It is NULL for a cell
   * that does not fit a declared type: see {@link #misfit}.
   */
  public Expr value(String column) {
    Optional<Spelling> found = spelling(column);
    Expr cell = cell(column);
    if (found.isEmpty()) {
      return Sql.column(column);
    }
    Spelling spelling = found.get();
    ColumnTyping typing = proposal(column);
    boolean inferred =
        declaredType(column).isEmpty() ? !keptAsText.contains(column) : isExpectedToFit(column);
    Expr value =
        inferred && isVerified(column) ? spelling.convertVerified(cell) : spelling.convert(cell);
    List<String> missing = options.missing().orElse(List.of());
    if (!missing.isEmpty()) {
      value = Sql.expr("IF(TRIM({0}) IN ({1}), NULL, {2})", cell, missing, value);
    }
    boolean proposed = spelling != TextSpelling.AS_WRITTEN || typing.isBlank();
    if (!inferred || isVerified(column) || !proposed) {
      return value;
    }
    return typing.isBlank()
        ? Sql.expr("IF({0}, {1}, {2})", typing.isNull(cell), value, Guard.stop())
        : Guard.orStop(value, spelling.type(), typing.isNull(cell));
  }

  /** The same value as an analyst would write it, for SQL that is printed. */
  public Expr plainValue(String column) {
    Optional<Spelling> found = spelling(column);
    Expr cell = cell(column);
    List<String> missing = options.missing().orElse(List.of());
    if (declaredType(column).isPresent()
        && found.isPresent()
        && found.get() != TextSpelling.AS_WRITTEN) {
      ColumnTyping typing = proposal(column);
      missing =
          source.sample().cells(stored(column).name()).stream()
              .filter(text -> text != null && typing.isMissing(text))
              .map(Cells::trim)
              .distinct()
              .toList();
    }
    if (!missing.isEmpty()) {
      cell = Sql.expr("IF(TRIM({0}) IN ({1}), NULL, {0})", cell, missing);
    }
    if (found.isEmpty() || found.get() == TextSpelling.AS_WRITTEN) {
      return found.isEmpty() ? Sql.column(column) : cell;
    }
    boolean padded =
        source.sample().cells(stored(column).name()).stream()
            .anyMatch(text -> text != null && !text.equals(Cells.trim(text)));
    return found.get().plain(padded ? Sql.expr("NULLIF(TRIM({0}), '')", cell) : cell);
  }

  /** For a column with a declared type, whether a cell is neither missing nor of that type. */
  public Optional<Expr> misfit(String column) {
    if (declaredType(column).isEmpty() || spelling(column).isEmpty()) {
      return Optional.empty();
    }
    if (isExpectedToFit(column) || type(column).equals(Type.STRING)) {
      return Optional.of(Sql.FALSE);
    }
    Expr missing = typing(column).isMissing(cell(column));
    return Optional.of(Sql.expr("{0} IS NULL AND NOT {1}", value(column), missing));
  }

  /** How most cells of a text column spell a type, where a plain cast would not read them. */
  public Optional<Spelling> localSpelling(String column, Type type) {
    if (!source.isText(column)) {
      return Optional.empty();
    }
    return proposal(column)
        .mainSpelling()
        .filter(main -> main.type().isNumber() ? type.isNumber() : main.type().is(type.kind()))
        .map(main -> type.isNumber() ? proposal(column).spellingFor(type) : main)
        .filter(
            spelling ->
                source.sample().cells(stored(column).name()).stream()
                    .anyMatch(
                        cell ->
                            cell != null && spelling.read(cell).isPresent() && !casts(cell, type)));
  }

  private static boolean casts(String cell, Type type) {
    try {
      Conversions.cast(Cells.trim(cell), type.isNumber() ? Kind.FLOAT64 : type.kind());
      return true;
    } catch (ValueException e) {
      return false;
    }
  }

  /** A column's cells as text, over the source's own table. */
  public Expr cell(String column) {
    Column stored = stored(column);
    Expr cell = Sql.column(stored.name());
    return stored.type().equals(Type.STRING) ? cell : Sql.expr("CAST({0} AS STRING)", cell);
  }

  /** The judgement of a column. What the sample leaves open is first settled on all rows. */
  public synchronized ColumnTyping typing(String column) {
    String name = stored(column).name();
    if (!isVerified(name) && (proposal(name).isOpen() || proposal(name).hasNoValues())) {
      boolean needsFile = proposal(name).markIsOpen();
      List<String> open = new ArrayList<>(List.of(name));
      for (String other : textColumns()) {
        if (needsFile || proposal(other).isOpen() || proposal(other).hasNoValues()) {
          open.add(other);
        }
      }
      verify(open);
    }
    return proposal(name);
  }

  /** The judgement of a column from the cells seen so far, for callers that check it themselves. */
  public synchronized ColumnTyping proposal(String column) {
    String name = stored(column).name();
    ColumnTyping own = ownProposal(name);
    if (!own.markIsOpen()) {
      return own;
    }
    Set<Character> marks = new HashSet<>();
    for (String other : textColumns()) {
      ownProposal(other).decimalMark().ifPresent(marks::add);
    }
    ColumnTyping informed =
        own.withFileMark(marks.size() == 1 ? marks.stream().findFirst() : Optional.empty());
    proposals.put(name, informed);
    return informed;
  }

  /** Revises a column's judgement with cells that surprised it. */
  public synchronized void learn(String column, Collection<String> cells) {
    String name = stored(column).name();
    proposals.put(name, proposal(name).with(cells));
  }

  /** Records that the caller has seen no row surprise the column's current judgement. */
  public synchronized void confirm(String column) {
    verified.add(stored(column).name());
  }

  /** Holds these columns' judgements against all rows, usually in one pass, and revises them. */
  public synchronized void verify(Collection<String> columns) {
    Set<String> pending = new LinkedHashSet<>();
    for (String column : columns) {
      String name = stored(column).name();
      if (!isVerified(name) && (source.isText(name) || proposals.containsKey(name))) {
        pending.add(name);
      }
    }
    Set<String> asked = Set.copyOf(pending);
    Set<List<String>> learned = new HashSet<>();
    pending.removeIf(name -> !proposal(name).canBeSurprised());
    while (!pending.isEmpty()) {
      Rows surprises = surprises(pending);
      for (String name : List.copyOf(pending)) {
        List<String> cells = new ArrayList<>();
        for (Row row : surprises) {
          String cell = row.getString(name);
          if (cell != null && !cells.contains(cell)) {
            cells.add(cell);
          }
        }
        if (cells.isEmpty() && surprises.size() < SURPRISES_PER_PASS) {
          pending.remove(name);
        } else if (!cells.isEmpty()) {
          if (!learned.add(List.of(name, cells.stream().sorted().findFirst().orElseThrow()))) {
            // The same cell surprised twice, so no spelling holds it: only text is sure to.
            proposals.put(name, proposal(name).asText());
          }
          learn(name, cells);
        }
      }
      pending.removeIf(name -> !proposal(name).canBeSurprised());
    }
    verified.addAll(asked);
  }

  /** What the user should know about how the columns judged so far were read. */
  public synchronized List<String> notices() {
    List<String> notices = new ArrayList<>();
    for (String column : List.copyOf(proposals.keySet())) {
      boolean asText =
          keptAsText.contains(column) || Type.STRING.equals(declaredType(column).orElse(null));
      if (source.isText(column) && !asText) {
        proposal(column).notice().ifPresent(notices::add);
      }
    }
    return notices;
  }

  /** The type that the {@code types} option gives a column. */
  public Optional<Type> declaredType(String column) {
    for (Map.Entry<String, Type> declared : options.types().entrySet()) {
      if (declared.getKey().equalsIgnoreCase(column)) {
        return Optional.of(declared.getValue());
      }
    }
    return Optional.empty();
  }

  /** Whether a column has a type other than STRING only because its cells look like one. */
  public boolean isInferred(String column) {
    return source.table().schema().find(column).isPresent()
        && source.isText(stored(column).name())
        && declaredType(column).isEmpty()
        && !type(column).equals(Type.STRING);
  }

  /** Whether a failure is that of a guard. */
  public static boolean isGuardFailure(Throwable failure) {
    return Guard.stopped(failure);
  }

  /**
   * Of these columns, reads those marked STRING as they were written, and gives the others their
   * type if they are empty.
   */
  public synchronized void readAs(Map<String, Type> columns) {
    assumed =
        columns.keySet().stream()
            .filter(source::isText)
            .collect(
                Collectors.toMap(
                    name -> stored(name).name(), columns::get, (first, second) -> first));
    keptAsText =
        assumed.entrySet().stream()
            .filter(column -> column.getValue().is(Kind.STRING))
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
  }

  /** Whether no row has a cell in a column of text, which then fits any type. */
  public boolean isEmpty(String column) {
    return source.isText(column) && declaredType(column).isEmpty() && typing(column).isBlank();
  }

  /** Verifies every column judged so far, and says whether any was still unverified. */
  public synchronized boolean verifyAll() {
    List<String> open = proposals.keySet().stream().filter(name -> !isVerified(name)).toList();
    verify(open);
    return !open.isEmpty();
  }

  public synchronized boolean isVerified(String column) {
    return verified.contains(column) || (source.isText(column) && source.sample().complete());
  }

  /**
   * Whether the sample is all of the declared type. The column is then read as cheaply as an
   * inferred one, until a guard says otherwise.
   */
  private boolean isExpectedToFit(String column) {
    return source.isText(column)
        && !isVerified(column)
        && !proposal(column).isOpen()
        && declaredType(column)
            .filter(
                type -> !type.is(Kind.STRING) && type.is(proposal(column).spelling().type().kind()))
            .isPresent();
  }

  private Expr strictValue(String column) {
    Expr value = value(column);
    if (misfit(column).orElse(Sql.FALSE).equals(Sql.FALSE)) {
      return value;
    }
    Expr cell = cell(column);
    // The other rows may show a spelling that the sample lacks.
    if (!isVerified(column)) {
      return Guard.orStop(value, type(column), typing(column).isMissing(cell));
    }
    return Sql.expr(
        "COALESCE({1}, IF({2}, {0}, ERROR(CONCAT({3}, {4}, {5}))))",
        Sql.nullOf(type(column)),
        value,
        typing(column).isMissing(cell),
        "In " + source.name() + ", column " + column + " holds '",
        cell,
        "', which is not the declared " + type(column) + ". Declare it STRING, and use SAFE_CAST.");
  }

  /** How a column's text is converted; empty when the stored value is used as it is. */
  private synchronized Optional<Spelling> spelling(String column) {
    Column stored = stored(column);
    Optional<Type> declared = declaredType(column);
    if (declared.isPresent()) {
      boolean alreadySo =
          !source.isText(stored.name()) && stored.type().kind() == declared.get().kind();
      if (alreadySo) {
        return Optional.empty();
      }
      if (declared.get().is(Kind.STRING)) {
        return Optional.of(TextSpelling.AS_WRITTEN);
      }
      return Optional.of(
          isExpectedToFit(column)
              ? proposal(column).spelling()
              : typing(column).spellingFor(declared.get()));
    }
    if (!source.isText(stored.name())) {
      return Optional.empty();
    }
    if (keptAsText.contains(stored.name())) {
      return Optional.of(TextSpelling.AS_WRITTEN);
    }
    if (assumed.containsKey(stored.name()) && isEmpty(column)) {
      return Optional.of(proposal(column).spellingFor(assumed.get(stored.name())));
    }
    return Optional.of((proposal(column).isOpen() ? typing(column) : proposal(column)).spelling());
  }

  private Rows surprises(Collection<String> columns) {
    List<Object> items = new ArrayList<>();
    List<Expr> conditions = new ArrayList<>();
    for (String name : columns) {
      Expr surprising = proposal(name).surprises(cell(name));
      conditions.add(surprising);
      items.add(Sql.as(Sql.expr("IF({0}, {1}, NULL)", surprising, cell(name)), name));
    }
    return engine
        .get()
        .query(
            Sql.query(
                "SELECT {0} FROM {1} AS cells WHERE {2} LIMIT {3}",
                items, source.table(), Sql.or(conditions), (long) SURPRISES_PER_PASS));
  }

  private ColumnTyping ownProposal(String name) {
    ColumnTyping known = proposals.get(name);
    if (known == null) {
      Sample sample = ownSample == null || source.isText(name) ? source.sample() : ownSample;
      List<@Nullable String> cells =
          sample.columns().contains(name) ? sample.cells(name) : List.of();
      known = ColumnTyping.of(name, cells, options);
      proposals.put(name, known);
    }
    return known;
  }

  private List<String> textColumns() {
    return source.table().schema().names().stream().filter(source::isText).toList();
  }

  private Column stored(String column) {
    return Objects.requireNonNull(source.table().schema().find(column).orElse(null), column);
  }
}
