package dev.assay.destination;

import dev.assay.connector.TargetSpec;
import dev.assay.error.Place;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where a recipe's rows go, and how they meet those that are there.
 *
 * @param column the one whose high mark an incremental load follows
 * @param holdsRejects whether the rows are rejected ones, whose columns vary from run to run
 */
public record Destination(
    TargetSpec target,
    Mode mode,
    List<Expr.Name> key,
    Optional<Expr.Name> column,
    Optional<YamlNode> lookback,
    Late late,
    Take take,
    NewColumns newColumns,
    boolean allowsEmpty,
    boolean allowsRepeat,
    boolean holdsRejects,
    Place place) {
  /** How new rows meet old ones. */
  public enum Mode {
    REPLACE,
    APPEND,
    INCREMENTAL,
    MERGE,
    VIEW;

    /** Whether the rows that are there stay. */
    public boolean adds() {
      return this != REPLACE && this != VIEW;
    }
  }

  /** What becomes of a new or changed row below the high mark. */
  public enum Late {
    REJECT,
    LOAD,
    SKIP
  }

  /** Which rows an incremental load takes. */
  public enum Take {
    /** Those that are not there yet. */
    NEW,
    /** Those above the high mark. */
    GREATER,
    /** Those whose value of the column is not there yet. */
    UNSEEN
  }

  /** What a column that the destination lacks does. */
  public enum NewColumns {
    STOP,
    ADD
  }

  private static final List<String> INCREMENTAL_KEYS =
      List.of("key", "column", "lookback", "late", "take");
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("path", "table", "mode", "new_columns", "allow_empty", "allow_repeat"),
              INCREMENTAL_KEYS.stream())
          .toList();

  public static Destination read(YamlNode node) {
    if (node.isScalar()) {
      return replacing(target(node), node.place());
    }
    node.allowKeys(KEYS);
    TargetSpec target = target(node);
    Mode mode = choice(node, "mode", Mode.REPLACE);
    Take take = choice(node, "take", Take.NEW);
    if (mode == Mode.VIEW && target.localFile().isPresent()) {
      throw node.error("A view is not a file. Name it with 'table'.");
    }
    requireMeaning(node, mode, take);
    Predicate<String> flag = key -> node.find(key).map(YamlNode::bool).orElse(false);
    return new Destination(
        target,
        mode,
        node.find("key").map(YamlNode::names).orElse(List.of()),
        mode == Mode.INCREMENTAL ? Optional.of(onlyName(node.get("column"))) : Optional.empty(),
        node.find("lookback"),
        choice(node, "late", Late.REJECT),
        take,
        choice(node, "new_columns", NewColumns.STOP),
        flag.test("allow_empty"),
        flag.test("allow_repeat"),
        false,
        node.place());
  }

  /** Where rejected rows go. Unless the node says otherwise, they stay if the result's rows do. */
  public static Destination readRejects(YamlNode node, Optional<Destination> result) {
    TargetSpec target = target(node);
    boolean keeps =
        result.filter(found -> found.mode.adds()).isPresent()
            && target.localFile().map(ExportFormat::of).orElse(null) != ExportFormat.MARKDOWN;
    Mode mode = keeps ? Mode.APPEND : Mode.REPLACE;
    if (node.isMap()) {
      node.allowKeys(List.of("path", "table", "mode", "max", "allow_empty", "allow_repeat"));
      mode = choice(node, "mode", mode);
    }
    if (mode != Mode.REPLACE && mode != Mode.APPEND) {
      throw node.error("Rejects are replaced or appended to.");
    }
    // Adding only those that are not there yet keeps a rerun from doubling them.
    return plain(target, mode == Mode.APPEND ? Mode.INCREMENTAL : mode, true, node.place());
  }

  /** A file that is replaced. */
  public static Destination of(Path file) {
    ExportFormat.of(file);
    return replacing(
        new TargetSpec(SourceSpec.of(file), TargetSpec.Kind.PATH), Place.startOf("-o"));
  }

  /** A file or table that is replaced. */
  public static Destination replacing(TargetSpec target, Place place) {
    return plain(target, Mode.REPLACE, false, place);
  }

  /** The file or table as it was written. */
  public String name() {
    return target.location();
  }

  /** The file, if it is one of this machine. */
  public Optional<Path> file() {
    return target.localFile();
  }

  /** Whether it adds every row, and refuses an input that it has seen. */
  public boolean appendsOnce() {
    return mode == Mode.APPEND && !allowsRepeat;
  }

  public Destination allowingRepeat() {
    return new Destination(
        target,
        mode,
        key,
        column,
        lookback,
        late,
        take,
        newColumns,
        allowsEmpty,
        true,
        holdsRejects,
        place);
  }

  /** Finds the mistakes that show in the shape of the result. */
  public void validate(Schema result) {
    key.forEach(result::require);
    column
        .map(result::require)
        .filter(marked -> take != Take.UNSEEN)
        .ifPresent(marked -> HighMark.validate(this, marked));
  }

  /** The error for a batch that the destination cannot take as it is. */
  CellException misfit(Text difference, String wayOut) {
    return misfit(difference.plus(". " + wayOut));
  }

  CellException misfit(Text sentences) {
    return new CellException(
        place, Text.format("The result no longer fits {}: {}", name(), sentences));
  }

  private static Destination plain(TargetSpec target, Mode mode, boolean rejects, Place place) {
    return new Destination(
        target,
        mode,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Late.REJECT,
        Take.NEW,
        rejects ? NewColumns.ADD : NewColumns.STOP,
        rejects,
        false,
        rejects,
        place);
  }

  private static TargetSpec target(YamlNode node) {
    boolean isTable =
        !node.isScalar() && node.oneOf(List.of("path", "table")).key().equals("table");
    YamlNode written = node.isScalar() ? node : node.get(isTable ? "table" : "path");
    TargetSpec target =
        new TargetSpec(
            new SourceSpec(written.location(), written.base(), ReadOptions.NONE),
            isTable ? TargetSpec.Kind.TABLE : TargetSpec.Kind.PATH);
    if (!isTable && !target.place().isAddress()) {
      ExportFormat unused = written.placing(() -> ExportFormat.of(written.path()));
    }
    return target;
  }

  private static void requireMeaning(YamlNode node, Mode mode, Take take) {
    for (String key : INCREMENTAL_KEYS) {
      if (!node.has(key) || (mode == Mode.MERGE && key.equals("key"))) {
        continue;
      }
      if (mode != Mode.INCREMENTAL) {
        throw node.get(key)
            .error(
                "'%s' has no meaning in %s mode. Set 'mode', or remove it."
                    .formatted(key, Schema.key(mode.name())));
      }
      if (take != Take.NEW && !key.equals("column") && !key.equals("take")) {
        throw node.get(key)
            .error(
                "'%s' has no meaning with take: %s. Remove one of them."
                    .formatted(key, Schema.key(take.name())));
      }
    }
    if (mode == Mode.MERGE && node.get("key").names().isEmpty()) {
      throw node.error("A merge needs a key.");
    }
  }

  private static Expr.Name onlyName(YamlNode node) {
    if (node.names().size() != 1) {
      throw node.error("An incremental load follows one column.");
    }
    return node.names().get(0);
  }

  private static <T extends Enum<T>> T choice(YamlNode node, String key, T otherwise) {
    return node.find(key).map(word -> word.choice(otherwise.getDeclaringClass())).orElse(otherwise);
  }
}
