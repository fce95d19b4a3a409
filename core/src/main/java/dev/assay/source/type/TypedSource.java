package dev.assay.source.type;

import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.report.Text;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.spelling.Spelling;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * A source with a type for each column. The sample proposes the types, and guards inside the real
 * scan hold every row to them, so work on it must be ready to run again.
 */
public final class TypedSource {

  private final Source source;
  private final Supplier<Engine> engine;
  private final Inference inference;
  private boolean fenced;

  /** Whether {@link #inOneSpelling} is waiting to start its work again. */
  private boolean restarts;

  /** The columns that {@link #source} itself has respelled. */
  private final Set<String> respelled;

  private final ReadOptions options;

  public TypedSource(Source source, ReadOptions given, Supplier<Engine> engine) {
    options = source.options().decimal().map(given::orDecimal).orElse(given);
    this.source = source;
    this.engine = engine;
    inference = new Inference(source, options, engine);
    respelled = Set.of();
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

  private TypedSource(TypedSource written, Map<String, Expr> cells) {
    source =
        cells.isEmpty()
            ? written.source
            : RespelledSource.of(written.source, cells, written.engine());
    options = written.options;
    engine = written.engine;
    inference = written.inference;
    respelled = cells.keySet();
    restarts = true;
  }

  /**
   * Does work that reads cells without knowing their file. It is given these rows with the columns
   * whose files differ rewritten in one spelling, and starts again if another turns out to.
   */
  public <T> T inOneSpelling(Function<TypedSource, T> work) {
    while (inference.hasManyFiles()) {
      Map<String, Expr> cells = new HashMap<>();
      inference.judged().stream()
          .filter(this::differsByFile)
          .forEach(name -> cells.put(name, readable(name)));
      inference.verify(cells.keySet());
      TypedSource uniform = new TypedSource(this, cells);
      try {
        return work.apply(uniform);
      } catch (FilesDiffer expected) {
        // The column is known now, and is rewritten in the next round.
      } finally {
        uniform.restarts = false;
      }
    }
    return work.apply(this);
  }

  private static final class FilesDiffer extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Judges stored text by these rows, which spares the source a query of its own. */
  public void useSample(Sample rows) {
    inference.useSample(rows);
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

  /**
   * The typed rows. A cell that does not fit a declared type stops the query, naming the cell. No
   * column is judged until a query uses it.
   */
  public Table table() {
    Table raw = source.table();
    Schema stored = raw.schema();
    boolean fences = fenced;
    if (!fences
        && stored.names().stream().noneMatch(source::isText)
        && options.types().keySet().stream().allMatch(name -> spelling(name).isEmpty())) {
      return raw;
    }
    return new Table(
        source.name(),
        stored.retyped(i -> stored.isHidden(i) ? stored.all().get(i) : column(stored.name(i))),
        Table.View.perColumn(raw, i -> values().tableValue(stored.all().get(i), fences)));
  }

  /** A column as queries see it. */
  public Column column(String name) {
    return new Column(stored(name).name(), type(name), false, spellings().typingOf(name));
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
    return values().withText(column, values().converted(column), text -> text);
  }

  /** The same value as an analyst would write it, for SQL that is printed. */
  public Expr plainValue(String column) {
    return values().withText(column, new PlainReading(this, options, column).value(), text -> text);
  }

  /** For a column with a declared type, whether a cell is neither missing nor of that type. */
  public Optional<Expr> misfit(String column) {
    return values().misfit(column);
  }

  /** How most cells of a text column spell a type, where a plain cast would not read them. */
  public Optional<Spelling> localSpelling(String column, Type type) {
    return new PlainReading(this, options, column).localSpelling(type);
  }

  /** A column's cells as text, over the source's own table. */
  public Expr cell(String column) {
    return Inference.written(source, column);
  }

  /** The judgement of a column. What the sample leaves open is first settled on all rows. */
  public ColumnTyping typing(String column) {
    return ofWrittenCells(settled(column));
  }

  /** The judgement of a column from the cells seen so far, for callers that check it themselves. */
  public ColumnTyping proposal(String column) {
    return ofWrittenCells(judged(column));
  }

  /** Judges these columns by the sample, side by side. */
  public void prepare(List<String> columns) {
    inference.prepare(columns.stream().map(column -> stored(column).name()).toList());
  }

  /** Revises a column's judgement with cells that surprised it. */
  public void learn(String column, Collection<String> cells) {
    if (!differsByFile(column)) {
      inference.learn(stored(column).name(), cells);
    }
  }

  /**
   * Judges a column of mixed cells by the rows of each different one, and no longer by a sample.
   */
  public void weigh(String column, Collection<String> cells, ToLongFunction<String> rows) {
    if (!differsByFile(column)) {
      inference.weigh(stored(column).name(), cells, rows);
    }
  }

  /** Offers every different cell of a column with its rows, so that a doubt needs no scan. */
  public void offer(String column, Collection<String> cells, ToLongFunction<String> rows) {
    inference.offer(stored(column).name(), cells, rows);
  }

  /** Records that the caller has seen no row surprise the column's current judgement. */
  public void confirm(String column) {
    inference.confirm(stored(column).name());
  }

  /** Holds these columns' judgements against all rows, usually in one pass, and revises them. */
  public void verify(Collection<String> columns) {
    inference.verify(columns.stream().map(column -> stored(column).name()).toList());
  }

  /** What the user should know about how the columns judged so far were read. */
  public synchronized List<String> notices() {
    List<String> notices = new ArrayList<>();
    for (String column : inference.judged()) {
      boolean asText = Type.STRING.equals(declaredType(column).orElse(null));
      if (source.isText(column) && !asText) {
        judged(column).notes().notice().map(Text::toString).ifPresent(notices::add);
      }
    }
    return notices;
  }

  /** The type that the {@code types} option gives a column. */
  public Optional<Type> declaredType(String column) {
    return Inference.declaredType(options, column);
  }

  /** Whether a column has a type other than STRING only because its cells look like one. */
  public boolean isInferred(String column) {
    return source.table().schema().find(column).isPresent()
        && source.isText(stored(column).name())
        && declaredType(column).isEmpty()
        && !type(column).equals(Type.STRING);
  }

  /** Verifies every column judged so far, and says whether any was still unverified. */
  public boolean verifyAll() {
    List<String> open = unverified();
    verify(open);
    return !open.isEmpty();
  }

  /**
   * Like {@link #verifyAll}, but it may leave the later rows to the guards, which spares a pass.
   */
  public boolean learnFromFirstSurprises() {
    List<String> open = unverified();
    inference.learnFromFirstSurprises(open);
    return !open.isEmpty();
  }

  private List<String> unverified() {
    return inference.judged().stream().filter(name -> !isVerified(name)).toList();
  }

  public boolean isVerified(String column) {
    return inference.isVerified(column);
  }

  Engine engine() {
    return engine.get();
  }

  Spelling inferredSpelling(String column) {
    return judged(column).spelling();
  }

  /** The cells that a column's spelling reads: as written, unless its files differ. */
  Expr readable(String column) {
    return differsByFile(column) ? inference.readable(stored(column).name()) : cell(column);
  }

  boolean differsByFile(String column) {
    String name = stored(column).name();
    return inference.isRespelled(name) && !respelled.contains(name);
  }

  /**
   * Callers apply a judgement to the cells as written, and none fits those where the files differ.
   */
  private ColumnTyping ofWrittenCells(ColumnTyping typing) {
    if (!differsByFile(typing.name())) {
      return typing;
    }
    if (restarts) {
      throw new FilesDiffer();
    }
    return typing.following(
        Convention.inDoubt(
            Text.format(
                "The files of {} write column {} in different ways", source.name(), typing.name()),
            "Give its type with the types option, and each file is read its own way."));
  }

  ColumnTyping judged(String column) {
    return inference.proposal(stored(column).name());
  }

  ColumnTyping settled(String column) {
    return inference.typing(stored(column).name());
  }

  synchronized Optional<Spelling> spelling(String column) {
    return spellings().of(column);
  }

  SpellingChoice spellings() {
    return new SpellingChoice(this, inference);
  }

  Column stored(String column) {
    return Objects.requireNonNull(source.table().schema().find(column).orElse(null), column);
  }

  private TypedValues values() {
    return new TypedValues(this, options);
  }
}
