package dev.assay.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Expressions on which engines differ, with the answers of Google's reference evaluator. */
public abstract class ConformanceSuite extends EngineSuite {
  protected ConformanceSuite(TestedEngine engine) {
    super(engine);
  }

  private Engine engine() {
    return assay.session().engines().current();
  }

  @Test
  void everyCaseGivesGooglesAnswerAsLiterals() throws IOException {
    assertThat(failures(expr -> Sql.query("SELECT {0}", expr))).isEmpty();
  }

  @Test
  protected void everyCaseGivesGooglesAnswerOverColumns() throws IOException {
    assertThat(failures(this::overColumns)).isEmpty();
  }

  private List<String> failures(Function<Expr, Query> toQuery) throws IOException {
    List<String> failures = new ArrayList<>();
    try (InputStream cases = ConformanceSuite.class.getResourceAsStream("cases.jsonl")) {
      for (String line : new String(cases.readAllBytes(), UTF_8).split("\n")) {
        Json expected = Json.parse(line);
        String wanted =
            expected.has("value")
                ? expected.get("type").asText()
                    + " "
                    + comparable(expected.get("type").asText(), expected.get("value").textOrNull())
                : "error";
        String actual = answer(expected.get("expr").asText(), toQuery);
        if (!actual.equals(wanted) && !(wanted.equals("error") && actual.startsWith("error"))) {
          failures.add(
              expected.get("expr").asText() + " gave " + actual + ", not " + wanted + "\n");
        }
      }
    }
    return failures;
  }

  private String answer(String text, Function<Expr, Query> toQuery) {
    try {
      Table result =
          Sql.view(
              "result",
              Sql.query(
                  "SELECT * FROM {0}",
                  toQuery.apply(Sql.as(Sql.parseExpr(text, Place.startOf("case")), "v"))));
      Type type = result.schema().columns().get(0).type();
      String shown = type.is(Kind.ARRAY) ? "TO_JSON_STRING(v)" : "CAST(v AS STRING)";
      return type
          + " "
          + comparable(
              type.toString(),
              engine()
                  .query(Sql.query("SELECT " + shown + " AS v FROM {0}", result))
                  .single()
                  .getString("v"));
    } catch (AssayException e) {
      return "error: " + e.getMessage();
    }
  }

  private static String comparable(String type, String value) {
    return type.equals("FLOAT64") && value != null && value.matches(".*\\d")
        ? Double.valueOf(value).toString()
        : value;
  }

  /** Moves into a stored table each literal that a column of its type can stand in for. */
  private Query overColumns(Expr aliased) {
    Expr expr = ((Expr.Alias) aliased).value();
    Type type = Sql.analyse(expr, Schema.of()).type();
    List<Expr> stored = new ArrayList<>(List.of(Sql.as(0, "unused")));
    for (int index = 0; ; ) {
      String name = "operand" + stored.size();
      List<Expr> seen = new ArrayList<>();
      Expr lifted = lift(expr, index, name, seen);
      if (seen.size() <= index) {
        return Sql.query(
            "SELECT {0} AS v FROM {1}",
            expr, engine().materialise(Sql.query("SELECT {0}", stored)));
      }
      stored.add(Sql.as(seen.get(index), name));
      if (hasType(lifted, stored, type)) {
        expr = lifted;
      } else {
        stored.remove(stored.size() - 1);
        index++;
      }
    }
  }

  private static boolean hasType(Expr expr, List<Expr> stored, Type type) {
    try {
      Query query = Sql.query("SELECT {0} FROM (SELECT {1})", expr, stored);
      return Sql.compile(query, Dialect.DUCKDB).schema().columns().get(0).type().sameAs(type);
    } catch (SqlException e) {
      return false;
    }
  }

  private static Expr lift(Expr expr, int index, String name, List<Expr> seen) {
    if (expr instanceof Expr.Literal) {
      seen.add(expr);
      return seen.size() == index + 1 ? Sql.column(name) : expr;
    }
    if (expr instanceof Expr.Cast cast) {
      return new Expr.Cast(
          lift(cast.value(), index, name, seen), cast.type(), cast.safe(), cast.spot());
    }
    return expr instanceof Expr.Call call
        ? new Expr.Call(
            call.name(),
            call.arguments().stream().map(each -> lift(each, index, name, seen)).toList(),
            call.clauses(),
            call.spot())
        : expr;
  }
}
