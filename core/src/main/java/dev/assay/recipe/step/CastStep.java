package dev.assay.recipe.step;

import dev.assay.destination.EngineText;
import dev.assay.source.ReadOptions;
import dev.assay.spelling.NumberCasts;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Gives columns a type. A cell that would not convert, or would lose digits, rejects its row. */
final class CastStep implements Step.Verb {
  private final List<YamlNode.Entry> entries;

  CastStep(YamlNode node, Catalog unused) {
    entries = node.entries();
    for (YamlNode.Entry entry : entries) {
      (entry.value().isMap()
              ? entry
                  .value()
                  .allowKeys(
                      "type", "format", "formats", "decimal", "timezone", "missing", "on_error")
                  .get("type")
              : entry.value())
          .type();
    }
  }

  @Override
  public Stage plan(Input input) {
    return plan(input, (column, type) -> Optional.empty());
  }

  Stage plan(Input input, BiFunction<String, Type, Optional<Spelling>> spellings) {
    Map<String, Expr> values = new LinkedHashMap<>();
    List<Stage.Rejection> rejections = new ArrayList<>();
    for (YamlNode.Entry entry : entries) {
      YamlNode spec = entry.value();
      Function<String, Optional<YamlNode>> option =
          key -> spec.isMap() ? spec.find(key) : Optional.empty();
      Expr.Name column = entry.keyNode().names().get(0);
      Type from = input.typeOf(column);
      Type to = option.apply("type").orElse(spec).type();
      List<String> formats =
          option
              .apply("format")
              .or(() -> option.apply("formats"))
              .map(YamlNode::texts)
              .orElse(List.of());
      List<String> missing = option.apply("missing").map(YamlNode::texts).orElse(List.of());
      Optional<Character> mark =
          option
              .apply("decimal")
              .map(
                  decimal ->
                      decimal.placing(
                          () ->
                              ReadOptions.of(Map.of("decimal", decimal.text()))
                                  .decimal()
                                  .orElseThrow()));
      List<Expr> zone =
          option
              .apply("timezone")
              .map(
                  name ->
                      name.placing(
                          () ->
                              Sql.literal(
                                  ReadOptions.of(Map.of("timezone", name.text()))
                                      .timezone()
                                      .orElseThrow()
                                      .getId()
                                      .replaceFirst("^Z$", "UTC"))))
              .stream()
              .toList();
      boolean asText =
          from.is(Kind.STRING) || !formats.isEmpty() || mark.isPresent() || !missing.isEmpty();
      if (!formats.isEmpty() && !to.isTemporal()) {
        throw spec.error("A format is for dates and times.");
      }
      Expr trimmed = new Expr.Call("TRIM", List.of(column), column.spot());
      Expr cell =
          !asText || to.is(Kind.STRING)
              ? column
              : missing.isEmpty()
                  ? Sql.expr("NULLIF({0}, '')", trimmed)
                  : Sql.expr("IF({0} IN ('', {1}), NULL, {0})", trimmed, missing);
      Expr plain =
          to.is(Kind.STRING)
              ? EngineText.of(cell, from)
              : asText ? ofText(cell, to, formats, mark, zone) : ofValue(column, from, to, zone);
      // One bad cell keeps a column text. The others still read as they would have without it.
      Expr value =
          from.is(Kind.STRING) && formats.isEmpty() && mark.isEmpty() && zone.isEmpty()
              ? spellings
                  .apply(column.name(), to)
                  .map(
                      spelling ->
                          Sql.expr(
                              "COALESCE({0}, {1})",
                              spelling.convert(missing.isEmpty() ? column : cell), plain))
                  .orElse(plain)
              : plain;
      values.put(column.name(), value);
      if (!to.is(Kind.STRING)
          && !from.sameAs(to)
          && !option
              .apply("on_error")
              .map(way -> way.choice(List.of("reject", "null")))
              .orElse("")
              .equals("null")) {
        rejections.add(
            new Stage.Rejection(
                Sql.expr("{0} IS NOT NULL AND {1} IS NULL", cell, value),
                Sql.expr(
                    "CONCAT({0}, {1}, {2})",
                    column.name() + " is '",
                    EngineText.of(column, from),
                    "', which is not " + to.kind())));
      }
    }
    return Stage.PerRow.setting(input, values).rejecting(rejections);
  }

  private static Expr ofText(
      Expr text, Type to, List<String> formats, Optional<Character> mark, List<Expr> zone) {
    if (!formats.isEmpty()) {
      List<Expr> readings =
          formats.stream()
              .map(
                  format ->
                      Sql.expr(
                          "SAFE.PARSE_" + to + "({0}, {1}, {2})",
                          format,
                          text,
                          to.is(Kind.TIMESTAMP) ? zone : List.of()))
              .toList();
      return readings.size() == 1 ? readings.get(0) : Sql.expr("COALESCE({0})", readings);
    }
    if (to.is(Kind.TIMESTAMP) && !zone.isEmpty()) {
      return Sql.expr(
          "COALESCE(SAFE.TIMESTAMP({0}, {1}), SAFE_CAST({0} AS TIMESTAMP))", text, zone);
    }
    if (to.is(Kind.JSON)) {
      return Sql.expr("SAFE.PARSE_JSON({0})", text);
    }
    if (!to.isNumber()) {
      return Sql.expr("SAFE_CAST({0} AS {1})", text, to);
    }
    return mark.map(decimal -> NumberCasts.withMark(text, to, decimal))
        .orElseGet(() -> NumberCasts.plain(text, to));
  }

  private static Expr ofValue(Expr.Name column, Type from, Type to, List<Expr> zone) {
    if (!zone.isEmpty()
        && from.isTemporal()
        && !from.sameAs(to)
        && (from.is(Kind.TIMESTAMP) || to.is(Kind.TIMESTAMP))) {
      return Sql.expr(to + "({0}, {1})", column, zone);
    }
    Expr cast = new Expr.Cast(column, to, !from.sameAs(to), column.spot());
    return to.is(Kind.INT64) && from.isNumber() && !from.is(Kind.INT64)
        ? Sql.expr("IF({0} = TRUNC({0}), {1}, NULL)", column, cast)
        : cast;
  }
}
