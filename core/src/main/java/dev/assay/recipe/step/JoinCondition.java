package dev.assay.recipe.step;

import dev.assay.destination.EngineText;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Functions;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A join's condition, with each column named by its table. */
record JoinCondition(StepInput input, StepInput other, String alias, Expr expr) {
  /** What a condition may call the step's input. */
  static final String LEFT = "input";

  static JoinCondition of(
      StepInput input, StepInput other, String alias, Optional<Expr> on, List<Expr.Name> using) {
    List<Expr> terms = new ArrayList<>();
    for (Expr.Name name : using) {
      input.schema().require(name);
      other.schema().require(name);
      terms.add(
          new Expr.Call(
              "$=",
              List.of(Sql.column(LEFT, name.name()), Sql.column(alias, name.name())),
              name.spot()));
    }
    JoinCondition plain = new JoinCondition(input, other, alias, Sql.and(terms));
    return on.map(written -> new JoinCondition(input, other, alias, plain.qualified(written)))
        .orElse(plain);
  }

  /** A bare name means the input's column, even where the other table has one too. */
  private Expr qualified(Expr written) {
    if (written instanceof Expr.Name name) {
      boolean own = input.schema().find(name.name()).isPresent();
      return own || other.schema().find(name.name()).isPresent()
          ? new Expr.Field(Sql.column(own ? LEFT : alias), name.name(), name.spot())
          : name;
    }
    if (written instanceof Expr.Cast cast) {
      return new Expr.Cast(qualified(cast.value()), cast.type(), cast.safe(), cast.spot());
    }
    if (written instanceof Expr.Field field && !isOf(field, alias) && !isOf(field, LEFT)) {
      return new Expr.Field(qualified(field.of()), field.name(), field.spot());
    }
    if (!(written instanceof Expr.Call call)) {
      return written;
    }
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      int at = arguments.size();
      boolean word =
          Functions.takesWordAt(call.name(), at) || (call.name().equals("$INTERVAL") && at == 1);
      arguments.add(word ? argument : qualified(argument));
    }
    return new Expr.Call(call.name(), arguments, call.clauses(), call.spot());
  }

  private static boolean isOf(Expr.Field field, String table) {
    return field.of() instanceof Expr.Name name && name.name().equalsIgnoreCase(table);
  }

  /** The columns of one side that a part of the condition may read. */
  private static List<Column> read(Expr part, String table, Schema side) {
    return Stream.concat(
            Trees.find(part, Expr.Field.class).stream()
                .filter(field -> isOf(field, table))
                .map(Expr.Field::name),
            Trees.find(part, Expr.Subquery.class).stream()
                .flatMap(inner -> Pipeline.namesIn(List.of(inner)).stream()))
        .flatMap(name -> side.find(name).stream())
        .distinct()
        .toList();
  }

  /** A column of the other table, and what of the input's it must equal. */
  private record Equality(Expr.Field key, Expr value) {}

  private List<Equality> equalities() {
    List<Expr> terms =
        expr instanceof Expr.Call all && all.name().equals("$AND")
            ? all.arguments()
            : List.of(expr);
    List<Equality> found = new ArrayList<>();
    for (Expr term : terms) {
      for (int side = 0; side < 2; side++) {
        if (term instanceof Expr.Call equal
            && equal.name().equals("$=")
            && equal.arguments().get(side) instanceof Expr.Field key
            && isOf(key, alias)
            && read(equal.arguments().get(1 - side), alias, other.schema()).isEmpty()) {
          found.add(new Equality(key, equal.arguments().get(1 - side)));
        }
      }
    }
    return found;
  }

  void requireKeysApart(Pipeline table) {
    List<String> ours = new ArrayList<>();
    List<String> theirs = new ArrayList<>();
    for (Equality each : equalities()) {
      if (each.value() instanceof Expr.Field own && isOf(own, LEFT)) {
        ours.add(own.name());
        theirs.add(each.key().name());
      }
    }
    input.context().requireKeysApart(ours, table, theirs);
  }

  /** Joins each different combination of the input's values once, so a bad key is cheap to find. */
  Stage.Guard againstMultiplying(String table) {
    List<Column> used = read(expr, LEFT, input.schema());
    List<Expr> keys = used.stream().map(column -> Sql.column(LEFT, column.name())).toList();
    List<Expr> words = new ArrayList<>();
    for (Column column : used) {
      words.add(Sql.literal((words.isEmpty() ? "" : ", ") + column.name() + " "));
      words.add(label(Sql.column(LEFT, column.name()), column.type()));
    }
    Query distinct =
        used.isEmpty()
            ? Sql.query("SELECT 1 FROM {0} LIMIT 1", input.from())
            : Sql.query(
                "SELECT DISTINCT {0} FROM {1}",
                used.stream().map(column -> Sql.column(column.name())).toList(), input.from());
    return new Stage.Guard(
        Sql.query(
            """
            SELECT CONCAT({0}, ' matches ', CAST(COUNT(*) AS STRING), ' rows') AS $example
            FROM {1} AS input JOIN {2} ON {3} GROUP BY {4} HAVING COUNT(*) > 1
            ORDER BY COUNT(*) DESC, 1 LIMIT 3""",
            used.isEmpty() ? List.of(Sql.literal("each row")) : words,
            distinct,
            other.from().as(alias),
            expr,
            keys),
        "The join would multiply rows: ",
        " of " + table + ". Dedupe that table first, or let a row match several (allow_multiply).",
        repeatedKeys());
  }

  private static Expr label(Expr key, Type type) {
    return Sql.expr(
        type.is(Kind.STRING) ? "IFNULL(CONCAT(\"'\", {0}, \"'\"), 'NULL')" : "IFNULL({0}, 'NULL')",
        EngineText.of(key, type));
  }

  /** Where columns of the other table must equal the input's, a query of their repeats. */
  private Optional<Query> repeatedKeys() {
    List<Expr.Field> keys = equalities().stream().map(Equality::key).toList();
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Sql.query(
                "SELECT 1 FROM {0} WHERE {2} GROUP BY {1} HAVING COUNT(*) > 1 LIMIT 1",
                other.from().as(alias),
                keys,
                Sql.and(keys.stream().map(key -> Sql.expr("{0} IS NOT NULL", key)).toList())));
  }
}
