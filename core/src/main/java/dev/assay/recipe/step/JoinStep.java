package dev.assay.recipe.step;

import dev.assay.engine.Engine;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Functions;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Adds another table's columns. Unless the step allows it, a row that would match several stops the
 * run.
 */
final class JoinStep implements Step.Verb {
  private static final String LEFT = "input";
  private static final String PRESENT = "assay_present";
  private final YamlNode node;
  private final String type;
  private final Feed feed;
  private final String alias;
  private final Optional<Expr> on;
  private final List<Expr.Name> using;
  private final boolean mayMultiply;

  JoinStep(YamlNode node, Catalog catalog) {
    this.node = node.allowKeys("type", "with", "as", "on", "using", "allow_multiply");
    type =
        node.find("type")
            .map(
                word ->
                    word.choice(List.of("left", "inner", "right", "full", "cross", "semi", "anti")))
            .orElse("left");
    feed = Feed.read(node.get("with"), catalog);
    alias = node.find("as").map(YamlNode::text).orElse("other");
    if (!type.equals("cross")) {
      node.oneOf(List.of("on", "using"));
    } else if (node.has("on") || node.has("using")) {
      throw node.error("A cross join has no condition.");
    }
    on = node.find("on").map(condition -> condition.expr(catalog));
    using = node.find("using").map(YamlNode::names).orElse(List.of());
    mayMultiply =
        type.equals("cross") || node.find("allow_multiply").map(YamlNode::bool).orElse(false);
  }

  @Override
  public Stage plan(Input input) {
    Input other = input.others().read(feed);
    using.forEach(
        name -> {
          input.schema().require(name);
          other.schema().require(name);
        });
    Expr condition =
        on.map(written -> qualified(written, input.schema(), other.schema()))
            .orElseGet(
                () ->
                    Sql.and(
                        using.stream()
                            .<Expr>map(
                                name ->
                                    new Expr.Call(
                                        "$=",
                                        List.of(
                                            Sql.column(LEFT, name.name()),
                                            Sql.column(alias, name.name())),
                                        name.spot()))
                            .toList()));
    if (type.equals("semi") || type.equals("anti")) {
      Expr matched =
          Sql.expr("EXISTS(SELECT 1 FROM {0} WHERE {1})", other.from().as(alias), condition);
      return new Stage.PerRow(
          input.from().as(LEFT),
          List.of(Expr.Star.ALL),
          Optional.of(type.equals("semi") ? matched : Sql.expr("NOT {0}", matched)),
          List.of(),
          true,
          Map.of(),
          Optional.of(Sql.expr("NOT {0}", matched)),
          false,
          List.of());
    }
    boolean keepsLeft = !type.equals("inner") && !type.equals("right");
    boolean keepsRight = type.equals("right") || type.equals("full");
    String kind =
        type.equals("cross") || !input.accounting()
            ? type.toUpperCase(Locale.ROOT)
            : keepsRight ? "FULL" : "LEFT";
    From right =
        input.accounting()
            ? new From.Derived(
                Sql.query("SELECT *, TRUE AS assay_present FROM {0}", other.from()), alias)
            : other.from().as(alias);
    From joined =
        new From.Join(
            kind,
            input.from().as(LEFT),
            right,
            type.equals("cross") ? null : condition,
            List.of(),
            new Spot(node.place()));
    Expr unmatched = Sql.expr("{0} IS NULL", Sql.column(alias, PRESENT));
    return new Stage.PerRow(
        joined,
        items(input, other, keepsRight),
        input.accounting() && !keepsLeft
            ? Optional.of(Sql.expr("NOT {0}", unmatched))
            : Optional.empty(),
        List.of(),
        true,
        Map.of(),
        Optional.of(unmatched).filter(test -> input.accounting()),
        keepsRight || mayMultiply,
        mayMultiply ? List.of() : List.of(multiplication(input, other, condition)));
  }

  private List<Expr> items(Input input, Input other, boolean keepsRight) {
    List<Expr.Alias> replaced = new ArrayList<>();
    if (keepsRight) {
      using.forEach(
          name ->
              replaced.add(
                  new Expr.Alias(
                      Sql.expr(
                          "COALESCE({0}, {1})",
                          Sql.column(LEFT, name.name()), Sql.column(alias, name.name())),
                      input.schema().require(name).name())));
    }
    if (input.numbered() && other.numbered() && (keepsRight || mayMultiply)) {
      replaced.add(
          new Expr.Alias(
              Sql.expr(
                  "ROW_NUMBER() OVER (ORDER BY {0} NULLS LAST, {1})",
                  Sql.column(LEFT, Engine.ROW), Sql.column(alias, Engine.ROW)),
              Engine.ROW));
    }
    List<Expr> items =
        new ArrayList<>(
            List.of(new Expr.Star(Sql.column(LEFT), List.of(), replaced, List.of(), Spot.NONE)));
    for (String name : other.schema().names()) {
      if (using.stream().noneMatch(shared -> shared.name().equalsIgnoreCase(name))) {
        String own = input.schema().find(name).isPresent() ? alias + "_" + name : name;
        if (!own.equals(name)
            && (input.schema().find(own).isPresent() || other.schema().find(own).isPresent())) {
          throw node.error("Two columns would be called " + own + ". Choose another 'as'.");
        }
        items.add(Sql.as(Sql.column(alias, name), own));
      }
    }
    return items;
  }

