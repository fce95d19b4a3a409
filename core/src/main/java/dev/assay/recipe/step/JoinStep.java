package dev.assay.recipe.step;

import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adds another table's columns. Unless the step allows it, a row that would match several stops the
 * run.
 */
record JoinStep(
    Way way,
    Pipeline other,
    String alias,
    Optional<Expr> on,
    List<Expr.Name> using,
    boolean mayMultiply,
    String subject)
    implements Action {
  private static final Symbol PRESENT = Symbol.of("present");

  enum Way {
    LEFT,
    INNER,
    RIGHT,
    FULL,
    CROSS,
    SEMI,
    ANTI;

    boolean keepsLeft() {
      return this != INNER && this != RIGHT;
    }

    boolean keepsRight() {
      return this == RIGHT || this == FULL;
    }
  }

  static JoinStep read(YamlNode node, Catalog tables) {
    node.allowKeys("type", "with", "as", "on", "using", "allow_multiply");
    Way way = node.find("type").map(word -> word.choice(Way.class)).orElse(Way.LEFT);
    Pipeline other = Pipeline.read(node.get("with"), tables);
    if (way != Way.CROSS) {
      node.oneOf(List.of("on", "using"));
    } else if (node.has("on") || node.has("using")) {
      throw node.error("A cross join has no condition.");
    }
    return new JoinStep(
        way,
        other,
        node.find("as").map(YamlNode::text).orElse("other"),
        node.find("on").map(condition -> condition.expr(tables)),
        node.find("using").map(YamlNode::names).orElse(List.of()),
        way == Way.CROSS || node.find("allow_multiply").map(YamlNode::bool).orElse(false),
        Pipeline.written(node.get("with")));
  }

  @Override
  public List<Expr> expressions() {
    return Stream.concat(on.stream(), using.stream()).toList();
  }

  @Override
  public List<Pipeline> others() {
    return List.of(other);
  }

  @Override
  public Stage plan(StepInput input) {
    StepInput right = input.context().read(other);
    JoinCondition condition = JoinCondition.of(input, right, alias, on, using);
    condition.requireKeysApart(other);
    if (way == Way.SEMI || way == Way.ANTI) {
      return filtering(input, right, condition.expr());
    }
    Expr unmatched = Sql.expr("{0} IS NULL", Sql.column(alias, PRESENT.name()));
    RowStage stage =
        RowStage.of(
                joined(input, right, condition.expr()),
                items(input, right),
                addsRows() ? RowStage.Reach.NEW_ROWS : RowStage.Reach.OTHER_TABLE)
            .keeping(
                Optional.of(Sql.expr("NOT {0}", unmatched))
                    .filter(test -> input.accounting() && !way.keepsLeft()))
            .unmatched(Optional.of(unmatched).filter(test -> input.accounting()));
    return mayMultiply ? stage : stage.guarded(condition.againstMultiplying(subject));
  }

  private boolean addsRows() {
    return way.keepsRight() || mayMultiply;
  }

  private Stage filtering(StepInput input, StepInput right, Expr condition) {
    Expr matched =
        Sql.expr("EXISTS(SELECT 1 FROM {0} WHERE {1})", right.from().as(alias), condition);
    Expr unmatched = Sql.expr("NOT {0}", matched);
    return RowStage.passing(input.from().as(JoinCondition.LEFT), RowStage.Reach.OTHER_TABLE)
        .keeping(Optional.of(way == Way.SEMI ? matched : unmatched))
        .unmatched(Optional.of(unmatched));
  }

  /** While rows are accounted for, those without a partner stay, to be counted. */
  private From joined(StepInput input, StepInput right, Expr condition) {
    Way kind =
        way == Way.CROSS || !input.accounting() ? way : way.keepsRight() ? Way.FULL : Way.LEFT;
    return new From.Join(
        kind.name(),
        input.from().as(JoinCondition.LEFT),
        input.accounting()
            ? new From.Derived(
                Sql.query("SELECT *, TRUE AS {0} FROM {1}", PRESENT, right.from()), alias)
            : right.from().as(alias),
        way == Way.CROSS ? null : condition,
        List.of(),
        condition.spot());
  }

  private List<Expr> items(StepInput input, StepInput right) {
    List<Expr.Alias> replaced = new ArrayList<>();
    for (Expr.Name key : way.keepsRight() ? using : List.<Expr.Name>of()) {
      replaced.add(
          new Expr.Alias(
              Sql.expr("COALESCE({0}, {1})", own(key.name()), Sql.column(alias, key.name())),
              input.schema().require(key).name()));
    }
    List<Expr> items = new ArrayList<>(newColumns(input.schema(), right.schema()));
    List<String> left = new ArrayList<>();
    if (input.numbered() && addsRows()) {
      String row = Symbol.ROW.name();
      left.add(row);
      items.add(
          Sql.as(
              Sql.expr(
                  "ROW_NUMBER() OVER (ORDER BY {0} NULLS LAST, {1})",
                  own(row), right.numbered() ? List.of(Sql.column(alias, row)) : List.of()),
              row));
    }
    items.add(
        0, new Expr.Star(Sql.column(JoinCondition.LEFT), left, replaced, List.of(), Spot.NONE));
    return items;
  }

  private static Expr own(String column) {
    return Sql.column(JoinCondition.LEFT, column);
  }

  private List<Expr> newColumns(Schema own, Schema theirs) {
    List<Expr> items = new ArrayList<>();
    for (String name : theirs.names()) {
      if (using.stream().noneMatch(shared -> shared.name().equalsIgnoreCase(name))) {
        String called = own.find(name).isPresent() ? alias + "_" + name : name;
        if (!called.equals(name)
            && (own.find(called).isPresent() || theirs.find(called).isPresent())) {
          throw new AssayException(
              "Two columns would be called " + called + ". Choose another 'as'.");
        }
        items.add(Sql.as(Sql.column(alias, name), called));
      }
    }
    return items;
  }
}
