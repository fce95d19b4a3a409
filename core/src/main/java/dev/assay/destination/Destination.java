package dev.assay.destination;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.series.Spans;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where a recipe's rows go, and how they meet those that are there.
 *
 * @param file the file, unless it is a table
 * @param name the file or table as it was written
 */
public record Destination(
    String name,
    Optional<Path> file,
    Mode mode,
    List<Expr.Name> key,
    Optional<Expr.Name> column,
    Optional<YamlNode> lookback,
    boolean allowsEmpty,
    boolean allowsRepeat,
    Place place) {
  /** How new rows meet old ones. */
  public enum Mode {
    REPLACE,
    APPEND,
    INCREMENTAL,
    MERGE,
    VIEW
  }

  public static Destination read(YamlNode node, String... otherKeys) {
    if (node.isScalar()) {
      return node.placing(
          () ->
              new Destination(
                  node.location(),
                  node.location().contains("://") ? Optional.empty() : Optional.of(file(node)),
                  Mode.REPLACE,
                  List.of(),
                  Optional.empty(),
                  Optional.empty(),
                  false,
                  false,
                  node.place()));
    }
    node.allowKeys(
        Stream.concat(
                Stream.of(
                    "path",
                    "table",
                    "mode",
                    "key",
                    "column",
                    "lookback",
                    "allow_empty",
                    "allow_repeat"),
                Stream.of(otherKeys))
            .toList());
    YamlNode.Entry target = node.oneOf(List.of("path", "table"));
    Mode mode = node.find("mode").map(word -> word.choice(Mode.class)).orElse(Mode.REPLACE);
    boolean isFile = target.key().equals("path") && !target.value().location().contains("://");
    if (mode == Mode.VIEW && isFile) {
      throw node.error("A view is not a file. Name it with 'table'.");
    }
    for (String key : List.of("key", "column", "lookback")) {
      if (node.has(key) && mode != Mode.INCREMENTAL && !(mode == Mode.MERGE && key.equals("key"))) {
        throw node.get(key)
            .error(
                "'"
                    + key
                    + "' has no meaning in "
                    + Schema.key(mode.name())
                    + " mode. Set 'mode', or remove it.");
      }
    }
    if (mode == Mode.MERGE && node.get("key").names().isEmpty()) {
      throw node.error("A merge needs a key.");
    }
    Predicate<String> flag = key -> node.find(key).map(YamlNode::bool).orElse(false);
    return new Destination(
        target.value().location(),
        isFile ? Optional.of(target.value().placing(() -> file(target.value()))) : Optional.empty(),
        mode,
        node.find("key").map(YamlNode::names).orElse(List.of()),
        mode == Mode.INCREMENTAL
            ? Optional.of(node.get("column").names().get(0))
            : Optional.empty(),
        node.find("lookback"),
        flag.test("allow_empty"),
        flag.test("allow_repeat"),
        node.place());
  }

  /** A file that is replaced. */
  public static Destination of(Path file) {
    ExportFormat.of(file);
    return new Destination(
        file.toString(),
        Optional.of(file),
        Mode.REPLACE,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        false,
        false,
        Place.startOf("-o"));
  }

  public Destination allowingRepeat() {
    return new Destination(name, file, mode, key, column, lookback, allowsEmpty, true, place);
  }

  /** Finds the mistakes that show in the shape of the result. */
  public void validate(Schema result) {
    key.forEach(result::require);
    if (mode != Mode.REPLACE
        && file.filter(path -> ExportFormat.of(path) != ExportFormat.PARQUET).isPresent()) {
      result.columns().stream()
          .filter(each -> !each.type().isOrderable())
          .findFirst()
          .ifPresent(
              nested -> {
                throw new AssayException(
                    place,
                    "Only Parquet and tables can add to nested columns such as "
                        + nested.name()
                        + ". Use one of those, replace mode, or TO_JSON_STRING.");
              });
    }
    column
        .map(result::require)
        .ifPresent(
            marked -> {
              if (!marked.type().isNumber()
                  && !(marked.type().isTemporal() && !marked.type().is(Kind.TIME))
                  && (lookback.isPresent() || !marked.type().is(Kind.STRING))) {
                throw new AssayException(
                    place,
                    "The incremental column must hold numbers, dates or times, and "
                        + marked.name()
                        + " is "
                        + marked.type()
                        + ". Cast it in a step.");
              }
              lessLookback(Sql.nullOf(marked.type()), marked.type());
            });
  }

  Expr lessLookback(Expr mark, Type type) {
    return lookback
        .map(
            span ->
                span.placing(
                    () -> {
                      if (type.isNumber()) {
                        if (!span.text().matches("\\d+(\\.\\d+)?")) {
                          throw span.error("For a column of numbers, 'lookback' is a number.");
                        }
                        return Sql.expr("{0} - {1}", mark, new BigDecimal(span.text()));
                      }
                      Duration length =
                          Spans.parse(
                              span.text().matches("\\d+") && type.is(Kind.DATE)
                                  ? span.text() + "d"
                                  : span.text());
                      return type.is(Kind.DATE)
                          ? Sql.expr("{0} - {1}", mark, length.plusDays(1).minusMillis(1).toDays())
                          : Sql.expr("{0} - INTERVAL {1} MILLISECOND", mark, length.toMillis());
                    }))
        .orElse(mark);
  }

  private static Path file(YamlNode node) {
    ExportFormat.of(node.path());
    return node.path();
  }
}
