package dev.assay.recipe.export;

import dev.assay.session.Parameters;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * Lets a template's code stand in SQL. The SQL is printed with a token in each place, and escaped
 * for the template, and only then do the tokens give way to the code.
 */
final class Placeholders {
  private final String prefix = "p" + UUID.randomUUID().toString().replace("-", "");
  private final Map<String, String> code = new LinkedHashMap<>();

  /** A word to print, where this code is to be. */
  String token(String replacement) {
    String token = prefix + code.size() + "x";
    code.put(token, replacement);
    return token;
  }

  /** A query whose parameters are read from the template's variables, as text, and then cast. */
  Query withVariables(Query query, Function<Parameter, String> variable) {
    return Trees.rewrite(query, node -> variable(node, variable));
  }

  Expr withVariables(Expr expr, Function<Parameter, String> variable) {
    return Trees.rewrite(expr, node -> variable(node, variable));
  }

  private Expr variable(Expr node, Function<Parameter, String> variable) {
    if (!(node instanceof Expr.Param param) || param.bound() == null) {
      return node;
    }
    String token = prefix + code.size() + "x";
    code.put(Dialect.BIGQUERY.string(token), variable.apply(param.bound()));
    // A bare literal would be read as the type at once, and the token is none.
    return Sql.expr("CAST(CONCAT({0}) AS {1})", token, param.bound().leftOpen().type());
  }

  String fill(String text) {
    String filled = text;
    for (Map.Entry<String, String> each : code.entrySet()) {
      filled = filled.replace(each.getKey(), each.getValue());
    }
    return filled;
  }

  /** A parameter's own value as text, if it has one that holds beyond today. */
  static Optional<String> defaultOf(Parameter parameter) {
    return Optional.ofNullable(parameter.value())
        .filter(value -> !isRunDate(parameter))
        .map(Values::text);
  }

  static boolean isRunDate(Parameter parameter) {
    return parameter.name().equalsIgnoreCase(Parameters.RUN_DATE);
  }
}