  /**
   * Joins each different combination of the input's values once, so that even a bad key is cheap to
   * find.
   */
  private Stage.Guard multiplication(Input input, Input other, Expr condition) {
    List<String> used =
        input.schema().names().stream().filter(name -> mentions(condition, name)).toList();
    List<Expr> keys = used.stream().map(name -> Sql.column(LEFT, name)).toList();
    Query distinct =
        used.isEmpty()
            ? Sql.query("SELECT 1 FROM {0} LIMIT 1", input.from())
            : Sql.query("SELECT DISTINCT {0} FROM {1}", Sql.columns(used), input.from());
    Query trouble =
        Sql.query(
            "SELECT TO_JSON_STRING(STRUCT({0})) AS label, COUNT(*) AS n FROM {1} AS input JOIN {2} ON {3} GROUP BY {4} HAVING COUNT(*) > 1 ORDER BY n DESC, label LIMIT 3",
            used.isEmpty() ? List.of(Sql.literal(1)) : keys,
            distinct,
            other.from().as(alias),
            condition,
            keys);
    return new Stage.Guard(
        trouble,
        rows ->
            "The join would multiply rows: "
                + Figures.list(
                    rows.stream()
                        .map(
                            row ->
                                String.valueOf(row.getString("label"))
                                        .replaceAll("^\\{|\\}$", "")
                                        .replaceAll("\"([^\"]*)\":", "$1 ")
                                    + " matches "
                                    + row.getLong("n")
                                    + " rows")
                        .toList())
                + " of "
                + feed.source().location()
                + ". Dedupe that table under 'with', or set allow_multiply: true.",
        uniqueness(other, condition));
  }

  /**
   * Where the condition equates columns of the other table with the input, a query of their
   * repeats.
   */
  private Optional<Query> uniqueness(Input other, Expr condition) {
    List<Expr> terms =
        condition instanceof Expr.Call call && call.name().equals("$AND")
            ? call.arguments()
            : List.of(condition);
    List<Expr> keys = new ArrayList<>();
    for (Expr term : terms) {
      if (term instanceof Expr.Call equal && equal.name().equals("$=")) {
        for (int side = 0; side < 2; side++) {
          if (equal.arguments().get(side) instanceof Expr.Field field
              && field.of().equals(Sql.column(alias))
              && other.schema().names().stream()
                  .noneMatch(mentionedIn(equal.arguments().get(1 - side)))) {
            keys.add(field);
          }
        }
      }
    }
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Sql.query(
                "SELECT 1 FROM {0} WHERE {2} GROUP BY {1} HAVING COUNT(*) > 1 LIMIT 1",
                other.from().as(alias),
                keys,
                Sql.and(keys.stream().map(key -> Sql.expr("{0} IS NOT NULL", key)).toList())));
  }

  private Predicate<String> mentionedIn(Expr expr) {
    return name -> Sql.text(expr).contains(Sql.text(Sql.column(alias, name)));
  }

  private static boolean mentions(Expr expr, String column) {
    if (expr instanceof Expr.Call call) {
      return call.arguments().stream().anyMatch(argument -> mentions(argument, column));
    }
    if (expr instanceof Expr.Field field) {
      return field.of().equals(Sql.column(LEFT))
          ? field.name().equalsIgnoreCase(column)
          : field.of() instanceof Expr.Field && mentions(field.of(), column);
    }
    return expr instanceof Expr.Cast cast
        ? mentions(cast.value(), column)
        : !(expr instanceof Expr.Literal) && !(expr instanceof Expr.Name);
  }

  /** A bare name means the input's column, even where the other table has one too. */
  private Expr qualified(Expr expr, Schema own, Schema other) {
    if (expr instanceof Expr.Name name
        && (own.find(name.name()).isPresent() || other.find(name.name()).isPresent())) {
      return new Expr.Field(
          Sql.column(own.find(name.name()).isPresent() ? LEFT : alias), name.name(), name.spot());
    }
    if (expr instanceof Expr.Cast cast) {
      return new Expr.Cast(
          qualified(cast.value(), own, other), cast.type(), cast.safe(), cast.spot());
    }
    if (expr instanceof Expr.Field field
        && !(field.of() instanceof Expr.Name table && table.name().equalsIgnoreCase(alias))) {
      return new Expr.Field(qualified(field.of(), own, other), field.name(), field.spot());
    }
    if (!(expr instanceof Expr.Call call)) {
      return expr;
    }
    return new Expr.Call(
        call.name(),
        IntStream.range(0, call.arguments().size())
            .mapToObj(
                i ->
                    Functions.takesWordAt(call.name(), i)
                            || (call.name().equals("$INTERVAL") && i == 1)
                        ? call.arguments().get(i)
                        : qualified(call.arguments().get(i), own, other))
            .toList(),
        call.clauses(),
        call.spot());
  }
}
