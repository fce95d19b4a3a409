package dev.assay.recipe.step;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.NumberCasts;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a cast step reads one column.
 *
 * @param missing the texts that mean no value
 * @param rejects whether a cell that does not convert rejects its row, rather than becoming NULL
 */
record ColumnCast(
    Expr.Name column,
    Type to,
    List<String> formats,
    Optional<Character> decimal,
    Optional<ZoneId> zone,
    List<String> missing,
    boolean rejects) {
  static ColumnCast read(YamlNode.Entry entry) {
    Expr.Name column = NamedValues.column(entry.keyNode());
    YamlNode node = entry.value();
    if (!node.isMap()) {
      return new ColumnCast(
          column, node.type(), List.of(), Optional.empty(), Optional.empty(), List.of(), true);
    }
    node.allowKeys("type", "format", "formats", "decimal", "timezone", "missing", "on_error");
    Type to = node.get("type").type();
    List<String> formats =
        node.find("format").or(() -> node.find("formats")).map(YamlNode::texts).orElse(List.of());
    if (!formats.isEmpty() && !to.isTemporal()) {
      throw node.error("A format is for dates and times.");
    }
    return new ColumnCast(
        column,
        to,
        formats,
        option(node, "decimal").flatMap(ReadOptions::decimal),
        option(node, "timezone").flatMap(ReadOptions::timezone),
        node.find("missing").map(YamlNode::texts).orElse(List.of()),
        node.find("on_error")
            .filter(way -> way.choice(List.of("reject", "null")).equals("null"))
            .isEmpty());
  }

  private static Optional<ReadOptions> option(YamlNode node, String name) {
    return node.find(name)
        .map(value -> value.placing(() -> ReadOptions.of(Map.of(name, value.text()))));
  }

  Expr value(StepInput input) {
    Type from = input.typeOf(column);
    if (to.is(Kind.STRING)) {
      return missing.isEmpty()
          ? input.textOf(column)
          : Sql.expr("IF(TRIM({0}) IN ({1}), NULL, {0})", input.textOf(column), missing);
    }
    if (!readsText(from)) {
      return ofValue(from);
    }
    Expr plain = ofText(cell(input));
    if (!from.is(Kind.STRING) || !formats.isEmpty() || decimal.isPresent() || zone.isPresent()) {
      return plain;
    }
    // One bad cell keeps a column text. The others still read as they would have without it.
    return input
        .context()
        .spelling(column.name(), to)
        .map(spelling -> spelling.convert(missing.isEmpty() ? column : cell(input)))
        .map(local -> Sql.expr("COALESCE({0}, {1})", local, plain))
        .orElse(plain);
  }

  Optional<Stage.Rejection> rejection(StepInput input, Expr value) {
    Type from = input.typeOf(column);
    if (!rejects || to.is(Kind.STRING) || (from.sameAs(to) && !readsText(from))) {
      return Optional.empty();
    }
    return Optional.of(
        new Stage.Rejection(
            Sql.expr(
                "{0} IS NOT NULL AND {1} IS NULL", readsText(from) ? cell(input) : column, value),
            Sql.expr(
                "CONCAT({0}, {1}, {2})",
                column.name() + " is '", input.textOf(column), "', which is not " + to.kind())));
  }

  private boolean readsText(Type from) {
    return from.is(Kind.STRING) || !formats.isEmpty() || decimal.isPresent() || !missing.isEmpty();
  }

  /** The cell without its padding; NULL if it holds no value. */
  private Expr cell(StepInput input) {
    Expr trimmed = new Expr.Call("TRIM", List.of(input.textOf(column)), column.spot());
    return missing.isEmpty()
        ? Sql.expr("NULLIF({0}, '')", trimmed)
        : Sql.expr("IF({0} IN ('', {1}), NULL, {0})", trimmed, missing);
  }

  private List<Expr> zoneArgument() {
    return zone.map(named -> Sql.literal(named.getId().replaceFirst("^Z$", "UTC"))).stream()
        .toList();
  }

  private Expr ofText(Expr text) {
    List<Expr> inZone = to.is(Kind.TIMESTAMP) ? zoneArgument() : List.of();
    if (!formats.isEmpty()) {
      List<Expr> readings =
          formats.stream()
              .map(format -> Sql.expr("SAFE.PARSE_" + to + "({0}, {1}, {2})", format, text, inZone))
              .toList();
      return readings.size() == 1 ? readings.get(0) : Sql.expr("COALESCE({0})", readings);
    }
    if (!inZone.isEmpty()) {
      return Sql.expr(
          "COALESCE(SAFE.TIMESTAMP({0}, {1}), SAFE_CAST({0} AS TIMESTAMP))", text, inZone);
    }
    if (to.is(Kind.JSON)) {
      return Sql.expr("SAFE.PARSE_JSON({0}, wide_number_mode => 'round')", text);
    }
    if (!to.isNumber()) {
      return Sql.expr("SAFE_CAST({0} AS {1})", text, to);
    }
    return decimal
        .map(mark -> NumberCasts.withMark(text, to, mark))
        .orElseGet(() -> NumberCasts.plain(text, to));
  }

  private Expr ofValue(Type from) {
    if (zone.isPresent()
        && from.isTemporal()
        && !from.sameAs(to)
        && (from.is(Kind.TIMESTAMP) || to.is(Kind.TIMESTAMP))) {
      return Sql.expr(to + "({0}, {1})", column, zoneArgument());
    }
    Expr cast = new Expr.Cast(column, to, !from.sameAs(to), column.spot());
    return to.is(Kind.INT64) && from.isNumber() && !from.is(Kind.INT64)
        ? Sql.expr("IF({0} = TRUNC({0}), {1}, NULL)", column, cast)
        : cast;
  }
}
