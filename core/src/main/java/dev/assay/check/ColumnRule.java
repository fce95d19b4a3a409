package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.destination.EngineText;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.series.TimeAxis;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The entry for one column. Each cell fails for one reason: missing, else unreadable, else the
 * first rule it breaks.
 */
record ColumnRule(
    Expr.Name name, Terms terms, YamlNode node, Optional<Type> type, Optional<List<String>> missing)
    implements Rule {
  static ColumnRule read(YamlNode.Entry entry, Catalog catalog) {
    YamlNode node =
        entry
            .value()
            .allowKeys(
                "type",
                "required",
                "between",
                "in",
                "matches",
                "unique",
                "references",
                "missing",
                "severity",
                "tolerate",
                "where",
                "why");
    node.find("between")
        .filter(bounds -> !bounds.isList() || bounds.items().size() != 2)
        .ifPresent(
            bounds -> {
              throw bounds.error(
                  "'between' takes two bounds, such as [1, 1000]. Write null for one that is open.");
            });
    return new ColumnRule(
        new Expr.Name(entry.key(), new Spot(entry.keyNode().place())),
        Terms.read(entry.key(), node, catalog),
        node,
        node.find("type").map(YamlNode::type),
        node.find("missing")
            .map(
                words -> words.oneOrMore().stream().map(word -> word.plain().toString()).toList()));
  }

  boolean isRequired() {
    return node.find("required").map(YamlNode::bool).orElse(false);
  }

  /** The type in which the bounds are compared, for a column of text that has been given none. */
  Optional<Type> impliedType() {
    return node.find("between")
        .filter(bounds -> type.isEmpty())
        .flatMap(bounds -> bounds.items().stream().filter(bound -> !bound.isNull()).findFirst())
        .flatMap(
            bound ->
                Optional.ofNullable(
                    !bound.isQuoted() && bound.text().matches("-?[\\d.]+")
                        ? Type.NUMERIC
                        : bound.text().matches("\\d{4}-\\d\\d-\\d\\d.*") ? Type.DATETIME : null));
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    CheckedTable.Cell cell = scope.table().cell(name);
    String column = cell.name();
    List<Probe> tests = new ArrayList<>();
    if (isRequired()) {
      tests.add(
          RowTest.ofColumn(
              terms, "missing", column, column + " is missing", cell.isMissing(), null));
    }
    cell.unreadable()
        .ifPresent(
            text ->
                tests.add(
                    RowTest.ofColumn(
                        terms,
                        "unreadable",
                        column,
                        column + " cannot be read as " + cell.type().kind(),
                        Sql.expr("{0} IS NOT NULL", text),
                        text)));
    List<Expr> soFar = new ArrayList<>(List.of(cell.isSound()));
    BiConsumer<List<String>, Expr> add =
        (kindAndWords, holds) -> {
          tests.add(
              RowTest.ofColumn(
                  terms,
                  kindAndWords.get(0),
                  column,
                  column + " " + kindAndWords.get(1),
                  Sql.and(List.of(Sql.and(soFar), Sql.expr("{0} IS NOT TRUE", holds))),
                  EngineText.of(cell.value(), cell.type())));
          soFar.add(Sql.expr("{0} IS TRUE", holds));
        };
    node.find("between")
        .ifPresent(
            bounds ->
                add.accept(
                    List.of(
                        "out_of_range",
                        "is outside "
                            + bounds.items().stream()
                                .map(bound -> bound.isNull() ? "any" : bound.text())
                                .collect(joining(" to "))),
                    between(cell, bounds.items(), scope.table().source().zone())));
    node.find("in")
        .ifPresent(
            set ->
                add.accept(
                    List.of(
                        "not_in_set",
                        "is not one of " + Figures.list(set.texts(), 6).replace(" and ", " or ")),
                    in(cell, set)));
    node.find("matches")
        .ifPresent(
            regex ->
                add.accept(
                    List.of("no_match", "does not match " + regex.text()),
                    new Expr.Call(
                        "REGEXP_CONTAINS",
                        List.of(cell.text(), Sql.literal("^(?:" + regex.text() + ")$")),
                        new Spot(regex.place()))));
    node.find("references")
        .ifPresent(
            other ->
                add.accept(
                    List.of("no_reference", "is not in " + referenced(other).location()),
                    reference(cell, other, scope.job())));
    if (node.find("unique").map(YamlNode::bool).orElse(false)) {
      tests.addAll(new UniqueRule(terms, List.of(name), UniqueRule.Role.COLUMN).prepare(scope));
    }
    // A type that the column already has is a test that every row passes.
    if (tests.isEmpty() && type.isPresent()) {
      tests.add(
          RowTest.ofColumn(
              terms, "unreadable", column, column + " cannot be read", Sql.FALSE, null));
    }
    return tests;
  }

  private static Expr between(
      CheckedTable.Cell cell, List<YamlNode> bounds, Optional<ZoneId> zone) {
    TimeAxis local = new TimeAxis(cell.value(), cell.type()).in(zone);
    List<Expr> sides = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      YamlNode bound = bounds.get(i);
      if (bound.isNull()) {
        continue;
      }
      boolean wholeDay =
          cell.type().isTemporal() && !cell.type().is(Kind.TIME) && bound.text().length() <= 10;
      boolean civil = local.zone().isPresent() && bound.text().matches(".{10}[ T][\\d:.]+");
      sides.add(
          new Expr.Call(
              i == 0 ? "$>=" : "$<=",
              List.of(
                  wholeDay
                      ? Sql.expr("DATE({0})", local.civil())
                      : civil ? local.civil() : cell.value(),
                  bound.value(wholeDay ? Type.DATE : civil ? Type.DATETIME : cell.type())),
              new Spot(bound.place())));
    }
    return Sql.and(sides);
  }

  private static Expr in(CheckedTable.Cell cell, YamlNode set) {
    List<Expr> parts = new ArrayList<>(List.of(cell.value()));
    set.oneOrMore().forEach(item -> parts.add(item.value(cell.type())));
    if (parts.size() == 1) {
      throw set.error("'in' needs at least one value.");
    }
    return new Expr.Call("$IN", parts, new Spot(set.place()));
  }

  private static SourceSpec referenced(YamlNode node) {
    return node.isMap() && node.has("source")
        ? node.allowKeys("source", "column").get("source").source()
        : node.source(List.of("column"));
  }

  private Expr reference(CheckedTable.Cell cell, YamlNode node, Job job) {
    Table other = node.placing(() -> job.catalog().open(referenced(node)).table());
    Expr key =
        node.isMap() && node.has("column")
            ? node.get("column").names().get(0)
            : new Expr.Name(name.name(), new Spot(node.place()));
    return new Expr.Subquery(
        Expr.Use.IN,
        Sql.query(
            "SELECT other.value FROM (SELECT {0} AS value FROM {1}) AS other",
            Sql.column(other.schema().require((Expr.Name) key).name()), other),
        cell.value(),
        new Spot(node.place()));
  }
}
